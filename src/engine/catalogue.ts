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
}

export function catalogueOf(rulesets: readonly Ruleset[]): Catalogue {
  const newest = rulesets.filter(
    ({ id, version }) => !rulesets.some((other) => other.id === id && other.version > version),
  );
  const games = newest.filter(({ plain }) => !plain);
  return { rulesets, games, dice: newest.filter(({ plain }) => plain), settings: games.flatMap(settingsOf) };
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
