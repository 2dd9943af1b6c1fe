import type { Catalogue } from "../../engine/catalogue.ts";
import type { Battle } from "../../engine/ruleset.ts";
import { bothSides } from "../../engine/sides.ts";
import type { Entry, Logged, LoggedAs } from "../entry.ts";
import type { Setup, Stakes } from "../events.ts";
import { restoreBattle } from "../history.ts";
import { pooled, takesPart } from "../stakes.ts";
import { checkApproval } from "./approval.ts";
import { demand, distrusting, Flaw } from "./flaw.ts";
import { fingerprint } from "./json.ts";
import { type Claim, checkCorrection, checkLineup, checkResult, claimOf } from "./rule.ts";

/** All that is remembered of a battle. A log may hold very many, so a finished one keeps no input. */
export interface Trace {
  hidden: boolean;
  voided: boolean;
  /** Its players under any version of its input, and its requester. */
  stakes: Stakes;
  progress:
    | { is: "fighting"; battle: Battle; steps: Claim[] }
    | { is: "amendable"; standing: string }
    | { is: "over" }
    | { is: "sealed"; since: number };
}

const OF_A_BATTLE: readonly Entry["kind"][] = ["step", "propose", "amend", "propose-void", "void", "reveal"];

/** One value for every battle that has no players, to save memory. */
const NOBODY: Stakes = { players: pooled() };

export function concernsBattle({ kind }: Entry): boolean {
  return OF_A_BATTLE.includes(kind);
}

/** A battle after one more of its entries. `logged` is missing where the body was left out. */
export function followBattle(
  trace: Trace | undefined,
  entry: Entry,
  logged: Logged | undefined,
  catalogue: Catalogue,
): Trace {
  return distrusting(entry, () => {
    if (!trace) return begin(entry, logged, catalogue);
    if (logged?.kind === "reveal") return reveal(trace, logged);
    demand(!trace.voided, entry, "Its battle was already void.");
    if (logged?.kind === "propose-void") return trace;
    if (logged?.kind === "void") return strikeOut(trace, logged);
    if (logged?.kind === "propose" || logged?.kind === "amend") return correct(trace, logged, catalogue);
    demand(entry.hidden === trace.hidden, entry, `It is ${entry.hidden ? "" : "not "}hidden, unlike its battle.`);
    return { ...trace, progress: carryOn(trace, entry, logged) };
  });
}

function begin(entry: Entry, logged: Logged | undefined, catalogue: Catalogue): Trace {
  const { hidden } = entry;
  if (!logged) return { hidden, voided: false, stakes: NOBODY, progress: { is: "sealed", since: entry.seq } };
  demand(logged.kind === "step", entry, `It concerns battle ${entry.battle}, which has not begun.`);
  const { step, start, answer, seed, outcome } = logged.body;
  demand(step === 0 && start && answer === undefined, entry, "It begins a battle, but is not a first step.");

  const battle = restoreBattle(start, catalogue);
  const steps = [claimOf(logged, { seed })];
  checkLineup(entry, start, battle);
  checkResult(battle, steps, outcome);
  return {
    hidden,
    voided: false,
    stakes:
      start.request || bothSides(start.players).length > 0
        ? { players: start.players, asker: start.request?.by }
        : NOBODY,
    progress: outcome ? amendable(start, seed) : { is: "fighting", battle, steps },
  };
}

function carryOn({ progress }: Trace, entry: Entry, logged: Logged | undefined): Trace["progress"] {
  if (progress.is === "sealed") return progress;
  demand(progress.is === "fighting", entry, "It carries on a battle that was over.");
  if (logged?.kind !== "step") {
    checkSoFar(progress);
    return { is: "sealed", since: entry.seq };
  }
  const { step, start, answer, seed, outcome } = logged.body;
  const due = progress.steps.length;
  demand(step === due && !start && answer !== undefined, entry, `It is not step ${due} of its battle, which was due.`);

  progress.steps.push(claimOf(logged, { seed, answer }));
  if (!outcome) return progress;
  checkResult(progress.battle, progress.steps, outcome);
  return { is: "over" };
}

/**
 * A rule can only be replayed from its start, so a fight's later steps are checked together when it ends, or the log
 * does.
 */
export function checkSoFar(progress: Trace["progress"]): void {
  if (progress.is === "fighting" && progress.steps.length > 1) checkResult(progress.battle, progress.steps, null);
}

function correct(trace: Trace, entry: LoggedAs<"propose" | "amend">, catalogue: Catalogue): Trace {
  const { progress } = trace;
  const { before, input } = entry.body;
  demand(!trace.hidden, entry, "It corrects a battle that is still hidden.");
  demand(progress.is === "amendable", entry, "It corrects a battle that did not finish in one step.");
  const quotesTruly = amendable(before, before.seed).standing === progress.standing;
  demand(quotesTruly, entry, "What it says the battle was is not what the log has.");
  const newWinner = checkCorrection(entry, catalogue);
  if (entry.kind === "propose") return trace;

  const { by, proposal, players } = entry.body;
  if (newWinner) {
    demand(proposal && proposal.by !== by, entry, "It changes the winner without a second moderator's approval.");
    demand(
      !takesPart(entry.body.stakes ?? trace.stakes, by),
      entry,
      "It changes the winner, and was approved by someone who took part.",
    );
  }
  checkApproval(entry, trace.stakes, players);
  const stakes = { ...trace.stakes, players: pooled(trace.stakes.players, players) };
  return { ...trace, stakes, progress: amendable({ ...before, input }, before.seed) };
}

function strikeOut(trace: Trace, entry: LoggedAs<"void">): Trace {
  const { stakes, reveals } = entry.body;
  checkApproval(entry, trace.stakes);
  demand(reveals || !(stakes && trace.hidden), entry, "It voids a hidden battle without revealing it.");
  return { ...(reveals ? reveal(trace, entry) : trace), voided: true, progress: abandoned(trace) };
}

function reveal(trace: Trace, entry: LoggedAs<"reveal" | "void">): Trace {
  demand(trace.hidden, entry, "It reveals a battle that is not hidden.");
  if (trace.progress.is === "sealed") {
    throw new Flaw(trace.progress.since, `Its body is left out, though entry ${entry.seq} reveals it.`);
  }
  return { ...trace, hidden: false };
}

/** A void battle may yet be revealed, and must then have all its bodies. */
function abandoned({ progress }: Trace): Trace["progress"] {
  checkSoFar(progress);
  return progress.is === "sealed" ? progress : { is: "over" };
}

function amendable(setup: Setup, seed: string): { is: "amendable"; standing: string } {
  const { ruleset, version, action, input, settings, unattended = null } = setup;
  return { is: "amendable", standing: fingerprint([ruleset, version, action, input, settings, unattended, seed]) };
}
