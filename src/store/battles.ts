import type { SelectQueryBuilder } from "kysely";
import type { Records, Schema } from "./schema.ts";
import { memberTag, nationTag } from "./tags.ts";

export type BattleRow = Schema["battles"];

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
export function listBattles({ db, server }: Records, filter: BattleFilter, limit: number): Promise<BattleRow[]> {
  const { nation, member, ruleset, state, before = 2 ** 31 - 1 } = filter;
  const [first, second] = [...(nation ? [nationTag(nation)] : []), ...(member ? [memberTag(member)] : [])];
  const all = db.selectFrom("battles").selectAll("battles").where("battles.server", "=", server).limit(limit);

  let query: SelectQueryBuilder<Schema, "battles", BattleRow> = all;
  if (ruleset) query = query.where("ruleset", "=", ruleset);
  if (state) query = query.where("state", "=", state);
  if (filter.publicOnly) query = query.where("hidden", "=", 0);
  if (member) query = query.where((where) => where.or([where("hidden", "=", 0), where("roller", "=", member)]));
  if (second) {
    const tagged = db.selectFrom("tags").select("battle").where("server", "=", server).where("tag", "=", second);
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

export async function hiddenBattles({ db, server }: Records): Promise<Set<number>> {
  const rows = await db
    .selectFrom("battles")
    .select("number")
    .where("server", "=", server)
    .where("hidden", "=", 1)
    .execute();
  return new Set(rows.map(({ number }) => number));
}

export interface InTurn {
  action: string;
  /** The last battle before the turn. */
  after: number;
  /** Only battles that one of these was in. */
  names?: string[];
  limit?: number;
}

/** Oldest first, and neither hidden nor void. */
export function battlesInTurn(
  { db, server }: Records,
  ruleset: string,
  { action, after, names, limit = 100 }: InTurn,
): Promise<BattleRow[]> {
  const battles = db.selectFrom("battles").selectAll().where("server", "=", server).where("ruleset", "=", ruleset);
  const standing = battles
    .where("action", "=", action)
    .where("hidden", "=", 0)
    .where("state", "<>", "void")
    .orderBy("number")
    .limit(limit);
  if (!names) return standing.where("number", ">", after).execute();
  const tagged = db.selectFrom("tags").select("battle").where("server", "=", server).where("battle", ">", after);
  return standing.where("number", "in", tagged.where("tag", "in", names.map(nationTag))).execute();
}
