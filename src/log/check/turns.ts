import type { Catalogue } from "../../engine/catalogue.ts";
import type { Battle } from "../../engine/ruleset.ts";
import type { Party } from "../../engine/sides.ts";
import type { Entry, Logged, LoggedAs } from "../entry.ts";
import type { Playing, Setup, Start } from "../events.ts";
import { setupOf } from "../history.ts";
import { battleOrdered, drawLots, type Order, withParties } from "../orders.ts";
import { demand, distrusting } from "./flaw.ts";
import { sameJson } from "./json.ts";

/** `logged` is missing where the body was left out. Says whether it withdrew or declined an order. */
type Follow = (entry: Entry, logged: Logged | undefined, catalogue: Catalogue) => boolean;

/** The orders that have not ended. A log may go from these rules to the present ones while it holds some. */
export interface Sealed {
  /** With their bodies, where the log has them. */
  unopened: Map<number, LoggedAs<"sealed" | "order"> | undefined>;
  /** Those that a `close` has opened. */
  left: Map<number, Order>;
  /** The last entry that could have dropped a sealed order: one that changed a nation, or the calendar. */
  upheaval: number;
}

/** Follows each order of an earlier release from its sealing to its end. */
export function followTurns(state: Sealed): Follow {
  const { unopened: sealed, left: opened } = state;
  const names = new Map<number, string>();
  let closed: { entry: LoggedAs<"close">; item: number } | undefined;

  const close = (entry: LoggedAs<"close">): void => {
    const { orders, unopened } = entry.body;
    demand(!closed, entry, "It closes a turn while another is still to be rolled.");
    for (const seq of unopened) {
      demand(sealed.delete(seq) && seq < state.upheaval, entry, `It leaves order ${seq} unopened, with no cause.`);
    }
    for (const seq of orders) {
      demand(sealed.has(seq), entry, `It opens entry ${seq}, which is not a sealed order.`);
      const order = sealed.get(seq);
      demand(order?.kind === "order", { seq }, `Its body is left out, though entry ${entry.seq} opens it.`);
      opened.set(seq, order);
      sealed.delete(seq);
    }
    demand(sealed.size === 0, entry, `It passes over order ${[...sealed.keys()][0]}.`);
    checkPlan(entry);
    closed = { entry, item: 0 };
  };

  /** Gives the orders that the entry ends. */
  const play = (entry: Logged, { close, item, orders }: Playing): Order[] => {
    demand(closed?.entry.seq === close, entry, "It belongs to a turn that is not being rolled.");
    const planned = closed.entry.body.plan[item];
    demand(planned && item >= closed.item, entry, "It is out of the order that was drawn.");
    closed.item = item;
    const left = planned.orders.flatMap((seq) => opened.get(seq) ?? []);
    // The orders of a meeting that could not be fought are played one at a time.
    const due = left.slice(0, orders.length || left.length);
    demand(
      sameJson(
        orders,
        due.map(({ seq }) => seq),
      ),
      entry,
      "Its orders are not those that the plan still has there.",
    );
    for (const seq of orders) opened.delete(seq);
    return due;
  };

  return (entry, logged, catalogue) => {
    if (entry.kind === "order") {
      demand(entry.hidden && !closed, entry, "It is an order that is not sealed, or was given after its turn closed.");
      sealed.set(entry.seq, logged?.kind === "order" ? logged : undefined);
    }
    if (!logged) return false;
    const ledger = "ledger" in logged.body ? logged.body.ledger : undefined;
    for (const { id, name } of ledger?.nations ?? []) names.set(id, name);
    if (ledger?.nations?.length || ledger?.calendar || logged.kind === "season-end") state.upheaval = entry.seq;
    // A turn that was left unfinished is closed again, under the present rules.
    if (logged.kind === "plan") closed = undefined;
    if (logged.kind === "report" && logged.body.names) return false;

    if (logged.kind === "withdraw") return sealed.delete(logged.body.of);
    if (logged.kind === "decline") return opened.delete(logged.body.of);
    if (logged.kind === "close") close(logged);
    if (logged.kind === "lapse") play(logged, logged.body);
    if (logged.kind === "step" && logged.body.start?.turn) {
      const { start } = logged.body;
      const [first, ...others] = play(logged, logged.body.start.turn);
      if (first)
        checkObeyed(
          logged,
          start,
          distrusting(entry, () => battleOrdered([first, ...others], catalogue, (id) => names.get(id))),
        );
    }
    if (logged.kind === "report") {
      demand(closed?.entry.seq === logged.body.of, entry, "It reports on a turn that is not being rolled.");
      demand(opened.size === 0, entry, `Order ${[...opened.keys()][0]} was neither rolled, declined nor lapsed.`);
      closed = undefined;
    }
    return false;
  };
}

function checkPlan(entry: LoggedAs<"close">): void {
  const { seed, lots, orders, plan } = entry.body;
  demand(sameJson(drawLots(seed, lots.length), lots), entry, "Its lots are not the ones that its seed gives.");
  const planned = plan.flatMap((item) => item.orders).sort((a, b) => a - b);
  demand(sameJson(planned, orders), entry, "Its plan does not hold each opened order once.");
  const lotOf = new Map(orders.map((seq, index) => [seq, lots[index] ?? 0]));
  const highest = new Map<string, number>();
  for (const item of plan) {
    const lot = lotOf.get(item.orders[0] ?? 0);
    if (lot === undefined) continue;
    const rule = `${item.ruleset} ${item.action}`;
    demand(lot >= (highest.get(rule) ?? 0), entry, "Its plan is not in the order of its lots.");
    highest.set(rule, lot);
  }
}

/** Armies fight as they then stand, so the counts are the ledger's word. Everything else is the order's. */
function checkObeyed(entry: Logged, start: Start, ordered: Battle): void {
  const terms = ({ ruleset, version, digest, action, input, settings }: Setup): unknown => ({
    ruleset,
    version,
    digest,
    action,
    settings,
    input: withParties(input, ({ name, army, notes }: Party & { notes?: string[] }) => ({ name, army, notes })),
  });
  const fought = distrusting(entry, () => terms({ ...start, input: start.declared ?? start.input }));
  demand(sameJson(fought, terms(setupOf(ordered))), entry, "It is not the battle that was ordered.");
}
