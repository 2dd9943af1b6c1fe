import Fraction from "fraction.js";
import { Refusal } from "../../engine/refusal.ts";
import { quoted } from "../../engine/words.ts";

/** How one version of the notation is spelled. */
export interface Spelling {
  token: RegExp;
  /** Other ways to write a token. */
  synonyms: ReadonlyMap<string, string>;
}

export class Tokens {
  readonly #text: string;
  readonly #pattern: RegExp;
  readonly all: readonly string[];
  #next = 0;

  constructor(text: string, { token, synonyms }: Spelling) {
    this.#text = text;
    this.#pattern = token;
    this.all = (text.match(token) ?? []).map((typed) => {
      const lower = typed.toLowerCase();
      return synonyms.get(lower) ?? lower;
    });
  }

  /** How many have been taken. */
  get taken(): number {
    return this.#next;
  }

  get done(): boolean {
    return this.#next === this.all.length;
  }

  /** No space comes before the next token. */
  get touches(): boolean {
    return /\S/.test(this.#text.charAt(this.#offset - 1));
  }

  get #offset(): number {
    return [...this.#text.matchAll(this.#pattern)][this.#next]?.index ?? this.#text.length;
  }

  peek(ahead = 0): string {
    return this.all[this.#next + ahead] ?? "";
  }

  peekNumber(ahead = 0): number | undefined {
    const token = this.peek(ahead);
    return /^\d[\d,]*$/.test(token) ? Number(token.replaceAll(",", "")) : undefined;
  }

  /** Moves past the next token if it is one of `wanted`. */
  take<const Token extends string>(...wanted: Token[]): Token | undefined {
    const next = this.peek();
    for (const token of wanted) {
      if (token !== next) continue;
      this.#next++;
      return token;
    }
    return undefined;
  }

  takeNumber(): number | undefined {
    const number = this.peekNumber();
    if (number !== undefined) this.#next++;
    return number;
  }

  /** Only version 3 has tokens such as "1.5". */
  takeDecimal(): Fraction | undefined {
    return /^\d+\./.test(this.peek()) ? new Fraction(this.all[this.#next++] ?? "") : undefined;
  }

  expected(what: string, example: string): Refusal {
    const at = this.#offset;
    const where = at === 0 ? "At the start" : `After ${quoted(this.#text.slice(Math.max(0, at - 30), at))}`;
    const found = this.done ? "it ends there" : `found ${quoted(this.#text.slice(at, at + 30))}`;
    return new Refusal(`${where} I expected ${what}, as in ${example}, but ${found}.`);
  }
}
