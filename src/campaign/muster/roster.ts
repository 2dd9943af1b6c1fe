import { groupsOf } from "../../engine/groups.ts";
import { type Confirmations, Refusal } from "../../engine/refusal.ts";
import type { Ruleset } from "../../engine/ruleset.ts";
import type { Party } from "../../engine/sides.ts";
import type { Army } from "../../log/ledger.ts";
import { nameKey, nearest } from "../../reading/names.ts";
import type { Game, Nation } from "../game.ts";
import { type Directory, directoryOf, holdsName, meantBy } from "../naming.ts";
import { allArmies, armiesNumbered, renamedSince } from "../nations.ts";
/** A registered nation, or one of its armies. */
export interface Holder {
  nation: Nation;
  army?: Army | undefined;
}

/** The nations and armies that a name in a battle may mean. */
export interface Roster {
  nations: ReadonlyMap<number, Nation>;
  armies: Army[];
  directory: Directory;
  /** The nation that has given up this name. */
  formerly(name: string): Nation | undefined;
}

export function rosterOf(game: Game, { identity }: Pick<Ruleset, "identity"> = {}): Roster {
  return {
    nations: game.nations,
    armies: allArmies(game),
    directory: directoryOf(game, identity),
    formerly: (name) => renamedSince(game, [name], 0).get(nameKey(name)),
  };
}

/** For a battle that began at entry `seq`: with the names of that day, and the armies that it had. */
export function rosterAt(game: Game, parties: Party[], ruleset: Ruleset, seq: number): Roster {
  const { armies, directory, formerly } = rosterOf(game, ruleset);
  const names = parties.map(({ name }) => name);
  const renamed = renamedSince(game, names, seq);
  const asThen = (name: string): Nation | undefined => {
    const nation = renamed.get(nameKey(name));
    return nation && { ...nation, name, key: nameKey(name) };
  };
  const fought = armiesNumbered(
    game,
    parties.flatMap(({ army }) => army?.id ?? []),
  );
  const underOldNames = names.flatMap((name) => asThen(name) ?? []);
  return {
    nations: new Map([...game.nations, ...underOldNames.map((nation) => [nation.id, nation] as const)]),
    armies: [...armies, ...fought.filter(({ disbanded }) => disbanded)],
    directory: { ...directory, called: (name) => asThen(name) ?? directory.called(name) },
    formerly,
  };
}

/** "Germany First Army" */
export function fullName({ nation, army }: Holder): string {
  return army ? `${nation.name} ${army.name}` : nation.name;
}

function holderOf(army: Army, { nations }: Roster): Holder[] {
  const nation = nations.get(army.nation);
  return nation ? [{ nation, army }] : [];
}

/** The armies of that name. A name of its nation before it settles a clash. */
export function armiesCalled(typed: string, roster: Roster): Holder[] {
  const byKey = groupsOf(roster.armies, ({ name }) => nameKey(name));
  const words = nameKey(typed).split(" ");
  const named = words.flatMap((_, index) =>
    (byKey.get(words.slice(index).join(" ")) ?? []).filter(({ nation }) => {
      const before = words.slice(0, index).join(" ");
      return index === 0 || roster.directory.called(before.replace(/(?:'s|[\s,:·–—-])+$/, ""))?.id === nation;
    }),
  );
  const found = named.sort((a, b) => a.id - b.id).flatMap((army) => holderOf(army, roster));
  const serving = found.filter(({ nation }) => !nation.retired);
  return serving.length > 0 ? serving : found;
}

/** The one of several holders that the caller means. */
export function holderMeant(
  name: string,
  holders: Holder[],
  confirmations: Confirmations,
  orNone: boolean,
): Holder | undefined {
  if (!orNone && holders.length < 2) return holders[0];
  const named = new Map(holders.map((holder) => [fullName(holder), holder]));
  return meantBy(
    name,
    [...named].map(([name, holder]) => ({ name, holder })),
    confirmations,
    orNone,
  )?.holder;
}

/** Whom a party names beyond doubt, or after saying which of several armies it is. */
export function whoIs({ name, player, army }: Party, roster: Roster, confirmations: Confirmations): Holder | undefined {
  if (army) {
    const [holder] = roster.armies.filter(({ id }) => id === army.id).flatMap((known) => holderOf(known, roster));
    if (!holder) throw new Refusal(`${name}'s ${army.name} has been disbanded.`);
    return holder;
  }
  const nation = roster.directory.called(name);
  if (nation) return { nation };
  const armies = armiesCalled(name, roster);
  const theirs = armies.filter(({ nation }) => nation.owner === player);
  return holderMeant(name, theirs.length > 0 ? theirs : armies, confirmations, false);
}

/** Asks whom a stranger is meant to be, if it is like anyone on the ledger who is not among its `foes`. */
export function whoIsLike(
  party: Party,
  foes: Holder[],
  roster: Roster,
  confirmations: Confirmations,
): Holder | undefined {
  const near = nearest(
    party.name,
    roster.armies.map(({ name }) => name),
  );
  const armies = roster.armies
    .filter(({ name }) => near.includes(name) || holdsName(party.name, name))
    .flatMap((army) => holderOf(army, roster));
  const nations = [roster.formerly(party.name) ?? [], roster.directory.like(party)].flat();
  const alike = [...nations.map((nation) => ({ nation })), ...armies].filter(
    ({ nation }) => !nation.retired && !foes.some((foe) => foe.nation.id === nation.id),
  );
  return holderMeant(party.name, alike, confirmations, true);
}
