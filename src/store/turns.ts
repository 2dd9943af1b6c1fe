import type { Side } from "../engine/sides.ts";
import { readEntry } from "../log/entry.ts";
import type { Order } from "../log/orders.ts";
import { entriesAt } from "./entries.ts";
import type { Records } from "./schema.ts";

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

/** Oldest first. */
export async function orderRows(
  { db, server }: Records,
  { states, author, nation, seqs }: OrderFilter,
): Promise<OrderRow[]> {
  let query = db.selectFrom("orders").selectAll().where("server", "=", server);
  if (author !== undefined) query = query.where("author", "=", author);
  if (nation !== undefined) query = query.where("nation", "=", nation);
  if (seqs) query = query.where("seq", "in", seqs);
  // Beside a list of entries the state is tested here, or SQLite would walk its index and not the key.
  const rows = await (seqs ? query : query.where("state", "in", states)).execute();
  return rows.filter(({ state }) => states.includes(state)).sort((a, b) => a.seq - b.seq);
}

export async function orderSeqs(records: Records, filter: OrderFilter): Promise<number[]> {
  return filter.seqs?.length === 0 ? [] : [...new Set((await orderRows(records, filter)).map(({ seq }) => seq))];
}

/** The orders that nobody but their author may read. */
export const UNREAD: OrderRow["state"][] = ["sealed", "dropped", "unopened"];

export async function loadOrders({ db, server }: Records, seqs: readonly number[]): Promise<Order[]> {
  const entries = await entriesAt({ db, server }, seqs);
  return entries.map(readEntry).filter((entry) => entry.kind === "order");
}

/** The last turn to have been closed, or the last with this number, or the one closed by entry `seq`. */
export function closedTurn(
  { db, server }: Records,
  by: { turn?: number; seq?: number } = {},
): Promise<ClosedTurn | undefined> {
  const turns = db.selectFrom("turns").selectAll().where("server", "=", server);
  return turns
    .where((where) => where.and(by))
    .orderBy("seq", "desc")
    .limit(1)
    .executeTakeFirst();
}

export async function nationsDone({ db, server }: Records): Promise<Set<number>> {
  const rows = await db.selectFrom("done").select("nation").where("server", "=", server).execute();
  return new Set(rows.map(({ nation }) => nation));
}
