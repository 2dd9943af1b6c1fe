import { sql } from "kysely";
import type { Roll } from "../engine/table.ts";
import { handfulsIn } from "../log/written-dice.ts";
import { compiledOnce, MOST_LISTED } from "./compiled.ts";
import { ownRows } from "./ledger/rows.ts";
import type { Records, Schema } from "./schema.ts";

/** Bigger dice are never rolled often enough to judge. */
export const MOST_SIDES_COUNTED = 100;

const ZERO = "0".charCodeAt(0);

const addCounts = compiledOnce(({ db }, rows: Schema["faces"][]) =>
  db
    .insertInto("faces")
    .values(rows)
    .onConflict((conflict) =>
      conflict.columns(["server", "sides", "face"]).doUpdateSet({ count: sql`faces.count + excluded.count` }),
    ),
);

export async function countFaces(records: Records, rolls: readonly Roll[]): Promise<void> {
  const { server } = records;
  const rows = new Map<number, Schema["faces"]>();
  for (const { sides, faces } of rolls) {
    if (sides > MOST_SIDES_COUNTED) continue;
    for (const face of faces) {
      const key = sides * MOST_SIDES_COUNTED + face;
      const row = rows.get(key);
      if (row) row.count += 1;
      else rows.set(key, { server, sides, face, count: 1 });
    }
  }
  await addAll(records, [...rows.values()]);
}

/** The same for dice that are written as in the log, and may be millions. */
export async function countWrittenFaces(records: Records, text: string): Promise<void> {
  const { server } = records;
  const dice = new Map<number, Uint32Array>();
  for (const { sides, faces } of handfulsIn(text)) {
    if (sides > MOST_SIDES_COUNTED) continue;
    const counts = dice.get(sides) ?? new Uint32Array(sides + 1);
    dice.set(sides, counts);
    for (let at = 0, face = 0; at <= faces.length; at++) {
      const digit = at < faces.length ? faces.charCodeAt(at) - ZERO : -1;
      if (digit < 0) counts[face] = (counts[face] ?? 0) + 1;
      face = digit < 0 ? 0 : face * 10 + digit;
    }
  }
  const rows = [...dice].flatMap(([sides, counts]) =>
    Array.from(counts, (count, face) => ({ server, sides, face, count })),
  );
  await addAll(
    records,
    rows.filter(({ count }) => count > 0),
  );
}

/** A few at a time, so that there are only a few shapes of query to keep. */
async function addAll(records: Records, rows: Schema["faces"][]): Promise<void> {
  while (rows.length > 0) await addCounts(records, rows.splice(0, MOST_LISTED));
}

/** For each kind of die, how often each face has come up, from 1 upward. */
export async function faceCounts(records: Records): Promise<Map<number, number[]>> {
  const counts = new Map<number, number[]>();
  for (const { sides, face, count } of await ownRows(records, "faces").selectAll().execute()) {
    const faces = counts.get(sides) ?? new Array<number>(sides).fill(0);
    faces[face - 1] = count;
    counts.set(sides, faces);
  }
  return counts;
}
