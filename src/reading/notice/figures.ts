import { HAS_BRANCH } from "../forces/allies.ts";
import { anyOf, ROLES, TEAM_NAMES, WITH } from "../vocabulary.ts";

// Figures that are not simply a nation's troops: percentages, equipment, statistics and kinds of soldier.

import { type Figure, figuresIn } from "../count.ts";
import { KIND, NOT_TROOPS } from "../forces/beside.ts";
import { LINKS, TALK, TITLES } from "./vocabulary.ts";

export const PERCENT: RegExp = /(?<![\d.,])\+?(\d{1,15}(?:[.,]\d{1,6})?) ?(?:[%％]|percent\b)|\bno bonus\b/gi;

/** Percentages are never counts. Brackets that hold only talk of them go too. */
export function withoutPercentages(text: string): string {
  return text
    .replace(/\([^()]*\)/g, (aside) => {
      const rest = aside.replace(PERCENT, "");
      return rest === aside || /\p{Nd}|\b(?:att|atk|def)/iu.test(rest) ? aside : " ";
    })
    .replace(PERCENT, " ");
}

const NEARBY = 80;
const ROLE = anyOf(ROLES.keys());
const TEAM = anyOf(TEAM_NAMES);
const TEAM_WITH_SIDE = new RegExp(String.raw`^${ROLE}: (${TEAM})(?= \p{Nd}|$)|^(${TEAM}) ${ROLE}`, "gimu");
const OPENS_ITEM = new RegExp(
  String.raw`(?:^|[^\p{L}\p{N}\p{Co} .'’]|[^\p{L}\p{N}\p{Co}] |${anyOf(["and", ...WITH, ...LINKS, ...TALK, ...ROLES.keys()])} )$`,
  "iu",
);
const STANDS_ALONE = /^(?! ?[:=]| (?:of |\p{Lu}\p{L}*(?![\p{L}:])|\p{Nd}))/u;
const THINGS = itemFinder(NOT_TROOPS);
const SOLDIERS = itemFinder(KIND);

/** A figure with its label, on either side of it. */
interface LabelledFigure {
  label: string;
  figure: string;
  start: number;
  end: number;
  labelFirst: boolean;
}

function itemFinder(labels: string): (text: string, figures: readonly Figure[]) => (LabelledFigure | undefined)[] {
  const leading = new RegExp(`(${labels})( ?[:=|] ?| [-–—] | of | )[~+]?$`, "iu");
  const trailing = new RegExp(`^ (${labels})`, "iu");
  return (text, figures) =>
    figures.map(({ start, end, text: figure }, index) => {
      const from = Math.max(figures[index - 1]?.end ?? 0, start - NEARBY);
      const before = leading.exec(text.slice(from, start));
      if (before) {
        const [, label = "", mark = ""] = before;
        const at = from + before.index;
        // In "50k tanks 300" the label could be either figure's, and in "Royal Navy 5k" it ends a name.
        const opens =
          index > 0 && before.index <= 1
            ? mark.includes(":")
            : OPENS_ITEM.test(text.slice(Math.max(0, at - NEARBY), at));
        if (opens) return { label, figure, start: at, end, labelFirst: true };
      }
      const [, label] = trailing.exec(text.slice(end, end + NEARBY)) ?? [];
      const to = end + 1 + (label?.length ?? 0);
      return label && STANDS_ALONE.test(text.slice(to, to + NEARBY))
        ? { label, figure, start, end: to, labelFirst: false }
        : undefined;
    });
}

/** The teams that are given a side, as in "Attacker: Gold 50k" and "Gold attacks". */
function teamsIn(text: string): Set<string | undefined> {
  const names = [...text.matchAll(TEAM_WITH_SIDE)].map(([, after, before]) => after ?? before);
  return new Set(names.filter((name = "") => name !== name.toLowerCase()));
}

/**
 * Takes out what is not troops, and writes each kind of soldier as "4k cavalry".
 * `units` is the source of a pattern for the game's own kinds, if it counts by them.
 */
export function sortedOut(text: string, units: string | undefined): { rest: string; leftOut: string[] } {
  const figures = figuresIn(text);
  const things = THINGS(text, figures);
  // Without infantry or cavalry beside them, "Militia" and "Marines" may be nations.
  const finder = units ? itemFinder(units) : HAS_BRANCH.test(text) ? SOLDIERS : undefined;
  const kinds = finder?.(text, figures) ?? [];
  const teams = teamsIn(text);
  const leftOut: string[] = [];
  let rest = "";
  let done = 0;
  let amongSoldiers = false;
  for (const [index, { start }] of figures.entries()) {
    if (text.slice(figures[index - 1]?.end ?? 0, start).includes("\n")) amongSoldiers = false;
    const kind = kinds[index];
    const item = kind ?? things[index];
    amongSoldiers ||= kind !== undefined;
    if (!item || item.start < done || TITLES.has(item.label.toLowerCase()) || teams.has(item.label)) continue;
    // "80k infantry, 1,200 tanks" lists the parts of one force, so only its writer knows what they come to.
    if (!kind && amongSoldiers && !item.labelFirst) continue;
    const end = item.end + (/^ ?\/ ?(?:10|100)\b/.exec(text.slice(item.end, item.end + NEARBY))?.[0].length ?? 0);
    if (!kind) leftOut.push(text.slice(item.start, end));
    rest += text.slice(done, item.start) + (kind ? `~${kind.figure} ${kind.label.toLowerCase()}` : "~");
    done = kind ? item.end : end;
  }
  return { rest: rest + text.slice(done), leftOut };
}
