// Values that last from one battle to the next.
import { type Kept, type KeptValue, traitOf } from "../../../engine/economy.ts";
import { listed, quoted } from "../../../engine/words.ts";
import { blaming, Fault, mistake } from "../mistake.ts";
import { type Book, commandName } from "../read/book.ts";
import { numberIn } from "../read/cells.ts";
import type { Declared, Kind } from "../read/inputs.ts";
import { compare, decimalOf, type Exact, minus, over, plus, round, times } from "../run/exact.ts";
import { isYes, numberOf, type Value, written } from "../run/values.ts";
import { FACTS, TURN_FACTS } from "./facts.ts";
import { type Option, optionOf } from "./options.ts";
import type { Wares } from "./wares.ts";

const MAX_KEPT = 20;
const MILLION = 1_000_000;
/** A nation, an army or a place has these already, as options and as columns of its sheet. */
const TAKEN =
  "name nation owner aliases alliance colour holds place rename clear traits sea neighbours title hidden".split(" ");

export interface KeptRule extends Kept {
  declared: Declared;
  /** Its schema has no default, so that the ledger can tell whether a value was typed. */
  option: Option;
  usual: KeptValue;
  /** What is kept of a value that the steps have assigned. */
  keep(value: Value): KeptValue;
}

export function compileKept(book: Book, wares: Wares): KeptRule[] {
  return book.kept.map((declared, index) => {
    const { line, name } = declared;
    const isTaken = TAKEN.includes(name.key) || FACTS.has(name.key) || TURN_FACTS.has(name.key) || wares.own(name.key);
    if (isTaken || book.kept.findIndex((other) => other.name.key === name.key) < index) {
      throw mistake(line, `There is already something called ${quoted(name.typed)}. Choose another name.`);
    }
    if (index >= MAX_KEPT) throw mistake(line, `A rulebook may keep ${MAX_KEPT} values at most.`);
    return blaming(line, () => ruleOf(declared, book));
  });
}

function ruleOf(declared: Declared, book: Book): KeptRule {
  const { line, name, kind, each, recovers } = declared;
  if (kind.type === "any of") throw new Fault('A list cannot be kept. Keep a number, "yes or no" or "one of".');
  const withDefault = optionOf(declared, book);
  const option = { ...withDefault, schema: withDefault.bare.optional() };
  const parse = (typed: unknown): KeptValue | undefined => {
    const { data } = withDefault.schema.safeParse(typed);
    return typeof data === "number" || typeof data === "boolean" || typeof data === "string" ? data : undefined;
  };
  const usual = parse(undefined) ?? false;
  const common = {
    name: commandName(line, name.typed),
    on: each ? "force" : "place",
    schema: withDefault.bare,
    declared,
    option,
    usual,
  } as const;
  if ("min" in kind) return { ...common, ...numberRule(kind, usual, recovers, parse) };

  const keep = (value: Value): KeptValue => {
    const kept = kind.type === "yes or no" ? isYes(value) : parse(written(value));
    if (kept !== undefined) return kept;
    const choices = (option.choices ?? []).slice(0, 12).map(({ text }) => quoted(text));
    throw new Fault(`${quoted(name.typed)} cannot be ${quoted(written(value))}. Write ${listed(choices, "or")}.`);
  };
  return { ...common, keep, read: parse, moved: (_trait, _from, to) => traitOf(to) };
}

function numberRule(
  { type, min, max }: Kind & { type: "number" | "decimal" },
  usual: KeptValue,
  recovers: Exact | undefined,
  parse: (typed: unknown) => KeptValue | undefined,
): Pick<KeptRule, "keep" | "read" | "moved" | "recovered"> {
  const exact = (value: KeptValue): Exact => decimalOf(String(value));
  const keep = (value: Value): number => {
    const number = numberOf(value);
    const rounded = type === "number" ? round(number) : over(round(times(number, MILLION)), MILLION);
    return (compare(rounded, min) < 0 ? min : compare(rounded, max) > 0 ? max : rounded).valueOf();
  };
  const read = (trait: string | undefined): KeptValue | undefined => {
    // A later version of the rulebook may have narrowed the range.
    const outside = trait === undefined ? undefined : numberIn(trait.slice(0, 30));
    return parse(trait) ?? (outside === undefined ? undefined : keep(outside));
  };
  const held = (trait: string | undefined): Exact => exact(read(trait) ?? usual);
  const recovered = (trait: string): string => {
    const [now, goal, step = 0] = [held(trait), exact(usual), recovers];
    const next = compare(now, goal) < 0 ? plus(now, step) : minus(now, step);
    return traitOf(compare(now, goal) * compare(next, goal) > 0 ? keep(next) : usual);
  };
  return {
    keep,
    read,
    moved: (trait, from, to) => traitOf(keep(plus(held(trait), minus(exact(to), exact(from))))),
    ...(recovers !== undefined && { recovered }),
  };
}
