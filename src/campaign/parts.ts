import { type Battle, namesOf, type Outcome, partiesOf } from "../engine/ruleset.ts";
import { type BySide, bothSides, bySide, type Party, SIDES } from "../engine/sides.ts";
import type { Engagement } from "../log/ledger.ts";
import { nameKey } from "../reading/names.ts";
import { firstCalendar, loadCalendar } from "../store/ledger/calendar.ts";
import { type Nation, nationsNamed, renamedSince } from "../store/ledger/nations.ts";
import type { Records } from "../store/schema.ts";

/** What a battle means for one registered nation, before the ledger has its say. */
export interface Part {
  nation: Nation;
  facts: Pick<Engagement, "nation" | "ruleset" | "side" | "state" | "verdict" | "committed" | "losses" | "months">;
  returning: number;
}

/** The registered nations in a battle, by the key of the name that the battle gives them. */
export type Holders = Map<string, Nation>;

export function countsTroops(parties: BySide<Party[]>): boolean {
  return SIDES.every((side) => parties[side].some(({ troops }) => troops !== undefined));
}

/** Who is meant by the names in a battle that began at entry `seq`, whatever they are called now. */
export async function holdersAt(records: Records, sides: BySide<string[]>, seq: number): Promise<Holders> {
  const names = bothSides(sides);
  const present = (await nationsNamed(records, names)).map((nation) => [nation.key, nation] as const);
  return new Map([...present, ...(await renamedSince(records, names, seq))]);
}

export function presentNames(battle: Battle, holders: Holders): BySide<string[]> {
  return bySide((side) => namesOf(battle)[side].map((name) => holders.get(nameKey(name))?.name ?? name));
}

export function partsOf(battle: Battle, outcome: Outcome | null, holders: Holders): Part[] {
  const parties = partiesOf(battle);
  const returning = outcome ? battle.action.returning?.(battle.input, outcome) : undefined;
  const parts = SIDES.flatMap((side) =>
    parties[side].flatMap(({ name, troops = 0 }, place): Part[] => {
      const nation = holders.get(nameKey(name));
      if (!nation) return [];
      const facts: Part["facts"] = {
        nation: nation.id,
        ruleset: battle.ruleset.id,
        side,
        state: outcome ? "done" : "open",
        verdict: outcome?.verdict ?? null,
        committed: troops,
        losses: outcome?.losses?.[side][place] ?? 0,
        months: returning?.months ?? 0,
      };
      return [{ nation, facts, returning: returning?.troops[side][place] ?? 0 }];
    }),
  );
  // An amendment could name one nation by both its old name and its new.
  return parts.filter(({ nation }, index) => parts.findIndex((part) => part.nation.id === nation.id) === index);
}

/** When, in the game, a battle was fought. One from before the calendar takes its first date, and no turn. */
export async function gameTime(records: Records, seq?: number): Promise<Pick<Engagement, "turn" | "date">> {
  const calendar = await loadCalendar(records, seq);
  if (calendar || seq === undefined) return calendar ?? { turn: null, date: null };
  return { turn: null, date: (await firstCalendar(records))?.date ?? null };
}

/** Splits the troops still away into those who will return by themselves and those who must be replenished. */
export function awayOf(away: number, returning: number): Pick<Engagement, "missing" | "wounded"> {
  const wounded = Math.min(away, returning);
  return { wounded, missing: away - wounded };
}
