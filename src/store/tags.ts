import { nameKey } from "../engine/names.ts";
import { type BySide, SIDES } from "../engine/sides.ts";
import type { Lineup } from "../log/events.ts";
import type { Books, Tables } from "./schema.ts";

export const nationTag = (name: string): string => `nation ${nameKey(name)}`;
export const memberTag = (member: string): string => `member ${member}`;

export async function tagBattle(
  books: Books,
  battle: number,
  { names, players }: Lineup,
  others: string[],
): Promise<void> {
  const { db, server } = books;
  const rows: Tables["tags"][] = [
    ...SIDES.flatMap((side) => names[side].map((name) => ({ server, tag: nationTag(name), battle, side }))),
    ...[...players.attacker, ...players.defender, ...others].map((id) => ({
      server,
      tag: memberTag(id),
      battle,
      side: null,
    })),
  ];
  if (rows.length === 0) return;
  await db
    .insertInto("tags")
    .values(rows)
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function copyTags({ db, server }: Books, from: string, to: string): Promise<void> {
  const tagged = db.selectFrom("tags").where("server", "=", server).where("tag", "=", from);
  await db
    .insertInto("tags")
    .columns(["server", "tag", "battle", "side"])
    .expression(tagged.select(({ val }) => ["server", val(to).as("tag"), "battle", "side"]))
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

const DAY = 86_400_000;
export const MEETINGS_LISTED = 10;

/**
 * The nearest battles, within a day before or after this one, in which one of these attackers faced one of these
 * defenders. Any such pair counts, either way round, so neither a token ally nor swapped roles hide a reroll.
 */
export async function meetings(
  { db, server }: Books,
  names: BySide<string[]>,
  battle: { number: number; at: number },
  when: "earlier" | "later",
): Promise<number[]> {
  if (names.attacker.length === 0 || names.defender.length === 0) return [];
  const earlier = when === "earlier";
  const furthest = db
    .selectFrom("battles")
    .select("number")
    .where("server", "=", server)
    .where("at", earlier ? ">=" : "<=", battle.at + (earlier ? -DAY : DAY))
    .orderBy("at", earlier ? "asc" : "desc")
    .orderBy("number", earlier ? "asc" : "desc")
    .limit(1);
  const rows = await db
    .selectFrom("tags as ours")
    .select("ours.battle")
    .distinct()
    .where("ours.server", "=", server)
    .where("ours.tag", "in", names.attacker.map(nationTag))
    .where("ours.battle", earlier ? "<" : ">", battle.number)
    .where("ours.battle", earlier ? ">=" : "<=", furthest)
    .where(({ exists, selectFrom }) =>
      exists(
        selectFrom("tags as theirs")
          .select("theirs.battle")
          .where("theirs.server", "=", server)
          .where("theirs.tag", "in", names.defender.map(nationTag))
          .whereRef("theirs.battle", "=", "ours.battle")
          .whereRef("theirs.side", "!=", "ours.side"),
      ),
    )
    .orderBy("ours.battle", earlier ? "desc" : "asc")
    .limit(MEETINGS_LISTED)
    .execute();
  return rows.map((row) => row.battle).sort((a, b) => a - b);
}
