// What /season start asks, in order. The first answer to each question is a good default.

import { additionOf } from "../../battles/rulebooks.ts";
import type { Game } from "../../campaign/game.ts";
import { servingNations } from "../../campaign/nations.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import { compileVersion } from "../../engine/catalogue.ts";
import type { Options, Ruleset } from "../../engine/ruleset.ts";
import { groundOf } from "../../engine/ruleset.ts";
import { counted } from "../../engine/words.ts";
import type { Call } from "../framework/command.ts";
import { canPost } from "./deadline.ts";

export interface Answer {
  label: string;
  detail?: string | undefined;
  options: Options;
}

export interface SeasonQuestion {
  prompt: string;
  answers: Answer[];
  /** The label of the button that opens a form, and the options that the form asks for. */
  typed?: { label: string; options: string[] };
}

/** What has been answered so far. */
export interface Answers {
  game?: string | undefined;
  map?: string | undefined;
  forces?: string | undefined;
  nations?: string | undefined;
  "turn-length"?: unknown;
  deadline?: string | undefined;
}

const CONTINENTS = ["Asia", "Africa", "North America", "South America", "Oceania"];

/** The first that is still open. One with a single answer is not asked, and comes back with `answers` of length 1. */
export function nextQuestion(call: Call, given: Answers): SeasonQuestion | undefined {
  if (!given.game) return whichGame(call);
  if (!given.map) return whichMap(call.game);
  if (!given.forces && given.map !== "none") return WHICH_FORCES;
  if (!given.nations) return whichNations(call.game, given.map);
  if (!given["turn-length"]) return WHICH_LENGTH;
  return given.deadline ? undefined : whichDeadline(call);
}

/** The starters that are whole games come first, unless the server has chosen or written a game of its own. */
function whichGame({ catalogue, setup }: Call): SeasonQuestion {
  const answerOf = ({ id, name, description }: Ruleset): Answer => ({
    label: name,
    detail: description,
    options: { game: id },
  });
  const games = catalogue.games.filter((ruleset) => groundOf(ruleset));
  const own = games.filter((game) => setup.games.includes(game) && (game.rulebook || setup.settings.rulesets));
  const starters = wholeGames(catalogue).filter(({ id }) => !games.some((game) => game.id === id));
  return { prompt: "Which game?", answers: [...new Set([...own, ...starters, ...games])].map(answerOf) };
}

/** The starter rulebooks that have an economy, and so need nothing from a moderator between battles. */
export function wholeGames(catalogue: Catalogue): Ruleset[] {
  return (catalogue.language?.starters ?? [])
    .map(({ text, description }) => ({ ...compileVersion(catalogue, additionOf(text, catalogue)), description }))
    .filter(({ economy }) => economy?.everyTurn);
}

function whichMap({ places }: Game): SeasonQuestion {
  const part = (only: string, map = "countries"): Answer => ({
    label: map === "countries" ? only : `${only}, in provinces`,
    options: { map, only },
  });
  const loaded = { label: "The map that is loaded", options: { map: "loaded" } };
  if (places.size > 0) return { prompt: "Which map?", answers: [loaded] };
  return {
    prompt: "Which map? For one of your own, use /map load first.",
    answers: [
      part("Europe"),
      part("Europe", "provinces"),
      { label: "The world", options: { map: "countries" } },
      { label: "No map", options: { map: "none" } },
      ...CONTINENTS.flatMap((continent) => [part(continent), part(continent, "provinces")]),
      { label: "The world, in provinces", options: { map: "provinces" } },
    ],
  };
}

const WHICH_FORCES: SeasonQuestion = {
  prompt: "How do nations fight?",
  answers: [
    {
      label: "Reserves",
      detail: "Each has one pool of troops, which attacks and defends anywhere",
      options: { forces: "reserves" },
    },
    { label: "Armies", detail: "Players form armies and move them from place to place", options: { forces: "armies" } },
  ],
};

function whichNations(game: Game, map: string): SeasonQuestion {
  const count = servingNations(game).length;
  const registered =
    count > 0 ? [{ label: `The ${counted(count, "nation")} on file`, options: { nations: "registered" } }] : [];
  const prompt = "Which nations can players claim?";
  if (map === "countries" || map === "provinces")
    return { prompt, answers: [...registered, { label: "Every country", options: { nations: "countries" } }] };
  return {
    prompt,
    answers: [...registered, { label: "Players name their own", options: { nations: "open" } }],
    typed: { label: "Type a list", options: ["nations"] },
  };
}

const WHICH_LENGTH: SeasonQuestion = {
  prompt: "How far does each turn move the game's date?",
  answers: ["1 month", "1 week", "3 months", "1 year"].map((length) => ({
    label: length,
    options: { "turn-length": length },
  })),
};

function whichDeadline(call: Call): SeasonQuestion {
  const none = {
    label: "No deadline",
    detail: "A moderator closes and rolls each turn",
    options: { deadline: "none" },
  };
  if (!canPost(call))
    return {
      prompt: "Umpire cannot post in this channel by itself, so it can keep no deadline here.",
      answers: [none],
    };
  const every = (label: string, period: string): Answer => ({
    label,
    options: { deadline: `in ${period}`, every: period },
  });
  return {
    prompt: "How often is a turn played? Umpire closes and rolls it, in this channel.",
    answers: [every("Every 2 days", "2 days"), every("Every day", "1 day"), every("Every week", "1 week"), none],
    typed: { label: "Choose a time", options: ["deadline", "every", "zone"] },
  };
}
