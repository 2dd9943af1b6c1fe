import type { Action } from "../../engine/ruleset.ts";
import type { Side } from "../../engine/sides.ts";
import { quoted } from "../../engine/words.ts";
import { nameKey } from "../names.ts";
import { keyOf, type Nation } from "./nations.ts";
import type { Statement } from "./statements.ts";
import { NOTES, type Term } from "./terms.ts";
import type { Token } from "./tokens.ts";

/** A term goes with the name that it stands before, or else with whatever was said last. */
export function placeTerms(tokens: readonly Token[], facts: readonly Statement[]): void {
  const owners = new Map(facts.flatMap((fact) => fact.tokens.map((token) => [token, fact] as const)));
  let last = facts[0];
  for (const [index, token] of tokens.entries()) {
    const next = tokens[index + 1];
    last = owners.get(token) ?? last;
    for (const term of token.terms ?? []) {
      const describes =
        next?.type === "name" && token.type !== "count" && token.type !== "role" && !/[:[]/.test(term.typed);
      ((describes && owners.get(next)) || last)?.terms.push(term);
    }
  }
}

/** What stood in square brackets after its count. */
export function notesOf({ about }: Nation): string[] {
  return about.flatMap(({ terms }) => terms.flatMap(({ option, value = "" }) => (option === NOTES ? value : [])));
}

/** The options that one battle's terms come to, as they would be typed, and a remark on each that was left out. */
export function optionsIn(
  statements: readonly Statement[],
  nations: readonly Nation[],
  action: Action,
): { options: Record<string, string>; remarks: string[] } {
  const sides = new Map(nations.map((nation) => [keyOf(nation), nation.side]));
  const remarks: string[] = [];
  const said = new Map<string, { values: Set<string>; typed: Set<string> }>();
  for (const statement of statements) {
    for (const term of statement.terms.filter(({ option }) => option !== NOTES)) {
      const beside = statement.side ?? sides.get(keyOf(statement));
      const [option, value] = settingOf(term, action, (name) => (name ? sides.get(nameKey(name)) : beside)) ?? [];
      if (!option || !value) {
        remarks.push(`It is not clear whose ${quoted(term.typed)} is, so it is left out.`);
        continue;
      }
      const about = said.get(option) ?? { values: new Set(), typed: new Set() };
      said.set(option, { values: about.values.add(value), typed: about.typed.add(term.typed) });
    }
  }

  const options: Record<string, string> = {};
  for (const [option, { values, typed }] of said) {
    const value = values.has("attacker") && values.has("defender") ? "both" : [...values].join(", ");
    if (action.input.shape[option]?.safeParse(value).success) options[option] = value;
    else remarks.push(`${quoted([...typed].join(", "))} is not one ${option} in this game, so it is left out.`);
  }
  return { options, remarks };
}

/** `sideOf` gives the side of a nation, or with no name that of the nation beside the term. */
function settingOf(
  { option, value, sided, side: given }: Term,
  action: Action,
  sideOf: (name?: string) => Side | undefined,
): [option: string, value: string | undefined] | undefined {
  if (!sided) return [option, value];
  if (Object.hasOwn(action.input.shape, option)) return [option, given ?? sideOf(value)];
  const side = given ?? sideOf();
  return side && [`${side}-${option}`, value];
}
