import { LRUCache } from "lru-cache";
import { additionOf } from "../battles/rulebooks.ts";
import { type Catalogue, languageOf, perCatalogue, withRulebooks } from "../engine/catalogue.ts";
import { forEachAction, type Options } from "../engine/ruleset.ts";
import type { Settings } from "../engine/settings.ts";
import { quoted } from "../engine/words.ts";
import { LOCAL_SERVER } from "../log/entry.ts";
import { countsIn, declareBattle, explained } from "../reading/input.ts";
import { askAboutMil } from "../reading/mil.ts";
import { notAmong } from "../reading/names.ts";
import { oddsReply } from "./battle/odds.ts";
import type { Reply } from "./framework/command.ts";
import { practiseReading } from "./notice.ts";
import { type Dictation, practiceReply } from "./practice-reply.ts";
import { findSetting } from "./setup/rules.ts";

/** A command run with no server behind it. Nothing is stored, so the dice may be chosen. */
export interface Practice extends Dictation {
  command: string;
  options: Options;
  settings?: Settings | undefined;
  chart?: boolean;
}

const playableIn = perCatalogue(({ games, dice }) => [
  ...["battle", "odds"].flatMap((verb) =>
    forEachAction(games, (ruleset, action) => ({ name: `${verb} ${ruleset.id} ${action.id}`, verb, ruleset, action })),
  ),
  ...forEachAction(dice, (ruleset, action) => ({ name: action.id, verb: "battle", ruleset, action })),
]);

/** Each line of a batch may bring the same rulebook, and checking one plays its examples. */
const drafts = perCatalogue(() => new LRUCache<string, Catalogue>({ max: 10 }));

/** The catalogue of a server that had added this rulebook and no other. */
export function withDraft(builtIn: Catalogue, text: string): Catalogue {
  const known = drafts(builtIn).get(text);
  if (known) return known;
  languageOf(builtIn).review(text, builtIn.rulesets);
  const catalogue = withRulebooks(builtIn, [additionOf(text, builtIn)]);
  drafts(builtIn).set(text, catalogue);
  return catalogue;
}

export function canPractise(catalogue: Catalogue, command: string): boolean {
  return playableIn(catalogue).some(({ name }) => name === command);
}

export async function practise(catalogue: Catalogue, practice: Practice): Promise<Reply> {
  const { command, settings = {}, chart = false } = practice;
  if (command === "read") return practiseReading(catalogue.games, practice.options, settings);

  const playable = playableIn(catalogue);
  const found = playable.find(({ name }) => name === command);
  if (!found) {
    const names = ["read", ...playable.map(({ name }) => name)];
    throw notAmong(names, command, `${quoted(command)} is not a battle, odds, roll or read command.`);
  }

  const { ruleset, action, verb } = found;
  // A roll's card is titled by its reason, but a rulebook may have an input of that name.
  const { title, hidden: _, ...given } = practice.options;
  const { reason, ...others } = given;
  const options = Object.hasOwn(action.input.shape, "reason") ? given : others;
  const chosen = Object.entries(settings).map(([key, value]) => [
    key,
    findSetting(key, catalogue.settings).tidy(value),
  ]);
  try {
    askAboutMil(countsIn(action.input, options));
    const battle = declareBattle(ruleset, action, options, Object.fromEntries(chosen));
    return verb === "odds"
      ? await oddsReply(LOCAL_SERVER, battle, [], chart)
      : await practiceReply(LOCAL_SERVER, battle, practice, title ?? (options === others ? reason : undefined));
  } catch (error) {
    throw explained(error, action.input, options);
  }
}
