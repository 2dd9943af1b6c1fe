import { z } from "zod";
import { oncePer } from "../../../engine/once.ts";
import { Refusal } from "../../../engine/refusal.ts";
import { oneLine, quoted, shortened } from "../../../engine/words.ts";
import { decimal, type FieldInfo, field, flag, integer } from "../../../reading/fields.ts";
import { splitList, suggestList, suggestWord } from "../../../reading/lists.ts";
import { notAmong } from "../../../reading/names.ts";
import { ROOM } from "../limits.ts";
import { Fault } from "../mistake.ts";
import { type Book, findTable } from "../read/book.ts";
import { numberIn } from "../read/cells.ts";
import type { Declared, Kind } from "../read/inputs.ts";
import type { Lookup } from "../read/tables.ts";
import { compare, decimalOf } from "../run/exact.ts";
import { type Value, Words } from "../run/values.ts";
import { looseKey } from "./kinds.ts";

/** Discord's picker counts each choice against a command's length, so a longer list is offered by autocomplete. */
const MAX_IN_A_PICKER = 12;

/** What an `input` line makes: an option, and the value that formulas see for it. */
export interface Option {
  schema: z.ZodType;
  /** The same without its default. */
  bare: z.ZodType;
  /** For an option with no default, a value to try it with. */
  example?: unknown;
  read(given: unknown): Value;
  choices?: readonly Words[];
  listOf?: Lookup;
}

/** Many inputs may be of one kind, such as one long table, and an input above the first action is in all of them. */
export const optionOf = oncePer(makeOption);
const readerOfTable = oncePer(({ keys }: Lookup) => readerOf(keys.map(({ words }) => words)));

function makeOption(declared: Declared, book: Book): Option {
  const { kind, usual, name } = declared;
  const described = oneLine(declared.help ?? "") || name.typed.replaceAll("_", " ").trim() || name.typed;
  const option = ofKind(kind, shortened(described, ROOM.description), declared, book);
  const fallback = usual ?? impliedDefault(declared, option);
  if (fallback === undefined) return { ...option, bare: option.schema };

  const parsed = option.schema.safeParse("min" in kind ? (numberIn(fallback)?.valueOf() ?? fallback) : fallback);
  if (parsed.success)
    return { ...option, bare: option.schema, schema: option.schema.default(parsed.data), example: undefined };
  const why = kind.type === "yes or no" ? "It must be yes or no." : parsed.error.issues[0]?.message;
  throw new Fault(`The default cannot be ${quoted(fallback)}. ${why}`);
}

type Plain = Omit<Option, "bare">;

/** In a turn there may be nobody to give a choice or a kept value, so those always have one. */
function impliedDefault({ role, kind }: Declared, { choices }: Plain): string | undefined {
  if (kind.type === "yes or no") return "no";
  if (kind.type === "any of") return "";
  if (role === "input") return undefined;
  return "min" in kind ? String(Math.min(Math.max(0, kind.min.valueOf()), kind.max.valueOf())) : choices?.[0]?.text;
}

function ofKind(kind: Kind, help: string, { line }: Declared, book: Book): Plain {
  if (kind.type === "yes or no") return { schema: flag(help), read: (given) => given === true };
  if ("min" in kind) return numeric(kind, help);
  const [only, second] = kind.choices;
  if (!only || (second && kind.type === "any of")) {
    throw new Fault('After "any of" comes the name of a table, whose rows are the choices.');
  }
  if (second) return oneOf(readerOf(kind.choices), help);
  const table = findTable(book.tables, { key: only.key, typed: only.text }, line);
  const reader = readerOfTable(table);
  return kind.type === "one of" ? oneOf(reader, help) : { ...anyOf(reader, help), listOf: table };
}

function numeric({ type, min, max }: Kind & { type: "number" | "decimal" }, help: string): Plain {
  if (compare(min, max) > 0) throw new Fault("Put the lowest first, like: number 0 to 5");
  if (type === "number" && [min, max].some((bound) => typeof bound !== "number" && bound.d !== 1n)) {
    throw new Fault('A "number" is whole. For one with a point, write "decimal".');
  }
  const bounds = { min: min.valueOf(), max: max.valueOf() };
  if (Math.max(-bounds.min, bounds.max) > 10 ** 15) throw new Fault("An input may have 15 digits at most.");
  return {
    schema: (type === "number" ? integer : decimal)(help, bounds),
    example: Math.min(Math.max(1, bounds.min), bounds.max),
    read: (given) => decimalOf(String(given)),
  };
}

interface Reader {
  choices: readonly Words[];
  texts: string[];
  /** A choice that could not be in a list. */
  parted: string | undefined;
  /** Reads a choice in any case, and gives it as the rulebook spells it. */
  parse(typed: string): string;
  read(given: unknown): Words;
}

function readerOf(choices: readonly Words[]): Reader {
  const long = choices.find(({ text }) => text.length > ROOM.description);
  if (long)
    throw new Fault(`${quoted(long.text)} is too long for a choice. Discord allows ${ROOM.description} letters.`);
  const texts = choices.map(({ text }) => text);
  const byText = new Map(choices.map((choice) => [choice.text, choice]));
  const byKey = new Map([
    ...choices.map(({ text }) => [looseKey(text), text] as const),
    ...choices.map(({ key, text }) => [key, text] as const),
  ]);
  return {
    choices,
    texts,
    parted: texts.find((text) => /[,;]/.test(text)),
    parse(typed) {
      const text = byKey.get(new Words(typed).key) ?? byKey.get(looseKey(typed));
      if (text === undefined) throw notAmong(texts, typed, `${quoted(typed)} is not on the list.`);
      return text;
    },
    read: (given) => byText.get(String(given)) ?? new Words(String(given)),
  };
}

function oneOf({ choices, texts, parse, read }: Reader, description: string): Plain {
  const [example = ""] = texts;
  const offer: Partial<FieldInfo> =
    texts.length <= MAX_IN_A_PICKER
      ? { choices: texts }
      : { suggest: (typed) => suggestWord(typed, meaningless(texts)) };
  const schema = field(
    { type: "text", description, example, ...offer },
    parse,
    z.string().refine((text) => texts.includes(text)),
  );
  return { schema, example, read, choices };
}

function anyOf({ texts, parted, parse, read }: Reader, description: string): Plain {
  if (parted) throw new Fault(`Commas part a list, so ${quoted(parted)} could never be chosen. Rename that row.`);
  const parseList = (typed: string): string[] => {
    const isNone = /^\s*none\s*$/i.test(typed) && !texts.some((text) => looseKey(text) === "none");
    const items = isNone ? [] : splitList(typed).map(parse);
    const twice = items.find((item, index) => items.indexOf(item) < index);
    if (twice) throw new Refusal(`${quoted(twice)} is listed twice.`);
    return items;
  };
  const info: FieldInfo = {
    type: "text",
    description,
    example: texts.slice(0, 2).join(", "),
    suggest: (typed) => suggestList(typed, meaningless(texts.map((text) => text.toLowerCase()))),
  };
  const rows = z
    .array(z.string())
    .refine((items) => new Set(items).size === items.length && items.every((item) => texts.includes(item)));
  return {
    schema: field(info, parseList, rows),
    read: (given) => (Array.isArray(given) ? given.map(read) : []),
  };
}

function meaningless(texts: readonly string[]): Record<string, string> {
  return Object.fromEntries(texts.map((text) => [text, ""]));
}
