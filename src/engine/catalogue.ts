import type { Economy, Kept } from "./economy.ts";
import { oncePer } from "./once.ts";
import { type Language, NewerLanguage, type RulebookChange } from "./rulebook.ts";
import { type Ruleset, settingsOf } from "./ruleset.ts";
import type { Setting, Settings } from "./settings.ts";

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
  rulebooks: readonly RulebookChange[];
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
    rulebooks: [],
  };
}

export function languageOf({ language }: Catalogue): Language {
  if (!language) throw new NewerLanguage("This copy of Umpire cannot read rulebooks.");
  return language;
}

export type EconomicRuleset = Ruleset & { economy: Economy };

/** The games, and the rulebooks that are only an economy. */
export function campaignRulesets({ games, rulesets }: Catalogue): Ruleset[] {
  return [...games, ...rulesets.filter(({ actions }) => actions.length === 0)];
}

/** By id. A game that the server has turned off has no economy either. */
export function economiesOf({ rulesets }: Catalogue, settings: Settings): EconomicRuleset[] {
  const played = settings.rulesets?.split(",");
  return rulesets
    .flatMap(({ economy, ...ruleset }) => (economy ? { ...ruleset, economy } : []))
    .filter(({ id, actions }) => actions.length === 0 || (played?.includes(id) ?? true))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
}

/** The latest of each rulebook that has not been removed. */
export function onOffer(rulebooks: readonly RulebookChange[]): RulebookChange[] {
  return [...new Map(rulebooks.map((change) => [change.ruleset, change])).values()].filter(({ text }) => text !== null);
}

export function compileVersion(catalogue: Catalogue, { version, digest, text }: RulebookChange): Ruleset {
  return { ...languageOf(catalogue).compile(text ?? "", digest), version };
}

/** The catalogue after some more changes to the server's rulebooks. */
export function withRulebooks(catalogue: Catalogue, changes: readonly RulebookChange[]): Catalogue {
  const added = onOffer(changes).map((change) => compileVersion(catalogue, change));
  const stays = ({ id, rulebook }: Ruleset): boolean => !rulebook || !changes.some(({ ruleset }) => ruleset === id);
  return {
    ...catalogue,
    rulesets: [...catalogue.rulesets.filter(stays), ...added],
    games: [...catalogue.games.filter(stays), ...added.filter(({ actions }) => actions.length > 0)],
    rulebooks: [...catalogue.rulebooks, ...changes],
  };
}

/** The ruleset that a record names. An old version of a rulebook is compiled only when one does. */
export function findRuleset(catalogue: Catalogue, id: string, version: number, digest?: string): Ruleset | undefined {
  const listed = catalogue.rulesets.find(
    (known) => known.id === id && known.version === version && known.rulebook?.digest === digest,
  );
  if (listed) return listed;
  const change = catalogue.rulebooks.find(
    (known) => known.ruleset === id && known.version === version && known.digest === digest && known.text !== null,
  );
  return change && compileVersion(catalogue, change);
}

/** Works something out once for each catalogue. */
export function perCatalogue<T>(make: (catalogue: Catalogue) => T): (catalogue: Catalogue) => T {
  return oncePer(make);
}

/** Where two rulebooks keep a value of one name, the first counts. */
export function keptIn(rulesets: readonly Ruleset[]): Kept[] {
  const all = rulesets.flatMap(({ economy }) => economy?.kept ?? []);
  return all.filter(({ name }, index) => all.findIndex((other) => other.name === name) === index);
}
