import type { Catalogue } from "../../engine/catalogue.ts";
import type { Ruleset } from "../../engine/ruleset.ts";
import { grouped } from "../../engine/words.ts";
import type { Call } from "./command.ts";
import { MAX_CHARACTERS, sizeOf, treeOf } from "./tree.ts";

export interface Overflow {
  sentence: string;
  /** How many characters too many there are. */
  excess: number;
  /** What each game takes, by its id. */
  sizes: ReadonlyMap<string, number>;
}

/** Whether offering these games would make a command too long for Discord, which would then refuse all of them. */
export function overflowOf(
  { commandsOf }: Call,
  catalogue: Catalogue,
  played: readonly Ruleset[],
): Overflow | undefined {
  const tree = treeOf(commandsOf(catalogue).filter(({ ruleset }) => ruleset && played.includes(ruleset)));
  const tooLong = tree.filter((branch) => sizeOf(branch) > MAX_CHARACTERS);
  const [longest] = tooLong.toSorted((a, b) => sizeOf(b) - sizeOf(a));
  const [named] = tooLong;
  if (!longest || !named) return undefined;
  return {
    sentence: `Discord allows a command ${grouped(MAX_CHARACTERS)} characters, and with these /${named.word} needs ${grouped(sizeOf(named))}.`,
    excess: sizeOf(longest) - MAX_CHARACTERS,
    sizes: new Map(longest.branches.map((game) => [game.word, sizeOf(game)])),
  };
}
