// Follows each sealed order to its end, and holds a turn to its one secret and its one id.

import { hash } from "../../rng/hash.ts";
import { deriveSeed } from "../../rng/seed.ts";
import type { Entry, Logged, LoggedAs } from "../entry.ts";
import { changesTheGame } from "../events.ts";
import { partiesIn } from "../orders.ts";
import { forceKey, isOrder, lotOf, type OrderContent, subjectOf } from "../turns.ts";
import { demand } from "./flaw.ts";
import { sameJson } from "./json.ts";
import type { Sealed } from "./turns.ts";

const CHOSEN =
  "Its dice did not come from the chance that was locked in when the turn closed, so someone could have chosen them.";

interface Closed {
  plan: LoggedAs<"plan">;
  /** The entry that seals the secret, which the roll opens. */
  keeper: LoggedAs<"sealed" | "order"> | undefined;
  orders: Map<number, OrderContent>;
  waiting: Set<number>;
  proposals: Map<number, LoggedAs<"propose-decline">>;
  roll?: LoggedAs<"roll">;
  /** How many rolls each subject has had. */
  rolls: Map<string, number>;
  /** The battles that no result has claimed yet. */
  battles: LoggedAs<"step">[];
  /** The last lot that was played in each step of each action. */
  lots: Map<string, string>;
}

/** Gives whether the entry belonged to a turn under these rules. */
export function followPlans(sealed: Sealed): (entry: Entry, logged: Logged | undefined) => boolean {
  let closed: Closed | undefined;

  return (entry, logged) => {
    if (entry.kind === "sealed") {
      demand(!closed, entry, "It is an order that was given after its turn closed.");
      sealed.unopened.set(entry.seq, logged?.kind === "sealed" ? logged : undefined);
      return true;
    }
    if (logged?.kind === "plan") {
      demand(!closed, entry, "It closes a turn while another is still to be rolled.");
      closed = open(sealed, logged);
      return true;
    }
    const needsATurn = ["roll", "result", "propose-decline"].includes(entry.kind) || isOrdered(logged);
    demand(closed || !needsATurn, entry, "It belongs to a turn that is not being rolled.");
    if (!closed) return false;
    if (!closed.roll) return beforeTheRoll(closed, entry, logged);

    if (logged?.kind === "result") checkResult(closed, closed.roll, logged);
    else if (isOrdered(logged)) checkBattle(closed, closed.roll, logged);
    else if (logged?.kind === "report") {
      demand(logged.body.of === closed.plan.seq, entry, "It reports on a turn that is not being rolled.");
      demand(
        closed.waiting.size === 0,
        entry,
        `Order ${[...closed.waiting][0]} was neither played, declined nor lapsed.`,
      );
      demand(closed.battles.length === 0, entry, "A battle of its turn has no result.");
      closed = undefined;
    } else
      demand(entry.kind !== "step" && entry.kind !== "roll", entry, "It rolls other dice in the middle of a turn.");
    return true;
  };
}

export function isOrdered(
  logged: Logged | undefined,
): logged is LoggedAs<"step"> & { body: { start: { ordered: object } } } {
  return logged?.kind === "step" && logged.body.start?.ordered !== undefined;
}

function open({ unopened, left, upheaval }: Sealed, plan: LoggedAs<"plan">): Closed {
  const take = (seq: number): LoggedAs<"sealed" | "order"> => {
    demand(unopened.has(seq), plan, `It opens entry ${seq}, which is not sealed.`);
    const entry = unopened.get(seq);
    demand(entry, { seq }, `Its body is left out, though entry ${plan.seq} opens it.`);
    unopened.delete(seq);
    return entry;
  };
  const keeper = unopened.get(plan.seq - 1);
  demand(unopened.delete(plan.seq - 1), plan, "The entry before it does not seal the turn's secret.");

  for (const { kind, body } of plan.body.opened.map(take)) {
    demand(kind === "sealed" && !isOrder(body.content), plan, "It leaves an order that it opens out of its plan.");
    for (const seq of body.content.type === "withdraw" ? body.content.of : []) unopened.delete(seq);
  }
  const orders = new Map<number, OrderContent>();
  for (const seq of plan.body.orders) {
    const entry = left.delete(seq) ? undefined : take(seq);
    const content =
      entry?.kind === "sealed" ? entry.body.content : plan.body.upgraded?.find((one) => one.seq === seq)?.order;
    demand(content && isOrder(content), plan, `It plans entry ${seq}, which is not an order.`);
    orders.set(seq, content);
  }
  for (const seq of plan.body.unopened) {
    demand(
      (unopened.delete(seq) || left.delete(seq)) && seq < upheaval,
      plan,
      `It leaves order ${seq} unopened, with no cause.`,
    );
  }
  demand(unopened.size + left.size === 0, plan, `It passes over order ${[...unopened.keys(), ...left.keys()][0]}.`);
  return {
    plan,
    keeper,
    orders,
    waiting: new Set(orders.keys()),
    proposals: new Map(),
    rolls: new Map(),
    battles: [],
    lots: new Map(),
  };
}

function beforeTheRoll(closed: Closed, entry: Entry, logged: Logged | undefined): boolean {
  if (logged?.kind === "roll") {
    checkRoll(closed.plan, logged);
    const kept = closed.keeper?.kind === "sealed" ? closed.keeper.body : undefined;
    const isKept = kept?.content.type === "secret" && kept.salt === logged.body.secret;
    demand(isKept, entry, "Its secret is not the one that was sealed before the close.", CHOSEN);
    closed.roll = logged;
    return true;
  }
  if (logged?.kind === "propose-decline") {
    closed.proposals.set(entry.seq, logged);
    return true;
  }
  if (logged?.kind === "decline" && closed.waiting.delete(logged.body.of)) {
    const { of, by, proposal } = logged.body;
    const asked = proposal && closed.proposals.get(proposal.seq)?.body;
    const isGranted = asked?.of === of && asked.by === proposal?.by && asked.by !== by;
    demand(!proposal || isGranted, entry, "It is not the decline that another member proposed.");
    return true;
  }
  demand(
    !logged || !changesTheGame(logged),
    entry,
    "It changes the ledger or the rules between a turn's close and its roll.",
  );
  demand(!isOrdered(logged) && entry.kind !== "report", entry, "It belongs to a turn that is not being rolled.");
  return false;
}

export function checkRoll(plan: LoggedAs<"plan">, roll: LoggedAs<"roll">): void {
  const { secret, interaction, seed } = roll.body;
  demand(roll.body.plan === plan.seq, roll, "It belongs to a turn that is not being rolled.");
  demand(hash(secret) === plan.body.commitment, roll, "Its secret is not the one that the close committed to.", CHOSEN);
  demand(
    deriveSeed(secret, interaction) === seed,
    roll,
    "Its seed does not come from its secret and interaction id.",
    CHOSEN,
  );
}

/** What a battle of a turn was rolled for. */
export function subjectOfStep({ body: { start } }: LoggedAs<"step">): string {
  const leaders = (["attacker", "defender"] as const).map((side) => start && partiesIn(start.input, side)[0]?.army?.id);
  return subjectOf(start?.ordered?.orders ?? [], leaders);
}

/** `count` is how many rolls its subject has had, with this one. */
export function checkTurnSeed(roll: LoggedAs<"roll">, step: LoggedAs<"step">, count: number): void {
  const { secret, interaction, seed } = step.body;
  const id = `${roll.body.interaction}.${subjectOfStep(step)}.${count}`;
  const follows = secret === roll.body.secret && interaction === id && seed === deriveSeed(secret, id);
  demand(follows, step, "Its seed does not come from its turn's secret and id.", CHOSEN);
}

function checkBattle(closed: Closed, roll: LoggedAs<"roll">, step: LoggedAs<"step">): void {
  const { start, outcome } = step.body;
  const subject = subjectOfStep(step);
  closed.rolls.set(subject, (closed.rolls.get(subject) ?? 0) + 1);
  checkTurnSeed(roll, step, closed.rolls.get(subject) ?? 0);
  const isOfTheTurn = start?.ordered?.plan === closed.plan.seq && start.ruleset === closed.plan.body.ruleset;
  demand(isOfTheTurn && outcome && !step.hidden, step, "It is not a finished battle of the turn that is being rolled.");

  const orders = (start.ordered?.orders ?? []).flatMap((seq) => closed.orders.get(seq) ?? []);
  // Fleets that join a search need no order of their own.
  const isSent = ({ army }: { army?: { id: number } | undefined }): boolean =>
    orders.some((order) => "army" in order && order.army === (army?.id ?? null));
  const isObeyed = orders.length === 0 || start.unattended?.joined || partiesIn(start.input, "attacker").every(isSent);
  demand(isObeyed, step, "It is not the battle that was ordered.");
  closed.battles.push(step);
}

function checkResult(closed: Closed, roll: LoggedAs<"roll">, entry: LoggedAs<"result">): void {
  const { orders, battles = [], lot } = entry.body;
  for (const seq of orders) demand(closed.waiting.delete(seq), entry, `It ends order ${seq}, which was not waiting.`);
  const fought = closed.battles.splice(0);
  const isTheirs = fought.every(({ body }) => sameJson(body.start?.ordered?.orders, orders));
  const numbers = fought.map(({ battle }) => battle);
  demand(isTheirs && sameJson(numbers, battles), entry, "Its battles are not those that were fought for its orders.");
  if (lot === undefined) return;

  const aimOf = (seq: number | undefined): { step: string; target: string } | undefined => {
    const order = closed.orders.get(seq ?? 0);
    if (order?.type === "move") return { step: `ground ${order.step}`, target: `place ${order.to}` };
    return order?.type === "attack"
      ? { step: `${order.action} ${order.step}`, target: forceKey(order.target) }
      : undefined;
  };
  const aim = aimOf(lot);
  demand(
    aim && orders.every((seq) => sameJson(aimOf(seq), aim)),
    entry,
    "Its lot is not that of one of its attack's orders.",
  );
  const drawn = lotOf(roll.body.seed, lot);
  demand(drawn > (closed.lots.get(aim.step) ?? ""), entry, "It is out of the order that was drawn.");
  closed.lots.set(aim.step, drawn);
}
