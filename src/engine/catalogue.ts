import { type Edition, type Language, NewerLanguage } from "./rulebook.ts";
import { type Ruleset, settingsOf } from "./ruleset.ts";
import type { Setting } from "./settings.ts";

/** The rulesets that one server has. */
export interface Catalogue {
  /** Every version of everything that a record may name. */
  rulesets: readonly Ruleset[];
  /** The newest version of each game, which is the one that new battles are fought under. */
  games: readonly Ruleset[];
  /** The same for plain dice. */
  dice: readonly Ruleset[];
  settings: readonly Setting[];
  language: Language | undefined;
  /** Each change to the server's own rulebooks, oldest first. Only the versions on offer are among `rulesets`. */
  editions: readonly Edition[];
}

export function catalogueOf(rulesets: readonly Ruleset[], language?: Language): Catalogue {
  const newest = rulesets.filter(
    ({ id, version }) => !rulesets.some((other) => other.id === id && other.version > version),
  );
  const games = newest.filter(({ plain }) => !plain);
  return {
    rulesets,
    games,
    dice: newest.filter(({ plain }) => plain),
    settings: games.flatMap(settingsOf),
    language,
    editions: [],
  };
}

export function languageOf({ language }: Catalogue): Language {
  if (!language) throw new NewerLanguage("This copy of Umpire cannot read rulebooks.");
  return language;
}

/** Names that no rulebook may have. "all" is a choice in `/setup rulesets`. */
export function takenIds({ rulesets }: Catalogue): string[] {
  return ["all", ...rulesets.filter(({ rulebook }) => !rulebook).map(({ id }) => id)];
}

/** The latest of each rulebook that has not been removed. */
export function onOffer(editions: readonly Edition[]): Edition[] {
  return [...new Map(editions.map((edition) => [edition.ruleset, edition])).values()].filter(
    ({ text }) => text !== null,
  );
}

export function compileEdition(catalogue: Catalogue, { version, digest, text }: Edition): Ruleset {
  return { ...languageOf(catalogue).compile(text ?? "", digest), version };
}

/** What every server has, and one server's rulebooks. */
export function withRulebooks(builtIn: Catalogue, editions: readonly Edition[]): Catalogue {
  const own = onOffer(editions).map((edition) => compileEdition(builtIn, edition));
  return { ...builtIn, rulesets: [...builtIn.rulesets, ...own], games: [...builtIn.games, ...own], editions };
}

/** The ruleset that a record names. An old version of a rulebook is compiled only when one does. */
export function findRuleset(catalogue: Catalogue, id: string, version: number, digest?: string): Ruleset | undefined {
  const listed = catalogue.rulesets.find(
    (known) => known.id === id && known.version === version && known.rulebook?.digest === digest,
  );
  if (listed) return listed;
  const edition = catalogue.editions.find(
    (known) => known.ruleset === id && known.version === version && known.digest === digest,
  );
  return edition && compileEdition(catalogue, edition);
}

/** Works something out once for each catalogue. */
export function perCatalogue<T>(make: (catalogue: Catalogue) => T): (catalogue: Catalogue) => T {
  const made = new WeakMap<Catalogue, T>();
  return (catalogue) => {
    const value = made.get(catalogue) ?? make(catalogue);
    made.set(catalogue, value);
    return value;
  };
}
