import { Refusal } from "../engine/refusal.ts";
import type { Ruleset } from "../engine/ruleset.ts";
import type { Setting, Settings } from "../engine/settings.ts";
import { quoted } from "../engine/words.ts";
import { choiceSetting } from "../reading/choice-setting.ts";

/** The value that stands for whatever suits the games that the server plays. */
const AUTOMATIC = "automatic";
const GAME = "turn.game";

function wholeSetting(key: string, description: string, usual: string, min: number, max: number): Setting<number> {
  const read = (text: string): number => {
    if (/^\d{1,4}$/.test(text.trim()) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new Refusal(`${key} cannot be ${quoted(text)}. It is a whole number from ${min} to ${max}.`);
  };
  return { key, description, default: usual, read, tidy: (text) => String(read(text)) };
}

const steps = wholeSetting("turn.steps", "How many orders in a row an army may have", AUTOMATIC, 1, 10);

const mismatch = wholeSetting(
  "turn.mismatch",
  "An attack this many times weaker is called off, and one this many times stronger overruns. 0 turns that off",
  "10",
  0,
  1000,
);

const reserve = choiceSetting({
  key: "turn.reserve",
  description: "What a nation's reserve does on a map",
  default: "waits",
  choices: {
    waits: "only armies fight",
    fights: "there are no land armies: the reserve attacks from all its nation's land, and defends it",
  },
});

export function turnSettings(games: readonly Ruleset[]): Setting[] {
  const game = choiceSetting({
    key: GAME,
    description: "The game in which orders are given",
    default: AUTOMATIC,
    choices: {
      [AUTOMATIC]: "the one game that is on, if there is only one",
      ...Object.fromEntries(games.map(({ id, name }) => [id, name])),
    },
  });
  return [game, steps, reserve, mismatch];
}

/** The game of the turns, if that is settled. `games` are those that are on. */
export function turnGame(settings: Settings, games: readonly Ruleset[]): Ruleset | undefined {
  return games.find(({ id }) => id === settings[GAME]) ?? (games.length === 1 ? games[0] : undefined);
}

export interface TurnSettings {
  steps: number;
  reserveFights: boolean;
  mismatch: number;
}

export function readTurnSettings(settings: Settings, ruleset: Ruleset | undefined): TurnSettings {
  return {
    steps: steps.read(settings[steps.key] ?? String(ruleset?.turn?.steps ?? 1)),
    reserveFights: reserve.read(settings[reserve.key] ?? reserve.default) === "fights",
    mismatch: mismatch.read(settings[mismatch.key] ?? mismatch.default),
  };
}
