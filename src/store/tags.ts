import { type RawBuilder, sql } from "kysely";
import { type BySide, bothSides, SIDES } from "../engine/sides.ts";
import type { Lineup } from "../log/events.ts";
import { nameKey } from "../reading/names.ts";
import { compiledOnce, valuesIn } from "./compiled.ts";
import type { Records, Schema } from "./schema.ts";

export const nationTag = (name: string): string => `nation ${nameKey(name)}`;
export const memberTag = (member: string): string => `member ${member}`;

const insertTags = compiledOnce(
  (db, rows: Schema["tags"][]) =>
    db
      .insertInto("tags")
      .values(rows)
      .onConflict((conflict) => conflict.doNothing()),
  valuesIn,
);

export async function tagBattle(
  records: Records,
  battle: number,
  { names, players }: Lineup,
  others: string[],
): Promise<void> {
  const { db, server } = records;
  const rows: Schema["tags"][] = [
    ...SIDES.flatMap((side) => names[side].map((name) => ({ server, tag: nationTag(name), battle, side }))),
    ...[...bothSides(players), ...others].map((id) => ({
      server,
      tag: memberTag(id),
      battle,
      side: null,
    })),
  ];
  if (rows.length === 0) return;
  await insertTags(db, rows);
}

export async function copyTags({ db, server }: Records, from: string, to: string): Promise<void> {
  const tagged = db.selectFrom("tags").where("server", "=", server).where("tag", "=", from);
  await db
    .insertInto("tags")
    .columns(["server", "tag", "battle", "side"])
    .expression(tagged.select(({ val }) => ["server", val(to).as("tag"), "battle", "side"]))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

const DAY = 86_400_000;
const MEETINGS_LISTED = 10;
const SEARCHES = {
  earlier: { edge: -DAY, side: sql`<`, within: sql`>=`, inward: sql`asc`, outward: sql`desc` },
  later: { edge: DAY, side: sql`>`, within: sql`<=`, inward: sql`desc`, outward: sql`asc` },
};

/**
 * The nearest battles, within a day before or after this one, in which one of these attackers faced one of these
 * defenders. Any such pair counts, either way round, so neither a token ally nor swapped roles hide a reroll.
 */
export async function meetings(
  { db, server }: Records,
  names: BySide<string[]>,
  battle: { number: number; at: number },
  when: "earlier" | "later",
): Promise<number[]> {
  if (names.attacker.length === 0 || names.defender.length === 0) return [];
  const { edge, side, within, inward, outward } = SEARCHES[when];
  const tags = (named: string[]): RawBuilder<unknown> => sql.join(named.map(nationTag));
  const { rows } = await sql<{ battle: number }>`
    select distinct ours.battle from tags ours
    where ours.server = ${server} and ours.tag in (${tags(names.attacker)})
      and ours.battle ${side} ${battle.number}
      and ours.battle ${within} (
        select number from battles where server = ${server} and at ${within} ${battle.at + edge}
        order by at ${inward}, number ${inward} limit 1)
      and exists (
        select 1 from tags theirs
        where theirs.server = ${server} and theirs.tag in (${tags(names.defender)})
          and theirs.battle = ours.battle and theirs.side <> ours.side)
    order by ours.battle ${outward} limit ${MEETINGS_LISTED}`.execute(db);
  return rows.map((row) => row.battle).sort((a, b) => a - b);
}
