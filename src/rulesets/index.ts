import { type Catalogue, catalogueOf } from "../engine/catalogue.ts";
import { nineteen65 } from "./1965/index.ts";
import { plainDice, plainDiceV1, plainDiceV2 } from "./dice/index.ts";
import { kalranian } from "./kalranian/index.ts";
import { magnitude } from "./magnitude/index.ts";
import { language } from "./rulebook/index.ts";
import { wardice, wardiceV1 } from "./wardice/index.ts";
import { wwi, wwiV1 } from "./wwi/index.ts";

/** When a game gets a new version, the old one stays listed after it. */
export const builtIn: Catalogue = catalogueOf(
  [kalranian, wardice, wardiceV1, wwi, wwiV1, nineteen65, magnitude, plainDice, plainDiceV2, plainDiceV1],
  language,
);

export const { games, rulesets } = builtIn;
