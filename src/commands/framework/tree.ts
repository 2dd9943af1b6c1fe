import { sum } from "../../engine/arithmetic.ts";
import { optionsOf } from "../../reading/input.ts";
import type { Command } from "./command.ts";

/** Discord's limit on all the names, descriptions and choices of one command. */
export const MAX_CHARACTERS = 8000;

const GROUPS: Record<string, string> = {
  battle: "Resolve a battle now",
  request: "Ask a moderator to roll a battle",
  odds: "See a battle's chances, in private",
  order: "Give a sealed order for this turn",
  season: "Start, follow and end a game in turns",
  turn: "Orders, the plan and the report of a turn",
  log: "This server's record of battles",
  nation: "The campaign's nations and their troops",
  army: "The nations' armies and fleets",
  map: "The campaign's map",
  place: "The map's places, and who holds them",
  war: "The campaign's wars",
  calendar: "The campaign's date and turn",
  rulebook: "This server's own games, written as plain text",
  setup: "Set Umpire up for this server",
};

/** One word of a command's name: a whole command, or a group of them. */
export interface Branch {
  word: string;
  description: string;
  command: Command | undefined;
  branches: Branch[];
}

export function treeOf(commands: readonly Command[], depth = 0): Branch[] {
  const wordOf = ({ name }: Command): string | undefined => name.split(" ")[depth];
  return [...new Set(commands.flatMap((command) => wordOf(command) ?? []))].map((word) => {
    const under = commands.filter((command) => wordOf(command) === word);
    const branches = treeOf(under, depth + 1);
    const command = branches.length === 0 ? under[0] : undefined;
    const game = depth > 0 ? under[0]?.ruleset : undefined;
    return { word, description: command?.description ?? game?.description ?? GROUPS[word] ?? word, command, branches };
  });
}

export function sizeOf({ word, description, command, branches }: Branch): number {
  // A choice counts twice, as its name and as its value.
  const options = (command ? optionsOf(command.input) : []).map(
    ({ name, description, choices = [] }) => name.length + description.length + 2 * choices.join("").length,
  );
  return word.length + description.length + sum(options) + sum(branches.map(sizeOf));
}
