import type { BattleRow } from "./battles.ts";
import { compiledOnce } from "./compiled.ts";
import type { Records } from "./schema.ts";

const mark = compiledOnce((db, server: string, battle: number) =>
  db
    .insertInto("unshown")
    .values({ server, battle })
    .onConflict((conflict) => conflict.doNothing()),
);
const unmark = compiledOnce((db, server: string, battle: number) =>
  db.deleteFrom("unshown").where("server", "=", server).where("battle", "=", battle),
);

/** Written with the step and cleared once its card is out, so that a crash between the two leaves a trace. */
export async function markUnshown({ db, server }: Records, battle: number): Promise<void> {
  await mark(db, server, battle);
}

export async function markShown({ db, server }: Records, battle: number): Promise<void> {
  await unmark(db, server, battle);
}

export function unshownBattles({ db, server }: Records, limit: number): Promise<BattleRow[]> {
  return db
    .selectFrom("battles")
    .selectAll()
    .where("server", "=", server)
    .where("number", "in", db.selectFrom("unshown").select("battle").where("server", "=", server))
    .orderBy("number", "desc")
    .limit(limit)
    .execute();
}

export async function isUnshown({ db, server }: Records, battle: number): Promise<boolean> {
  const marks = db.selectFrom("unshown").select("battle").where("server", "=", server).where("battle", "=", battle);
  return (await marks.execute()).length > 0;
}
