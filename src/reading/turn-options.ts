// In a turn nobody types a battle's options. Each comes from a commander's choice, a trait on file, or the turn itself.
import { z } from "zod";
import { Refusal } from "../engine/refusal.ts";
import type { Action, Ruleset } from "../engine/ruleset.ts";
import { canBeOrdered, groundOf } from "../engine/ruleset.ts";
import { SIDES, type Side } from "../engine/sides.ts";
import type { Choices } from "../engine/turn.ts";
import { oneLine, quoted } from "../engine/words.ts";
import type { Suggestion } from "./fields.ts";
import { type Option, optionsOf } from "./input.ts";
import { matching, notAmong } from "./names.ts";

const MAX_VALUE = 200;

/** An option that a choice or a trait fills. */
export interface TurnOption {
  option: Option;
  schema: z.ZodType;
  /** The choice or the trait: the option's name without its side. */
  name: string;
  /** Undefined if it is for the whole battle. */
  side: Side | undefined;
  isChoice: boolean;
}

/** The schemas that may read each name. Several games may share a name, and mean different things by it. */
export type Vocabulary = Map<string, z.core.$ZodType[]>;

/** The traits that a game reads for itself, such as a tier for each contingent. */
function ownTraits({ traits, armyTraits = {} }: Ruleset): z.ZodRawShape {
  return Object.assign({}, traits, ...Object.values(armyTraits));
}

export function turnOptionsOf(ruleset: Ruleset, action: Action): TurnOption[] {
  const { choices = {}, reserved = [] } = ruleset.turn ?? {};
  const own = ownTraits(ruleset);
  return optionsOf(action.input).flatMap((option) => {
    const prefix = SIDES.find((side) => option.name.startsWith(`${side}-`));
    const name = prefix ? option.name.slice(prefix.length + 1) : option.name;
    const isForce = option.nations || option.drawn || ruleset.units?.some((kind) => kind.name === option.name);
    if (isForce || reserved.includes(option.name) || Object.hasOwn(own, name)) return [];
    const side = prefix ?? (action.defenderOptions?.includes(name) ? "defender" : undefined);
    return { option, schema: action.input.shape[option.name], name, side, isChoice: Object.hasOwn(choices, name) };
  });
}

function vocabularyOf(entries: (readonly [string, z.core.$ZodType])[]): Vocabulary {
  const vocabulary: Vocabulary = new Map();
  for (const [name, schema] of entries) vocabulary.set(name, [...(vocabulary.get(name) ?? []), schema]);
  return vocabulary;
}

/** Every trait that these games can use. */
export function traitsIn(games: readonly Ruleset[]): Vocabulary {
  return vocabularyOf(
    games.flatMap((game) => [
      ...Object.entries(ownTraits(game)),
      ...(game.economy?.kept ?? []).map(({ name, schema }) => [name, schema] as const),
      ...game.actions
        .filter((action) => canBeOrdered(game, action))
        .flatMap((action) => turnOptionsOf(game, action))
        .flatMap(({ name, schema, isChoice }) => (isChoice ? [] : [[name, schema] as const])),
    ]),
  );
}

/** Every choice in these games. A force that holds may also take up a stance, such as `entrenched`. */
export function choicesIn(games: readonly Ruleset[], holds: boolean): Vocabulary {
  return vocabularyOf(
    games.flatMap(({ turn, armyTraits }) => Object.entries({ ...turn?.choices, ...(holds && armyTraits?.stances) })),
  );
}

/** The choices that bear on one action, by the name of the option that `/order` has for each. */
export function choiceOptions(ruleset: Ruleset, action: Action): Map<string, { name: string; schema: z.ZodType }> {
  const optionIn = ({ input: { shape } }: Action, name: string): string | undefined =>
    [`attacker-${name}`, name].find((option) => Object.hasOwn(shape, option));
  return new Map(
    Object.entries(ruleset.turn?.choices ?? {}).flatMap(([name, schema]) => {
      // One that is no action's option, such as when to retreat, is about the fight for land.
      const isNoOption = !ruleset.actions.some((other) => optionIn(other, name));
      const option = optionIn(action, name) ?? (isNoOption && action === groundOf(ruleset) ? name : undefined);
      return option ? [[option, { name, schema }]] : [];
    }),
  );
}

/** Reads "general: 5; modifiers: river". A name alone means yes, and one with nothing after its colon gives null. */
export function parseNamedValues(
  typed: string,
  vocabulary: Vocabulary,
  noun: "trait" | "choice",
): Record<string, string | null> {
  const values = new Map<string, string | null>();
  for (const item of typed
    .split(/[;；\n]/)
    .map(oneLine)
    .filter(Boolean)) {
    const [, called = item, value = "yes"] =
      /^(.*?) ?[:：=] ?(.*)$/.exec(item) ?? /^(.*?) ([+-]?\d.*)$/.exec(item) ?? [];
    const name = called.toLowerCase().replace(/[ _]/g, "-");
    const schemas = vocabulary.get(name);
    if (vocabulary.size === 0) throw new Refusal(`The game that is played here has no ${noun}s.`);
    if (!schemas) throw notAmong([...vocabulary.keys()], name, `${quoted(called)} is not a ${noun} here.`);
    if (values.has(name)) throw new Refusal(`${quoted(name)} is given twice.`);
    if (value.length > MAX_VALUE) throw new Refusal(`${name}: The limit is ${MAX_VALUE} characters.`);
    const issues = value === "" ? [] : schemas.map((schema) => z.safeParse(schema, value).error?.issues[0]);
    if (issues.length > 0 && issues.every(Boolean)) throw new Refusal(`${name}: ${issues[0]?.message}`);
    values.set(name, value === "" ? null : value);
  }
  return Object.fromEntries(values);
}

export function parseChoices(typed: string, vocabulary: Vocabulary): Choices {
  const given = Object.entries(parseNamedValues(typed, vocabulary, "choice"));
  return Object.fromEntries(given.flatMap(([name, value]) => (value === null ? [] : [[name, value]])));
}

export function writeNamedValues(values: Readonly<Record<string, string | null>>): string {
  return Object.entries(values)
    .map(([name, value]) => `${name}: ${value ?? "none"}`)
    .join("; ");
}

/** Whether an option counts the attacker's units, as `attacker-ships` and `zeppelins` do. */
export function isCountOption({ units = [] }: Ruleset, { name, drawn, type }: Option): boolean {
  return (
    units.some((kind) => kind.name === name) || (drawn === true && type === "text" && name.startsWith("attacker-"))
  );
}

/** A choice that an option has read, as it could be typed. */
export function writeChoice(value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return Array.isArray(value) ? value.join(", ") || "none" : String(value);
}

/** Completes the last of "name: value; name: value". */
export function suggestNamedValues(typed: string, vocabulary: Vocabulary): Suggestion[] {
  const start = typed.lastIndexOf(";") + 1;
  const before = start > 0 ? `${typed.slice(0, start)} ` : "";
  const offers = [...vocabulary].flatMap(([name, [schema]]) => {
    const [option] = schema && !before.includes(`${name}:`) ? optionsOf(z.object({ [name]: schema })) : [];
    if (!option) return [];
    const values = option.type === "boolean" ? ["yes"] : (option.choices ?? [option.example]);
    return values.map((value) => [`${name}: ${value}`, option.description] as const);
  });
  const meanings = new Map<string, string>(offers);
  const found = matching(typed.slice(start).trim(), [...meanings.keys()]);
  return found.length > 0
    ? found.map((item) => ({ value: before + item, meaning: meanings.get(item) }))
    : [{ value: typed }];
}
