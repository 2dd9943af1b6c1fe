import type { Dice } from "./dice.ts";

/** Chances are whole numbers of these. */
const GRAIN = 2 ** 30;
/** Below this many dice to a face, drawing each die is the quicker way. */
const FEWEST_TO_A_FACE = 3;

/** Tells how many of a pool show each face. Gives the cost of drawing it, in dice. */
export type Pools = (count: number, sides: number, tally: (face: number, times: number) => void) => number;

/** How often one face comes up in a pool: the running total of the chances of `least` times, one more, and so on. */
interface Binomial {
  least: number;
  upTo: Int32Array;
}

/** For simulations: pools that fall with the chances that rolling every die would give. */
export function poolsOf(dice: Dice): Pools {
  // By sides and then count. A simulation meets the same few again and again.
  const known: Map<number, Binomial>[] = [];

  return (count, sides, tally) => {
    if (count < FEWEST_TO_A_FACE * sides) {
      for (let drawn = 0; drawn < count; drawn++) tally(dice(sides), 1);
      return count;
    }
    let cost = FEWEST_TO_A_FACE * sides;
    let left = count;
    for (let face = sides; face > 1; face--) {
      const byCount = known[face] ?? new Map<number, Binomial>();
      let binomial = byCount.get(left);
      if (!binomial) {
        binomial = binomialOf(left, face);
        known[face] = byCount.set(left, binomial);
        cost += binomial.upTo.length;
      }
      const times = timesAt(binomial, dice(GRAIN));
      tally(face, times);
      left -= times;
    }
    tally(1, left);
    return cost;
  };
}

/** Worked outward from the likeliest count, as far as the chances are worth a grain. */
function binomialOf(count: number, sides: number): Binomial {
  const likeliest = Math.floor((count + 1) / sides);
  const weights: number[] = [];
  let least = likeliest;
  for (let weight = GRAIN; least > 0 && weight > 1; least--) {
    weight *= (least * (sides - 1)) / (count - least + 1);
    weights.push(weight);
  }
  weights.reverse();
  for (let times = likeliest, weight = GRAIN; weight > 1; times++) {
    weights.push(weight);
    weight *= (count - times) / ((times + 1) * (sides - 1));
  }
  let whole = 0;
  const totals = weights.map((weight) => {
    whole += weight;
    return whole;
  });
  return { least, upTo: new Int32Array(totals.map((total) => Math.round((total / whole) * GRAIN))) };
}

function timesAt({ least, upTo }: Binomial, grain: number): number {
  let low = 0;
  for (let high = upTo.length - 1; low < high; ) {
    const middle = (low + high) >> 1;
    if ((upTo[middle] ?? 0) < grain) low = middle + 1;
    else high = middle;
  }
  return least + low;
}
