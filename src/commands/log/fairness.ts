import { sum } from "../../engine/arithmetic.ts";

/** The chi-squared test is unreliable where fewer rolls than this are expected. */
const FEWEST_EXPECTED = 5;

export interface DieRecord {
  sides: number;
  counts: readonly number[];
  rolls: number;
  mean: number;
  expectedMean: number;
  /** How often a fair die would be at least this uneven. Null with too few rolls to tell. */
  chance: number | null;
}

/** `counts` is how often each face came up, from 1 upward. */
export function recordOf(counts: readonly number[]): DieRecord {
  const sides = counts.length;
  const rolls = sum(counts);
  const mean = sum(counts.map((count, index) => count * (index + 1))) / rolls;
  return { sides, counts, rolls, mean, expectedMean: (sides + 1) / 2, chance: chanceOf(counts, rolls) };
}

/** The most uneven die, and how often fair dice would give one as bad among that many kinds (Šidák's correction). */
export function worstOf(dice: readonly DieRecord[]): { sides: number; chance: number } | null {
  const tested = dice.flatMap(({ sides, chance }) => (chance === null ? [] : [{ sides, chance }]));
  const [worst] = tested.toSorted((a, b) => a.chance - b.chance);
  return worst ? { sides: worst.sides, chance: 1 - (1 - worst.chance) ** tested.length } : null;
}

/** Neighbouring faces are pooled until each pool expects enough rolls. */
function chanceOf(counts: readonly number[], rolls: number): number | null {
  const sides = counts.length;
  const pools = Math.floor(sides / Math.ceil((FEWEST_EXPECTED * sides) / rolls));
  if (pools < 2) return null;
  const startOf = (pool: number): number => Math.floor((pool * sides) / pools);
  const terms = Array.from({ length: pools }, (_, pool) => {
    const pooled = counts.slice(startOf(pool), startOf(pool + 1));
    const expected = (rolls * pooled.length) / sides;
    return (sum(pooled) - expected) ** 2 / expected;
  });
  return chiSquaredTail(sum(terms), pools - 1);
}

/** By the power series of the incomplete gamma function, in logarithms so that no term overflows. */
export function chiSquaredTail(statistic: number, freedom: number): number {
  const x = statistic / 2;
  const shape = freedom / 2;
  // The tail out here is smaller than the series could resolve.
  if (x > 2 * shape + 50) return 0;
  let logTerm = shape * Math.log(x) - x - logFactorial(shape);
  let below = 0;
  for (let next = shape + 1; next <= x + 1 || logTerm > -40; next++) {
    below += Math.exp(logTerm);
    logTerm += Math.log(x / next);
  }
  return Math.max(0, 1 - below);
}

/** For whole numbers and halves. The factorial of −½ is √π. */
function logFactorial(number: number): number {
  if (number > 0) return Math.log(number) + logFactorial(number - 1);
  return number === 0 ? 0 : Math.log(Math.PI) / 2;
}
