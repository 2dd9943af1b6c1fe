// Each order of a turn, with when it was sealed, when it was opened and what became of it.
import { earlierOrderLine } from "../cards/earlier-turns.ts";
import { type Card, type Line, mention } from "../cards/message.ts";
import { orderLine, ordersIn } from "../cards/orders.ts";
import { whyNot } from "../cards/results.ts";
import type { Catalogue } from "../engine/catalogue.ts";
import { listed } from "../engine/words.ts";
import { proofCode } from "../log/code.ts";
import type { Logged } from "../log/entry.ts";
import type { Names, Result } from "../log/turns.ts";

const ENDINGS: Partial<Record<Result["ending"], string>> = {
  moved: "It moved",
  held: "It held",
  done: "It was carried out",
  unopposed: "It took the land unopposed",
  overrun: "It overran the defenders",
};

/** `turn` are the entries of one turn, and `wanted` picks among its orders. Undefined if none has been opened. */
export function ordersCard(
  turn: readonly Logged[],
  wanted: (seq: number) => boolean,
  catalogue: Catalogue,
): Card | undefined {
  const close = turn.findLast((entry) => entry.kind === "plan" || entry.kind === "close");
  if (!close) return undefined;
  const seqs = new Set(close.body.orders.filter(wanted));
  const planned = close.kind === "plan" ? close.body.names : undefined;
  const names = turn.find((entry) => entry.kind === "report")?.body.names ?? planned;
  const lines = new Map(
    close.kind === "plan"
      ? ordersIn(close, turn).map((order) => [order.seq, orderLine(order, { names: close.body.names, catalogue })])
      : [],
  );
  const fates = fatesIn(turn, names);

  const sections = turn.flatMap((entry) => {
    if (!seqs.has(entry.seq) || (entry.kind !== "sealed" && entry.kind !== "order")) return [];
    const { by, at } = entry.body;
    const history: Line[] = [
      [
        `${entry.hidden ? "Sealed" : "Given in the open"} by ${mention(by)} on `,
        { time: Date.parse(at) },
        " · ",
        { code: proofCode(entry.hash) },
      ],
      ["Opened on ", { time: Date.parse(close.body.at) }, " · ", { code: proofCode(close.hash) }],
      fates.get(entry.seq) ?? "Its turn had not been rolled when this export was made.",
    ];
    return {
      title: lines.get(entry.seq) ?? (entry.kind === "order" ? earlierOrderLine(entry, catalogue) : ""),
      lines: history,
    };
  });
  return sections.length > 0
    ? { title: sections.length > 1 ? "The orders" : "The order", tone: "neutral", lead: [], sections }
    : undefined;
}

function fatesIn(turn: readonly Logged[], names: Names | undefined): Map<number, string> {
  const fates = new Map<number, string>();
  const note = (orders: readonly number[], fate: string): void => {
    for (const seq of orders) fates.set(seq, fate);
  };
  for (const { kind, body, battle } of turn) {
    if (kind === "decline") note([body.of], `Declined by ${mention(body.by)}: ${body.reason}`);
    if (kind === "lapse") note(body.orders, `It lapsed: ${body.reason}`);
    if (kind === "step") note(body.start?.turn?.orders ?? [], `It was fought as #${battle}.`);
    if (kind !== "result") continue;
    const why = names && whyNot(body, names);
    const battles = listed((body.battles ?? []).map((number) => `#${number}`));
    note(body.orders, why ? `It was not played: ${why}` : `${ENDINGS[body.ending] ?? `It was fought as ${battles}`}.`);
  }
  return fates;
}
