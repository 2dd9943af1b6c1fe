import type { Refusal } from "../../../engine/refusal.ts";
import { quoted } from "../../../engine/words.ts";
import { type Line, mistake } from "../mistake.ts";
import { keyOf } from "../run/values.ts";

export interface Token {
  type: "number" | "dice" | "word" | "text" | "sign" | "end";
  /** Without case, and in its plain form. Text in quotation marks has none, so it is never taken for a keyword. */
  key: string;
  typed: string;
  start: number;
}

const LETTER = String.raw`[\p{L}\p{M}\p{N}_\u200c\u200d]`;
export const DICE = String.raw`(\d*)d(\d+)(!(?!=))?(?:k([hl])(\d*)(!(?!=))?)?`;
const TOKEN = new RegExp(
  [
    '("[^"]*")',
    `(${DICE.replace(/\((?!\?)/g, "(?:")})(?!${LETTER})`,
    String.raw`(\d+(?:\.\d+)?(?::\d+(?:\.\d+)?)?|(?<!${LETTER})\.\d+)(?!${LETTER})`,
    `(${LETTER}+)`,
    String.raw`<>|[<>=!+*-]=|=[<>]|&&|\|\||\S`,
  ].join("|"),
  "giu",
);

// biome-ignore format: pairs
const PLAIN = new Map([["×", "*"], ["÷", "/"], ["−", "-"], ["–", "-"], ["≥", ">="], ["≤", "<="], ["≠", "<>"]]);

// biome-ignore format: a list of words
export const KEYWORDS: ReadonlySet<string> = new Set([
  "rulebook", "action", "input", "table", "units", "each", "if", "otherwise", "end", "repeat", "until", "times", "break",
  "stop", "say", "refuse", "ask", "draw", "wins", "loses", "and", "or", "not", "of", "yes", "no", "round",
  "attacker", "defender", "winner", "loser", "enemy",
]);

function tokenOf(match: RegExpExecArray): Token {
  const { 0: typed, index: start } = match;
  if (match[1]) return { type: "text", key: "", typed, start };
  const type = match[2] ? "dice" : match[3] ? "number" : match[4] ? "word" : "sign";
  return { type, key: PLAIN.get(typed) ?? keyOf(typed), typed, start };
}

/** A name, as compared and as typed. */
export type Name = Pick<Token, "key" | "typed">;

/** Which words a line may use: those of `rulebook 1`, of `rulebook 2`, or of its `every turn`. */
export type Dialect = 1 | 2 | "every turn";

/** The words and signs of one line, read from left to right. */
export class Tokens {
  readonly line: Line;
  readonly dialect: Dialect;
  readonly #text: string;
  readonly #tokens: Token[] = [];
  readonly #end: Token;
  #next = 0;

  /** `text` is for a part of the line, such as what is between curly brackets. */
  constructor(line: Line, dialect: Dialect, text = line.text) {
    this.line = line;
    this.dialect = dialect;
    this.#text = text;
    this.#end = { type: "end", key: "", typed: "", start: text.length };
    // Not matchAll, which would copy this large pattern for every line.
    for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) this.#tokens.push(tokenOf(match));
  }

  get done(): boolean {
    return this.peek().type === "end";
  }

  peek(ahead = 0): Token {
    return this.#tokens[this.#next + ahead] ?? this.#end;
  }

  next(): Token {
    return this.#tokens[this.#next++] ?? this.#end;
  }

  /** Moves past the next token if it is one of `wanted`. */
  take<const Key extends string>(...wanted: readonly Key[]): Key | undefined {
    const { key } = this.peek();
    for (const found of wanted) {
      if (found !== key) continue;
      this.#next++;
      return found;
    }
    return undefined;
  }

  /** The words inside quotation marks, if they come next. */
  takeText(): string | undefined {
    if (this.peek().key === '"') throw this.wrong('These words have no closing quotation mark. Put " at their end.');
    return this.peek().type === "text" ? this.next().typed.slice(1, -1) : undefined;
  }

  /** A name that the author is giving to something. */
  takeName(example: string): Name {
    const { type, key, typed } = this.next();
    const instead = `Choose another name, such as ${quoted(`my_${key.replace("!", "")}`)}.`;
    if (type === "dice") throw this.wrong(`${quoted(typed)} means dice, so it cannot be a name. ${instead}`);
    if (KEYWORDS.has(key)) throw this.wrong(`${quoted(typed)} already means something in a rulebook. ${instead}`);
    if (type !== "word") throw this.wrong(`A name is missing here. Write it like: ${example}`);
    return { key, typed };
  }

  /** As typed, from `first` up to the next token. */
  since(first: Token): string {
    return this.#text.slice(first.start, this.peek().start).trim();
  }

  /** Takes all that is left, as typed. */
  rest(): string {
    const first = this.peek();
    this.#next = this.#tokens.length;
    return this.since(first);
  }

  /** No word that `rulebook 2` added is a keyword, so that an older text may go on using it as a name. */
  requireRulebook2(word: string): void {
    if (this.dialect === 1)
      throw this.wrong(
        `For ${quoted(word)}, change "rulebook 1" to "rulebook 2" in the first line. Nothing else need change.`,
      );
  }

  wrong(why: string): Refusal {
    return mistake(this.line, why);
  }
}
