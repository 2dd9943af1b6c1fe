// `mil` is a million in English, and a thousand in Spanish and Portuguese.

import { Ambiguity } from "../engine/refusal.ts";
import type { Options } from "../engine/ruleset.ts";
import { quoted } from "../engine/words.ts";
import { anyOf, IBERIAN, PERHAPS_IBERIAN } from "./vocabulary.ts";

const MIL = /(?<=\p{Nd}\s{0,3})mil(?![\p{L}\p{N}])/giu;
const SURELY = new RegExp(anyOf(IBERIAN), "iu");
const PERHAPS = new RegExp(String.raw`${anyOf(IBERIAN, PERHAPS_IBERIAN)}(?<!\.com)`, "iu");

/** Spells `mil` out as a thousand where the words beside it say so. */
export function withMilSettled(text: string): string {
  return text.search(MIL) >= 0 && SURELY.test(text) ? text.replace(MIL, "thousand") : text;
}

/** `options` are those of one command that hold counts, and `locale` is the language of its sender's Discord. */
export function askAboutMil(options: Options, locale = ""): void {
  const texts = Object.entries(options).filter((option): option is [string, string] => typeof option[1] === "string");
  const open = texts.filter(([, text]) => withMilSettled(text).search(MIL) >= 0);
  if (open.length === 0) return;
  if (!/^(?:es|pt)\b/i.test(locale) && !texts.some(([, text]) => PERHAPS.test(text))) return;
  const readings = Object.entries({ Thousand: "thousand", Million: "million" }).map(([label, word]) => ({
    label,
    options: Object.fromEntries(open.map(([option, text]) => [option, text.replace(MIL, word)])),
  }));
  throw new Ambiguity(`Is ${quoted("mil")} a thousand or a million here? Write k or m to leave no doubt.`, readings);
}
