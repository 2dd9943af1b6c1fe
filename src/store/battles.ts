import { type SelectQueryBuilder, sql } from "kysely";
import { compiledOnce } from "./compiled.ts";
import { ownRows } from "./ledger/rows.ts";
import type { Records, Schema } from "./schema.ts";
import { memberTag, nationTag } from "./tags.ts";

export type BattleRow = Schema["battles"];

const PAGE = 25;

export interface BattleFilter {
  nation?: string | undefined;
  member?: string | undefined;
  ruleset?: string | undefined;
  state?: BattleRow["state"];
  publicOnly?: boolean;
  /** Only battles numbered below this: the page after the one that ended there. */
  before?: number | undefined;
}

/** Newest first. Filtering by member finds a hidden battle only by its roller, who is named on the stub. */
export function listBattles(records: Records, filter: BattleFilter, limit: number): Promise<BattleRow[]> {
  const { db, server } = records;
  const { nation, member, ruleset, state, before = 2 ** 31 - 1 } = filter;
  const [first, second] = [...(nation ? [nationTag(nation)] : []), ...(member ? [memberTag(member)] : [])];
  const all = db.selectFrom("battles").selectAll("battles").where("battles.server", "=", server).limit(limit);

  let query: SelectQueryBuilder<Schema, "battles", BattleRow> = all;
  if (ruleset) query = query.where("ruleset", "=", ruleset);
  if (state) query = query.where("state", "=", state);
  if (filter.publicOnly) query = query.where("hidden", "=", 0);
  if (member) query = query.where((where) => where.or([where("hidden", "=", 0), where("roller", "=", member)]));
  if (second) {
    const tagged = ownRows(records, "tags").select("battle").where("tag", "=", second);
    query = query.where("number", "in", tagged);
  }
  if (!first) return query.where("number", "<", before).orderBy("number", "desc").execute();
  return query
    .innerJoin("tags", (join) => join.onRef("tags.server", "=", "battles.server").onRef("tags.battle", "=", "number"))
    .where("tags.tag", "=", first)
    .where("tags.battle", "<", before)
    .orderBy("tags.battle", "desc")
    .execute();
}

/** Newest first, from below `before`. */
export async function* newestBattles(records: Records, before?: number): AsyncGenerator<BattleRow> {
  for (let below = before; ; await records.giveWay?.()) {
    const rows = await listBattles(records, { before: below }, PAGE);
    yield* rows;
    if (rows.length < PAGE) return;
    below = rows.at(-1)?.number;
  }
}

export async function hiddenBattles(records: Records): Promise<Set<number>> {
  const rows = await ownRows(records, "battles").select("number").where("hidden", "=", 1).execute();
  return new Set(rows.map(({ number }) => number));
}

export interface InTurn {
  action: string;
  /** The last battle before the turn. */
  after: number;
  /** Only battles that one of these was in. With none, only the turn's first. */
  names?: string[];
}

const MOST_RECALLED = 100;

function standing(records: Records, ruleset: string, action: string): SelectQueryBuilder<Schema, "battles", BattleRow> {
  const battles = ownRows(records, "battles").selectAll().where("ruleset", "=", ruleset);
  return battles
    .where("action", "=", action)
    .where("hidden", "=", sql.lit(0))
    .where("state", "<>", "void")
    .orderBy("number");
}

const selectFirst = compiledOnce((records, ruleset: string, action: string, after: number) =>
  standing(records, ruleset, action).where("number", ">", after).limit(sql.lit(1)),
);
const selectTagged = compiledOnce((records, ruleset: string, action: string, after: number, tags: string[]) => {
  const tagged = ownRows(records, "tags").select("battle").where("battle", ">", after);
  return standing(records, ruleset, action)
    .where("number", "in", tagged.where("tag", "in", tags))
    .limit(sql.lit(MOST_RECALLED));
});

/** Oldest first, and neither hidden nor void. */
export function battlesInTurn(
  records: Records,
  ruleset: string,
  { action, after, names }: InTurn,
): Promise<BattleRow[]> {
  return names
    ? selectTagged(records, ruleset, action, after, names.map(nationTag))
    : selectFirst(records, ruleset, action, after);
}
