import type { Dice } from "./dice.ts";

const GRAIN = 2 ** 30;
/** Below this many dice to a face, drawing each die is the quicker way. */
const FEWEST_TO_A_FACE = 12;

const logFactorials = [0];

/**
 * For simulations: how many of a pool show each face, with exactly the chances that rolling every die would give.
 * Gives the cost of drawing it, in dice.
 */
export function drawPool(
  dice: Dice,
  count: number,
  sides: number,
  tally: (face: number, times: number) => void,
): number {
  if (count < FEWEST_TO_A_FACE * sides) {
    for (let drawn = 0; drawn < count; drawn++) tally(dice(sides), 1);
    return count;
  }
  let left = count;
  for (let face = sides; face > 1; face--) {
    const times = binomial(left, face, (dice(GRAIN) - 0.5) / GRAIN);
    tally(face, times);
    left -= times;
  }
  tally(1, left);
  return sides * (FEWEST_TO_A_FACE + Math.ceil(Math.sqrt(count) / 4));
}

/** How many of `count` dice of `sides` show one given face. `chance` is spent on the counts, from the likeliest outward. */
function binomial(count: number, sides: number, chance: number): number {
  const likeliest = Math.floor((count + 1) / sides);
  const ways = logFactorial(count) - logFactorial(likeliest) - logFactorial(count - likeliest);
  let above = Math.exp(ways + (count - likeliest) * Math.log(sides - 1) - count * Math.log(sides));
  let below = above;
  let left = chance - above;
  let found = likeliest;
  for (let high = likeliest, low = likeliest; left > 0 && (high < count || low > 0); ) {
    if (high < count) {
      above *= (count - high) / ((high + 1) * (sides - 1));
      found = ++high;
      left -= above;
    }
    if (left > 0 && low > 0) {
      below *= (low * (sides - 1)) / (count - low + 1);
      found = --low;
      left -= below;
    }
  }
  return found;
}

function logFactorial(number: number): number {
  for (let next = logFactorials.length; next <= number; next++) {
    logFactorials.push((logFactorials[next - 1] ?? 0) + Math.log(next));
  }
  return logFactorials[number] ?? 0;
}
