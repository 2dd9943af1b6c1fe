import Fraction from "fraction.js";

/** In milliseconds. */
export const DAY = 86_400_000;

export function sum(numbers: readonly number[]): number {
  let total = 0;
  // By index, since an iterator is slow where lists of several kinds come through.
  for (let at = 0; at < numbers.length; at++) total += numbers[at] ?? 0;
  return total;
}

/** `percent` of `amount`, rounded half up. */
export function percentOf(amount: number, percent: number | Fraction): number {
  // Odds come through here millions of times, and whole percents need no fractions.
  if (Number.isInteger(percent.valueOf())) {
    const hundredths = amount * percent.valueOf() + 50;
    if (Number.isSafeInteger(hundredths)) return Math.floor(hundredths / 100);
  }
  return new Fraction(amount).mul(percent).add(50).div(100).floor().valueOf();
}

/** Splits `total` in proportion to `weights` by largest remainder, ties to the first listed. */
export function shareOut(total: number, weights: readonly number[]): number[] {
  if (weights.length === 1) return [total];
  const whole = BigInt(sum(weights));
  if (total === 0 || whole === 0n) return weights.map(() => 0);
  const parts = weights.map((weight) => {
    const exact = BigInt(total) * BigInt(weight);
    return { share: Number(exact / whole), remainder: Number(exact % whole) };
  });
  const leftOver = total - sum(parts.map(({ share }) => share));
  for (const part of parts.toSorted((a, b) => b.remainder - a.remainder).slice(0, leftOver)) part.share += 1;
  return parts.map(({ share }) => share);
}
