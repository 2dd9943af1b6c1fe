import type { Catalogue } from "../../engine/catalogue.ts";
import { hash } from "../../rng/hash.ts";
import type { Entry, Logged, LoggedAs } from "../entry.ts";
import { underApprovalRule } from "./approval.ts";
import { checkSoFar, followBattle, type Trace } from "./battles.ts";
import { demand } from "./flaw.ts";
import { followPending, type OpenEntries } from "./pending.ts";
import { checkRoll, checkTurnSeed, isOrdered } from "./plans.ts";
import { checkHash, checkHashes, checkSeal, checkSeed } from "./seal.ts";
import { checkBody, checkShape } from "./shape.ts";

export interface Link {
  entry: Entry;
  /** The entry just before it in the chain, which holds the commitment. */
  previous: Entry;
  /** For a battle of a turn: the entries that closed and rolled it, which hold its commitment instead. */
  turn?: { plan: Entry; roll: Entry } | undefined;
}

/** Checks one stored entry by itself, and reads it. A newer Umpire may have written it. */
export function checkEntry(entry: Entry, previous: Entry | undefined): Logged | undefined {
  checkHashes(entry, previous);
  checkSeal(checkShape(entry, entry.seq), previous);
  return checkBody(entry);
}

/** Checks one battle's entries, in order, without the rest of the log. Says what it checked, or throws a `Flaw`. */
export function checkBattle(links: readonly Link[], catalogue: Catalogue): string[] {
  const proposals: OpenEntries = new Map();
  let trace: Trace | undefined;
  let strict = false;
  // Check every hash before any rule, so that an unknown rule cannot hide a broken hash further on.
  for (const { entry, previous } of links) {
    checkHash(previous);
    checkHashes(entry, previous);
  }
  for (const { entry, previous, turn } of links) {
    const logged = checkEntry(entry, previous);
    if (logged) strict = underApprovalRule(strict, logged);
    // A step may answer a request, which is not among the battle's entries.
    if (isOrdered(logged)) checkOrdered(logged, turn);
    else if (logged?.kind === "step") checkSeed(logged, previous);
    else if (logged) followPending(proposals, logged);
    trace = followBattle(trace, entry, logged, catalogue);
  }
  if (!trace) throw new Error("A battle has at least one entry");

  checkSoFar(trace.progress);

  const sealing = "Its hashes match, and link to the log.";
  if (trace.progress.is === "sealed") return [sealing];
  const amended = links.some(({ entry }) => entry.kind === "amend");
  return [
    sealing,
    "Each secret was committed to before the roll.",
    `Each seed comes from that secret and the ${links[0]?.turn ? "turn" : "command"}'s id.`,
    "Run again, the rule gives the same dice and result.",
    ...(amended ? ["Each amendment keeps the same dice."] : []),
  ];
}

function checkOrdered(step: LoggedAs<"step">, turn: Link["turn"]): void {
  const [plan, roll] = (turn ? [turn.plan, turn.roll] : []).map((entry) => {
    checkHash(entry);
    demand(
      hash(entry.body ?? "") === entry.digest,
      entry,
      "Its body does not match its digest, so one of them was changed.",
    );
    return checkBody(entry);
  });
  const isItsTurn = plan?.kind === "plan" && roll?.kind === "roll" && plan.seq === step.body.start?.ordered?.plan;
  demand(isItsTurn, step, "The log has no roll of the turn that it names.");
  checkRoll(plan, roll);
  // Which of its subject's rolls it was shows only in the whole log.
  checkTurnSeed(roll, step, Number(step.body.interaction.split(".").at(-1)));
}
