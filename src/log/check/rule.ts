import type { Catalogue } from "../../engine/catalogue.ts";
import { type Battle, namesOf, partiesOf } from "../../engine/ruleset.ts";
import { SIDES } from "../../engine/sides.ts";
import { changesWinner, sameDice } from "../amendment.ts";
import type { LoggedAs } from "../entry.ts";
import type { Lineup } from "../events.ts";
import { replay, restoreBattle, type SeededStep } from "../history.ts";
import { demand } from "./flaw.ts";
import { sameJson } from "./json.ts";

/** Runs the rule through `steps`, the last of which the entry records. */
export function checkResult(
  entry: LoggedAs<"step" | "propose" | "amend">,
  battle: Battle,
  steps: readonly SeededStep[],
): void {
  const { rolls, outcome } = replay(battle, steps);
  demand(sameJson(rolls, entry.body.rolls), entry, "Its dice are not the ones that its seed gives.");
  demand(sameJson(outcome, entry.body.outcome), entry, "Its outcome is not what the rule gives for those dice.");
}

export function checkLineup(entry: { seq: number }, { names, players }: Lineup, battle: Battle): void {
  const parties = partiesOf(battle);
  const named = namesOf(battle);
  for (const side of SIDES) {
    demand(sameJson(named[side], names[side]), entry, "The names it lists are not those in its input.");
    const listed = parties[side].every(({ player }) => player === undefined || players[side].includes(player));
    demand(listed, entry, "It leaves out a player whom its input mentions.");
  }
}

/** Checks a correction against the battle it quotes, and says whether it needs a second moderator. */
export function checkCorrection(entry: LoggedAs<"propose" | "amend">, catalogue: Catalogue): boolean {
  const { before, input, option, rolls, outcome } = entry.body;
  const others = Object.keys({ ...before.input, ...input }).filter((name) => name !== option);
  const alone = others.every((name) => sameJson(before.input[name], input[name]));
  demand(alone, entry, "It changes more than the one option that it names.");

  const battle = restoreBattle({ ...before, input }, catalogue);
  checkLineup(entry, entry.body, battle);
  checkResult(entry, battle, [before]);

  const original = restoreBattle(before, catalogue);
  const played = replay(original, [before]);
  demand(played.outcome && sameDice(played.rolls, rolls), entry, "It rolls other dice than the battle did.");
  return changesWinner({ battle: original, outcome: played.outcome }, { battle, outcome });
}
