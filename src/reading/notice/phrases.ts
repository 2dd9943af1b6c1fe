// Joins a notice's words into names, labels and asides. A word that joins none of them stays unknown.

import { KIND, THING } from "../forces/beside.ts";
import { isName, isTotal } from "../forces/likely-names.ts";
import { nameKey } from "../names.ts";
import type { Marks } from "./marks.ts";
import type { Registered } from "./registered.ts";
import { rewritten, textOf } from "./shapes.ts";
import type { Token, TokenType } from "./tokens.ts";
import { FIELDS } from "./vocabulary.ts";

/** What is in the square brackets of the shape becomes one token of that type, if its text passes the test. */
type Rule = readonly [type: TokenType, shape: string, test?: (text: string) => boolean];

const NAMES: readonly Rule[] = [
  ["field", "['Troops'|'Manpower'|'Strength'|'Side'] ':'"],
  ["total", "['Total' field|'Force'|'Forces'|'Army'?] ':'"],
  ["capital", "[role] 'of' particle? capital"], // Defenders of the Faith
  ["capital", "capital ['Attack'|'Defence'|'Defense'] capital"], // Kest Defence League
  ["capital", "capital ['on'] capital mark? count"], // Ash on Sea
  ["capital", "capital [small] capital"], // Sector 7 Rebels
  ["capital", "capital [particle+] capital"], // Isle of Tarn
  ["capital", "capital [open capital close]"], // Congo (Kinshasa)
  ["name", "[capital+]"],
  ["word", "[word word|particle|'army'*]"],
];

const SETTING = "word|unknown|particle|'the'|preposition|kind|thing|field|stranger";

const REST: readonly Rule[] = [
  ["name", "stop|role|mark [stranger word] mark|open|count", (text) => isName(text, true)], // Holy roman empire
  ["name", "stop|comma|and|mark [word] count|mark|open"], // pell 20k
  ["aside", "stop|link|comma|and [word] registered", (text) => !text.includes(" ")], // mighty Norvane
  ["link", "['the']"],
  ["comma", "['but'|'while'|'whereas'] nation"],
  ["link", "['to'] role"],
  ["link", "stop|comma|and|mark count ['from'] name"], // 20k from Pell
  [
    "talk",
    `stop|count mark? [stranger ':' ${SETTING}|link|verb|with|and|comma|speaker|open|close+] stop|label`,
    isRemark,
  ], // Commander: Moss
  ["title", "stop|count [stranger ':'] name|role", isRemark], // North front: Kest attacks
  ["aside", `[open ${SETTING}|link|speaker|comma|chatter* close]`, isHarmless], // (dug in)
  ["aside", "['under'|'led_by'|'commanded_by' stranger]"],
  ["unknown", `[preposition ${SETTING}*] count`], // at the cost of 5,000
  ["aside", `[preposition ${SETTING}*]`, isHarmless], // at Tarn Bridge
  ["unknown", "[word|particle|preposition]"],
  ["unknown", "chatter [name]", (text) => text.includes(" ")], // Hi Imre Kest
  ["unknown", "'not'|'never'|'won't'|'isn't'|'aren't'|'doesn't' [role]"],
  ["unknown", "'is'|'was'|'are'|'being' ['attacked'|'invaded']"],
  ["unknown", "defends [name] with"], // What is defended may be a place or a friend.
  ["stray", "soldiers comma|and [count thing]"], // Only its writer knows what "80k infantry, 1,200 tanks" comes to.
  ["figure", "[thing mark? count '/' count]"], // Morale: 80/100
  ["figure", "[thing mark? count '%'?]"],
  ["figure", "[count thing]"],
  ["stray", "unknown|share [count]"], // leaving 2,000
  ["stray", "[small] unknown|share"], // 3 legions
];

/** Shapes that show a name to be a nation's, even if it is "Gold" or in lower case. */
const NATIONS = [
  "role|versus mark|stop|mention|'the'* [name|word]",
  "[name|word] link|open|count|close* verb",
  "[name|word] count? mark|open+ count? mark? role close|stop|mark|comma|count",
  "[name] ':' speaker",
];

const IS_THING = new RegExp(`^${THING}$`, "iu");

/** `units` is the source of a pattern for the game's own kinds of unit, if it has any. */
export function phrasesOf(words: readonly Token[], marks: Marks<Registered>, units: string | undefined): Token[] {
  // After "District 9: 300" the 9 is part of the name wherever it stands.
  const numbered = keysOf(words, ["[capital digits] ':' count"]);
  const rules: Rule[] = [["capital", "[capital digits]", (text) => numbered.has(nameKey(text))], ...NAMES];
  const named = rules.reduce(applied, words).map((token) => withRegistered(token, marks));
  // Two registered nations are never one name.
  const pairs = rewritten(named, "[name 'and'|'&' name]", (run) =>
    run.some(({ registered }) => registered) ? undefined : merged(run, "name"),
  );
  const nations = keysOf(pairs, NATIONS);

  const unit = new RegExp(`^${units ?? KIND}$`, "iu");
  const labelled = pairs.map((token): Token => {
    const { type, text, registered } = token;
    if (type !== "name" && type !== "word") return token;
    const isNation = registered || nations.has(nameKey(text));
    const label = isTotal(text) ? "total" : FIELDS.has(text.toLowerCase()) ? "field" : undefined;
    const counted = unit.test(text) ? "kind" : IS_THING.test(text) ? "thing" : undefined;
    if (!registered && label) return { ...token, type: label };
    if (counted && !(isNation && type === "name")) return { ...token, type: counted };
    return isNation ? { ...token, type: "name", isNation } : token;
  });
  return [...REST.reduce(applied, labelled)];
}

function keysOf(tokens: readonly Token[], shapes: readonly string[]): Set<string> {
  const keys = new Set<string>();
  for (const shape of shapes) rewritten(tokens, shape, (run) => void keys.add(nameKey(textOf(run))));
  return keys;
}

function applied(tokens: readonly Token[], [type, shape, test]: Rule): readonly Token[] {
  return rewritten(tokens, shape, (run) => (test && !test(textOf(run)) ? undefined : merged(run, type)));
}

function merged(run: readonly Token[], type: TokenType): Token {
  return { type, text: textOf(run), terms: run.flatMap(({ terms = [] }) => terms) };
}

function isHarmless(aside: string): boolean {
  return !/\b(?:per|two|three|four|five|reserve)\b/.test(aside);
}

function isRemark(line: string): boolean {
  return !/^all(?:y|ies):(?! ?(?:no|none)$)/i.test(line);
}

/** "Norvane's" is the registered Norvane, but "North Norvane" is another name. */
function withRegistered(token: Token, marks: Marks<Registered>): Token {
  if (token.type !== "name") return token;
  const text = token.text.replace(/['’]s$/, "");
  const [nation, another] = marks.found(text);
  const registered = nation && !another && /^(?:The )?$/.test(marks.replace(text, () => ""));
  return registered
    ? { ...token, text: nation.name, registered }
    : { ...token, text: marks.replace(text, ({ typed }) => typed) };
}
