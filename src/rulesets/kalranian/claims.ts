import Fraction from "fraction.js";
import type { BySide } from "../../engine/sides.ts";
import { cutDecimal } from "../../engine/words.ts";
import { PERCENT } from "../../reading/notice/vocabulary.ts";
import { type Lead, leadOf } from "./bonus.ts";

const LEAD_WORD = /outnumber|lead|advantage|more|larger|bigger|ahead/i;
const NEARBY = 40;

/** A sentence for each lead or bonus that the notice claims wrongly. */
export function wrongClaims(text: string, troops: BySide<number>): string[] {
  const lead = leadOf(troops);
  const remarks = [...text.matchAll(PERCENT)].flatMap(({ 0: whole, 1: typed = "0", index }) => {
    const before = text.slice(Math.max(0, index - NEARBY), index).replace(/^.*[\n%]/s, "");
    const after = text.slice(index + whole.length, index + whole.length + NEARBY).replace(/[\n,.;)].*/s, "");
    const claimed = typed.replace(",", ".");
    if (/bonus/i.test(whole) || /^ (?:\p{L}+ )?bonus/iu.test(after) || /bonus(?::| of| is)? ?$/i.test(before)) {
      return Number(claimed) === lead.bonus
        ? []
        : `The notice claims ${bonusOf(Number(claimed))}, but the counts give ${bonusOf(lead.bonus)}.`;
    }
    const signed = whole.startsWith("+");
    if (!(signed || LEAD_WORD.test(before + after)) || (signed && Number(claimed) === lead.bonus)) return [];
    if (isLead(claimed, lead) || (/(?:over|more than|at least) $/i.test(before) && lead.percent().gte(claimed)))
      return [];
    return `The notice claims a lead of ${claimed}%, but it is ${cutDecimal(lead.percent(), Math.max(1, placesOf(claimed)))}%.`;
  });
  return [...new Set(remarks)];
}

function bonusOf(percent: number): string {
  return percent === 0 ? "no bonus" : `a ${percent}% bonus`;
}

function placesOf(decimal: string): number {
  return decimal.split(".")[1]?.length ?? 0;
}

/** True of the lead either cut or rounded to as many places as were given. */
function isLead(claimed: string, lead: Lead): boolean {
  const places = placesOf(claimed);
  const exact = new Fraction(BigInt(claimed.replace(".", "")), 10n ** BigInt(places));
  return lead.percent().floor(places).equals(exact) || lead.percent().round(places).equals(exact);
}
