import { type Holding, type Units, unitsAmong } from "../engine/holding.ts";
import { type Battle, namesOf, type Outcome, partiesOf } from "../engine/ruleset.ts";
import { type BySide, bothSides, bySide, type Party, SIDES, troopsOf } from "../engine/sides.ts";
import type { Engagement, Foe } from "../log/ledger.ts";
import { nameKey } from "../reading/names.ts";
import type { Game, Nation } from "./game.ts";
import { nationNamed, renamedSince } from "./nations.ts";
import { calendarOf } from "./time/turns.ts";
import { foeOf, isSame } from "./war/wars.ts";

/** What a battle means for one registered nation, before the ledger has its say. */
export interface NationPart {
  nation: Nation;
  facts: Pick<Engagement, "nation" | "ruleset" | "side" | "state" | "verdict" | "committed" | "losses" | "months">;
  returning: number;
  /** Each of its armies, and whatever else it sent. */
  shares: Share[];
  sizes: BySide<number>;
}

/** What one party brings, and what the rules take from it. */
export interface Share {
  party: Party;
  brings: Holding;
  loses: Holding;
  attacks: boolean;
  splits: Units[];
}

/** The registered nations in a battle, by the key of the name that the battle gives them. */
export type Holders = Map<string, Nation>;

export function countsTroops(parties: BySide<Party[]>): boolean {
  return SIDES.every((side) => parties[side].some(({ troops }) => troops !== undefined));
}

export function keepsUnits({ nation, army }: { nation: Nation; army?: unknown }): boolean {
  return army !== undefined || Object.keys(nation.units).length > 0;
}

/** The ledger keeps every battle of troops, and one of units once armies or units are on file for someone in it. */
export function isKept(battle: Battle, holders: Holders): boolean {
  const parties = partiesOf(battle);
  const isOnFile = ({ name, army }: Party): boolean => {
    const nation = holders.get(nameKey(name));
    return nation !== undefined && keepsUnits({ nation, army });
  };
  return countsTroops(parties) || (battle.action.commits !== undefined && bothSides(parties).some(isOnFile));
}

export function commitmentsOf(battle: Battle, outcome: Outcome | null): BySide<Share[]> {
  const parties = partiesOf(battle);
  const commitments = battle.action.commits?.(battle.input, outcome);
  return bySide((side) =>
    parties[side].map((party, index) => {
      const {
        brings = {},
        loses = {},
        attacks = side === "attacker",
        splits = [],
      } = commitments?.[side]?.[index] ?? {};
      const troops = (count = 0): number => (party.units ? 0 : count);
      return {
        party,
        brings: { troops: troops(party.troops), units: unitsAmong(brings) },
        loses: { troops: troops(outcome?.losses?.[side][index]), units: unitsAmong(loses) },
        attacks,
        splits,
      };
    }),
  );
}

/** Who is meant by the names in a battle that began at entry `seq`, whatever they are called now. */
export function holdersAt(game: Game, sides: BySide<string[]>, seq: number): Holders {
  const names = bothSides(sides);
  const present = names.flatMap((name) => nationNamed(game, name) ?? []).map((nation) => [nation.key, nation] as const);
  return new Map([...present, ...renamedSince(game, names, seq)]);
}

/** Each nation once, however many of its armies fight, and under its present name. */
export function foesIn(battle: Battle, holders: Holders): BySide<Foe[]> {
  return bySide((side) =>
    namesOf(battle)
      [side].map((name): Foe => {
        const nation = holders.get(nameKey(name));
        return nation ? foeOf(nation) : { name, nation: null };
      })
      .filter((foe, index, foes) => foes.findIndex((other) => isSame(foe, other)) === index),
  );
}

export function partsOf(battle: Battle, outcome: Outcome | null, holders: Holders): NationPart[] {
  const commitments = commitmentsOf(battle, outcome);
  const returning = outcome ? battle.action.returning?.(battle.input, outcome) : undefined;
  const sizes = bySide((side) => troopsOf(commitments[side].map(({ party }) => party)));
  const parts = new Map<number, NationPart>();
  for (const side of SIDES) {
    for (const [index, share] of commitments[side].entries()) {
      const nation = holders.get(nameKey(share.party.name));
      if (!nation) continue;
      const facts: NationPart["facts"] = {
        nation: nation.id,
        ruleset: battle.ruleset.id,
        side,
        state: outcome ? "done" : "open",
        verdict: outcome?.verdict ?? null,
        committed: 0,
        losses: 0,
        months: returning?.months ?? 0,
      };
      const part = parts.get(nation.id) ?? { nation, facts, returning: 0, shares: [], sizes };
      part.facts.committed += share.brings.troops;
      part.facts.losses += share.loses.troops;
      part.returning += returning?.troops[side][index] ?? 0;
      part.shares.push(share);
      parts.set(nation.id, part);
    }
  }
  return [...parts.values()];
}

/** When, in the game, a battle was fought. One from before the calendar takes its first date, and no turn. */
export function gameTime(game: Game, seq?: number): Pick<Engagement, "turn" | "date"> {
  const calendar = calendarOf(game, seq);
  if (calendar || seq === undefined) return { turn: calendar?.turn ?? null, date: calendar?.date ?? null };
  return { turn: null, date: game.calendars[0]?.calendar.date ?? null };
}

/** Splits the troops still away into those who will return by themselves and those who must be replenished. */
export function awayOf(away: number, returning: number): Pick<Engagement, "missing" | "wounded"> {
  const wounded = Math.min(away, returning);
  return { wounded, missing: away - wounded };
}
