// The names that have a value although no line sets them.

import { sum } from "../../../engine/arithmetic.ts";
import type { Side } from "../../../engine/sides.ts";
import type { Fight } from "../run/fight.ts";
import type { Value } from "../run/values.ts";

export type Read = (fight: Fight) => Value | undefined;

/** What every side of a battle has. */
export const FACTS: ReadonlyMap<string, (side: Side) => Read> = new Map<string, (side: Side) => Read>([
  ["troops", (side) => (fight) => fight.armies[side].troops],
  ["start", (side) => (fight) => fight.armies[side].start],
  ["lost", (side) => (fight) => fight.armies[side].start - fight.armies[side].troops],
  ["attacking", (side) => () => side === "attacker"],
]);

/** What `every turn` knows of a nation, besides what it holds. */
export const TURN_FACTS: ReadonlyMap<string, Read> = new Map<string, Read>([
  ["turn", ({ nation }) => nation?.turn],
  ["at_war", ({ nation }) => nation?.atWar],
  ["places", ({ nation }) => nation && sum(nation.places.map(({ count }) => count))],
]);
