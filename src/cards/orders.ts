// Orders and the plan, in words.
import type { Catalogue } from "../engine/catalogue.ts";
import { groupsOf } from "../engine/groups.ts";
import { groundOf } from "../engine/ruleset.ts";
import { capitalised, grouped, listed, shortened } from "../engine/words.ts";
import { proofCode } from "../log/code.ts";
import type { Logged, LoggedAs } from "../log/entry.ts";
import { type ForceId, forceKey, isOrder, type Names, type Order, type OrderContent } from "../log/turns.ts";
import { type Amounts, writeHolding, writeUnit } from "../reading/holding.ts";
import { nameKey } from "../reading/names.ts";
import { writeNamedValues } from "../reading/turn-options.ts";
import { writeDate } from "./date.ts";
import { type Card, type Line, mention } from "./message.ts";

/** Keeps a line of the plan within what Discord allows a section. */
const ORDERS_A_LINE = 5;

export const NO_NAMES: Names = { nations: {}, armies: {}, places: {} };

export const SEALED_ORDER =
  "It is sealed. Nobody can read an order until its turn closes, nor ever if it is withdrawn.";

/** What is needed to put ids into words. */
export interface Wording {
  names: Names;
  catalogue: Catalogue;
}

/** One line of a card that may run to several pages. */
export interface Row {
  section: string;
  line: Line;
  /** The orders on it that are still to be played. */
  orders?: Order[];
}

/** "Lions (Ash)", or "Ash" for its reserve. */
export function forceLabel({ nations, armies }: Names, { nation, army }: ForceId): string {
  return army === null ? (nations[nation] ?? "") : `${armies[army]} (${nations[nation]})`;
}

function writeAmounts({ troops, units }: Amounts): string {
  const kinds = Object.entries(units).map(([kind, { sign, count }]) => sign.replace("=", "") + writeUnit(kind, count));
  return [...(troops ? [troops.sign.replace("=", "") + grouped(troops.count)] : []), ...kinds].join(", ");
}

/** The action's name, unless it is the one that takes land. */
function actionLabel(order: OrderContent, { games }: Catalogue): string {
  if (order.type !== "attack") return "";
  const ruleset = games.find(({ id }) => id === order.ruleset);
  return ruleset && groundOf(ruleset)?.id === order.action ? "" : `${capitalised(order.action)}: `;
}

function targetLabel(order: OrderContent, names: Names): string {
  if (order.type === "move") return names.places[order.to] ?? "a place that has left the map";
  return order.type === "attack" ? forceLabel(names, order.target) : "";
}

/** "Ash 60,000 [gas: yes]" */
function senderLabel(order: Extract<OrderContent, { step: number }>, names: Names): string {
  const sends = "sends" in order && order.sends ? ` ${writeHolding(order.sends)}` : "";
  const choices = writeNamedValues(order.choices);
  return shortened(`${forceLabel(names, order)}${sends}${choices && ` [${choices}]`}`, 150);
}

function stepLabel(order: OrderContent): string {
  return "step" in order && order.step > 1 ? `, step ${order.step}` : "";
}

export function orderLine(order: OrderContent, { names, catalogue }: Wording): string {
  const nation = names.nations[order.nation];
  switch (order.type) {
    case "move":
    case "attack":
      return `${actionLabel(order, catalogue)}${senderLabel(order, names)} → ${targetLabel(order, names)}${stepLabel(order)}`;
    case "hold":
      return `${senderLabel(order, names)} holds${stepLabel(order)}`;
    case "relocate":
      return `${forceLabel(names, order)} → ${order.place ?? "no place"}`;
    case "form": {
      const traits = writeNamedValues(order.traits);
      const where = order.place ? ` in ${order.place}` : "";
      return `${nation} forms ${order.name}${where}, of ${writeHolding(order.holds)}${traits && ` [${traits}]`}`;
    }
    case "edit": {
      const { holds, traits } = order;
      const changes = [holds && `holds ${writeAmounts(holds)}`, writeNamedValues(traits)].filter(Boolean);
      return `${forceLabel(names, order)}: ${changes.join("; ")}`;
    }
    case "disband":
      return `${nation} disbands ${names.armies[order.army]}`;
    case "handover":
      return order.owner ? `${nation} goes to ${mention(order.owner)}` : `${nation} is left with no owner`;
  }
}

/** The orders of a plan. `entries` hold those that it opened. */
export function ordersIn({ body }: LoggedAs<"plan">, entries: readonly Logged[]): Order[] {
  const planned = new Set(body.orders);
  return entries.flatMap((entry) => {
    if (!planned.has(entry.seq) || (entry.kind !== "sealed" && entry.kind !== "order")) return [];
    const content =
      entry.kind === "sealed" ? entry.body.content : body.upgraded?.find(({ seq }) => seq === entry.seq)?.order;
    return content && isOrder(content) ? { ...content, seq: entry.seq, by: entry.body.by } : [];
  });
}

/** One line for each target, and one for each other order. `declined` are struck out. */
export function planRows(
  { body }: LoggedAs<"plan">,
  orders: Order[],
  declined: ReadonlySet<number>,
  wording: Wording,
): Row[] {
  const { names, catalogue } = wording;
  const attacks = new Map(body.attacks.map((attack) => [attack.order, attack]));
  const standing = orders.filter(({ seq }) => !declined.has(seq));
  const hostile = standing
    .filter((order) => order.type === "move" || order.type === "attack")
    .filter(({ seq }) => attacks.has(seq));
  const peaceful = standing.filter(({ seq }) => !attacks.has(seq));
  const rows = (section: string, some: Order[]): Row[] =>
    some
      .map((order) => ({ section, line: shortened(orderLine(order, wording), 250), orders: [order] }))
      .sort((a, b) => (nameKey(a.line) < nameKey(b.line) ? -1 : 1));

  const wars = hostile.flatMap((order) => {
    const { declares, nation } = attacks.get(order.seq) ?? {};
    return declares && nation ? `${names.nations[order.nation]} on ${names.nations[nation]}` : [];
  });
  const aimOf = (order: (typeof hostile)[number]): string =>
    `${String(order.step).padStart(2)} ${actionLabel(order, catalogue)} ${nameKey(targetLabel(order, names))} ${order.type === "move" ? order.to : forceKey(order.target)}`;
  const battles = [...groupsOf(hostile, aimOf)]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .flatMap(([, aimed]) => [...groupsOf(aimed, (_, index) => Math.floor(index / ORDERS_A_LINE)).values()])
    .flatMap((aimed): Row[] => {
      const [first] = aimed;
      if (!first) return [];
      const owner = first.type === "move" && names.nations[attacks.get(first.seq)?.nation ?? 0];
      const target = { strong: `${actionLabel(first, catalogue)}${targetLabel(first, names)}` };
      const senders = listed(aimed.map((order) => senderLabel(order, names)));
      return [
        {
          section: "⚔️ Attacks",
          line: [target, `${owner ? ` (${owner})` : ""}${stepLabel(first)}, by ${senders}`],
          orders: aimed,
        },
      ];
    });
  const dropped = (body.upgraded ?? []).flatMap(({ order, dropped }) =>
    dropped.length > 0 ? shortened(`${orderLine(order, wording)}: without ${listed(dropped)}`, 300) : [],
  );
  const isOf = (...types: Order["type"][]): Order[] => peaceful.filter(({ type }) => types.includes(type));
  return [
    ...[...new Set(wars)].map((line) => ({ section: "📯 Declarations of war", line })),
    ...battles,
    ...rows("➡️ Moves", isOf("move", "relocate")),
    ...rows("🛡️ Holds", isOf("hold")),
    ...rows("When the turn ends", isOf("form", "edit", "disband", "handover")),
    ...dropped.map((line) => ({ section: "Options that an order can no longer give", line })),
    ...rows(
      "Declined",
      orders.filter(({ seq }) => declined.has(seq)),
    ).map(({ section, line }) => ({ section, line })),
    ...(body.late.length > 0
      ? [{ section: "⏳ Not done when it closed", line: shortened(body.late.join(", "), 300) }]
      : []),
  ];
}

export function sectionsOf(rows: readonly Row[]): NonNullable<Card["sections"]> {
  return [...groupsOf(rows, ({ section }) => section)].map(([title, own]) => ({
    title,
    lines: own.map(({ line }) => line),
  }));
}

export function planCard({ body, hash }: LoggedAs<"plan">, rows: readonly Row[], footer: string[] = []): Card {
  const { turn, date, orders } = body;
  return {
    title: `The plan for turn ${grouped(turn)} · ${writeDate(date)}`,
    tone: "waiting",
    lead: [orders.length > 0 ? "Lots will settle which attack comes first." : "Nothing was ordered."],
    sections: sectionsOf(rows),
    footer: [...footer, `Proof ${proofCode(hash)}`],
  };
}

/** What its author was shown when they gave it. */
export function orderCard({ body, hash, hidden }: LoggedAs<"sealed">, order: OrderContent, catalogue: Catalogue): Card {
  const title = "title" in order && order.title ? ` · ${order.title}` : "";
  return {
    title: `${hidden ? "Order" : "Open order"} for turn ${grouped(body.turn)}${title}`,
    tone: "waiting",
    lead: [[{ strong: orderLine(order, { names: body.names ?? NO_NAMES, catalogue }) }]],
    footer: [`Proof ${proofCode(hash)}`],
  };
}
