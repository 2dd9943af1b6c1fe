import { SIDES } from "../engine/sides.ts";
import type { Logged } from "../log/entry.ts";
import type { Playing } from "../log/events.ts";
import type { LedgerChange } from "../log/ledger.ts";
import { partiesIn } from "../log/orders.ts";
import { compiledOnce } from "./compiled.ts";
import { loadCalendar } from "./ledger/calendar.ts";
import { nationsNumbered } from "./ledger/nations.ts";
import { rowsAmong } from "./ledger/rows.ts";
import type { Records } from "./schema.ts";
import { type OrderRow, orderRows } from "./turns.ts";

type State = OrderRow["state"];

/** Brings orders and turns up to date with one more entry. It comes before the entry's ledger is applied. */
export async function projectTurns(records: Records, entry: Logged): Promise<void> {
  const { db, server } = records;
  switch (entry.kind) {
    case "order": {
      const { by: author, input, nations } = entry.body;
      const rows = SIDES.flatMap((side) =>
        partiesIn(input, side).map(({ army }, place): OrderRow => {
          const nation = nations[side][place] ?? 0;
          return { server, seq: entry.seq, side, place, nation, army: army?.id ?? null, author, state: "sealed" };
        }),
      );
      await db.insertInto("orders").values(rows).execute();
      return;
    }
    case "done":
      await db
        .insertInto("done")
        .values(entry.body.nations.map((nation) => ({ server, nation })))
        .execute();
      return;
    case "close":
      await move(records, "dropped", "unopened");
      await move(records, "sealed", "opened");
      await db
        .insertInto("turns")
        .values({ server, seq: entry.seq, turn: entry.body.turn, item: 0, report: 0 })
        .execute();
      return;
    case "withdraw":
      return move(records, "sealed", "unopened", [entry.body.of]);
    case "decline":
      await deleteOrders(records, [entry.body.of]);
      return;
    case "lapse":
      return play(records, entry.body);
    case "step":
      return entry.body.start?.turn && play(records, entry.body.start.turn);
    case "report":
      await db
        .updateTable("turns")
        .set({ report: entry.seq })
        .where("server", "=", server)
        .where("seq", "=", entry.body.of)
        .execute();
      return beginTurn(records);
    case "campaign":
      return followLedger(records, entry.body.ledger);
  }
}

/** A nation that is retired or changes hands loses its orders, and a turn that is left by hand loses them all. */
async function followLedger(records: Records, { nations = [], calendar }: LedgerChange): Promise<void> {
  const before = new Map(
    (
      await nationsNumbered(
        records,
        nations.map(({ id }) => id),
      )
    ).map((nation) => [nation.id, nation]),
  );
  for (const { id, owner, retired } of nations) {
    if (!before.has(id) || (!retired && before.get(id)?.owner === owner)) continue;
    const rows = await orderRows(records, { nation: id, states: ["sealed", "opened"] });
    const seqs = rows.filter(({ side }) => side === "attacker").map(({ seq }) => seq);
    await move(records, "sealed", "dropped", seqs);
    await move(records, "opened", "overtaken", seqs);
    await records.db.deleteFrom("done").where("server", "=", records.server).where("nation", "=", id).execute();
  }
  if (calendar && calendar.turn !== (await loadCalendar(records))?.turn) await beginTurn(records);
}

async function beginTurn(records: Records): Promise<void> {
  await move(records, "sealed", "dropped");
  await records.db.deleteFrom("done").where("server", "=", records.server).execute();
}

async function move({ db, server }: Records, from: State, to: State, seqs?: number[]): Promise<void> {
  const orders = db.updateTable("orders").set({ state: to }).where("server", "=", server).where("state", "=", from);
  if (seqs?.length !== 0) await (seqs ? orders.where("seq", "in", seqs) : orders).execute();
}

const deleteOrders = compiledOnce(({ db, server }, seqs: number[]) =>
  db.deleteFrom("orders").where("server", "=", server).where("seq", "in", seqs),
);
const goOnAt = compiledOnce(({ db, server }, close: number, item: number) =>
  db.updateTable("turns").set({ item }).where("server", "=", server).where("seq", "=", close),
);

async function play(records: Records, { close, item, orders }: Playing): Promise<void> {
  await rowsAmong(records, deleteOrders, orders);
  await goOnAt(records, close, item + 1);
}
