import type { BattleRow } from "./battles.ts";
import { compiledOnce } from "./compiled.ts";
import { ownRows, rowsAmong } from "./ledger/rows.ts";
import type { Records } from "./schema.ts";

const mark = compiledOnce(({ db, server }, battle: number) =>
  db
    .insertInto("unshown")
    .values({ server, battle })
    .onConflict((conflict) => conflict.doNothing()),
);
const unmark = compiledOnce(({ db, server }, battles: number[]) =>
  db.deleteFrom("unshown").where("server", "=", server).where("battle", "in", battles),
);

/** Written with the step and cleared once its card is out, so that a crash between the two leaves a trace. */
export async function markUnshown(records: Records, battle: number): Promise<void> {
  await mark(records, battle);
}

export async function markShown(records: Records, battles: number[]): Promise<void> {
  await rowsAmong(records, unmark, battles);
}

export function unshownBattles(records: Records, limit: number): Promise<BattleRow[]> {
  return ownRows(records, "battles")
    .selectAll()
    .where("number", "in", ownRows(records, "unshown").select("battle"))
    .orderBy("number", "desc")
    .limit(limit)
    .execute();
}

const selectMark = compiledOnce((records, battle: number) =>
  ownRows(records, "unshown").select("battle").where("battle", "=", battle),
);

export async function isUnshown(records: Records, battle: number): Promise<boolean> {
  return (await selectMark(records, battle)).length > 0;
}
