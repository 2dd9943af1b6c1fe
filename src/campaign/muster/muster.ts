import type { Standing } from "../../engine/campaign.ts";
import type { Mark } from "../../engine/marks.ts";
import type { Confirmations } from "../../engine/refusal.ts";
import { type Battle, namesOf, partiesOf } from "../../engine/ruleset.ts";
import { settingReader } from "../../engine/settings.ts";
import { type BySide, bothSides, bySide, enemyOf, SIDES } from "../../engine/sides.ts";
import { grouped } from "../../engine/words.ts";
import type { Foe } from "../../log/ledger.ts";
import { readInput } from "../../reading/input.ts";
import { nameKey } from "../../reading/names.ts";
import { placeDefended } from "../economy/spoils.ts";
import { readinessOf } from "../free.ts";
import type { Game } from "../game.ts";
import { hasNations, traitsAt } from "../nations.ts";
import { commitmentsOf, foesIn, type Holders, holdersAt, isKept } from "../parts.ts";
import { concernsOf, type Fielded, warConcerns } from "./concerns.ts";
import { type Identified, identify } from "./identify.ts";
import { recall } from "./recall.ts";
import type { Holder } from "./roster.ts";
import { standingOf, turnSoFar } from "./standing.ts";
export interface Mustered {
  /** As it would be rolled now. */
  battle: Battle;
  /** As it was declared, with each name spelt as the ledger knows it. Mustered again, it follows the ledger. */
  declared: Battle;
  notes: string[];
  owners: BySide<string[]>;
  /** What a moderator must confirm before the roll. */
  concerns: string[];
  /** What the card must show of those. */
  marks: Mark[];
  /** Each side's registered nations and armies. */
  fielded: BySide<Fielded[]>;
  /** The other names, on a server that has a ledger. */
  unregistered: string[];
}

type Standings = BySide<(Standing | undefined)[]>;

interface Occasion {
  /** When it was asked for, if that was earlier. */
  askedAt?: number | undefined;
  /** The first entry of a battle that is being amended, whose nations and armies are taken as they then were. */
  since?: number | undefined;
}

/** What the ledger has to say about a battle that is about to be rolled. Given `confirmations`, it asks about doubtful names. */
export function muster(game: Game, typed: Battle, confirmations?: Confirmations, occasion: Occasion = {}): Mustered {
  const { standings, ...mustered } = onTheLedger(game, typed, confirmations, occasion);
  const { battle, notes, concerns } = mustered;
  const recalled = occasion.since === undefined ? recall(game, battle, standings) : undefined;
  if (!recalled) return { marks: [], ...mustered };
  return {
    marks: recalled.marks ?? [],
    ...mustered,
    battle: { ...battle, input: readInput(battle.action.input, recalled.input) },
    notes: [...recalled.notes, ...notes],
    concerns: [...concerns, ...(recalled.concerns ?? [])],
  };
}

function onTheLedger(
  game: Game,
  typed: Battle,
  confirmations: Confirmations | undefined,
  { askedAt, since }: Occasion,
): Omit<Mustered, "marks"> & { standings?: Standings } {
  if (bothSides(namesOf(typed)).length === 0 || !hasNations(game)) {
    return {
      battle: typed,
      declared: typed,
      notes: [],
      owners: bySide(() => []),
      concerns: [],
      fielded: bySide(() => []),
      unregistered: [],
    };
  }
  const identified = identify(game, typed, confirmations, since);
  const { battle: declared, roster, unfinished, holderOf } = identified;
  const named = bothSides(partiesOf(declared));
  const holders: Holders = new Map(
    named.flatMap((party) =>
      [holderOf(party) ?? []].flat().map(({ nation }) => [nameKey(party.name), nation] as const),
    ),
  );
  const foes = foesIn(declared, holders);
  const { battle, notes, concerns, standings } = filledIn(game, identified, foes, since);

  const commitments = commitmentsOf(battle, null);
  const fielded = bySide((side) =>
    commitments[side].flatMap(({ party, brings }): Fielded[] => {
      const holder = holderOf(party);
      return holder ? [{ party, brings, ...holder, ...readinessOf(holder, roster.armies, unfinished) }] : [];
    }),
  );
  const kept = holders.size > 0 && isKept(battle, holders);
  return {
    battle,
    declared,
    notes: [...(askedAt === undefined ? [] : changesSince(typed, declared)), ...notes],
    owners: ownersIn(namesOf(battle), holders),
    concerns: [...concernsOf(bothSides(fielded), kept), ...concerns, ...(kept ? warConcerns(game, foes, askedAt) : [])],
    fielded,
    standings,
    unregistered: named.flatMap((party) => (holderOf(party)?.nation.retired === false ? [] : party.name)),
  };
}

/** Whoever stands for all it has may have more or less than when the battle was asked for, and perhaps agreed to. */
function changesSince(asked: Battle, declared: Battle): string[] {
  const before = bothSides(partiesOf(asked));
  return bothSides(partiesOf(declared)).flatMap(({ name, army, troops }, index) => {
    const had = before[index]?.troops;
    return had === undefined || had === troops
      ? []
      : `${army?.name ?? name} had ${grouped(had)} when this was asked for.`;
  });
}

/** Lets the game add what it makes of each party's standing. */
function filledIn(
  game: Game,
  { battle, roster, unfinished, holderOf }: Identified,
  foes: BySide<Foe[]>,
  since: number | undefined,
): { battle: Battle; notes: string[]; concerns: string[]; standings?: Standings } {
  const { ruleset, action, settings } = battle;
  const parties = partiesOf(battle);
  const nations = bothSides(parties).flatMap((party) => holderOf(party)?.nation ?? []);
  if (!action.muster || nations.length === 0) return { battle, notes: [], concerns: [] };

  const turn = turnSoFar(game, nations);

  const standings = bySide((): (Standing | undefined)[] => []);
  for (const side of SIDES) {
    for (const holder of parties[side].map(holderOf)) {
      if (!holder || holder.nation.retired) standings[side].push(undefined);
      else {
        const { free } = readinessOf(holder, roster.armies, unfinished);
        const asThen = since === undefined ? holder : withTraitsAt(game, holder, since);
        const standing = standingOf(asThen, free, ruleset, turn, foes[enemyOf(side)]);
        standings[side].push({
          ...standing,
          ground: placeDefended(game, battle)?.traits,
          ...(since !== undefined && { treasury: undefined }),
        });
      }
    }
  }
  const { input, notes, concerns = [] } = action.muster(battle.input, standings, settingReader(settings));
  return { battle: { ...battle, input: readInput(action.input, input) }, notes, concerns, standings };
}

function withTraitsAt(game: Game, { nation, army }: Holder, seq: number): Holder {
  return {
    nation: { ...nation, traits: traitsAt(game, "nation", nation.id, seq) ?? {} },
    army: army && { ...army, traits: traitsAt(game, "army", army.id, seq) ?? army.traits },
  };
}

/** For the battle that began at entry `seq`, whose nations may have been renamed since. */
export function ownersOf(game: Game, names: BySide<string[]>, seq: number): BySide<string[]> {
  return bothSides(names).length === 0 ? bySide(() => []) : ownersIn(names, holdersAt(game, names, seq));
}

function ownersIn(names: BySide<string[]>, holders: Holders): BySide<string[]> {
  const nations = bySide((side) => names[side].flatMap((name) => holders.get(nameKey(name)) ?? []));
  return bySide((side) => [...new Set(nations[side].flatMap(({ owner, retired }) => (retired ? [] : (owner ?? []))))]);
}
