import type { Standing } from "../engine/campaign.ts";
import { type Battle, namesOf, partiesOf, type Ruleset } from "../engine/ruleset.ts";
import { settingReader } from "../engine/settings.ts";
import { type BySide, bothSides, bySide, enemyOf, type Party } from "../engine/sides.ts";
import { grouped, listed, quoted } from "../engine/words.ts";
import { nameKey, nearest } from "../reading/names.ts";
import { loadCalendar } from "../store/ledger/calendar.ts";
import { finishedInTurn } from "../store/ledger/engagements.ts";
import { allNations, hasNations, type Nation, nationsNamed, renamedSince } from "../store/ledger/nations.ts";
import { warsOf } from "../store/ledger/wars.ts";
import type { Records } from "../store/schema.ts";
import { freeTroops } from "./movements.ts";
import { countsTroops, holdersAt } from "./parts.ts";
import { areEnemies, fighting, named } from "./wars.ts";

export interface Mustered {
  battle: Battle;
  notes: string[];
  owners: BySide<string[]>;
  /** What a moderator must confirm before the roll. */
  concerns: string[];
  /** The registered nations that the battle names, for `settle` in the same transaction. */
  nations: Nation[];
}

/** What the ledger has to say about a battle that is about to be rolled. */
export async function muster(records: Records, battle: Battle): Promise<Mustered> {
  const parties = partiesOf(battle);
  const names = namesOf(battle);
  const everyone = bothSides(names);
  if (everyone.length === 0 || !(await hasNations(records))) {
    return { battle, notes: [], owners: bySide(() => []), concerns: [], nations: [] };
  }

  const nations = await nationsNamed(records, everyone);
  const concerns = await concernsOf(records, battle, bothSides(parties), nations);
  const mustered = { battle, notes: [], owners: ownersAmong(nations, names), concerns, nations };
  const { action } = battle;
  if (!action.muster || nations.length === 0) return mustered;
  const { input, notes } = action.muster(
    battle.input,
    await standingsOf(records, battle, names, nations),
    settingReader(battle.settings),
  );
  return { ...mustered, battle: { ...battle, input: action.input.parse(input) }, notes };
}

/** For the battle that began at entry `seq`, whose nations may have been renamed since. */
export async function ownersOf(records: Records, names: BySide<string[]>, seq: number): Promise<BySide<string[]>> {
  if (names.attacker.length + names.defender.length === 0) return bySide(() => []);
  const holders = await holdersAt(records, names, seq);
  return ownersAmong(
    [...holders].map(([key, nation]) => ({ ...nation, key })),
    names,
  );
}

function serving(nations: Nation[], name: string): Nation | undefined {
  const key = nameKey(name);
  return nations.find((nation) => nation.key === key && !nation.retired);
}

function ownersAmong(nations: Nation[], names: BySide<string[]>): BySide<string[]> {
  return bySide((side) => [...new Set(names[side].flatMap((name) => serving(nations, name)?.owner ?? []))]);
}

/** `nations` are those registered in the battle. Only a battle that counts troops can overdraw or misplace them. */
export async function concernsOf(
  records: Records,
  battle: Battle,
  parties: Party[],
  nations: Nation[],
): Promise<string[]> {
  const ofTroops = countsTroops(partiesOf(battle))
    ? await troopConcerns(records, battle.ruleset, parties, nations)
    : [];
  return [...standIns(parties, nations), ...ofTroops];
}

/** A mention gives a member that side's buttons, surrender among them. */
function standIns(parties: Party[], nations: Nation[]): string[] {
  return parties.flatMap(({ name, player }) => {
    const owner = serving(nations, name)?.owner;
    return player && owner && player !== owner ? `<@${player}> would play ${name}, which belongs to <@${owner}>.` : [];
  });
}

async function troopConcerns(
  records: Records,
  ruleset: Ruleset,
  everyone: Party[],
  nations: Nation[],
): Promise<string[]> {
  const strangers = everyone.some(({ name }) => !nations.some(({ key }) => key === nameKey(name)));
  const renamed = strangers
    ? await renamedSince(
        records,
        everyone.map(({ name }) => name),
        0,
      )
    : undefined;
  // A nation that is in the battle already is not what another of its names was meant to be.
  const absent = (strangers ? await allNations(records) : [])
    .filter(({ id, retired }) => !retired && !nations.some((nation) => nation.id === id))
    .map(({ name }) => name);
  const { identity } = ruleset;
  const identities = new Map(identity && absent.map((name) => [identity(name), name]));
  const meantBy = (name: string): string[] => {
    const same = identity && identities.get(identity(name));
    return same ? [same] : nearest(name, absent);
  };

  return everyone.flatMap(({ name, troops = 0 }) => {
    const nation = nations.find(({ key }) => key === nameKey(name));
    if (!nation) {
      const successor = renamed?.get(nameKey(name));
      const near = (successor ? [successor.name] : meantBy(name)).map(quoted);
      if (near.length === 0) return [];
      return `${quoted(name)} is not registered, so its losses will not be kept. Did you mean ${listed(near, "or")}?`;
    }
    if (nation.retired) return `${nation.name} is retired, so its losses will not be kept.`;
    if (troops <= freeTroops(nation)) return [];
    const busy = nation.committed > 0 ? `, with ${grouped(nation.committed)} in unfinished fights` : "";
    return `${nation.name} commits ${grouped(troops)} but has ${grouped(freeTroops(nation))} free${busy}.`;
  });
}

async function standingsOf(
  records: Records,
  { ruleset }: Battle,
  names: BySide<string[]>,
  nations: Nation[],
): Promise<BySide<(Standing | undefined)[]>> {
  const calendar = await loadCalendar(records);
  const fought = calendar
    ? await finishedInTurn(
        records,
        calendar.turn,
        nations.map(({ id }) => id),
        ruleset.id,
      )
    : [];
  const wars = calendar
    ? await warsOf(
        records,
        nations.map(({ name }) => name),
      )
    : [];
  return bySide((side) =>
    names[side].map((name) => {
      const nation = serving(nations, name);
      if (!nation) return undefined;
      const declared = wars.filter((war) => named(fighting(war), name)?.declared === calendar?.turn);
      return {
        name: nation.name,
        isArmy: false,
        troops: nation.troops,
        free: { troops: freeTroops(nation), units: {} },
        rested: freeTroops(nation),
        fullStrength: nation.troops + nation.missing + nation.wounded,
        traits: nation.traits,
        thisTurn: fought
          .filter((row) => row.nation === nation.id)
          .map((row) => ({ side: row.side, verdict: row.verdict })),
        declaredWar: declared.some((war) => names[enemyOf(side)].some((foe) => areEnemies(war, name, foe))),
      };
    }),
  );
}
