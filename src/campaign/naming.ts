import { groupsOf } from "../engine/groups.ts";
import { Ambiguity, type Confirmations, Refusal } from "../engine/refusal.ts";
import type { Ruleset } from "../engine/ruleset.ts";
import type { Party } from "../engine/sides.ts";
import { grouped, listed, quoted, shortened } from "../engine/words.ts";
import type { Particulars } from "../log/ledger.ts";
import { didYouMean, nameKey, nearest } from "../reading/names.ts";
import type { Game, Nation } from "./game.ts";
import { allArmies, allNations, nationNamed, servingNations } from "./nations.ts";

const READINGS_OFFERED = 4;
/** Every name on the ledger is compared with what is typed. */
const MAX_ALIASES = 2000;

/** Tells which registered nation a name is. */
export interface Directory {
  /** By its name, an alias, another name that the game knows for it, or the bare mention of its one owner. */
  called(name: string): Nation | undefined;
  /** The serving nations that a name which is none of those holds or resembles, or whose owner is mentioned beside it. */
  like(party: Party): Nation[];
}

export function namesOfNation({ name, aliases = [] }: Pick<Particulars, "name" | "aliases">): string[] {
  return [name, ...aliases];
}

export function directoryOf(game: Game, identity?: Ruleset["identity"]): Directory {
  const nations = [...game.nations.values()];
  const serving = nations.filter(({ retired }) => !retired);
  const ownedBy = (member: string | undefined): Nation[] => serving.filter(({ owner }) => owner === member);
  const aliased = (key: string): Nation | undefined =>
    nations.find(({ aliases }) => aliases.some((alias) => nameKey(alias) === key));
  let byIdentity: Map<string, { nation: Nation }[]> | undefined;
  const knownAs = (name: string): Nation[] => {
    if (!identity) return [];
    byIdentity ??= groupsOf(spellingsOf(serving), (spelling) => identity(spelling.name));
    return [...new Set(byIdentity.get(identity(name))?.map(({ nation }) => nation))];
  };

  return {
    called(name) {
      const spelt = nationNamed(game, name) ?? aliased(nameKey(name));
      if (spelt) return spelt;
      const [only, another] = [...ownedBy(/^<@!?(\d+)>$/.exec(name)?.[1]), ...knownAs(name)];
      return another ? undefined : only;
    },
    like({ name, player }) {
      const spellings = spellingsOf(servingNations(game));
      const near = nearest(
        name,
        spellings.map((other) => other.name),
      );
      const overlaps = overlapping(name);
      const alike = spellings.filter((other) => near.includes(other.name) || overlaps(other.name));
      return [...new Set([...alike.map(({ nation }) => nation), ...knownAs(name), ...ownedBy(player)])];
    },
  };
}

function spellingsOf(nations: Nation[]): { name: string; nation: Nation }[] {
  return nations.flatMap((nation) => namesOfNation(nation).map((name) => ({ name, nation })));
}

/** Its words, each between spaces. */
function wordsIn(name: string): string {
  const words = nameKey(name)
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .match(/[\p{L}\p{N}]+/gu);
  return words ? ` ${words.join(" ")} ` : "";
}

/** What a word derived from a name of one word would have in it, or "" if there is too little to tell by. */
function stemOf(words: string): string {
  if (words.indexOf(" ", 1) < words.length - 1) return "";
  const word = words.trim();
  const stem = word.length > 4 ? word.replace(/[aeiouy]+$/, "") : word;
  return stem.length >= 4 ? stem : "";
}

function holds(whole: string, part: string): boolean {
  return part !== "" && whole.includes(part);
}

export function holdsName(typed: string, name: string): boolean {
  return holds(wordsIn(typed), wordsIn(name));
}

/** "Kingdom of Norvane" holds "Norvane", and so do "Norvanian Army" and "NorvaneArmy". Either may hold the other. */
function overlapping(typed: string): (registered: string) => boolean {
  const ours = wordsIn(typed);
  return (registered) => {
    const theirs = wordsIn(registered);
    return holds(ours, stemOf(theirs)) || holds(ours, theirs) || (typed.length >= 4 && holds(theirs, ours));
  };
}

/** What a caller can say that a doubtful name means: a nation or army by its full name, several nations, or nobody on file. */
export function meaning(name: string, meant: { is: string } | "several" | "unregistered"): string {
  return JSON.stringify([nameKey(name), meant]);
}

/** The one of `candidates` that the caller says a name means, or none if they say so. Asks until they have said. */
export function meantBy<Meant extends { name: string }>(
  name: string,
  candidates: Meant[],
  { accepted }: Confirmations,
  orNone = true,
): Meant | undefined {
  const offered = candidates.slice(0, READINGS_OFFERED);
  const means = (candidate: Meant): string => meaning(name, { is: candidate.name });
  const meant = offered.find((candidate) => accepted.includes(means(candidate)));
  if (meant || offered.length === 0 || (orNone && accepted.includes(meaning(name, "unregistered")))) return meant;

  const question = `Did you mean ${listed(
    offered.map((candidate) => quoted(candidate.name)),
    "or",
  )}?`;
  const readings = offered.map((candidate) => ({
    label: shortened(candidate.name, 80),
    options: {},
    accepts: means(candidate),
  }));
  if (!orNone) throw new Ambiguity(`${quoted(name)} could mean several. ${question}`, readings);
  throw new Ambiguity(`${quoted(name)} is not registered, so its losses will not be kept. ${question}`, [
    ...readings,
    { label: "Not on the ledger", options: {}, accepts: meaning(name, "unregistered") },
  ]);
}

export function findNation(game: Game, name: string): Nation {
  const nation = directoryOf(game).called(name);
  if (nation) return nation;
  const hint = didYouMean(
    name,
    allNations(game).map((other) => other.name),
  );
  throw new Refusal(`${quoted(name)} is not registered. ${hint || "A moderator can register it with /nation add."}`);
}

export function findServing(game: Game, name: string): Nation {
  const nation = findNation(game, name);
  if (nation.retired) throw new Refusal(`${nation.name} is retired. A moderator can bring it back with /nation add.`);
  return nation;
}

/** No name or alias of a `changed` nation may be another nation's, or an army's. */
export function refuseSharedNames(
  game: Game,

  changed: readonly Particulars[],
): void {
  const ids = new Set(changed.map(({ id }) => id));
  const afterwards = [...allNations(game).filter(({ id }) => !ids.has(id)), ...changed];
  if (afterwards.flatMap(({ aliases = [] }) => aliases).length > MAX_ALIASES) {
    throw new Refusal(`The limit is ${grouped(MAX_ALIASES)} aliases on one server.`);
  }
  const taken = new Map(allArmies(game).map(({ name }) => [nameKey(name), `The army ${name}`]));
  for (const nation of afterwards) {
    for (const name of namesOfNation(nation)) {
      const holder = ids.has(nation.id) && taken.get(nameKey(name));
      if (holder)
        throw new Refusal(`${holder} is already registered, and goes by ${quoted(name)}. Choose another name.`);
    }
    for (const name of namesOfNation(nation)) taken.set(nameKey(name), nation.name);
  }
}
