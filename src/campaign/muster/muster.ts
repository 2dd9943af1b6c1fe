import type { Standing } from "../../engine/campaign.ts";
import type { Assent } from "../../engine/refusal.ts";
import { type Battle, namesOf, partiesOf } from "../../engine/ruleset.ts";
import { settingReader } from "../../engine/settings.ts";
import { type BySide, bothSides, bySide, enemyOf, SIDES } from "../../engine/sides.ts";
import { grouped } from "../../engine/words.ts";
import type { Army, Foe } from "../../log/ledger.ts";
import { readInput } from "../../reading/input.ts";
import { nameKey } from "../../reading/names.ts";
import { hasNations, type Nation } from "../../store/ledger/nations.ts";
import { traitsAt } from "../../store/ledger/past.ts";
import type { Records } from "../../store/schema.ts";
import { readinessOf } from "../free.ts";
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
  marks: string[];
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

/** What the ledger has to say about a battle that is about to be rolled. Given `assent`, it asks about doubtful names. */
export async function muster(
  records: Records,
  typed: Battle,
  assent?: Assent,
  occasion: Occasion = {},
): Promise<Mustered> {
  const { standings, ...mustered } = await onTheLedger(records, typed, assent, occasion);
  const { battle, notes, concerns } = mustered;
  const recalled = occasion.since === undefined ? await recall(records, battle, standings) : undefined;
  if (!recalled) return { marks: [], ...mustered };
  return {
    marks: recalled.marks ?? [],
    ...mustered,
    battle: { ...battle, input: readInput(battle.action.input, recalled.input) },
    notes: [...recalled.notes, ...notes],
    concerns: [...concerns, ...(recalled.concerns ?? [])],
  };
}

async function onTheLedger(
  records: Records,
  typed: Battle,
  assent: Assent | undefined,
  { askedAt, since }: Occasion,
): Promise<Omit<Mustered, "marks"> & { standings?: Standings }> {
  if (bothSides(namesOf(typed)).length === 0 || !(await hasNations(records))) {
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
  const identified = await identify(records, typed, assent, since);
  const { battle: declared, roster, unfinished, holderOf } = identified;
  const named = bothSides(partiesOf(declared));
  const holders: Holders = new Map(
    named.flatMap((party) =>
      [holderOf(party) ?? []].flat().map(({ nation }) => [nameKey(party.name), nation] as const),
    ),
  );
  const foes = foesIn(declared, holders);
  const { battle, notes, concerns, standings } = await filledIn(records, identified, foes, since);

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
    concerns: [
      ...concernsOf(bothSides(fielded), kept),
      ...concerns,
      ...(kept ? await warConcerns(records, foes, askedAt) : []),
    ],
    fielded,
    standings,
    unregistered: named.flatMap((party) => (holderOf(party)?.nation.retired === false ? [] : party.name)),
  };
}

/** Whoever stands for all it has may have more or less than when the battle was asked for, and perhaps agreed to. */
function changesSince(asked: Battle, declared: Battle): string[] {
  const before = bothSides(partiesOf(asked));
  return bothSides(partiesOf(declared)).flatMap(({ name, army, troops }, place) => {
    const had = before[place]?.troops;
    return had === undefined || had === troops
      ? []
      : `${army?.name ?? name} had ${grouped(had)} when this was asked for.`;
  });
}

/** Lets the game add what it makes of each party's standing. */
async function filledIn(
  records: Records,
  { battle, roster, unfinished, holderOf }: Identified,
  foes: BySide<Foe[]>,
  since: number | undefined,
): Promise<{ battle: Battle; notes: string[]; concerns: string[]; standings?: Standings }> {
  const { ruleset, action, settings } = battle;
  const parties = partiesOf(battle);
  const nations = bothSides(parties).flatMap((party) => holderOf(party)?.nation ?? []);
  if (!action.muster || nations.length === 0) return { battle, notes: [], concerns: [] };

  const turn = await turnSoFar(records, nations);
  const armies = bothSides(parties).flatMap((party) => holderOf(party)?.army ?? []);
  const asThen = since === undefined ? undefined : await withTraitsAt(records, nations, armies, since);
  const standings = bySide((): (Standing | undefined)[] => []);
  for (const side of SIDES) {
    for (const holder of parties[side].map(holderOf)) {
      if (!holder || holder.nation.retired) standings[side].push(undefined);
      else {
        const { free } = readinessOf(holder, roster.armies, unfinished);
        standings[side].push(standingOf(asThen?.(holder) ?? holder, free, ruleset, turn, foes[enemyOf(side)]));
      }
    }
  }
  const { input, notes, concerns = [] } = action.muster(battle.input, standings, settingReader(settings));
  return { battle: { ...battle, input: readInput(action.input, input) }, notes, concerns, standings };
}

/** The log is read once for them all, since one entry may hold the whole ledger. */
async function withTraitsAt(
  records: Records,
  nations: Nation[],
  armies: Army[],
  seq: number,
): Promise<(holder: Holder) => Holder> {
  const idsOf = (rows: { id: number }[]): number[] => rows.map(({ id }) => id);
  const ofNations = await traitsAt(records, "nations", idsOf(nations), seq);
  const ofArmies = await traitsAt(records, "armies", idsOf(armies), seq);
  return ({ nation, army }) => ({
    nation: { ...nation, traits: ofNations.get(nation.id) ?? {} },
    army: army && { ...army, traits: ofArmies.get(army.id) ?? army.traits },
  });
}

/** For the battle that began at entry `seq`, whose nations may have been renamed since. */
export async function ownersOf(records: Records, names: BySide<string[]>, seq: number): Promise<BySide<string[]>> {
  return bothSides(names).length === 0 ? bySide(() => []) : ownersIn(names, await holdersAt(records, names, seq));
}

function ownersIn(names: BySide<string[]>, holders: Holders): BySide<string[]> {
  const nations = bySide((side) => names[side].flatMap((name) => holders.get(nameKey(name)) ?? []));
  return bySide((side) => [...new Set(nations[side].flatMap(({ owner, retired }) => (retired ? [] : (owner ?? []))))]);
}
