// Ending a season, and looking back at one.

import { z } from "zod";
import { signatureOf } from "../../battles/actor.ts";
import { isThisSeason } from "../../campaign/battles.ts";
import { append } from "../../campaign/chain.ts";
import type { Game } from "../../campaign/game.ts";
import { seasonNumber } from "../../campaign/game.ts";
import { allArmies, hasNations, servingNations } from "../../campaign/nations.ts";
import { calendarOf } from "../../campaign/time/turns.ts";
import { openWars } from "../../campaign/war/wars.ts";
import { writeDate } from "../../cards/date.ts";
import { firstFew } from "../../cards/forces.ts";
import type { Line } from "../../cards/message.ts";
import { mention } from "../../cards/message.ts";
import { sum } from "../../engine/arithmetic.ts";
import { groupsOf } from "../../engine/groups.ts";
import { askFirst, Refusal } from "../../engine/refusal.ts";
import { counted, grouped, listed, shortened } from "../../engine/words.ts";
import { integer } from "../../reading/fields.ts";
import { writeHolding } from "../../reading/holding.ts";
import type { Log } from "../../store/games.ts";
import { foldLog } from "../../store/games.ts";
import { nextSignature } from "../../turns/sealing.ts";
import type { Command, Reply } from "../framework/command.ts";
import { defineCommand } from "../framework/command.ts";
import { record } from "../framework/record.ts";
import { withMap } from "../map/picture.ts";
import { authorOf } from "../turn/forces.ts";

const RANKED = 20;

export const pastSeason: z.ZodOptional<z.ZodType<number>> = integer("An earlier season", {
  min: 1,
  max: 1_000_000,
}).optional();

/** The game as a season left it or, for the present one, as it stands. */
export async function gameOfSeason({ records, game }: Log, season: number | undefined): Promise<Game> {
  const { ends } = game.season;
  if (season === undefined || season === ends.length + 1) return game;
  const end = ends[season - 1];
  if (!end) throw new Refusal(`This is season ${ends.length + 1}.`, "season");
  return foldLog(records, end - 1);
}

/** By land, and then by strength. */
function standingsOf(log: Log, title: string): Promise<Reply> {
  const { game } = log;
  const land = groupsOf([...game.places.values()], ({ owner }) => owner);
  // Where there are players, the nations that nobody played are not in the running.
  const played = servingNations(game).filter(({ owner }) => owner);
  const ranked = (played.length > 0 ? played : servingNations(game))
    .map(({ id, name, owner, troops, units }) => ({ name, owner, places: land.get(id)?.length ?? 0, troops, units }))
    .sort(
      (a, b) => b.places - a.places || b.troops - a.troops || sum(Object.values(b.units)) - sum(Object.values(a.units)),
    );
  const lines = ranked.map(({ name, owner, places, ...holding }, index): Line => {
    const facts = [
      game.places.size > 0 && counted(places, "place"),
      shortened(writeHolding(holding), 80),
      owner && mention(owner),
    ];
    return [{ strong: `${index + 1}. ${name}` }, ` · ${facts.filter(Boolean).join(" · ")}`];
  });

  const calendar = calendarOf(game);
  const reply: Reply = {
    text: title,
    card: {
      title,
      tone: "neutral",
      lead: lines.length > 0 ? firstFew(lines, RANKED) : ["It has no nations."],
      footer: calendar ? [`Turn ${grouped(calendar.turn)} · ${writeDate(calendar.date)}`] : [],
    },
    data: { standings: ranked },
  };
  return withMap(reply, log, () => ({ title }));
}

export const seasonShow: Command = defineCommand({
  name: "season show",
  description: "The standings and the map, of this season or an earlier one",
  who: "anyone",
  costly: true,
  input: z.object({ season: pastSeason }),
  async run({ season }, call) {
    const game = await gameOfSeason(call, season);
    return standingsOf({ records: call.records, game }, `Season ${seasonNumber(game)}`);
  },
});

export const seasonEnd: Command = defineCommand({
  name: "season end",
  description: "Post the standings, and put this season's ledger away",
  who: "moderator",
  input: z.object({}),
  async run(_, call) {
    const last = await record(call, (chain) => {
      const { game } = chain;
      if (!hasNations(game) && game.places.size === 0 && !calendarOf(game))
        throw new Refusal("There is no season to end.");
      if (game.closed) throw new Refusal("This turn is closed. Press Roll all first, so that its orders are played.");
      const number = seasonNumber(game);
      askFirst(call, [`End season ${number}? This cannot be undone.`], "End", putAway(game));
      append(chain, { kind: "season-end", body: signatureOf(call) });
      // It was the season's own, and would hold whatever is played next to the same game.
      if (game.season.started && game.settings["turn.game"])
        append(chain, {
          kind: "setting",
          body: { ...nextSignature(chain, authorOf(call)), key: "turn.game", value: null },
        });
      return game;
    });
    const number = seasonNumber(last);
    const reply = await standingsOf({ records: call.records, game: last }, `Season ${number} is over`);
    const text = [
      `Season ${number} is over, ended by ${mention(call.member)}. `,
      { command: "season start" },
      " begins the next.",
    ];
    return { ...reply, text, announces: true };
  },
});

/** It says nothing of sealed orders but that they lapse. */
function putAway(game: Game): string {
  const waiting = [...game.asked.values()].filter(({ answer }) => answer === undefined).length;
  const counts: [number, string, string?][] = [
    [servingNations(game).length, "nation"],
    [allArmies(game).length, "army", "armies"],
    [game.places.size, "place"],
    [openWars(game).length, "war"],
    [waiting, "pending item"],
    [game.battles.filter((battle) => battle.state === "open" && isThisSeason(game, battle)).length, "unfinished fight"],
  ];
  const things = counts.flatMap(([count, one, many]) => (count > 0 ? counted(count, one, many) : []));
  return [
    `It puts away ${listed([...things, "the calendar", "the deadline", "this turn's orders"])}.`,
    "The log, the settings and the rulebooks go on, and /season show can still read this season.",
  ].join("\n");
}
