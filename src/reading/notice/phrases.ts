// The many ways to say one thing, made into the one word that the later stages know.

import { anyOf, HEDGES, TROOP_LABELS, words } from "../vocabulary.ts";
import { TERM_MARK } from "./marks.ts";
import { OFFENSIVES, SYNONYMS } from "./vocabulary.ts";

// In "sand storms attacks Kest" and "the raid starts" they are no verbs.
const OBJECT = String.raw`(?= (?:the )?(?:[\p{Lu}\p{Lo}<]|\d+(?:st|nd|rd|th)|(?:me|us)\b|${TERM_MARK})|(?<=with) |(?<=\p{Lu}\S{0,40} (?:is )?\S{1,20}) with\b)`;
const ADJECTIVES = String.raw`((?:(?:\p{Ll}[\p{Ll}-]*|${TERM_MARK}) ){0,3}?)`;
const LAUNCHES = anyOf(words("launches launch launching launched begins starts mounts makes leads opens"));
const LABEL = anyOf(TROOP_LABELS);
const SMALL_HEDGES = anyOf(words("over under some just only maybe like another"));

const REWORDING: readonly (readonly [RegExp, string])[] = [
  ...Object.entries(SYNONYMS).map(([word, others]) => [new RegExp(anyOf(others) + OBJECT, "gu"), word] as const),
  [/\beach ((?:\p{Ll}+ ){1,3}~?\p{Nd}[\p{Nd},.]*(?<![,.])[km]?)(?![\p{L}\p{Nd}]| (?:thousand|mil))/gu, "$1 each"],
  // A paste may have lost the break before it.
  [new RegExp(`(?<!\\b[Gg]rand) (?=Total(?: ${LABEL})?:)`, "gu"), "\n"],
  // A tilde is passed over, but keeps what is on either side of it apart.
  [new RegExp(String.raw`(?<!\p{Nd} )${anyOf(HEDGES)} ?(?=[~\p{Nd}])`, "giu"), "~"],
  [new RegExp(String.raw`(?<!\p{Nd} )${SMALL_HEDGES} (?=[~\p{Nd}])|(?<=[:(] ?)Over (?=\p{Nd})`, "gu"), "~"],
  [
    /\b(?:(?:an?|its|their|his|her) )?(?:army|force|host|garrison) of (?=[~\p{Nd}])|\b(?:an?|its|their) (?=[~\p{Nd}])/gu,
    "~",
  ],
  [
    new RegExp(
      String.raw`\b(?:number|no\.|amount|#) of ${LABEL}|(?<=^|\| )(?:soldiers|men|manpower|personnel|army|forces?)(?: \p{Ll}+)?(?= ?[:|=-] ?[~\p{Nd}])`,
      "gimu",
    ),
    "Troops",
  ],
];

const OFFENSIVE = new RegExp(
  `${LAUNCHES} (?:an?|its|their|the) ${ADJECTIVES}${anyOf(OFFENSIVES)} (?:on|upon|against|of|into)\\b`,
  "gu",
);
const FORM_LABEL = /\b(?:soldiers|men|manpower|personnel)(?= ?:)/gi;

export function reworded(text: string): string {
  const verbs = text
    .replace(/ {2,}/g, " ")
    .replace(OFFENSIVE, (_, adjectives: string) => `${adjectives.replace(/[\p{Ll}-]/gu, "")} attacks`);
  // Said once it may end a name, as in "Toy Soldiers: 500".
  const labels = (text.match(FORM_LABEL)?.length ?? 0) > 1 ? verbs.replace(FORM_LABEL, "Troops") : verbs;
  return REWORDING.reduce((so, [pattern, word]) => so.replace(pattern, word), labels);
}
