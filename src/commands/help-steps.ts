// What /help says to do next, and its guides.
import { servingNations } from "../campaign/nations.ts";
import { playsInTurns } from "../campaign/time/turns.ts";
import type { Card, Line, Span } from "../cards/message.ts";
import type { Call } from "./framework/command.ts";

const tap = (command: string): Span => ({ command });

/** For this member, on this server as it stands. `example` is a battle's command without its first word. */
export function nextSteps(call: Call, example: string | undefined): Line[] {
  const { game, moderator, member } = call;
  const plays = servingNations(game).some(({ owner }) => owner === member);
  const canClaim = game.season.founding !== undefined || servingNations(game).some(({ owner }) => !owner);
  const inTurns = playsInTurns(game);
  const isWaiting = [...game.asked].some(
    ([seq, { answer }]) => answer === undefined && game.offers.get(seq)?.awaited.length !== 0,
  );
  const firstBattle = example && !inTurns && (game.battles.length === 0 || !moderator);

  const steps: (Line | false | undefined | "")[] = [
    moderator && game.closed && ["The turn is closed. Press Roll all, in ", tap("turn show")],
    moderator && isWaiting && ["Answer what is waiting: ", tap("log pending")],
    !plays && canClaim && ["Ask for a nation to play: ", tap("nation claim")],
    inTurns && (plays || moderator) && [plays ? "Play your turn: " : "See how the turn stands: ", tap("turn show")],
    inTurns && moderator && !game.deadline && ["Let turns run by themselves: ", tap("turn deadline")],
    inTurns && !plays && ["Follow the game: ", tap("season show")],
    !inTurns && !moderator && ["Ask for a battle, a tap at a time: ", tap("attack")],
    firstBattle && [
      moderator ? "Roll a battle, with no set-up: " : "Or type it: ",
      { code: `/${moderator ? "battle" : "request"} ${example}` },
    ],
    !inTurns && moderator && ["Set up a whole game in turns: ", tap("season start")],
  ];
  return steps.flatMap((step) => (step ? [step] : []));
}

export const GUIDES: Record<string, Pick<Card, "title" | "sections"> & { description: string }> = {
  start: {
    description: "Your first battle, and your first season",
    title: "Getting started",
    sections: [
      {
        title: "One battle",
        lines: [
          ["Anyone can use ", tap("attack"), ". It leads you to a request, which a moderator rolls."],
          "Type a force as you would write it: Norvane 400k; Eskar 250,000. Mention a player beside a nation to give them its buttons.",
          ["Each card has a proof code, which ", tap("verify"), " checks."],
        ],
      },
      {
        title: "A season",
        lines: [
          ["1. A moderator answers a few questions in ", tap("season start")],
          ["2. Each player uses ", tap("nation claim"), ", and a moderator approves."],
          ["3. Players do all the rest from ", tap("turn show")],
        ],
      },
    ],
  },
  campaign: {
    description: "Turns, orders, war and peace",
    title: "Playing a campaign",
    sections: [
      {
        title: "Each turn",
        lines: [
          [
            tap("turn show"),
            " has buttons to give an order, buy and be done. Orders stay sealed until the turn closes.",
          ],
          "Then all are played at once. Winners take the land, and the report shows the new map.",
        ],
      },
      {
        title: "War and peace",
        lines: [
          "An order against a nation declares war on it, once you confirm.",
          [
            tap("war peace"),
            " and ",
            tap("war ally"),
            " make offers. Once accepted, they take effect when the turn ends.",
          ],
        ],
      },
      {
        title: "Looking around",
        lines: [[tap("map show"), " · ", tap("nation show"), " · ", tap("turn report"), " · ", tap("season show")]],
      },
      {
        title: "For moderators",
        lines: [
          [
            tap("turn deadline"),
            " plays turns by itself. ",
            tap("season end"),
            " posts the standings and clears the ledger.",
          ],
        ],
      },
    ],
  },
};
