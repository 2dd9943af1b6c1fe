import type { SelectQueryBuilder } from "kysely";
import type { Side } from "../engine/sides.ts";
import { readEntry } from "../log/entry.ts";
import type { Order } from "../log/orders.ts";
import { compiledOnce } from "./compiled.ts";
import { entriesAt } from "./entries.ts";
import { ownRows, rowsAmong } from "./ledger/rows.ts";
import type { Records, Schema } from "./schema.ts";

/** All of these follow from the entries. */
export interface TurnSchema {
  /**
   * A row for each party to an order. One that is `dropped` waits for the close to leave it `unopened` for good, as
   * withdrawing does. One that is `opened`, or has since been `overtaken`, is deleted once it is answered.
   */
  orders: {
    server: string;
    seq: number;
    side: Side;
    place: number;
    nation: number;
    army: number | null;
    author: string;
    state: "sealed" | "dropped" | "unopened" | "opened" | "overtaken";
  };
  /** By the entry that closed each. `item` is where its plan goes on, and `report` is 0 until it is rolled. */
  turns: { server: string; seq: number; turn: number; item: number; report: number };
  /** The nations that have finished the present turn. */
  done: { server: string; nation: number };
}

export type OrderRow = TurnSchema["orders"];
export type ClosedTurn = TurnSchema["turns"];

interface OrderFilter {
  states: OrderRow["state"][];
  author?: string;
  nation?: number;
  seqs?: number[];
}

function orders(records: Records): SelectQueryBuilder<Schema, "orders", OrderRow> {
  return ownRows(records, "orders").selectAll();
}

// By the key alone: given a state too, SQLite would walk that index.
const selectAt = compiledOnce((records, seqs: number[]) => orders(records).where("seq", "in", seqs));

function inStates(records: Records, { states, author, nation }: OrderFilter): ReturnType<typeof orders> {
  return orders(records)
    .where("state", "in", states)
    .where((where) => where.and({ author, nation }));
}

/** Oldest first. */
export async function orderRows(records: Records, filter: OrderFilter): Promise<OrderRow[]> {
  const { states, author, nation, seqs } = filter;
  const rows = await (seqs ? rowsAmong(records, selectAt, seqs) : inStates(records, filter).execute());
  return rows
    .filter(
      (row) =>
        states.includes(row.state) && row.author === (author ?? row.author) && row.nation === (nation ?? row.nation),
    )
    .sort((a, b) => a.seq - b.seq);
}

export async function orderSeqs(records: Records, filter: OrderFilter): Promise<number[]> {
  return [...new Set((await orderRows(records, filter)).map(({ seq }) => seq))];
}

export async function ordersGiven(records: Records, author: string): Promise<number> {
  const sealed = ownRows(records, "orders").where("author", "=", author).where("state", "=", "sealed");
  const { count } = await sealed
    .select(({ fn }) => fn.count<number>("seq").distinct().as("count"))
    .executeTakeFirstOrThrow();
  return count;
}

/** The orders that nobody but their author may read. */
export const UNREAD: OrderRow["state"][] = ["sealed", "dropped", "unopened"];

export async function loadOrders(records: Records, seqs: readonly number[]): Promise<Order[]> {
  const entries = await entriesAt(records, seqs);
  return entries.map(readEntry).filter((entry) => entry.kind === "order");
}

/** The last turn to have been closed, or the last with this number, or the one closed by entry `seq`. */
export function closedTurn(
  records: Records,
  by: { turn?: number; seq?: number } = {},
): Promise<ClosedTurn | undefined> {
  const turns = ownRows(records, "turns").selectAll();
  return turns
    .where((where) => where.and(by))
    .orderBy("seq", "desc")
    .limit(({ lit }) => lit(1))
    .executeTakeFirst();
}

export async function nationsDone(records: Records): Promise<Set<number>> {
  const rows = await ownRows(records, "done").select("nation").execute();
  return new Set(rows.map(({ nation }) => nation));
}
