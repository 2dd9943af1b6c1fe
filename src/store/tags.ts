import { bothSides, SIDES, type Side } from "../engine/sides.ts";
import type { Lineup } from "../log/events.ts";
import { nameKey } from "../reading/names.ts";
import { compiledOnce } from "./compiled.ts";
import { ownRows } from "./ledger/rows.ts";
import type { Records, Schema } from "./schema.ts";

export const nationTag = (name: string): string => `nation ${nameKey(name)}`;
const playerTag = (member: string): string => `player ${member}`;
export const memberTag = (member: string): string => `member ${member}`;

const insertTags = compiledOnce(({ db }, rows: Schema["tags"][]) =>
  db
    .insertInto("tags")
    .values(rows)
    .onConflict((conflict) => conflict.doNothing()),
);

/** A side is known by its nations and by its players. */
export function sideTags({ names, players }: Lineup, side: Side): string[] {
  return [...names[side].map(nationTag), ...players[side].map(playerTag)];
}

export async function tagBattle(records: Records, battle: number, lineup: Lineup, others: string[]): Promise<void> {
  const { server } = records;
  const rows: Schema["tags"][] = [
    ...SIDES.flatMap((side) => sideTags(lineup, side).map((tag) => ({ server, tag, battle, side }))),
    ...[...bothSides(lineup.players), ...others].map((id) => ({
      server,
      tag: memberTag(id),
      battle,
      side: null,
    })),
  ];
  if (rows.length === 0) return;
  await insertTags(records, rows);
}

export async function copyTags(records: Records, from: string, to: string): Promise<void> {
  const tagged = ownRows(records, "tags").where("tag", "=", from);
  await records.db
    .insertInto("tags")
    .columns(["server", "tag", "battle", "side"])
    .expression(tagged.select(({ val }) => ["server", val(to).as("tag"), "battle", "side"]))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}
