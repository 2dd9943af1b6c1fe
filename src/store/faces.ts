import { sql } from "kysely";
import type { Roll } from "../engine/table.ts";
import type { Books, Tables } from "./schema.ts";

/** Bigger dice are never rolled often enough to judge. */
export const MOST_SIDES_COUNTED = 100;

export async function countFaces({ db, server }: Books, rolls: readonly Roll[]): Promise<void> {
  const rows = new Map<number, Tables["faces"]>();
  for (const { sides, faces } of rolls) {
    if (sides > MOST_SIDES_COUNTED) continue;
    for (const face of faces) {
      const key = sides * MOST_SIDES_COUNTED + face;
      const row = rows.get(key);
      if (row) row.count += 1;
      else rows.set(key, { server, sides, face, count: 1 });
    }
  }
  if (rows.size === 0) return;
  await db
    .insertInto("faces")
    .values([...rows.values()])
    .onConflict((conflict) =>
      conflict.columns(["server", "sides", "face"]).doUpdateSet({ count: sql`faces.count + excluded.count` }),
    )
    .execute();
}

/** For each kind of die, how often each face has come up, from 1 upward. */
export async function faceCounts({ db, server }: Books): Promise<Map<number, number[]>> {
  const counts = new Map<number, number[]>();
  for (const { sides, face, count } of await db
    .selectFrom("faces")
    .selectAll()
    .where("server", "=", server)
    .execute()) {
    const faces = counts.get(sides) ?? new Array<number>(sides).fill(0);
    faces[face - 1] = count;
    counts.set(sides, faces);
  }
  return counts;
}
