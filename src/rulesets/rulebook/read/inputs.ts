import { oneLine, quoted } from "../../../engine/words.ts";
import { guess, type Line } from "../mistake.ts";
import { type Exact, minus } from "../run/exact.ts";
import { Words } from "../run/values.ts";
import { numberIn } from "./cells.ts";
import { readNumber } from "./formula.ts";
import type { Name, Tokens } from "./tokens.ts";

export type Kind =
  | { type: "number" | "decimal"; min: Exact; max: Exact }
  | { type: "yes or no" }
  /** A single choice is the name of a table. */
  | { type: "one of" | "any of"; choices: Words[] };

export interface Declared {
  line: Line;
  /** The word that its line begins with. */
  role: "input" | "choice" | "keep";
  each: boolean;
  name: Name;
  kind: Kind;
  /** The default, as typed. */
  usual: string | undefined;
  help: string | undefined;
  /** How far a kept value moves towards its default each turn. */
  recovers: Exact | undefined;
}

const KINDS = '"number 0 to 5", "decimal 0 to 3", "yes or no", "one of plains, hills" or "any of" and a table';

/** What follows the word `input`, `choice` or `keep`. */
export function readInputLine(tokens: Tokens, role: Declared["role"]): Declared {
  const each = tokens.peek(1).key !== ":" && tokens.take("each") !== undefined;
  const name = tokens.takeName(`${role} morale: number 0 to 5`);
  if (!tokens.take(":")) {
    throw tokens.wrong(
      `After the name comes a colon, like: ${role} ${name.typed}: yes or no. Join a name's words with _.`,
    );
  }
  const kind = readKind(tokens);
  tokens.take(",");
  const usual = tokens.take("default") && readDefault(tokens, role);
  tokens.take(",");
  const recovers = role === "keep" && tokens.take("recovers") ? readRecovery(tokens, kind) : undefined;
  tokens.take(",");
  const help = tokens.takeText();
  if (!tokens.done) {
    throw tokens.wrong(
      `${quoted(tokens.rest())} does not fit here. An input may end like this: , default 2 "Words of help"`,
    );
  }
  return { line: tokens.line, role, each, name, kind, usual, help, recovers };
}

function readRecovery(tokens: Tokens, kind: Kind): Exact {
  const amount = tokens.peek().type === "number" ? readNumber(tokens) : 0;
  if ("min" in kind && amount !== 0 && (kind.type === "decimal" || typeof amount === "number")) return amount;
  throw tokens.wrong(
    "Only a number recovers, and a whole one by a whole amount, like: number 0 to 12, default 9, recovers 1",
  );
}

function readKind(tokens: Tokens): Kind {
  const { typed } = tokens.peek();
  const word = tokens.take("number", "decimal", "yes", "one", "any");
  if (word === "number" || word === "decimal") {
    const min = readBound(tokens);
    const max = tokens.take("to") && readBound(tokens);
    if (min !== undefined && max !== undefined) return { type: word, min, max };
    throw tokens.wrong(`Give the lowest and the highest with "to" between them, like: ${word} 0 to 5`);
  }
  if (word === "yes" && tokens.take("or") && tokens.take("no")) return { type: "yes or no" };
  if ((word === "one" || word === "any") && tokens.take("of")) {
    return { type: `${word} of`, choices: readChoices(tokens, "one of plains, forest, hills") };
  }
  throw tokens.wrong(
    `That is not a kind of input${guess(word ? "" : typed, ["number", "decimal"], `Write ${KINDS}.`)}`,
  );
}

function readBound(tokens: Tokens): Exact | undefined {
  const sign = tokens.take("-", "+");
  if (tokens.peek().type !== "number") return undefined;
  return sign === "-" ? minus(0, readNumber(tokens)) : readNumber(tokens);
}

function readDefault(tokens: Tokens, role: Declared["role"]): string {
  const first = tokens.peek();
  const text = tokens.takeText();
  if (text !== undefined) return text;
  const ends = (): boolean => tokens.peek().type === "text" || (role === "keep" && tokens.peek().key === "recovers");
  while (!tokens.done && !ends()) tokens.next();
  const typed = tokens.since(first).replace(/,$/, "");
  if (typed === "") throw tokens.wrong('After "default" comes the value to use when nobody gives one.');
  return typed;
}

/** Words with commas between them, up to a default, words of help or the line's end. */
export function readChoices(tokens: Tokens, example: string): Words[] {
  const choices = new Map<string, Words>();
  do {
    if (choices.size > 0 && tokens.peek().key === "default") break;
    const first = tokens.peek();
    let text = tokens.takeText();
    if (text === undefined) {
      const ends = (): boolean =>
        tokens.done || tokens.peek().type === "text" || [",", '"'].includes(tokens.peek().key);
      while (!ends() && (tokens.peek() === first || tokens.peek().key !== "default")) tokens.next();
      text = tokens.since(first);
    }
    const choice = new Words(oneLine(text), numberIn(text));
    if (choice.key === "") throw tokens.wrong(`A choice is missing. Put commas between them, like: ${example}`);
    if (choices.has(choice.key)) throw tokens.wrong(`${quoted(text)} is listed twice. Take one out.`);
    choices.set(choice.key, choice);
  } while (tokens.take(","));
  return [...choices.values()];
}
