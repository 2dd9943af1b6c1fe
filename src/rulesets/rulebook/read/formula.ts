import type { Handful } from "../../../engine/handful.ts";
import { grouped, listed, quoted } from "../../../engine/words.ts";
import { MOST } from "../limits.ts";
import { decimalOf, type Exact, over } from "../run/exact.ts";
import { type Value, Words } from "../run/values.ts";
import { gap, stray } from "./slips.ts";
import { DICE, KEYWORDS, type Name, type Tokens } from "./tokens.ts";

export const PARTIES = ["attacker", "defender", "winner", "loser"] as const;
/** `every turn` has the one side `nation`. */
export type Party = (typeof PARTIES)[number] | "nation";

const COMPARISONS = ["=", "<>", "<", "<=", ">", ">="] as const;
export type Comparison = (typeof COMPARISONS)[number];
export type Operator = "+" | "-" | "*" | "/" | "of" | "^";

const DICE_PARTS = new RegExp(DICE);

export type Formula =
  | { type: "value"; value: Value; typed: string }
  | { type: "dice"; handful: Handful; typed: string }
  | { type: "name"; whose: Party | "enemy" | undefined; name: Name }
  /** `tight` is the first pair of its parts that look like one number, such as "2,500". */
  | { type: "call"; name: Name; parts: Formula[]; explodes: boolean; typed: string; tight: string | undefined }
  | { type: "brackets" | "not" | "negative" | "percent"; inner: Formula }
  | { type: "test"; left: Formula; comparison: Comparison; right: Formula }
  // A run of like operators is a list and not a tree, so that a long one cannot overflow the stack.
  | { type: "and" | "or"; parts: Formula[] }
  | { type: "sum"; first: Formula; rest: { operator: Operator; operand: Formula }[] };

export type FormulaOf<Type extends Formula["type"]> = Formula & { type: Type };

/** The keys of the names that a formula reads. */
export function namesIn(formula: Formula): string[] {
  if (formula.type === "name") return [formula.name.key];
  if (formula.type === "test") return [formula.left, formula.right].flatMap(namesIn);
  if (formula.type === "sum") return [formula.first, ...formula.rest.map(({ operand }) => operand)].flatMap(namesIn);
  if ("parts" in formula) return formula.parts.flatMap(namesIn);
  return "inner" in formula ? namesIn(formula.inner) : [];
}

/** How far in the reader is. Directly inside a function, a comma parts its arguments and never groups digits. */
interface Within {
  depth: number;
  call: boolean;
}

type Reader = (tokens: Tokens, within: Within) => Formula;

/**
 *     formula = both {"or" both}                 sum     = product {("+" | "-") product}
 *     both    = denial {"and" denial}            product = signed {("*" | "/" | "of") signed}
 *     denial  = {"not"} test                     signed  = {"-"} percent {"^" {"-"} percent}
 *     test    = sum [comparison sum]             percent = atom ["%"]
 */
export function readFormula(tokens: Tokens, within: Within = { depth: 0, call: false }): Formula {
  return either(tokens, within);
}

const percent: Reader = (tokens, within) => {
  const inner = atom(tokens, within);
  return tokens.take("%") ? { type: "percent", inner } : inner;
};
const power = joinedBy(["^"], percent, prefixed("-", "negative", percent));
const product = joinedBy(["*", "/", "of"], prefixed("-", "negative", power));
const sum = joinedBy(["+", "-"], product);
const test: Reader = (tokens, within) => {
  const left = sum(tokens, within);
  const comparison = tokens.take(...COMPARISONS);
  if (!comparison) return left;
  const right = sum(tokens, within);
  if (tokens.take(...COMPARISONS)) throw tokens.wrong("Compare two things at a time, like: 3 < roll and roll < 6");
  return { type: "test", left, comparison, right };
};
const either = listedBy("or", listedBy("and", prefixed("not", "not", test)));

function joinedBy(operators: Operator[], readFirst: Reader, readOther = readFirst): Reader {
  return (tokens, within) => {
    const first = readFirst(tokens, within);
    const rest = [];
    for (let operator = tokens.take(...operators); operator; operator = tokens.take(...operators)) {
      rest.push({ operator, operand: readOther(tokens, within) });
    }
    return rest.length > 0 ? { type: "sum", first, rest } : first;
  };
}

function listedBy(type: "and" | "or", read: Reader): Reader {
  return (tokens, within) => {
    const first = read(tokens, within);
    const parts = [first];
    while (tokens.take(type)) parts.push(read(tokens, within));
    return parts.length > 1 ? { type, parts } : first;
  };
}

function prefixed(sign: string, type: "not" | "negative", read: Reader): Reader {
  return (tokens, within) => {
    let count = 0;
    while (tokens.take(sign)) count++;
    const inner = read(tokens, within);
    if (count === 0) return inner;
    return { type, inner: count % 2 === 1 ? inner : { type, inner } };
  };
}

function atom(tokens: Tokens, within: Within): Formula {
  // As in "+2", which is how a bonus is often written.
  tokens.take("+");
  const first = tokens.peek();
  const text = tokens.takeText();
  if (text !== undefined) return { type: "value", value: new Words(text), typed: first.typed };
  if (first.type === "number")
    return { type: "value", value: readNumber(tokens, within.call), typed: tokens.since(first) };
  if (first.type === "dice") return { type: "dice", handful: readDice(tokens), typed: first.key };
  if (tokens.take("yes", "no")) return { type: "value", value: first.key === "yes", typed: first.key };
  if (tokens.take("("))
    return { type: "brackets", inner: closed(tokens, readFormula(tokens, deeper(tokens, within, false))) };
  if (first.type !== "word") throw gap(tokens);

  if (tokens.peek(1).key === "(" && (!KEYWORDS.has(first.key) || ["if", "round", "units"].includes(first.key))) {
    return readCall(tokens, deeper(tokens, within, true));
  }
  const whose = tokens.peek(1).key === "." ? tokens.take(...ownersIn(tokens)) : undefined;
  if (whose) tokens.next();
  refuseLooseOwner(tokens, whose);
  return { type: "name", whose, name: tokens.next() };
}

function ownersIn({ dialect }: Tokens): (Party | "enemy")[] {
  return dialect === "every turn" ? ["nation"] : [...PARTIES, "enemy"];
}

/** Catches "attacker's troops", "attacker troops" and "atacker.troops". */
function refuseLooseOwner(tokens: Tokens, whose: string | undefined): void {
  const [name, after, last] = [tokens.peek(), tokens.peek(1), tokens.peek(2)];
  const owners = ownersIn(tokens);
  const isParty = owners.some((owner) => owner === name.key);
  if (!isParty && after.key === "." && last.type === "word" && tokens.dialect === "every turn") {
    throw tokens.wrong(`"every turn" has no sides, only the nation. Write: nation.${last.typed}`);
  }
  if (name.type !== "word" || (KEYWORDS.has(name.key) && (whose || !(isParty || name.key === "round"))))
    throw gap(tokens);
  if (after.key === "." && last.type === "word") {
    throw tokens.wrong(`Before the dot must come ${listed(owners, "or")}, not ${quoted(name.typed)}.`);
  }
  const owned = after.key === "'" ? tokens.peek(3) : after;
  if (isParty && owned.type === "word" && !KEYWORDS.has(owned.key)) {
    throw tokens.wrong(`Join a side and what it has with a dot: ${name.key}.${owned.typed}`);
  }
}

function readCall(tokens: Tokens, within: Within): Formula {
  const name = tokens.next();
  tokens.next();
  const parts: Formula[] = [];
  let tight: string | undefined;
  if (tokens.peek().key !== ")") {
    do {
      parts.push(readFormula(tokens, within));
      const { key } = tokens.peek(-1);
      if (/^[1-9]\d{0,2}$/.test(key) && groupFollows(tokens)) tight ??= `${key},${tokens.peek(1).key}`;
    } while (tokens.take(","));
  }
  closed(tokens, parts);
  const explodes = name.key === "dice" && tokens.take("!") !== undefined;
  return { type: "call", name, parts, explodes, typed: tokens.since(name), tight };
}

function deeper(tokens: Tokens, { depth }: Within, call: boolean): Within {
  if (depth < MOST.depth) return { depth: depth + 1, call };
  throw tokens.wrong(`Brackets may go ${MOST.depth} deep at most. Give the inner part a name, on a line above.`);
}

function closed<T>(tokens: Tokens, inside: T): T {
  if (tokens.take(")")) return inside;
  throw tokens.done ? tokens.wrong("A bracket is opened and never closed. Add a ) where it ends.") : stray(tokens);
}

/** "2.5", "3:2" or "1,000". */
export function readNumber(tokens: Tokens, inCall = false): Exact {
  const first = tokens.next();
  if (inCall && groupFollows(tokens) && tokens.peek(1).key.startsWith("0")) {
    throw tokens.wrong("Inside a function a comma starts the next part. Write the number with none, like 1000.");
  }
  let digits = first.key;
  while (!inCall && /^\d+$/.test(digits) && groupFollows(tokens)) digits += tokens.take(",") && tokens.next().key;
  const [above = "", below = "1"] = digits.split(":");
  return over(decimalOf(above), decimalOf(below));
}

function groupFollows(tokens: Tokens): boolean {
  const [comma, group] = [tokens.peek(), tokens.peek(1)];
  return comma.key === "," && group.start === comma.start + 1 && /^\d{3}(\.\d+)?$/.test(group.key);
}

function readDice(tokens: Tokens): Handful {
  const [, many, faces, early, end, kept, late] = DICE_PARTS.exec(tokens.next().key) ?? [];
  const handful: Handful = { count: Number(many || 1), sides: Number(faces) };
  if (early || late) handful.explodes = true;
  if (end) handful.keep = { end: end === "h" ? "kh" : "kl", count: Number(kept || 1) };

  const { count, sides, explodes, keep } = handful;
  if (sides < 1 || sides > MOST.sides) throw tokens.wrong(`A die has from 1 to ${grouped(MOST.sides)} sides.`);
  if (explodes && sides === 1) throw tokens.wrong("A d1 would explode for ever. Leave out the !.");
  if (keep && (keep.count < 1 || (keep.count > count && !explodes))) {
    throw tokens.wrong(`Of ${count} dice you can keep from 1 to ${count}, as in 4d6kh3.`);
  }
  return handful;
}
