import { Refusal } from "../../engine/refusal.ts";
import { grouped } from "../../engine/words.ts";
import type { Comparison, Expression, Notation, Pool, Test } from "./expression.ts";
import { checkPool, MAX_REPEATS, MAX_SIDES } from "./limits.ts";
import { countIfMeant, type Modifier } from "./modifiers.ts";
import { type Spelling, Tokens } from "./tokens.ts";

/** What one version lets a roll say. Old rolls are replayed through theirs, so it keeps its meaning for ever. */
export interface Dialect extends Spelling {
  products: readonly ("*" | "x" | "/")[];
  /** A number may stand before the roll as its bound, as in "5<d20<15". */
  bounds?: true;
  /** What may stand for the number of sides. */
  namedDice: ReadonlyMap<string, Pick<Pool, "sides" | "fate">>;
  modifiers: readonly Modifier[];
  /** The tokens that compare the total with a target. */
  tests: ReadonlyMap<string, Comparison>;
  /** What may follow a whole roll, and an example. */
  sequel: [what: string, example: string];
}

/**
 *     notation = [number ("x" | "#")] [number test] sum [test sum]
 *     sum      = product {("+" | "-") product}
 *     product  = (factor | decimal) {("*" | "x" | "/") (factor | decimal)}
 *     factor   = "-" factor | "(" sum ")" | number | pool
 *     pool     = [number] "d" (number | named die) {modifier}
 */
export function parseNotation(text: string, dialect: Dialect): Notation {
  const tokens = new Tokens(text, dialect);
  const repeats = repeatsOf(tokens);
  const bound = dialect.bounds && boundOf(tokens);
  // Between two bounds it is the total that is compared, so no dice are counted.
  const modifiers = dialect.modifiers.filter((modifier) => !bound || modifier !== countIfMeant);
  const notation: Notation = {
    repeats,
    expression: sum(tokens, { ...dialect, modifiers }),
    tests: bound ? [bound] : [],
  };
  const comparison = dialect.tests.get(tokens.peek());
  if (comparison) {
    tokens.take(tokens.peek());
    notation.tests.push({ comparison, target: sum(tokens, dialect) });
  }
  if (!tokens.done) throw tokens.expected(...dialect.sequel);
  return notation;
}

const MIRRORED = new Map<string, Comparison>([
  ["<", ">"],
  ["<=", ">="],
  [">", "<"],
  [">=", "<="],
]);

/** "5<d20" says that the roll is more than 5. */
function boundOf(tokens: Tokens): Test | undefined {
  const start = tokens.peek() === "-" ? 1 : 0;
  const [value, comparison] = [tokens.peekNumber(start), MIRRORED.get(tokens.peek(start + 1))];
  if (value === undefined || !comparison) return undefined;
  const target: Expression = tokens.take("-") ? { type: "negative", inner: number(value) } : number(value);
  tokens.takeNumber();
  tokens.take(tokens.peek());
  return { comparison, target };
}

function number(value: number | bigint): Expression {
  return { type: "number", value: Number(value) };
}

function repeatsOf(tokens: Tokens): number {
  if ((tokens.peek(1) !== "x" && tokens.peek(1) !== "#") || /\d\./.test(tokens.peek())) return 1;
  const repeats = tokens.takeNumber();
  if (repeats === undefined) throw tokens.expected("a number of repeats", "6x 4d6kh3");
  if (repeats < 1 || repeats > MAX_REPEATS) throw new Refusal(`A roll repeats from 1 to ${MAX_REPEATS} times.`);
  tokens.take("x", "#");
  return repeats;
}

function sum(tokens: Tokens, dialect: Dialect): Expression {
  let left = product(tokens, dialect);
  for (let type = tokens.take("+", "-"); type; type = tokens.take("+", "-")) {
    left = { type, left, right: product(tokens, dialect) };
  }
  return left;
}

/** "×1.5" is "×3 ÷2". That division comes last, so that the product is rounded down only once. */
function product(tokens: Tokens, dialect: Dialect): Expression {
  const first = tokens.takeDecimal();
  if (first && tokens.peek() !== "*" && tokens.peek() !== "x") throw tokens.expected("a multiplication", "1.5*2d6");
  let left = first ? number(first.n) : factor(tokens, dialect);
  let divisor = first?.d ?? 1n;
  for (let sign = tokens.take(...dialect.products); sign; sign = tokens.take(...dialect.products)) {
    const decimal = tokens.takeDecimal();
    if (decimal) {
      left = { type: "*", left, right: number(sign === "/" ? decimal.d : decimal.n) };
      divisor *= sign === "/" ? decimal.n : decimal.d;
    } else left = { type: sign === "/" ? "/" : "*", left, right: factor(tokens, dialect) };
  }
  return divisor === 1n ? left : { type: "/", left, right: number(divisor) };
}

function factor(tokens: Tokens, dialect: Dialect): Expression {
  if (tokens.take("-")) return { type: "negative", inner: factor(tokens, dialect) };
  if (tokens.take("(")) {
    const inner = sum(tokens, dialect);
    if (dialect.tests.has(tokens.peek())) {
      throw new Refusal("That target is for a total, so it goes outside the brackets, as in (2d6+3)*2 >= 20.");
    }
    if (!tokens.take(")")) throw tokens.expected("a closing bracket", "(2d6+3)*2");
    return { type: "brackets", inner };
  }
  const value = tokens.takeNumber();
  if (tokens.take("d")) return pool(value ?? 1, tokens, dialect);
  if (value === undefined) throw tokens.expected("dice or a number", "2d6+3");
  return number(value);
}

function pool(count: number, tokens: Tokens, { namedDice, modifiers }: Dialect): Pool {
  const named = namedDice.get(tokens.peek());
  if (named) tokens.take(tokens.peek());
  const sides = named?.sides ?? tokens.takeNumber();
  if (sides === undefined) throw tokens.expected("a number of sides", "d20 or d%");
  if (count < 1) throw new Refusal(`0d${sides} rolls nothing. Roll at least one die.`);
  if (sides < 1 || sides > MAX_SIDES) throw new Refusal(`A die has from 1 to ${grouped(MAX_SIDES)} sides.`);

  const pool: Pool = { type: "pool", count, sides };
  if (named?.fate) pool.fate = true;
  while (!tokens.done && modifiers.some((take) => take(pool, tokens)));
  checkPool(pool);
  return pool;
}
