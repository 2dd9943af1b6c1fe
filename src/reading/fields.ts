import { z } from "zod";
import type { Holding } from "../engine/holding.ts";
import { Refusal } from "../engine/refusal.ts";
import type { SettingReader } from "../engine/settings.ts";
import type { Force, Party } from "../engine/sides.ts";
import { grouped, listed, oneLine, quoted } from "../engine/words.ts";
import { attempt, Unclear } from "./attempt.ts";
import { MAX_TROOPS, parseCount } from "./count.ts";
import { MAX_NATIONS, parseForce, parseParty } from "./forces/force.ts";
import { parseWord, type Suggestion, splitList, suggestList, suggestWord } from "./lists.ts";

export type { Suggestion };

/** What Discord, the CLI and the help need to know about an option, beyond how to parse it. */
export interface FieldInfo {
  type: "text" | "integer" | "number" | "boolean" | "member" | "role" | "channel" | "file";
  /** Short: all of `/battle` must fit in Discord's 8,000 characters. */
  description: string;
  /** A right value, shown beside a wrong one. */
  example: string;
  min?: number;
  max?: number;
  choices?: readonly string[];
  /** Whole values to offer for what has been typed so far. */
  suggest?(typed: string, setting: SettingReader): Suggestion[];
  /** Only for a field that names nations: those that the ruleset knows, offered after the server's own. */
  nations?(setting: SettingReader): Suggestion[];
  /** Only for a force: the counts of a nation that sends all of `holding`, or nothing if none of it can fight here. */
  draws?(holding: Holding): Pick<Party, "troops" | "units"> | undefined;
  /** Its text holds counts, so "mil" in it may need a question. A field that `draws` always does. */
  counts?: true;
  /** Its nations may have notes in square brackets. */
  notes?: boolean;
  /** It is optional only because the ledger may give it. */
  drawn?: true;
}

export const fieldInfo: WeakMap<object, FieldInfo> = new WeakMap();

/**
 * Text goes through `parse`; anything else must already be what `parse` gives. So one schema reads both what people
 * type and what the log recorded, and an old battle does not depend on how today's parser reads a force.
 */
export function field<T>(info: FieldInfo, parse: (text: string) => unknown, parsed: z.ZodType<T>): z.ZodType<T> {
  const schema = z.preprocess((value, context) => {
    const typed = typeof value === "number" && info.type === "text" ? String(value) : value;
    if (typeof typed !== "string") return typed;
    const read = attempt(() => parse(typed));
    if (!(read instanceof Refusal)) return read;
    const spellings = read instanceof Unclear ? read.spellings : [];
    context.addIssue({ code: "custom", message: read.message, params: { spellings } });
    return z.NEVER;
  }, parsed);
  fieldInfo.set(schema, info);
  return schema;
}

/** Every field that names a party must keep these, and an action's `sides` must pass them on. */
export const partyShape = {
  name: z.string().min(1),
  player: z.string().optional(),
  army: z.object({ id: z.int(), name: z.string() }).optional(),
  all: z.literal(true).optional(),
};

/** `unnamed` is the name of a force given as a bare number. Notes in square brackets are refused without `notes`. */
export function force(
  description: string,
  unnamed: string,
  more: { notes?: true } & Partial<Pick<FieldInfo, "nations" | "example">> = {},
): z.ZodType<Force> {
  const { notes = false, nations = () => [], example = "Norvane 400k; Eskar 250,000" } = more;
  const contingent = z.object({
    ...partyShape,
    troops: z.int().min(1).max(MAX_TROOPS),
    notes: z.array(z.string()).optional(),
  });
  const parse = (typed: string): Force => parseForce(typed, { unnamed, notes });
  const draws: FieldInfo["draws"] = ({ troops }) => (troops > 0 ? { troops } : undefined);
  return field(
    { type: "text", description, example, nations, draws, notes },
    parse,
    z.array(contingent).min(1).max(MAX_NATIONS),
  );
}

/** A name with no troops. */
export function party(description: string, example: string): z.ZodType<Party> {
  return field({ type: "text", description, example, nations: () => [] }, parseParty, z.object(partyShape));
}

export function text(description: string, example: string, max = 200): z.ZodType<string> {
  const parsed = z.string().min(1, "It is empty.").max(max, `The limit is ${max} characters.`);
  return field({ type: "text", description, example }, oneLine, parsed);
}

export interface Bounds {
  min: number;
  max: number;
}

function bounded(number: z.ZodNumber, { min, max }: Bounds): z.ZodNumber {
  const range = `It must be from ${grouped(min)} to ${grouped(max)}.`;
  return number.min(min, range).max(max, range);
}

/** A number of people or things, written in any way that troops can be. */
export function count(description: string, example = "10,000"): z.ZodType<number> {
  return field(
    { type: "text", description, example, counts: true },
    parseCount,
    bounded(z.int(), { min: 0, max: MAX_TROOPS }),
  );
}

function parseNumber(typed: string): number {
  const plain = typed.normalize("NFKC").trim().replace("−", "-");
  if (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(plain))
    throw new Refusal("That comma could mean two things. Leave it out, or use a point.");
  if (!/^[+-]?(\d+([.,]\d+)?|\.\d+)$/.test(plain)) throw new Refusal("That is not a number.");
  return Number(plain.replace(",", "."));
}

export function integer(description: string, bounds: Bounds): z.ZodType<number> {
  const example = String(Math.min(Math.max(2, bounds.min), bounds.max));
  const whole = z.number().multipleOf(1, "It must be a whole number.");
  return field({ type: "integer", description, example, ...bounds }, parseNumber, bounded(whole, bounds));
}

export function decimal(description: string, bounds: Bounds): z.ZodType<number> {
  return field({ type: "number", description, example: "1.25", ...bounds }, parseNumber, bounded(z.number(), bounds));
}

export function flag(description: string): z.ZodType<boolean> {
  const parse = (typed: string): boolean | undefined => z.stringbool().safeParse(typed.trim()).data;
  return field({ type: "boolean", description, example: "true" }, parse, z.boolean("It must be true or false."));
}

/** One of a few words, all shown in Discord's picker. */
export function oneOf<const Word extends string>(description: string, words: readonly Word[]): z.ZodType<Word> {
  const info: FieldInfo = { type: "text", description, example: words[0] ?? "", choices: words };
  return field(info, (typed) => parseWord(typed, words), z.enum(words, `It must be ${listed(words, "or")}.`));
}

function wordsOf<Word extends string>(meanings: Readonly<Record<Word, string>>): Word[] {
  return Object.keys(meanings).filter((word): word is Word => word in meanings);
}

/** One of many words, offered with their meanings by autocomplete. */
export function pick<Word extends string>(
  description: string,
  meanings: Readonly<Record<Word, string>>,
): z.ZodType<Word> {
  const words = wordsOf(meanings);
  const suggest = (typed: string): Suggestion[] => suggestWord(typed, meanings);
  const info: FieldInfo = { type: "text", description, example: words[0] ?? "", suggest };
  return field(info, (typed) => parseWord(typed, words), z.enum(words));
}

/** Several different words, which autocomplete builds up one at a time. */
export function listOf<Word extends string>(
  description: string,
  meanings: Readonly<Record<Word, string>>,
  example: string,
): z.ZodType<Word[]> {
  const words = wordsOf(meanings);
  const parse = (typed: string): Word[] => {
    const items = splitList(typed).map((item) => parseWord(item, words));
    const repeated = items.find((item, index) => items.indexOf(item) !== index);
    if (repeated) throw new Refusal(`${quoted(repeated)} is listed twice.`);
    return items;
  };
  const suggest = (typed: string): Suggestion[] => suggestList(typed, meanings);
  return field({ type: "text", description, example, suggest }, parse, z.array(z.enum(words)));
}

/** Makes optional what the ledger can give from an army. The rule reads it with `given`. */
export function drawn<T>(schema: z.ZodType<T>): z.ZodOptional<z.ZodType<T>> {
  const info = fieldInfo.get(schema);
  if (info) fieldInfo.set(schema, { ...info, drawn: true });
  return schema.optional();
}

export function given<Input, Name extends keyof Input & string>(input: Input, name: Name): NonNullable<Input[Name]> {
  const value = input[name];
  if (value === undefined || value === null)
    throw new Refusal("It is required, unless you name an army that has it.", name);
  return value;
}
