import { type RawBuilder, sql } from "kysely";
import { z } from "zod";
import { DAY } from "../engine/arithmetic.ts";
import type { Battle } from "../engine/ruleset.ts";
import { type BySide, enemyOf, SIDES, type Side } from "../engine/sides.ts";
import type { Lineup } from "../log/events.ts";
import { isRespelling, nameKey } from "../reading/names.ts";
import { compiledOnce } from "./compiled.ts";
import { loadCalendar } from "./ledger/calendar.ts";
import { battleOnFile } from "./ledger/engagements.ts";
import { nationsNamed } from "./ledger/nations.ts";
import type { Records } from "./schema.ts";
import { sideTags } from "./tags.ts";

const MEETINGS_LISTED = 10;
/** A respelt name is looked for in this many battles, among the nearest ten times as many rolls of any kind. */
const NEIGHBOURS = 12;
/** And among the first so many names of a side. */
const NAMES_COMPARED = 15;
/** Each battle in reach may cost a look-up for every name on both sides, so large alliances reach less far. */
const MOST_LOOKUPS = 20_000;

/** A battle, and how far from it the search goes. */
interface Reach {
  ruleset: string;
  action: string;
  number: number;
  lastNumber: number;
  lastTagged: number;
  lastTime: number;
}

interface Candidate {
  number: number;
  /** Null if its tags have already shown that it is a meeting. */
  sides: string | null;
}

interface Search {
  sign: 1 | -1;
  unnamed(records: Records, reach: Reach): Promise<{ number: number }[]>;
  named(records: Records, reach: Reach, attackers: string[], defenders: string[]): Promise<Candidate[]>;
}

function search(sign: 1 | -1): Search {
  const [side, within, inward, outward] =
    sign < 0 ? [sql`<`, sql`>=`, sql`asc`, sql`desc`] : [sql`>`, sql`<=`, sql`desc`, sql`asc`];
  const inTheDay = (server: string, reach: Reach, number: RawBuilder<unknown>): RawBuilder<unknown> => sql`
    ${number} ${side} ${reach.number} and ${number} ${within} (
      select number from battles where server = ${server} and at ${within} ${reach.lastTime}
      order by at ${inward}, number ${inward} limit 1)`;
  const nearest = (limit: number): RawBuilder<unknown> => sql`order by number ${outward} limit ${sql.lit(limit)}`;

  return {
    sign,
    unnamed: compiledOnce(
      ({ server }, reach: Reach) => sql<{ number: number }>`
      select number from battles where server = ${server} and ruleset = ${reach.ruleset} and action = ${reach.action}
      and ${inTheDay(server, reach, sql`number`)} ${nearest(MEETINGS_LISTED)}`,
    ),
    named: compiledOnce(({ server }, reach: Reach, attackers: string[], defenders: string[]) => {
      const isAlike = sql`(ruleset <> ${reach.ruleset} or action = ${reach.action})`;
      const taggedAs = (tags: string[], role: Side): RawBuilder<unknown> => sql`
        select battle as number, side = ${sql.lit(role)} as unswapped from tags
        where server = ${server} and tag in (${sql.join(tags)})
          and battle ${within} ${reach.lastTagged} and ${inTheDay(server, reach, sql`battle`)}`;
      // One battle can be met both ways round, and so be found twice.
      const met = sql`${taggedAs(attackers, "attacker")}
        and exists (select 1 from battles where server = ${server} and battles.number = battle and ${isAlike})
        intersect ${taggedAs(defenders, "defender")} ${nearest(2 * MEETINGS_LISTED)}`;
      return sql<Candidate>`
        select * from (
          select distinct number, cast(null as text) as sides from (${met}) met ${nearest(MEETINGS_LISTED)}) tagged
        union all select * from (
          select number, sides from battles
          where server = ${server} and number ${side} ${reach.number} and number ${within} ${reach.lastNumber}
            and at + 0 ${within} ${reach.lastTime} and sides is not null and ${isAlike}
          ${nearest(NEIGHBOURS)}) neighbours`;
    }),
  };
}

const SEARCHES = { earlier: search(-1), later: search(1) };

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
  const named = SIDES.filter((side) => lineup.names[side].length > 0);
  if (ruleset.plain || named.length === 1) return [];
  const { number, at } = battle;
  const search = SEARCHES[when];
  const [lastNumber, lastTime] = [number + search.sign * 10 * NEIGHBOURS, at + search.sign * DAY];
  const [attackers, defenders] = [sideTags(lineup, "attacker"), sideTags(lineup, "defender")];
  const lastTagged =
    number + search.sign * Math.ceil(MOST_LOOKUPS / Math.max(1, attackers.length + defenders.length - 1));
  const reach = { ruleset: ruleset.id, action: action.id, number, lastNumber, lastTagged, lastTime };
  if (named.length === 0) {
    const others = (await search.unnamed(records, reach)).map((other) => other.number);
    return inSameTurn(
      records,
      number,
      others.sort((a, b) => a - b),
    );
  }

  // A pair that fights all day has enough meetings close by, and then the rest of its day need not be read.
  const nearby = { ...reach, lastTagged: number + search.sign * NEIGHBOURS };
  const candidates = await search.named(records, nearby, attackers, defenders);
  if (taggedIn(candidates).length < MEETINGS_LISTED) {
    const withoutNeighbours = { ...reach, lastNumber: number };
    candidates.push(...(await search.named(records, withoutNeighbours, attackers, defenders)));
  }
  const tagged = taggedIn(candidates);
  const met = new Set<number>();
  for (const { number, sides } of candidates.sort((a, b) => search.sign * (a.number - b.number))) {
    if (met.size === MEETINGS_LISTED) break;
    const isMet =
      sides === null ||
      tagged.includes(number) ||
      (await isRespelt(records, lineup.names, storedSides.parse(JSON.parse(sides))));
    if (isMet) met.add(number);
  }
  return [...met].sort((a, b) => a - b);
}

function taggedIn(candidates: Candidate[]): number[] {
  return candidates.flatMap(({ number, sides }) => (sides === null ? number : []));
}

/** Russia is no respelling of Prussia where both are registered. */
async function isRespelt(records: Records, ours: BySide<string[]>, theirs: BySide<string[]>): Promise<boolean> {
  const alike = (one: string[], other: string[]): string[][] =>
    one
      .slice(0, NAMES_COMPARED)
      .flatMap((name) =>
        other.slice(0, NAMES_COMPARED).flatMap((spelling) => (isRespelling(name, spelling) ? [[name, spelling]] : [])),
      );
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
