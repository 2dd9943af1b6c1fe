import type { Game } from "../campaign/game.ts";
import { type Catalogue, languageOf, onOffer, withRulebooks } from "../engine/catalogue.ts";
import { Refusal } from "../engine/refusal.ts";
import { MAX_RULEBOOKS, nextVersion, type RulebookChange } from "../engine/rulebook.ts";
import { quoted } from "../engine/words.ts";
import { didYouMean, nameKey } from "../reading/names.ts";
import { hash } from "../rng/hash.ts";

/** A game keeps the same list until its rulebooks change, so each list is compiled once and goes when the game does. */
const compiled = new WeakMap<Game["rulebooks"], Catalogue>();

export function serverCatalogue(builtIn: Catalogue, { rulebooks }: Game): Catalogue {
  if (rulebooks.length === 0) return builtIn;
  const catalogue = compiled.get(rulebooks) ?? withRulebooks(builtIn, rulebooks);
  compiled.set(rulebooks, catalogue);
  return catalogue;
}

/** What adding this text would put in the log. */
export function additionOf(text: string, catalogue: Catalogue): RulebookChange {
  const digest = hash(text);
  const { id } = languageOf(catalogue).compile(text, digest);
  return { ruleset: id, version: nextVersion(catalogue.rulebooks, id), digest, text };
}

/** Why it cannot be added as things stand, if it cannot. */
export function obstacleTo({ ruleset, digest }: RulebookChange, { rulebooks }: Catalogue): string | undefined {
  const offered = onOffer(rulebooks);
  const present = offered.find((change) => change.ruleset === ruleset);
  if (present?.digest === digest) return `That is version ${present.version} as it stands, word for word.`;
  if (present || offered.length < MAX_RULEBOOKS) return undefined;
  return `The limit is ${MAX_RULEBOOKS} rulebooks a server. Make room with /rulebook remove.`;
}

export function isCalled(id: string, typed: string): boolean {
  const words = (name: string): string => nameKey(name).replace(/[^\p{L}\p{M}\p{N}]/gu, "");
  return words(id) === words(typed);
}

/** The latest among `changes` of the rulebook with this id or name. */
export function findRulebook(changes: readonly RulebookChange[], typed: string): RulebookChange {
  const found =
    changes.findLast(({ ruleset }) => ruleset === typed) ?? changes.findLast(({ ruleset }) => isCalled(ruleset, typed));
  if (found) return found;
  const ids = [...new Set(changes.map(({ ruleset }) => ruleset))];
  const hint = ids.length > 0 ? didYouMean(typed, ids) : "/rulebook add adds one.";
  throw new Refusal(`This server has no rulebook called ${quoted(typed)}. ${hint}`.trim());
}
