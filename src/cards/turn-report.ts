import type { Catalogue } from "../engine/catalogue.ts";
import { isEmpty, NO_HOLDING, together } from "../engine/holding.ts";
import { capitalised, grouped, listed } from "../engine/words.ts";
import { proofCode } from "../log/code.ts";
import type { Entry, Logged, LoggedAs } from "../log/entry.ts";
import { battleOf, historyOf, isHidden, outcomeOf, restoreBattle } from "../log/history.ts";
import type { LedgerChange } from "../log/ledger.ts";
import type { Order } from "../log/orders.ts";
import { readWithoutDice } from "../log/written-dice.ts";
import { nameKey } from "../reading/names.ts";
import { writeDate } from "./date.ts";
import { decliner } from "./marks.ts";
import type { Card, Section } from "./message.ts";
import { matchupOf, planSection, reportSections, type Toll, type TurnReport } from "./turn.ts";

/** A turn's entries, a page at a time, from just after it began to its report. */
type Pages = AsyncIterable<readonly Entry[]> | Iterable<readonly Entry[]>;

/** Reads a turn back from the log, with its battles typed by hand. With `entriesOf`, it takes in later corrections too. */
export async function readTurn(
  pages: Pages,
  close: LoggedAs<"close">,
  report: LoggedAs<"report">,
  catalogue: Catalogue,
  entriesOf?: (battle: number) => Promise<Logged[]>,
): Promise<TurnReport & { rolled: number[] }> {
  const orders = new Map<number, Order>();
  const battles = new Map<number, Logged[]>();
  const tolls = new Map<number, Toll>();
  /** The battles whose losses were taken in this turn. */
  const charged = new Set<number>();
  const lapsed: TurnReport["lapsed"] = [];
  const afterClose: TurnReport["afterClose"] = [];
  const sidesOf = (seq: number | undefined): string | undefined => {
    const order = orders.get(seq ?? 0);
    return order && matchupOf(restoreBattle(order.body, catalogue));
  };

  const opened = new Set(close.body.orders);
  for await (const page of pages) {
    for (const entry of page.filter(({ body }) => body !== null).map(readWithoutDice)) {
      if (entry.kind === "order" && opened.has(entry.seq)) orders.set(entry.seq, entry);
      if (entry.kind === "step" && entry.body.start) battles.set(entry.battle, []);
      battles.get(entry.battle)?.push(entry);
      if ("ledger" in entry.body && entry.body.ledger) {
        if (entry.kind === "reveal" || (entry.kind === "step" && entry.body.outcome)) charged.add(entry.battle);
        count(tolls, entry.body.ledger, { isLoss: charged.has(entry.battle) });
      }
      const what = entry.seq > close.seq && byHand(entry);
      if (what && "by" in entry.body) afterClose.push({ by: entry.body.by, what, code: proofCode(entry.hash) });
      if (entry.kind === "lapse") {
        const {
          item,
          orders: [first],
          reason,
        } = entry.body;
        lapsed.push({ what: sidesOf(first) ?? capitalised(close.body.plan[item]?.action ?? ""), why: reason });
      }
      const declined = entry.kind === "decline" && sidesOf(entry.body.of);
      if (declined && entry.kind === "decline") {
        lapsed.push({
          what: declined,
          why: `Declined by ${decliner(entry.body.by, entry.body.stakes, "request")}: ${entry.body.reason}`,
        });
      }
    }
  }

  for (const number of new Set([...battles.keys(), ...charged])) {
    for (const entry of (await entriesOf?.(number)) ?? []) {
      if (entry.seq < report.seq || (entry.kind !== "void" && entry.kind !== "amend")) continue;
      battles.get(number)?.push(entry);
      if (entry.body.ledger && charged.has(number)) count(tolls, entry.body.ledger, { isLoss: true, isLater: true });
    }
  }

  const histories = [...battles.values()].map(historyOf);
  const fought = histories
    .flatMap((history) => (isHidden(history) ? [] : { history, battle: battleOf(history, catalogue) }))
    .filter(({ battle }) => !battle.ruleset.plain);
  const isOpening = ({ battle, history }: (typeof fought)[number]): boolean =>
    battle.action.id === battle.ruleset.turn?.opening && !history.voided;
  const lineOf = ({ history, battle }: (typeof fought)[number]): TurnReport["battles"][number] => {
    const outcome = outcomeOf(history);
    const state = history.voided ? "void" : outcome ? "done" : "waiting";
    return {
      number: history.number,
      sides: matchupOf(battle),
      verdict: outcome && battle.action.report(battle.input, outcome).verdict,
      state,
    };
  };
  const opening = fought.find(isOpening);
  return {
    turn: close.body.turn,
    date: close.body.date,
    opening: opening && {
      ...lineOf(opening),
      noun: opening.battle.action.noun ?? capitalised(opening.battle.action.id),
    },
    battles: fought.filter((one) => one !== opening).map(lineOf),
    nations: [...tolls.values()]
      .filter(({ lost, returned }) => !isEmpty(lost) || returned > 0)
      .sort((a, b) => (nameKey(a.name) < nameKey(b.name) ? -1 : 1)),
    lapsed,
    afterClose,
    unopened: close.body.unopened.length,
    next: report.body.ledger.calendar,
    code: proofCode(report.hash),
    rolled: histories.filter(({ start }) => start.turn?.close === close.seq).map(({ number }) => number),
  };
}

/** What an entry changed, if it could bear on a battle of the plan. */
function byHand(entry: Logged): string | undefined {
  switch (entry.kind) {
    case "campaign": {
      const { nations = [], movements = [], unitMovements = [], armies = [], wars = [] } = entry.body.ledger;
      const names = [...nations, ...movements, ...unitMovements, ...armies, ...wars].map(({ name }) => name);
      return `changed ${listed([...new Set(names)]) || "the ledger"}`;
    }
    case "setting":
      return `changed ${entry.body.key}`;
    case "step":
      return entry.body.ledger && !entry.body.start?.turn ? `fought #${entry.battle} by hand` : undefined;
    case "void":
    case "amend":
    case "reveal":
      return `used /log ${entry.kind} on #${entry.battle}`;
    default:
      return undefined;
  }
}

export function reportCard(report: TurnReport): Card {
  const { turn, date, opening, code } = report;
  return {
    title: `Turn ${grouped(turn)} · ${writeDate(date)}`,
    tone: "neutral",
    lead: opening ? [`${opening.noun} #${opening.number} · ${opening.verdict}`] : [],
    sections: reportSections(report),
    footer: [`Proof ${code}`],
  };
}

/** The order of play that a close drew. `orders` are those that it opened. */
export function drawnPlan({ body }: LoggedAs<"close">, orders: readonly Order[], catalogue: Catalogue): Section {
  const lines = body.plan.map((item, index) =>
    planSection({
      number: index + 1,
      action: item.action,
      patrol: [],
      orders: orders
        .filter(({ seq }) => item.orders.includes(seq))
        .map(({ seq, body }) => ({ seq, battle: restoreBattle(body, catalogue), waiting: true, marks: [] })),
    }),
  );
  return { title: "Order of play", lines };
}

/** What is left is the last total of any movement, but a correction from a later turn moves it only by its own amount. */
function count(
  tolls: Map<number, Toll>,
  { movements = [], unitMovements = [] }: LedgerChange,
  { isLoss, isLater }: { isLoss: boolean; isLater?: boolean },
): void {
  for (const movement of [...movements, ...unitMovements]) {
    const { nation, name, amount, cause } = movement;
    const toll = tolls.get(nation) ?? { name, lost: NO_HOLDING, returned: 0, left: { troops: null, units: {} } };
    const loss = isLoss ? -amount : 0;
    const unit = "unit" in movement ? String(movement.unit) : undefined;
    const ended = unit === undefined ? toll.left.troops : new Map(Object.entries(toll.left.units)).get(unit);
    const total = isLater && typeof ended === "number" ? Math.max(0, ended + amount) : movement.total;
    tolls.set(nation, {
      name,
      lost: together([
        toll.lost,
        unit === undefined ? { troops: loss, units: {} } : { troops: 0, units: { [unit]: loss } },
      ]),
      returned: toll.returned + (cause === "return" ? amount : 0),
      left:
        unit === undefined
          ? { ...toll.left, troops: total }
          : { ...toll.left, units: { ...toll.left.units, [unit]: total } },
    });
  }
}
