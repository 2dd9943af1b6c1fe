import { type RawBuilder, sql } from "kysely";
import { z } from "zod";
import type { Battle } from "../engine/ruleset.ts";
import type { BySide, Side } from "../engine/sides.ts";
import { enemyOf, SIDES } from "../engine/sides.ts";
import type { Lineup } from "../log/events.ts";
import { isRespelling, nameKey } from "../reading/names.ts";
import { loadCalendar } from "./ledger/calendar.ts";
import { battleOnFile } from "./ledger/engagements.ts";
import { nationsNamed } from "./ledger/nations.ts";
import type { Records } from "./schema.ts";
import { sideTags } from "./tags.ts";

const DAY = 86_400_000;
const MEETINGS_LISTED = 10;
/** A respelt name is looked for in this many battles, among the nearest ten times as many rolls of any kind. */
const NEIGHBOURS = 12;
const SEARCHES = {
  earlier: { sign: -1, side: sql`<`, within: sql`>=`, inward: sql`asc`, outward: sql`desc` },
  later: { sign: 1, side: sql`>`, within: sql`<=`, inward: sql`desc`, outward: sql`asc` },
};

const storedSides = z.object({ attacker: z.array(z.string()), defender: z.array(z.string()) });

/** What the table of battles keeps of a lineup, for telling a near spelling. */
export function sidesOnFile({ names }: Lineup): string | null {
  return names.attacker.length > 0 && names.defender.length > 0 ? JSON.stringify(names) : null;
}

/**
 * The nearest battles, within a day before or after this one, of which it could be a reroll: one of these attackers
 * faced one of these defenders. Any such pair counts, either way round, so neither a token ally nor swapped roles hide
 * one. Another action of the same game is no reroll. With no sides named, any roll of the action in that turn is.
 */
export async function meetings(
  records: Records,
  { ruleset, action }: Pick<Battle, "ruleset" | "action">,
  lineup: Lineup,
  battle: { number: number; at: number },
  when: "earlier" | "later",
): Promise<number[]> {
  const { db, server } = records;
  const named = SIDES.filter((side) => lineup.names[side].length > 0);
  if (ruleset.plain || named.length === 1) return [];
  const { sign, side, within, inward, outward } = SEARCHES[when];
  const inTheDay = (number: RawBuilder<unknown>): RawBuilder<unknown> => sql`
    ${number} ${side} ${battle.number} and ${number} ${within} (
      select number from battles where server = ${server} and at ${within} ${battle.at + sign * DAY}
      order by at ${inward}, number ${inward} limit 1)`;
  const nearest = (limit: number): RawBuilder<unknown> => sql`order by number ${outward} limit ${limit}`;

  if (named.length === 0) {
    const { rows } = await sql<{ number: number }>`
      select number from battles where server = ${server} and ruleset = ${ruleset.id} and action = ${action.id}
      and ${inTheDay(sql`number`)} ${nearest(MEETINGS_LISTED)}`.execute(db);
    return inSameTurn(
      records,
      battle.number,
      rows.map(({ number }) => number).sort((a, b) => a - b),
    );
  }

  const tags = (of: Side): RawBuilder<unknown> => sql.join(sideTags(lineup, of));
  const isAlike = sql`(ruleset <> ${ruleset.id} or action = ${action.id})`;
  const { rows } = await sql<{ number: number; sides: string | null }>`
    select * from (
      select distinct ours.battle as number, cast(null as text) as sides from tags ours
      where ours.server = ${server} and ours.tag in (${tags("attacker")}) and ${inTheDay(sql`ours.battle`)}
        and exists (
          select 1 from tags theirs
          where theirs.server = ${server} and theirs.tag in (${tags("defender")})
            and theirs.battle = ours.battle and theirs.side <> ours.side)
        and exists (select 1 from battles where server = ${server} and battles.number = ours.battle and ${isAlike})
      ${nearest(MEETINGS_LISTED)}) tagged
    union all select * from (
      select number, sides from battles
      where server = ${server} and number ${side} ${battle.number} and number ${within} ${battle.number + sign * 10 * NEIGHBOURS}
        and at + 0 ${within} ${battle.at + sign * DAY} and sides is not null and ${isAlike}
      ${nearest(NEIGHBOURS)}) neighbours`.execute(db);
  const met: number[] = [];
  for (const { number, sides } of rows) {
    const isMet =
      sides === null ||
      met.includes(number) ||
      (await isRespelt(records, lineup.names, storedSides.parse(JSON.parse(sides))));
    if (isMet) met.push(number);
  }
  const numbers = [...new Set(met)].sort((a, b) => a - b);
  return when === "earlier" ? numbers.slice(-MEETINGS_LISTED) : numbers.slice(0, MEETINGS_LISTED);
}

/** Russia is no respelling of Prussia where both are registered. */
async function isRespelt(records: Records, ours: BySide<string[]>, theirs: BySide<string[]>): Promise<boolean> {
  const alike = (one: string[], other: string[]): string[][] =>
    one.flatMap((name) => other.flatMap((spelling) => (isRespelling(name, spelling) ? [[name, spelling]] : [])));
  for (const side of SIDES) {
    const attackers = alike(ours.attacker, theirs[side]);
    const defenders = attackers.length > 0 ? alike(ours.defender, theirs[enemyOf(side)]) : [];
    if (defenders.length === 0) continue;
    const respelt = [...attackers, ...defenders].filter((pair) => new Set(pair.map(nameKey)).size > 1);
    const nations = await nationsNamed(records, respelt.flat());
    const isOne = (pair: string[]): boolean => nations.filter(({ key }) => pair.map(nameKey).includes(key)).length < 2;
    if (attackers.some(isOne) && defenders.some(isOne)) return true;
  }
  return false;
}

async function inSameTurn(records: Records, battle: number, others: number[]): Promise<number[]> {
  const turnOf = async (number: number): Promise<number | undefined> =>
    (await loadCalendar(records, (await battleOnFile(records, number))?.seq))?.turn;
  const same: number[] = [];
  for (const number of others) if ((await turnOf(number)) === (await turnOf(battle))) same.push(number);
  return same;
}
