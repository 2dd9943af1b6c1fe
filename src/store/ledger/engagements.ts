import { type SelectQueryBuilder, sql } from "kysely";
import { type Holding, NO_HOLDING, together } from "../../engine/holding.ts";
import { type Engagement, engagementDetail } from "../../log/ledger.ts";
import { compiledOnce } from "../compiled.ts";
import type { Records, Schema } from "../schema.ts";
import { nationTag } from "../tags.ts";
import type { Turn } from "./calendar.ts";
import { ownRows, rowsAmong, upsertInto } from "./rows.ts";

type Row = Schema["engagements"];

/** As much of an engagement as the rest of its turn needs. */
export type Fought = Pick<
  Engagement,
  "battle" | "nation" | "ruleset" | "side" | "verdict" | "committed" | "losses" | "detachments" | "sizes"
>;

function engagements(records: Records): SelectQueryBuilder<Schema, "engagements", Row> {
  return ownRows(records, "engagements").selectAll();
}

// Sorted here: asked for an order, SQLite would walk the primary key and not the narrow index.
function toEngagements(rows: Row[]): Engagement[] {
  return rows
    .map(({ server: _, restored_by, detail, ...rest }) => ({
      ...rest,
      ...JSON.parse(detail),
      restoredBy: JSON.parse(restored_by),
    }))
    .sort((a, b) => a.battle - b.battle || a.nation - b.nation);
}

const selectIn = compiledOnce((records, battles: number[]) => engagements(records).where("battle", "in", battles));
const selectOpen = compiledOnce((records, nations: number[]) =>
  engagements(records).where("state", "=", "open").where("nation", "in", nations),
);
// The idle sum and join keep SQLite to its index of turns. Those of battles and states would walk a whole campaign.
const selectFinished = compiledOnce((records, { turn, battles }: Turn, nations: number[]) =>
  ownRows(records, "engagements")
    .select(["battle", "nation", "ruleset", "side", "verdict", "committed", "losses", "detail"])
    .where("turn", "=", turn)
    .where("nation", "in", nations)
    .where(sql`battle + 0`, ">", battles)
    .where(sql`state || ''`, "=", "done"),
);

export async function engagementsIn(records: Records, battles: readonly number[]): Promise<Engagement[]> {
  return toEngagements(await rowsAmong(records, selectIn, battles));
}

/** An earlier turn may have had the same number. */
export async function finishedInTurn(records: Records, turn: Turn, nations: number[]): Promise<Fought[]> {
  const rows = await selectFinished(records, turn, nations);
  return rows
    .sort((a, b) => a.battle - b.battle)
    .map(({ battle, nation, ruleset, side, verdict, committed, losses, detail }) => {
      const { detachments, sizes } = JSON.parse(detail);
      return { battle, nation, ruleset, side, verdict, committed, losses, detachments, sizes };
    });
}

/** These nations' parts in unfinished fights. */
export async function unfinishedOf(records: Records, nations: number[]): Promise<Engagement[]> {
  return toEngagements(await rowsAmong(records, selectOpen, nations));
}

const selectLosses = compiledOnce((records, nations: number[]) =>
  engagements(records)
    .where("nation", "in", nations)
    .where(sql<boolean>`(missing > 0 or wounded > 0 or detail like '%"unitsLost"%')`),
);

/** These nations' parts in the battles whose losses may still come back. */
export async function withLosses(records: Records, nations: readonly number[]): Promise<Engagement[]> {
  return toEngagements(await rowsAmong(records, selectLosses, nations));
}

export async function withWounded(records: Records): Promise<Engagement[]> {
  return toEngagements(await engagements(records).where("wounded", ">", 0).execute());
}

function standingIn(records: Records, war: number): SelectQueryBuilder<Schema, "engagements", object> {
  return ownRows(records, "engagements").where("war", "=", war).where("state", "!=", "void");
}

/** Whether a nation, given by its id or else its name, has fought in the war from battle `from` on, `except` aside. */
export async function hasFought(
  records: Records,
  war: number,
  who: number | string,
  { from, except }: { from: number; except: number },
): Promise<boolean> {
  const others = standingIn(records, war)
    .selectAll()
    .where("battle", ">=", from)
    .where("battle", "!=", except)
    .limit(1);
  if (typeof who === "number") return (await others.where("nation", "=", who).execute()).length > 0;
  const tagged = ownRows(records, "tags").select("battle");
  return (await others.where("battle", "in", tagged.where("tag", "=", nationTag(who))).execute()).length > 0;
}

/** By nation. */
export async function lossesInWar(records: Records, war: number): Promise<Map<number, Holding>> {
  const losses = new Map<number, Holding>();
  for (const row of await standingIn(records, war).select(["nation", "losses", "detail"]).execute()) {
    const lost = { troops: row.losses, units: JSON.parse(row.detail).unitsLost ?? {} };
    losses.set(row.nation, together([losses.get(row.nation) ?? NO_HOLDING, lost]));
  }
  return losses;
}

/** Newest first. */
export async function battlesInWar(records: Records, war: number): Promise<number[]> {
  const rows = await standingIn(records, war).select("battle").distinct().orderBy("battle", "desc").execute();
  return rows.map(({ battle }) => battle);
}

const put = upsertInto("engagements", ["battle", "nation"]);

export function putEngagements(records: Records, changed: readonly Engagement[]): Promise<void> {
  const rows = changed.map(
    ({ restoredBy, detachments, unitsLost, unitsSettled, sizes, ...rest }): Row => ({
      server: records.server,
      ...rest,
      detail: JSON.stringify(engagementDetail.parse({ detachments, unitsLost, unitsSettled, sizes })),
      restored_by: JSON.stringify(restoredBy),
    }),
  );
  return put(records, rows);
}

export type BattleOnFile = Pick<Schema["battles"], "state" | "hidden" | "at"> & {
  /** Its first entry. */
  seq: number;
};

export async function battleOnFile(records: Records, number: number): Promise<BattleOnFile | undefined> {
  const row = await ownRows(records, "battles")
    .select(["state", "hidden", "at"])
    .where("number", "=", number)
    .executeTakeFirst();
  if (!row) return undefined;
  const entries = await ownRows(records, "entries").select("seq").where("battle", "=", number).execute();
  return { ...row, seq: Math.min(...entries.map(({ seq }) => seq)) };
}
