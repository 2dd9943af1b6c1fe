import type { Battle } from "../ruleset.ts";
import { enumerate } from "./enumerate.ts";
import type { Odds } from "./odds.ts";
import { simulate } from "./simulate.ts";
import type { Work } from "./trial.ts";

export type { Odds };

export function* oddsOf(battle: Battle): Work<Odds> {
  return (yield* enumerate(battle)) ?? (yield* simulate(battle));
}
