import { type RawBuilder, type SelectQueryBuilder, sql } from "kysely";
import { SIDES, type Side } from "../engine/sides.ts";
import type { Lineup } from "../log/events.ts";
import type { BattleRow } from "./battles.ts";
import type { Chain } from "./chain.ts";
import { ownRows } from "./ledger/rows.ts";
import type { Records, Schema } from "./schema.ts";
import { sideTags } from "./tags.ts";

const NAMED_ON_A_CARD = 10;

/** Oldest first. The 1 is written out so that both databases see that their index of hidden battles applies. */
function hidden(records: Records): SelectQueryBuilder<Schema, "battles", object> {
  const query = ownRows(records, "battles").where("hidden", "=", sql.lit(1));
  return query.where("state", "!=", "void").orderBy("number");
}

/** Plain dice are left out: nobody is waiting to learn what they were. */
export function unrevealedBattles(records: Records, plain: string[], limit: number): Promise<BattleRow[]> {
  return hidden(records)
    .where("ruleset", "not in", ["", ...plain])
    .selectAll()
    .limit(limit)
    .execute();
}

/** The hidden battles in which one of these attackers faced one of these defenders, either way round. */
export async function unrevealedBetween(chain: Chain, lineup: Lineup): Promise<number[]> {
  if (!chain.head.hides || SIDES.some((side) => lineup.names[side].length === 0)) return [];
  const tags = (side: Side): RawBuilder<unknown> => sql.join(sideTags(lineup, side));
  const faced = sql<boolean>`exists (
    select 1 from tags ours, tags theirs
    where ours.server = battles.server and ours.battle = battles.number and ours.tag in (${tags("attacker")})
      and theirs.server = battles.server and theirs.battle = battles.number and theirs.tag in (${tags("defender")})
      and theirs.side <> ours.side)`;
  const rows = await hidden(chain).where(faced).select("number").limit(NAMED_ON_A_CARD).execute();
  return rows.map(({ number }) => number);
}
