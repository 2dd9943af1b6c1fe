// Each of these is tried on the main thread, where nearly all end at once, and begun again on a thread if it runs long.

import type { Catalogue } from "../../engine/catalogue.ts";
import { languageOf, takenIds } from "../../engine/catalogue.ts";
import { hurried, impatience, meteredDice, unlessLong } from "../../engine/meter.ts";
import { type Odds, oddsOf } from "../../engine/odds/index.ts";
import { isHeavy } from "../../engine/odds/trial.ts";
import type { Played } from "../../engine/play.ts";
import { play } from "../../engine/play.ts";
import type { Chance } from "../../engine/practice.ts";
import { playPractice } from "../../engine/practice.ts";
import type { Review } from "../../engine/rulebook.ts";
import type { Battle } from "../../engine/ruleset.ts";
import { LOCAL_SERVER } from "../../log/entry.ts";
import type { History, Replayed, SeededStep } from "../../log/history.ts";
import { battleOf, replay, setupOf } from "../../log/history.ts";
import { seededDice } from "../../rng/dice.ts";
import { unpack } from "./packing.ts";
import { onThread, rulebooksFor } from "./thread.ts";

/** Starting a thread takes longer than most odds do. */
const ODDS_MS = 300;

/** At a terminal nobody else is waiting, and `--json` prints every die, so nothing goes to a thread there. */
export async function runSteps(
  server: string,
  battle: Battle,
  steps: readonly SeededStep[],
  rolled: boolean,
): Promise<Played> {
  if (server === LOCAL_SERVER) return replay(battle, steps);
  const spend = impatience();
  const meteredSteps = steps.map(({ seed, answer }) => ({ answer, dice: meteredDice(seededDice(seed), spend) }));
  const given = { setup: setupOf(battle), steps: steps.map(({ seed, answer }) => ({ seed, answer })) };
  return (
    unlessLong(() => play(hurried(battle), meteredSteps)) ??
    unpack(await onThread(server, { task: "replay", given, rulebooks: rulebooksFor(battle) }, { rolled }))
  );
}

/** `rolled` says that this is for the card of something that has just been recorded. */
export async function runHistory(history: History, catalogue: Catalogue, rolled = false): Promise<Replayed> {
  const battle = battleOf(history, catalogue);
  const steps = history.steps.map(({ body }) => body);
  return { history, battle, played: await runSteps(history.first.server, battle, steps, rolled) };
}

export async function runPractice(server: string, battle: Battle, chance: Chance): Promise<Played> {
  if (server === LOCAL_SERVER) return playPractice(battle, chance);
  const given = { setup: setupOf(battle), chance };
  return (
    unlessLong(() => playPractice(hurried(battle), chance)) ??
    unpack(await onThread(server, { task: "practise", given, rulebooks: rulebooksFor(battle) }))
  );
}

export async function runReview(server: string, text: string, catalogue: Catalogue): Promise<Review> {
  return (
    unlessLong(() => languageOf(catalogue).review(text, takenIds(catalogue), impatience())) ??
    onThread(server, { task: "review", given: text })
  );
}

export async function workOutOdds(battle: Battle, server: string = LOCAL_SERVER): Promise<Odds> {
  const until = performance.now() + (server === LOCAL_SERVER ? Number.POSITIVE_INFINITY : ODDS_MS);
  const quickly = (): Odds | undefined => {
    if (isHeavy(battle)) return undefined;
    for (const work = oddsOf(hurried(battle)); performance.now() < until; ) {
      const { done, value } = work.next();
      if (done) return value;
    }
    return undefined;
  };
  return (
    unlessLong(quickly) ?? onThread(server, { task: "odds", given: setupOf(battle), rulebooks: rulebooksFor(battle) })
  );
}
