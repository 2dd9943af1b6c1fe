import { byName } from "../engine/recent.ts";
import { Ambiguity, type Assent, Refusal } from "../engine/refusal.ts";
import type { Ruleset } from "../engine/ruleset.ts";
import type { Party } from "../engine/sides.ts";
import { grouped, listed, quoted, shortened } from "../engine/words.ts";
import type { Foe, Particulars } from "../log/ledger.ts";
import { didYouMean, nameKey, nearest } from "../reading/names.ts";
import { allArmies } from "../store/ledger/armies.ts";
import { allNations, type Nation, nationsNamed, nationsNumbered } from "../store/ledger/nations.ts";
import type { Records } from "../store/schema.ts";

const READINGS_OFFERED = 4;
/** Every name on the ledger is compared with what is typed. */
const MOST_ALIASES = 2000;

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

export function directoryOf(nations: readonly Nation[], identity?: Ruleset["identity"]): Directory {
  const spellings = nations.flatMap((nation) => namesOfNation(nation).map((name) => ({ name, nation })));
  const byKey = new Map(spellings.map(({ name, nation }) => [nameKey(name), nation]));
  const serving = spellings.filter(({ nation }) => !nation.retired);
  const ownedBy = (member: string | undefined): Nation[] =>
    member === undefined ? [] : nations.filter(({ owner, retired }) => owner === member && !retired);
  const byIdentity = new Map<string, Nation[]>();
  for (const { name, nation } of identity ? serving : []) {
    const key = identity?.(name) ?? name;
    const known = byIdentity.get(key) ?? [];
    if (!known.includes(nation)) byIdentity.set(key, [...known, nation]);
  }
  const knownAs = (name: string): Nation[] => byIdentity.get(identity?.(name) ?? name) ?? [];

  return {
    called(name) {
      const spelt = byKey.get(nameKey(name));
      if (spelt) return spelt;
      const [only, another] = [...ownedBy(/^<@!?(\d+)>$/.exec(name)?.[1]), ...knownAs(name)];
      return another ? undefined : only;
    },
    like({ name, player }) {
      const near = nearest(
        name,
        serving.map((other) => other.name),
      );
      const overlaps = overlapping(name);
      const alike = serving.filter((other) => near.includes(other.name) || overlaps(other.name));
      return [...new Set([...alike.map(({ nation }) => nation), ...knownAs(name), ...ownedBy(player)])];
    },
  };
}

export async function loadDirectory(records: Records): Promise<Directory> {
  return directoryOf(await allNations(records));
}

/** Its words, each between spaces. */
const wordsIn = byName((name) => {
  const words = nameKey(name)
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .match(/[\p{L}\p{N}]+/gu);
  return words ? ` ${words.join(" ")} ` : "";
});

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

/** What a caller accepts by saying that a name is not on the ledger. */
export function offTheLedger(name: string): string {
  return `${quoted(nameKey(name))} is not on the ledger`;
}

/** The one of `candidates` that the caller says a name means, or none if they say so. Asks until they have said. */
export function meantBy<Meant extends { name: string }>(
  name: string,
  candidates: Meant[],
  { accepted }: Assent,
  orNone = true,
): Meant | undefined {
  const offered = candidates.slice(0, READINGS_OFFERED);
  const means = (candidate: Meant): string => `${quoted(nameKey(name))} is ${candidate.name}`;
  const meant = offered.find((candidate) => accepted.includes(means(candidate)));
  if (meant || offered.length === 0 || (orNone && accepted.includes(offTheLedger(name)))) return meant;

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
    { label: "Not on the ledger", options: {}, accepts: offTheLedger(name) },
  ]);
}

/** The nations that these armies, engagements or belligerents are of. */
export function nationsOf(records: Records, rows: readonly Pick<Foe, "nation">[]): Promise<Nation[]> {
  const ids = rows.flatMap(({ nation }) => nation ?? []);
  return nationsNumbered(records, ids);
}

export async function findNation(records: Records, name: string): Promise<Nation> {
  const [spelt] = await nationsNamed(records, [name]);
  if (spelt) return spelt;
  const nations = await allNations(records);
  const nation = directoryOf(nations).called(name);
  if (nation) return nation;
  const hint = didYouMean(
    name,
    nations.map((other) => other.name),
  );
  throw new Refusal(`${quoted(name)} is not registered. ${hint || "A moderator can register it with /nation add."}`);
}

export async function findServing(records: Records, name: string): Promise<Nation> {
  const nation = await findNation(records, name);
  if (nation.retired) throw new Refusal(`${nation.name} is retired. A moderator can bring it back with /nation add.`);
  return nation;
}

/** No name or alias of a `changed` nation may be another nation's, or an army's. */
export async function refuseSharedNames(
  records: Records,
  onFile: readonly Nation[],
  changed: readonly Particulars[],
): Promise<void> {
  const ids = new Set(changed.map(({ id }) => id));
  const afterwards = [...onFile.filter(({ id }) => !ids.has(id)), ...changed];
  if (afterwards.flatMap(({ aliases = [] }) => aliases).length > MOST_ALIASES) {
    throw new Refusal(`The limit is ${grouped(MOST_ALIASES)} aliases on one server.`);
  }
  const taken = new Map((await allArmies(records)).map(({ name }) => [nameKey(name), `The army ${name}`]));
  for (const nation of afterwards) {
    for (const name of namesOfNation(nation)) {
      const holder = ids.has(nation.id) && taken.get(nameKey(name));
      if (holder)
        throw new Refusal(`${holder} is already registered, and goes by ${quoted(name)}. Choose another name.`);
    }
    for (const name of namesOfNation(nation)) taken.set(nameKey(name), nation.name);
  }
}
