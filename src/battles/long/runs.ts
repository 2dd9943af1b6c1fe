// Each of these is tried on the main thread, where nearly all end at once, and begun again on a thread if it runs long.

import { adopt, type Chain, tryQuickly } from "../../campaign/chain.ts";
import { type Passing, passTurns } from "../../campaign/economy/turn.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import { languageOf, onOffer } from "../../engine/catalogue.ts";
import { meteredDice, unlessLong, withBudget, workBudget } from "../../engine/meter.ts";
import { type Odds, oddsOf } from "../../engine/odds/index.ts";
import { isHeavy } from "../../engine/odds/trial.ts";
import type { Played } from "../../engine/play.ts";
import { play } from "../../engine/play.ts";
import type { Chance } from "../../engine/practice.ts";
import { playPractice } from "../../engine/practice.ts";
import type { Review } from "../../engine/rulebook.ts";
import type { Battle } from "../../engine/ruleset.ts";
import type { TrailLine } from "../../engine/table.ts";
import { LOCAL_SERVER } from "../../log/entry.ts";
import type { History, Replayed, SeededStep } from "../../log/history.ts";
import { battleOf, replay, setupOf } from "../../log/history.ts";
import { type Income, workingOfIncome } from "../../log/income.ts";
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
  const spend = workBudget();
  const meteredSteps = steps.map(({ seed, answer }) => ({ answer, dice: meteredDice(seededDice(seed), spend) }));
  const given = { setup: setupOf(battle), steps: steps.map(({ seed, answer }) => ({ seed, answer })) };
  return (
    unlessLong(() => play(withBudget(battle), meteredSteps)) ??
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
    unlessLong(() => playPractice(withBudget(battle), chance)) ??
    unpack(await onThread(server, { task: "practise", given, rulebooks: rulebooksFor(battle) }))
  );
}

export async function runReview(server: string, text: string, catalogue: Catalogue): Promise<Review> {
  return (
    unlessLong(() => languageOf(catalogue).review(text, catalogue.rulesets, workBudget())) ??
    onThread(server, { task: "review", given: text, rulebooks: onOffer(catalogue.rulebooks) })
  );
}

export async function runEconomy(chain: Chain, catalogue: Catalogue, passing: Passing): Promise<void> {
  const { game, secret } = chain;
  if (game.server === LOCAL_SERVER) passTurns(chain, catalogue, passing);
  else if (!tryQuickly(chain, (copy, spend) => passTurns(copy, catalogue, passing, spend))) {
    adopt(chain, await onThread(game.server, { task: "economy", given: { game, secret, passing } }, { rolled: true }));
  }
}

export async function runIncome(
  server: string,
  income: Income,
  catalogue: Catalogue,
): Promise<Map<number, TrailLine[]>> {
  const rulebooks = catalogue.rulebooks.filter(({ digest }) =>
    income.bodies.some(({ rule }) => rule?.digest === digest),
  );
  return (
    unlessLong(() => workingOfIncome(income, catalogue, workBudget())) ??
    onThread(server, { task: "income", given: income, rulebooks })
  );
}

export async function workOutOdds(battle: Battle, server: string = LOCAL_SERVER): Promise<Odds> {
  const until = performance.now() + (server === LOCAL_SERVER ? Number.POSITIVE_INFINITY : ODDS_MS);
  const quickly = (): Odds | undefined => {
    if (isHeavy(battle)) return undefined;
    for (const work = oddsOf(withBudget(battle)); performance.now() < until; ) {
      const { done, value } = work.next();
      if (done) return value;
    }
    return undefined;
  };
  return (
    unlessLong(quickly) ?? onThread(server, { task: "odds", given: setupOf(battle), rulebooks: rulebooksFor(battle) })
  );
}
