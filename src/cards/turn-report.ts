import type { Catalogue } from "../engine/catalogue.ts";
import { countOf, type Holding, isEmpty, NO_HOLDING, together, type Units, unitsAmong } from "../engine/holding.ts";
import { type Battle, partiesOf } from "../engine/ruleset.ts";
import { capitalised, counted, grouped, listed, oneLine, shortened } from "../engine/words.ts";
import { proofCode } from "../log/code.ts";
import type { Account } from "../log/economy.ts";
import type { Entry, Logged, LoggedAs } from "../log/entry.ts";
import { battleOf, type History, historyOf, isHidden, outcomeOf } from "../log/history.ts";
import type { Calendar, LedgerChange } from "../log/ledger.ts";
import { withParties } from "../log/orders.ts";
import type { Names, Result } from "../log/turns.ts";
import { readOwnEntry } from "../log/written-dice.ts";
import { writeHolding, writeUnit } from "../reading/holding.ts";
import { nameKey } from "../reading/names.ts";
import { writeDate } from "./date.ts";
import { earlierOrderLine, matchupOf } from "./earlier-turns.ts";
import { accountLine, accountsIn } from "./economy.ts";
import { decliner } from "./marks.ts";
import { type Card, type Line, mention } from "./message.ts";
import { enactedLine } from "./offer.ts";
import { NO_NAMES, orderLine, ordersIn, type Row, sectionsOf } from "./orders.ts";
import { type BattleLine, type Conquest, conquestsIn, resultRows, whyNot } from "./results.ts";

/** A turn's entries, a page at a time, from just after it began to its report. */
type Pages = AsyncIterable<readonly Entry[]> | Iterable<readonly Entry[]>;

/** What a turn did to one nation. `left` has only what changed. */
interface Toll {
  name: string;
  lost: Holding;
  returned: number;
  left: { troops: number | null; units: Units };
}

export interface TurnReport {
  turn: number;
  date: string;
  opening: (BattleLine & { noun: string }) | undefined;
  battles: BattleLine[];
  /** The land that changed hands, by id. */
  taken: Conquest[];
  nations: Toll[];
  /** The wars, peaces and alliances that took effect as it ended. */
  treaties: string[];
  /** Each nation's income and spending, where there is an economy. */
  accounts: Account[];
  lapsed: { what: string; why: string }[];
  /** What was done by hand once the orders could be read. Only an earlier release allowed it. */
  afterClose: { by: string; what: string; code: string }[];
  /** How many orders were never opened, since their nation changed hands or their turn was left by hand. */
  unopened: number;
  next: Calendar | undefined;
  code: string;
  /** The battles that Roll all fought. */
  rolled: number[];
  rows: Row[];
}

/** What has happened since a turn ended. Without it, the report is as it was posted. */
export interface Since {
  entriesOf(battle: number): Promise<Logged[]>;
  nameOf(kind: keyof Names, id: number): string | undefined;
  /** Whose income the card lists. A map can have two hundred nations that nobody plays. */
  isPlayed(nation: number): boolean;
}

/** Reads a turn back from the log, with its battles typed by hand. */
export async function readTurn(
  pages: Pages,
  report: LoggedAs<"report">,
  catalogue: Catalogue,
  since?: Since,
): Promise<TurnReport> {
  const entries: Logged[] = [];
  for await (const page of pages) {
    for (const entry of page) if (entry.body !== null) entries.push(readOwnEntry(entry));
  }
  const close = entries.find(({ seq }) => seq === report.body.of);
  if (close?.kind !== "plan" && close?.kind !== "close") throw new Error("A report follows its turn's close");
  const { histories, tolls } = await battlesIn(entries, report, since);
  const names = namesOf([close.kind === "plan" ? close.body.names : NO_NAMES, report.body.names ?? NO_NAMES], since);
  const results = entries.flatMap((entry) => (entry.kind === "result" ? entry.body : []));
  const orders = new Map((close.kind === "plan" ? ordersIn(close, entries) : []).map((order) => [order.seq, order]));

  const resultOf = new Map(
    results.flatMap((result) => (result.battles ?? []).map((number) => [number, result] as const)),
  );
  const fought = histories
    .flatMap((history) => (isHidden(history) ? [] : { history, battle: battleOf(history, catalogue) }))
    .filter(({ battle }) => !battle.ruleset.plain)
    .map(({ history, battle }) => ({
      history,
      battle,
      line: lineOf(history, renamed(battle, resultOf.get(history.number), names)),
    }));
  const opening = fought.find(
    ({ battle, history }) => battle.action.id === battle.ruleset.turn?.opening && !history.voided,
  );
  const battles = fought.filter((one) => one !== opening).map(({ line }) => line);
  const byNumber = new Map(battles.map((line) => [line.number, line]));

  const earlierOrders = new Map(
    entries.flatMap((entry) => (entry.kind === "order" ? [[entry.seq, entry] as const] : [])),
  );
  const wordsOf = (seq: number | undefined): string | undefined => {
    const [order, earlier] = [orders.get(seq ?? 0), earlierOrders.get(seq ?? 0)];
    return order ? orderLine(order, { names, catalogue }) : earlier && earlierOrderLine(earlier, catalogue);
  };
  const facts = {
    turn: close.body.turn,
    date: close.body.date,
    opening: opening && { ...opening.line, noun: opening.battle.action.noun ?? capitalised(opening.battle.action.id) },
    battles,
    taken: conquestsIn(
      results.filter(({ battles = [] }) => battles.every((number) => byNumber.get(number)?.state !== "void")),
    ),
    nations: [...tolls]
      .map(([id, toll]) => ({ ...toll, name: since?.nameOf("nations", id) ?? toll.name }))
      .filter(({ lost, returned }) => !isEmpty(lost) || returned > 0)
      .sort((a, b) => (nameKey(a.name) < nameKey(b.name) ? -1 : 1)),
    accounts: accountsIn(
      entries.flatMap((entry) => (entry.kind === "economy" && entry.seq > close.seq ? entry : [])),
    ).map((account) => ({ ...account, name: since?.nameOf("nations", account.nation) ?? account.name })),
    treaties: entries.flatMap((entry) =>
      entry.kind === "enact" && entry.seq > close.seq ? enactedLine(entry.body) : [],
    ),
    lapsed: entries.flatMap((entry) => lapsesIn(entry, wordsOf, names)),
    afterClose:
      close.kind === "close" ? entries.flatMap((entry) => (entry.seq > close.seq && byHand(entry)) || []) : [],
    unopened: close.body.unopened.length,
    next: report.body.ledger.calendar,
    code: proofCode(report.hash),
    rolled: histories.filter(({ start }) => start.ordered ?? start.turn).map(({ number }) => number),
  };
  const others = battles.filter(({ number }) => !resultOf.has(number));
  const accounts = facts.accounts.filter(({ nation, fault }) => fault || (since?.isPlayed(nation) ?? true));
  const ordered = resultRows(results, orders, byNumber, { names, catalogue });
  return { ...facts, rows: rowsOf({ ...facts, accounts }, ordered, others) };
}

function namesOf(recorded: Names[], since: Since | undefined): Names {
  const of = (kind: keyof Names): Record<string, string> =>
    Object.fromEntries(
      recorded
        .flatMap((names) => Object.entries(names[kind]))
        .map(([id, name]) => [id, since?.nameOf(kind, Number(id)) ?? name]),
    );
  return { nations: of("nations"), armies: of("armies"), places: of("places") };
}

/** A raid or a search is told by its verdict, which names each side's leading nation. */
function renamed(battle: Battle, result: Result | undefined, { nations }: Names): Battle {
  const { forces } = result ?? {};
  if (!forces || Array.isArray(battle.input.attacker) || partiesOf(battle).attacker.length === 0) return battle;
  const input = withParties(battle.input, (party, side) => ({
    ...party,
    name: nations[forces[side][0]?.nation ?? 0] ?? party.name,
  }));
  return { ...battle, input };
}

function lineOf(history: History, battle: Battle): BattleLine {
  const outcome = outcomeOf(history);
  return {
    number: history.number,
    sides: matchupOf(battle),
    verdict: outcome && battle.action.report(battle.input, outcome).verdict,
    state: history.voided ? "void" : outcome ? "done" : "waiting",
  };
}

/** The battles that began in a turn, and what the turn cost each nation, with the corrections made since. */
async function battlesIn(
  entries: Logged[],
  report: LoggedAs<"report">,
  since: Since | undefined,
): Promise<{ histories: History[]; tolls: Map<number, Toll> }> {
  const battles = new Map<number, Logged[]>();
  const tolls = new Map<number, Toll>();
  /** The battles whose losses were taken in this turn. */
  const charged = new Set<number>();
  for (const entry of entries) {
    if (entry.kind === "step" && entry.body.start) battles.set(entry.battle, []);
    battles.get(entry.battle)?.push(entry);
    if (!("ledger" in entry.body && entry.body.ledger)) continue;
    if (entry.kind === "reveal" || (entry.kind === "step" && entry.body.outcome)) charged.add(entry.battle);
    count(tolls, entry.body.ledger, { isLoss: charged.has(entry.battle) });
  }
  for (const number of new Set([...battles.keys(), ...charged])) {
    for (const entry of (await since?.entriesOf(number)) ?? []) {
      if (entry.seq < report.seq || (entry.kind !== "void" && entry.kind !== "amend")) continue;
      battles.get(number)?.push(entry);
      if (entry.body.ledger && charged.has(number)) count(tolls, entry.body.ledger, { isLoss: true, isLater: true });
    }
  }
  return { histories: [...battles.values()].map(historyOf), tolls };
}

function lapsesIn(
  { kind, body }: Logged,
  wordsOf: (order: number | undefined) => string | undefined,
  names: Names,
): TurnReport["lapsed"] {
  if (kind === "lapse")
    return [{ what: wordsOf(body.orders[0]) ?? `Item ${body.item + 1} of the plan`, why: body.reason }];
  if (kind === "decline") {
    const what = wordsOf(body.of);
    const { proposal, by, stakes, reason } = body;
    const who = proposal
      ? `${mention(proposal.by)}, with the approval of ${mention(by)}`
      : decliner(by, stakes, "request");
    return what ? [{ what, why: `Declined by ${who}: ${reason}` }] : [];
  }
  const why = kind === "result" && whyNot(body, names);
  if (!why) return [];
  const where = names.places[body.place ?? 0];
  const unordered = body.forces ? `The search${where ? ` in ${where}` : ""}` : "The opening roll";
  return body.orders.length > 0
    ? body.orders.map((seq) => ({ what: wordsOf(seq) ?? "", why }))
    : [{ what: unordered, why }];
}

/** What an entry changed, if it could bear on a battle of the plan. */
function byHand(entry: Logged): TurnReport["afterClose"][number] | undefined {
  const what = ((): string | undefined => {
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
  })();
  return what && "by" in entry.body ? { by: entry.body.by, what, code: proofCode(entry.hash) } : undefined;
}

/** `others` are the battles that no order led to. */
function rowsOf(
  { nations, accounts, lapsed, treaties, afterClose, unopened }: Omit<TurnReport, "rows">,
  ordered: Row[],
  others: BattleLine[],
): Row[] {
  const rows = (section: string, lines: Line[]): Row[] => lines.map((line) => ({ section, line }));
  const never = `${counted(unopened, "order")} lapsed unopened: the nation changed hands or retired, or its turn or season was ended by hand.`;
  return [
    ...rows(
      "⚠️ Done after the orders were opened",
      afterClose.map(({ by, what, code }) => `${mention(by)}: ${shortened(what, 150)} · ${code}`),
    ),
    ...ordered,
    ...rows(ordered.length > 0 ? "Battles by hand" : "⚔️ Battles", others.map(battleLine)),
    ...rows("War and peace", treaties),
    ...rows("Losses", nations.filter(({ lost }) => !isEmpty(lost)).map(tollLine)),
    ...rows(
      "Wounded return",
      nations.flatMap(({ name, returned, left }) =>
        returned > 0 ? `${name}: +${grouped(returned)} · now ${grouped(left.troops ?? 0)}` : [],
      ),
    ),
    ...rows("Income", accounts.map(accountLine)),
    ...rows("Not played", [
      ...lapsed.map(({ what, why }) => shortened(`${what}: ${oneLine(why)}`, 300)),
      ...(unopened > 0 ? [never] : []),
    ]),
  ];
}

function battleLine({ number, sides, verdict, state }: BattleLine): Line {
  const result = state === "done" ? verdict : state === "void" ? "void" : "waiting for its players";
  return [{ strong: `#${number}` }, ` ${shortened(sides, 90)} · ${shortened(result ?? "", 90)}`];
}

function tollLine({ name, lost, left }: Toll): Line {
  const kinds = Object.keys(unitsAmong(lost.units));
  const remains = [
    ...(lost.troops > 0 ? [`${grouped(left.troops ?? 0)}${kinds.length > 0 ? " troops" : ""}`] : []),
    ...kinds.map((kind) => writeUnit(kind, countOf(left.units, kind))),
  ];
  return [{ strong: name }, shortened(` lost ${writeHolding(lost)} · ${remains.join(", ")} left`, 200)];
}

/** The whole report, or one page of its rows. */
export function reportCard({ turn, date, opening, code, rows: all }: TurnReport, rows = all): Card {
  return {
    title: `Turn ${grouped(turn)} · ${writeDate(date)}`,
    tone: "neutral",
    lead: [
      ...(opening ? [`${opening.noun} #${opening.number} · ${opening.verdict}`] : []),
      ...(all.length === 0 ? ["A quiet turn."] : []),
    ],
    sections: sectionsOf(rows),
    footer: [`Proof ${code}`],
  };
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
    const loss = isLoss && cause !== "gain" ? -amount : 0;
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
