import { type Ruleset, settingsOf } from "../engine/ruleset.ts";
import type { Setting } from "../engine/settings.ts";
import { nineteen65 } from "./1965/index.ts";
import { plainDice } from "./dice/index.ts";
import { kalranian } from "./kalranian/index.ts";
import { magnitude } from "./magnitude/index.ts";
import { wardice } from "./wardice/index.ts";
import { wwi } from "./wwi/index.ts";

export { plainDice };

/** The games that a server can play, each at its newest version. */
export const games: readonly Ruleset[] = [kalranian, wardice, wwi, nineteen65, magnitude];

/** Everything that a log may name. When a game gets a new version, the old one is added here. */
export const rulesets: readonly Ruleset[] = [...games, plainDice];

export const gameSettings: readonly Setting[] = games.flatMap(settingsOf);
