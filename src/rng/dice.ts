import { hexToBytes } from "@noble/hashes/utils.js";
import { blockOf } from "./hash.ts";

/** Draws one die and gives its face, from 1 to `sides`. */
export type Dice = (sides: number) => number;

const WORD_VALUES = 2 ** 32;

/** The dice of format 1, as docs/log-format.md defines them. */
export function seededDice(seed: string): Dice {
  let block = "";
  let drawn = 0;

  return fairDice(() => {
    if (drawn % 8 === 0) block = blockOf(seed, drawn / 8);
    const at = (drawn++ % 8) * 4;
    const high = (block.charCodeAt(at) << 8) | block.charCodeAt(at + 1);
    return high * 2 ** 16 + ((block.charCodeAt(at + 2) << 8) | block.charCodeAt(at + 3));
  });
}

/** Much faster than `seededDice`, but predictable, and even only to 1 in 2³²: for simulations. The generator is sfc32. */
export function simulationDice(seed: string): Dice {
  const start = new DataView(hexToBytes(seed).buffer);
  const state = Int32Array.from([0, 4, 8, 12], (offset) => start.getInt32(offset));

  return (sides) => {
    const a = state[0] ?? 0;
    const b = state[1] ?? 0;
    const c = state[2] ?? 0;
    const count = state[3] ?? 0;
    const word = (a + b + count) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + word;
    state[3] = count + 1;
    return ((((word >>> 0) / WORD_VALUES) * sides) >>> 0) + 1;
  };
}

export function fairDice(nextWord: () => number): Dice {
  return (sides) => {
    // Words past the last whole multiple of `sides` would favour the low faces.
    const limit = Math.floor(WORD_VALUES / sides) * sides;
    let word = nextWord();
    while (word >= limit) word = nextWord();
    // The same as `word % sides`, which is twice as slow on large words and gives a float, slow in turn to print.
    return ((word - Math.floor(word / sides) * sides) >>> 0) + 1;
  };
}
