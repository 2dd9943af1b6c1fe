import Fraction from "fraction.js";
import { cutDecimal, grouped } from "../../../engine/words.ts";
import { MOST } from "../limits.ts";
import { Fault } from "../mistake.ts";

/** Most numbers in a game are small and whole, and those stay plain numbers, which are many times quicker. */
export type Exact = number | Fraction;

const SAFE = BigInt(Number.MAX_SAFE_INTEGER);
const TOO_LONG = 10n ** BigInt(MOST.digits);
const MILLION = 1_000_000n;

const fractionOf = (number: Exact): Fraction => (typeof number === "number" ? new Fraction(number) : number);
const tooLong = (): Fault =>
  new Fault(`A number here grew past the limit of ${MOST.digits} digits. Use round(…) to keep it short.`);

function settled(fraction: Fraction): Exact {
  const { s, n, d } = fraction;
  if (d === 1n && n <= SAFE) return Number(s * n);
  if (n >= TOO_LONG || d >= TOO_LONG) throw tooLong();
  return fraction;
}

/** Reads "-12.5" or "1e-7", and no digit is lost. */
export function decimalOf(text: string): Exact {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  if (text.length > 4 * MOST.digits) throw tooLong();
  const [mantissa = "", exponent = "0"] = text.split("e");
  const [whole = "", decimals = ""] = mantissa.split(".");
  const places = BigInt(decimals.length - Number(exponent));
  const digits = BigInt(whole + decimals);
  return settled(places < 0n ? new Fraction(digits * 10n ** -places) : new Fraction(digits, 10n ** places));
}

/** The work of one sum with this number, beyond that of a sum with a small whole one. */
export function weightOf(number: Exact): number {
  if (typeof number === "number") return 0;
  return number.n <= SAFE && number.d <= SAFE ? 10 : 300;
}

export function plus(a: Exact, b: Exact): Exact {
  if (typeof a === "number" && typeof b === "number" && Number.isSafeInteger(a + b)) return a + b;
  return settled(fractionOf(a).add(b));
}

export function minus(a: Exact, b: Exact): Exact {
  if (typeof a === "number" && typeof b === "number" && Number.isSafeInteger(a - b)) return a - b;
  return settled(fractionOf(a).sub(b));
}

export function times(a: Exact, b: Exact): Exact {
  // Adding zero turns the −0 of 0 × −1 into 0.
  if (typeof a === "number" && typeof b === "number" && Number.isSafeInteger(a * b)) return a * b + 0;
  return settled(fractionOf(a).mul(b));
}

export function over(a: Exact, b: Exact): Exact {
  if (b === 1) return a;
  if (b === 0) throw new Fault("This divides by zero. Put max(1, …) around what you divide by, or test it with if.");
  return settled(typeof a === "number" && typeof b === "number" ? new Fraction(a, b) : fractionOf(a).div(b));
}

export function power(base: Exact, exponent: Exact): Exact {
  const { s, n, d } = fractionOf(base);
  const raised = fractionOf(exponent);
  if (raised.d !== 1n)
    throw new Fault(`A power must be a whole number, not ${figure(exponent)}. For a root, use sqrt.`);
  // Known to be too long before the time is spent on it.
  if (BigInt((n | d).toString(2).length - 1) * raised.n > 4 * MOST.digits) throw tooLong();
  const result = settled(new Fraction((s * n) ** raised.n, d ** raised.n));
  return raised.s < 0n ? over(1, result) : result;
}

/** Below, at or above zero, as `a` is to `b`. */
export function compare(a: Exact, b: Exact): number {
  return typeof a === "number" && typeof b === "number" ? a - b : fractionOf(a).compare(b);
}

export function floor(number: Exact): Exact {
  return typeof number === "number" ? number : settled(number.floor());
}

export function ceil(number: Exact): Exact {
  return typeof number === "number" ? number : settled(number.ceil());
}

/** Half up, so −2.5 gives −2. */
export function round(number: Exact): Exact {
  return typeof number === "number" ? number : settled(number.round());
}

/** Cut to six decimal places. */
export function squareRoot(number: Exact): Exact {
  const { s, n, d } = fractionOf(number);
  if (s < 0n) throw new Fault(`${figure(number)} is below zero, so it has no square root.`);
  const square = (n * MILLION * MILLION) / d;
  let root = 1n << BigInt(Math.ceil(square.toString(2).length / 2));
  while (root * root > square) root = (root + square / root) / 2n;
  return settled(new Fraction(root, MILLION));
}

/** For counting with. One too large to be exact is past every limit anyway. */
export function whole(number: Exact, what: string): number {
  if (typeof number === "number" || number.d === 1n) return number.valueOf();
  throw new Fault(`${what} must be a whole number, not ${figure(number)}. Put round(…) or floor(…) around it.`);
}

export function figure(number: Exact): string {
  if (typeof number === "number") return number < 0 ? `−${grouped(-number)}` : grouped(number);
  return `${cutDecimal(number, 3)}${1000n % number.d === 0n ? "" : "…"}`;
}
