import { groupsOf } from "../../engine/groups.ts";
import { oncePer } from "../../engine/recent.ts";
import { type Assent, Refusal } from "../../engine/refusal.ts";
import type { Ruleset } from "../../engine/ruleset.ts";
import type { Party } from "../../engine/sides.ts";
import type { Army } from "../../log/ledger.ts";
import { nameKey, nearest } from "../../reading/names.ts";
import { allArmies, armiesNumbered, armiesOf } from "../../store/ledger/armies.ts";
import { allNations, type Nation, nationsNamed, renamedSince } from "../../store/ledger/nations.ts";
import type { Records } from "../../store/schema.ts";
import { type Directory, directoryOf, holdsName, meantBy } from "../naming.ts";
import type { Holders } from "../parts.ts";
/** A registered nation, or one of its armies. */
export interface Holder {
  nation: Nation;
  army?: Army | undefined;
}

/** The nations and armies that some parties may be. */
export interface Roster {
  nations: Nation[];
  armies: Army[];
  directory: Directory;
  /** By the key of a name that they have given up. */
  successors: Holders;
}

/** The whole ledger is read only for a name that is not spelt as registered. */
export async function loadRoster(
  records: Records,
  parties: Party[],
  { identity }: Pick<Ruleset, "identity"> = {},
): Promise<Roster> {
  const names = parties.map(({ name }) => name);
  const named = await nationsNamed(records, names);
  const own = await armiesOf(
    records,
    named.map(({ id }) => id),
  );
  const isFound = ({ name, army }: Party): boolean =>
    named.some(({ key }) => key === nameKey(name)) && (!army || own.some(({ id }) => id === army.id));
  if (parties.every(isFound))
    return { nations: named, armies: own, directory: directoryOf(named), successors: new Map() };
  const nations = await allNations(records);
  const successors = await renamedSince(records, names, 0);
  return { nations, armies: await allArmies(records), directory: directoryOf(nations, identity), successors };
}

/** For a battle that began at entry `seq`: with the names and traits of that day, and the armies that it had. */
export async function rosterAt(records: Records, parties: Party[], ruleset: Ruleset, seq: number): Promise<Roster> {
  const roster = await loadRoster(records, parties, ruleset);
  const renamed = await renamedSince(
    records,
    parties.map(({ name }) => name),
    seq,
  );
  const fought = await armiesNumbered(
    records,
    parties.flatMap(({ army }) => army?.id ?? []),
  );

  const formerly = (name: string): Nation | undefined => {
    const nation = renamed.get(nameKey(name));
    return nation && { ...nation, name, key: nameKey(name) };
  };
  return {
    ...roster,
    nations: [...parties.flatMap(({ name }) => formerly(name) ?? []), ...roster.nations],
    armies: [...roster.armies, ...fought.filter(({ disbanded }) => disbanded)],
    directory: { ...roster.directory, called: (name) => formerly(name) ?? roster.directory.called(name) },
  };
}

/** "Germany First Army" */
export function fullName({ nation, army }: Holder): string {
  return army ? `${nation.name} ${army.name}` : nation.name;
}

const nationsById = oncePer((nations: Nation[]) => groupsOf(nations, ({ id }) => id));

function holderOf(army: Army, { nations }: Roster): Holder[] {
  const nation = nationsById(nations).get(army.nation)?.[0];
  return nation ? [{ nation, army }] : [];
}

/** Worked out once for a roster, since each of a hundred names may be compared with all of them. */
const armiesByKey = oncePer((armies: Army[]) => groupsOf(armies, ({ name }) => nameKey(name)));

/** The armies of that name. A name of its nation before it settles a clash. */
export function armiesCalled(typed: string, roster: Roster): Holder[] {
  const byKey = armiesByKey(roster.armies);
  const words = nameKey(typed).split(" ");
  const named = words.flatMap((_, place) =>
    (byKey.get(words.slice(place).join(" ")) ?? []).filter(({ nation }) => {
      const before = words.slice(0, place).join(" ");
      return place === 0 || roster.directory.called(before.replace(/(?:'s|[\s,:·–—-])+$/, ""))?.id === nation;
    }),
  );
  const found = named.sort((a, b) => a.id - b.id).flatMap((army) => holderOf(army, roster));
  const serving = found.filter(({ nation }) => !nation.retired);
  return serving.length > 0 ? serving : found;
}

/** The one of several holders that the caller means. */
export function holderMeant(name: string, holders: Holder[], assent: Assent, orNone: boolean): Holder | undefined {
  if (!orNone && holders.length < 2) return holders[0];
  const named = new Map(holders.map((holder) => [fullName(holder), holder]));
  return meantBy(
    name,
    [...named].map(([name, holder]) => ({ name, holder })),
    assent,
    orNone,
  )?.holder;
}

/** Whom a party names beyond doubt, or after saying which of several armies it is. */
export function whoIs({ name, player, army }: Party, roster: Roster, assent: Assent): Holder | undefined {
  if (army) {
    const [holder] = roster.armies.filter(({ id }) => id === army.id).flatMap((known) => holderOf(known, roster));
    if (!holder) throw new Refusal(`${name}'s ${army.name} has been disbanded.`);
    return holder;
  }
  const nation = roster.directory.called(name);
  if (nation) return { nation };
  const armies = armiesCalled(name, roster);
  const theirs = armies.filter(({ nation }) => nation.owner === player);
  return holderMeant(name, theirs.length > 0 ? theirs : armies, assent, false);
}

/** Asks whom a stranger is meant to be, if it is like anyone on the ledger who is not among its `foes`. */
export function whoIsLike(party: Party, foes: Holder[], roster: Roster, assent: Assent): Holder | undefined {
  const near = nearest(
    party.name,
    roster.armies.map(({ name }) => name),
  );
  const armies = roster.armies
    .filter(({ name }) => near.includes(name) || holdsName(party.name, name))
    .flatMap((army) => holderOf(army, roster));
  const nations = [roster.successors.get(nameKey(party.name)) ?? [], roster.directory.like(party)].flat();
  const alike = [...nations.map((nation) => ({ nation })), ...armies].filter(
    ({ nation }) => !nation.retired && !foes.some((foe) => foe.nation.id === nation.id),
  );
  return holderMeant(party.name, alike, assent, true);
}
