// Each of these is tried on the main thread, where nearly all end at once, and begun again on a thread if it runs long.
import { type Catalogue, languageOf, takenIds } from "../../engine/catalogue.ts";
import { hurried, impatience, meteredDice, unlessLong } from "../../engine/meter.ts";
import { type Played, play } from "../../engine/play.ts";
import { type Chance, playPractice } from "../../engine/practice.ts";
import type { Review } from "../../engine/rulebook.ts";
import type { Battle } from "../../engine/ruleset.ts";
import { LOCAL_SERVER } from "../../log/entry.ts";
import { battleOf, type History, type Replayed, replay, type SeededStep, setupOf } from "../../log/history.ts";
import { seededDice } from "../../rng/dice.ts";
import { unpack } from "./packing.ts";
import { onThread, rulebooksFor } from "./thread.ts";

/** Gives nothing if it runs long. At a terminal nobody else is waiting, and `--json` prints every die. */
export function replayHere(server: string, battle: Battle, steps: readonly SeededStep[]): Played | undefined {
  if (server === LOCAL_SERVER) return replay(battle, steps);
  const spend = impatience();
  const hurriedSteps = steps.map(({ seed, answer }) => ({ answer, dice: meteredDice(seededDice(seed), spend) }));
  return unlessLong(() => play(hurried(battle), hurriedSteps));
}

export async function replayOnThread(
  server: string,
  battle: Battle,
  steps: readonly SeededStep[],
  owed: boolean,
): Promise<Played> {
  const given = { setup: setupOf(battle), steps: steps.map(({ seed, answer }) => ({ seed, answer })) };
  return unpack(await onThread(server, { task: "replay", given, rulebooks: rulebooksFor(battle) }, { owed }));
}

/** It is `owed` where something has been recorded, and this is its card. */
export async function runHistory(history: History, catalogue: Catalogue, owed = false): Promise<Replayed> {
  const { server } = history.first;
  const battle = battleOf(history, catalogue);
  const steps = history.steps.map(({ body }) => body);
  const played = replayHere(server, battle, steps) ?? (await replayOnThread(server, battle, steps, owed));
  return { history, battle, played };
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
