import type { War } from "../../log/ledger.ts";
import { lineAt, movementsOnLines } from "../../store/ledger/movements.ts";
import type { Nation } from "../../store/ledger/nations.ts";
import type { Records } from "../../store/schema.ts";

const MAX_POINTS = 200;

/** A nation's troops through a war, from just before it began. A long war is sampled evenly. */
export async function strengthThrough(
  records: Records,
  nation: Nation,
  war: War,
): Promise<{ at: number; troops: number }[]> {
  const first = Math.max(1, await lineAt(records, nation.id, war.began - 1));
  const last = war.ended === null ? nation.lines : await lineAt(records, nation.id, war.ended);
  const count = Math.min(MAX_POINTS, last - first + 1);
  const lines = Array.from(
    { length: count },
    (_, index) => first + Math.ceil((index * (last - first)) / Math.max(1, count - 1)),
  );
  const movements = await movementsOnLines(records, nation.id, lines);
  return movements.reverse().map(({ at, total }) => ({ at: Math.max(at, war.began), troops: total }));
}
