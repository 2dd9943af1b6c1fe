// Each of these is tried on the main thread, where nearly all end at once, and begun again on a thread if it runs long.
import { type Catalogue, languageOf, takenIds } from "../../engine/catalogue.ts";
import { hurried, impatience, metered, unlessLong } from "../../engine/meter.ts";
import type { Played } from "../../engine/play.ts";
import { type Chance, playPractice } from "../../engine/practice.ts";
import type { Review } from "../../engine/rulebook.ts";
import type { Battle, Ruleset } from "../../engine/ruleset.ts";
import { checkBattle, type Link } from "../../log/check/one-battle.ts";
import { battleOf, type History, type Replayed, replay, type SeededStep, setupOf } from "../../log/history.ts";
import { unpack } from "./tasks.ts";
import { onThread, rulebooksFor } from "./thread.ts";

export async function replayOnThread(battle: Battle, steps: readonly SeededStep[], owed = false): Promise<Played> {
  const given = { setup: setupOf(battle), steps: steps.map(({ seed, answer }) => ({ seed, answer })) };
  return unpack(await onThread({ task: "replay", given, rulebooks: rulebooksFor(battle) }, owed));
}

export async function runAgain(battle: Battle, steps: readonly SeededStep[], owed = false): Promise<Played> {
  return unlessLong(() => replay(hurried(battle), steps)) ?? replayOnThread(battle, steps, owed);
}

/** It is `owed` where something has been recorded, and this is its card. */
export async function runHistory(history: History, catalogue: Catalogue, owed = false): Promise<Replayed> {
  const battle = battleOf(history, catalogue);
  const steps = history.steps.map(({ body }) => body);
  return { history, battle, played: await runAgain(battle, steps, owed) };
}

export async function runPractice(battle: Battle, chance: Chance): Promise<Played> {
  return (
    unlessLong(() => playPractice(hurried(battle), chance)) ??
    unpack(
      await onThread({ task: "practise", given: { setup: setupOf(battle), chance }, rulebooks: rulebooksFor(battle) }),
    )
  );
}

export async function runChecks(links: readonly Link[], catalogue: Catalogue): Promise<string[]> {
  const start = links[0]?.entry.body ?? "";
  const rulebooks = catalogue.rulebooks.filter(({ digest }) => start.slice(0, 2000).includes(digest));
  return (
    unlessLong(() => checkBattle(links, hurriedCatalogue(catalogue))) ??
    onThread({ task: "check", given: links, rulebooks })
  );
}

export async function runReview(text: string, catalogue: Catalogue): Promise<Review> {
  return (
    unlessLong(() => languageOf(catalogue).review(text, takenIds(catalogue), impatience())) ??
    onThread({ task: "review", given: text, rulebooks: [] })
  );
}

/** Checking runs a rule several times over, so all its runs share one patience. */
function hurriedCatalogue(catalogue: Catalogue): Catalogue {
  const { language, rulesets } = catalogue;
  const spend = impatience();
  const hurry = (ruleset: Ruleset): Ruleset =>
    ruleset.rulebook ? { ...ruleset, actions: ruleset.actions.map((action) => metered(action, () => spend)) } : ruleset;
  return {
    ...catalogue,
    rulesets: rulesets.map(hurry),
    language: language && { ...language, compile: (text, digest) => hurry(language.compile(text, digest)) },
  };
}
