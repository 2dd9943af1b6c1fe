import type { Catalogue } from "../../engine/catalogue.ts";
import { play } from "../../engine/play.ts";
import { type Battle, namesOf, type Outcome, partiesOf } from "../../engine/ruleset.ts";
import { bothSides, SIDES } from "../../engine/sides.ts";
import type { Roll } from "../../engine/table.ts";
import { seededDice } from "../../rng/dice.ts";
import { hash } from "../../rng/hash.ts";
import { changesWinner, sameDice } from "../amendment.ts";
import type { LoggedAs } from "../entry.ts";
import type { Lineup } from "../events.ts";
import { replay, restoreBattle, type SeededStep } from "../history.ts";
import { demand, distrusting } from "./flaw.ts";
import { sameJson } from "./json.ts";

/** What an entry says of one step. Its dice may run to millions, so only their hash is kept. */
export interface Claim extends SeededStep {
  seq: number;
  rolled: string;
}

export function claimOf({ seq, body }: LoggedAs<"step" | "propose" | "amend">, { seed, answer }: SeededStep): Claim {
  return { seq, seed, answer, rolled: hashOfRolls(body.rolls) };
}

function hashOfRolls(rolls: readonly Roll[]): string {
  return hash(rolls.map(({ sides, faces }) => `${sides}:${faces.join()}`).join(";"));
}

/**
 * Replays all the steps and throws for the first that differs from its record. `outcome` is what the last step
 * recorded.
 */
export function checkResult(battle: Battle, claims: readonly Claim[], outcome: Outcome | null): void {
  const suspect = { seq: claims[0]?.seq ?? 0 };
  const compare = (claim: Claim | undefined, rolls: Roll[]): void =>
    demand(
      hashOfRolls(rolls) === claim?.rolled,
      suspect,
      "Its dice are not the ones that its seed gives.",
      "The dice that it shows are not the dice that were rolled.",
    );
  const steps = claims.map((claim, index) => ({
    answer: claim.answer,
    dice: seededDice(claim.seed),
    passed(rolls: Roll[]) {
      compare(claim, rolls);
      suspect.seq = claims[index + 1]?.seq ?? claim.seq;
    },
  }));
  const played = distrusting(suspect, () => play(battle, steps, true));
  compare(claims.at(-1), played.rolls);
  demand(
    sameJson(played.outcome, outcome),
    suspect,
    "Its outcome is not what the rule gives for those dice.",
    "Its winner or losses are not what the rules give for its dice.",
  );
}

export function checkLineup(
  entry: { seq: number },
  { names, players, unregistered = [] }: Lineup,
  battle: Battle,
): void {
  const parties = partiesOf(battle);
  const named = namesOf(battle);
  demand(
    unregistered.every((name) => bothSides(named).includes(name)),
    entry,
    "It marks a name as not on the ledger that is not in its input.",
  );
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
  checkResult(battle, [claimOf(entry, before)], outcome);

  const original = restoreBattle(before, catalogue);
  const played = replay(original, [before]);
  demand(played.outcome && sameDice(played.rolls, rolls), entry, "It rolls other dice than the battle did.");
  return changesWinner({ battle: original, outcome: played.outcome }, { battle, outcome });
}
