import { Refusal } from "../../engine/refusal.ts";
import { grouped, quoted } from "../../engine/words.ts";

export const MAX_DICE = 10_000;

const MAX_SIDES = 1_000_000;
const MAX_REPEATS = 100;
const MAX_TOTAL = 10 ** 15;

const COMPARISONS = [">=", "<=", ">", "<", "="] as const;
const TOKEN = /\d+|k[hl]|[<>]=|\S/giu;

export type Comparison = (typeof COMPARISONS)[number];

/** A handful of like dice. Whatever order they are written in, it explodes, then keeps, then counts. */
export interface Pool {
  type: "pool";
  count: number;
  sides: number;
  explodes?: true;
  keep?: { end: "kh" | "kl"; count: number };
  target?: { comparison: Comparison; face: number };
}

export type Expression =
  | Pool
  | { type: "number"; value: number }
  | { type: "brackets" | "negative"; inner: Expression }
  | { type: "+" | "-" | "*"; left: Expression; right: Expression };

export interface Notation {
  repeats: number;
  expression: Expression;
  /** How many it rolls before any explode, repeats included. */
  dice: number;
}

/**
 * Old rolls are replayed through this, so what it accepts must keep its meaning for ever.
 *
 *     notation = [number ("x" | "#")] sum
 *     sum      = product {("+" | "-") product}
 *     product  = factor {"*" factor}
 *     factor   = "-" factor | "(" sum ")" | number | pool
 *     pool     = [number] "d" (number | "%") {"!" | ("kh" | "kl") [number] | comparison number}
 */
export function parseNotation(text: string): Notation {
  const tokens = new Tokens(text);
  const repeats = repeatsOf(tokens);
  const expression = sum(tokens);
  if (!tokens.done) throw tokens.expected("+, - or *", "2d6*10 + 3");

  const dice = repeats * diceIn(expression);
  if (dice === 0) throw new Refusal("There are no dice in that. A die is a d and its sides, as in d20.");
  if (dice > MAX_DICE) throw new Refusal(`That is too many dice. The limit is ${grouped(MAX_DICE)} in all.`);
  if (repeats * reachOf(expression) > MAX_TOTAL) {
    throw new Refusal(`The total could pass the limit of ${grouped(MAX_TOTAL)}. Use smaller numbers.`);
  }
  return { repeats, expression, dice };
}

class Tokens {
  readonly #text: string;
  readonly #tokens: string[];
  #next = 0;

  constructor(text: string) {
    this.#text = text;
    this.#tokens = (text.match(TOKEN) ?? []).map((token) => (token === "−" ? "-" : token.toLowerCase()));
  }

  get done(): boolean {
    return this.#next === this.#tokens.length;
  }

  peek(ahead = 0): string {
    return this.#tokens[this.#next + ahead] ?? "";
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
    const first = this.peek().charAt(0);
    if (first < "0" || first > "9") return undefined;
    return Number(this.#tokens[this.#next++]);
  }

  expected(what: string, example: string): Refusal {
    const at = [...this.#text.matchAll(TOKEN)][this.#next]?.index ?? this.#text.length;
    const where = at === 0 ? "At the start" : `After ${quoted(this.#text.slice(Math.max(0, at - 30), at))}`;
    const found = this.done ? "it ends there" : `found ${quoted(this.#text.slice(at, at + 30))}`;
    return new Refusal(`${where} I expected ${what}, as in ${example}, but ${found}.`);
  }
}

function repeatsOf(tokens: Tokens): number {
  if (tokens.peek(1) !== "x" && tokens.peek(1) !== "#") return 1;
  const repeats = tokens.takeNumber();
  if (repeats === undefined) throw tokens.expected("a number of repeats", "6x 4d6kh3");
  if (repeats < 1 || repeats > MAX_REPEATS) throw new Refusal(`A roll repeats from 1 to ${MAX_REPEATS} times.`);
  tokens.take("x", "#");
  return repeats;
}

function sum(tokens: Tokens): Expression {
  let left = product(tokens);
  for (let type = tokens.take("+", "-"); type; type = tokens.take("+", "-")) {
    left = { type, left, right: product(tokens) };
  }
  return left;
}

function product(tokens: Tokens): Expression {
  let left = factor(tokens);
  while (tokens.take("*")) left = { type: "*", left, right: factor(tokens) };
  return left;
}

function factor(tokens: Tokens): Expression {
  if (tokens.take("-")) return { type: "negative", inner: factor(tokens) };
  if (tokens.take("(")) {
    const inner = sum(tokens);
    if (!tokens.take(")")) throw tokens.expected("a closing bracket", "(2d6+3)*2");
    return { type: "brackets", inner };
  }
  const value = tokens.takeNumber();
  if (tokens.take("d")) return pool(value ?? 1, tokens);
  if (value === undefined) throw tokens.expected("dice or a number", "2d6+3");
  return { type: "number", value };
}

function pool(count: number, tokens: Tokens): Pool {
  const sides = tokens.take("%") ? 100 : tokens.takeNumber();
  if (sides === undefined) throw tokens.expected("a number of sides", "d20 or d%");
  if (count < 1) throw new Refusal(`0d${sides} rolls nothing. Roll at least one die.`);
  if (sides < 1 || sides > MAX_SIDES) throw new Refusal(`A die has from 1 to ${grouped(MAX_SIDES)} sides.`);

  const pool: Pool = { type: "pool", count, sides };
  while (takeModifier(pool, tokens));
  if (pool.explodes && sides === 1) throw new Refusal("A d1 would explode for ever. Leave out the !.");
  if (pool.keep && (pool.keep.count < 1 || pool.keep.count > mostDice(pool))) {
    throw new Refusal(`${count}d${sides} can keep from 1 to ${grouped(mostDice(pool))} of its dice, as in 4d6kh3.`);
  }
  return pool;
}

/** Reads one modifier that the pool does not have yet, if one comes next. */
function takeModifier(pool: Pool, tokens: Tokens): boolean {
  if (!pool.explodes && tokens.take("!")) {
    pool.explodes = true;
    return true;
  }
  const end = !pool.keep && tokens.take("kh", "kl");
  if (end) {
    pool.keep = { end, count: tokens.takeNumber() ?? 1 };
    return true;
  }
  const comparison = !pool.target && tokens.take(...COMPARISONS);
  if (!comparison) return false;
  const face = tokens.takeNumber();
  if (face === undefined) throw tokens.expected("a face to compare with", "8d6>=4");
  if (face > MAX_SIDES) throw new Refusal(`No face is higher than ${grouped(MAX_SIDES)}.`);
  pool.target = { comparison, face };
  return true;
}

function mostDice({ count, explodes }: Pool): number {
  return explodes ? MAX_DICE : count;
}

function diceIn(expression: Expression): number {
  if (expression.type === "pool") return expression.count;
  if (expression.type === "number") return 0;
  return "inner" in expression ? diceIn(expression.inner) : diceIn(expression.left) + diceIn(expression.right);
}

/** No value met while working the expression out is further from zero than this. */
function reachOf(expression: Expression): number {
  switch (expression.type) {
    case "number":
      // At least 1, so that multiplying by zero does not hide a huge factor.
      return Math.max(1, expression.value);
    case "pool":
      return (expression.keep?.count ?? mostDice(expression)) * (expression.target ? 1 : expression.sides);
    case "brackets":
    case "negative":
      return reachOf(expression.inner);
    case "*":
      return reachOf(expression.left) * reachOf(expression.right);
    default:
      return reachOf(expression.left) + reachOf(expression.right);
  }
}
