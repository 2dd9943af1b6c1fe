import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { signatureOf } from "../../battles/actor.ts";
import { runEconomy } from "../../battles/long/runs.ts";
import type { Chain } from "../../campaign/chain.ts";
import { hasEveryTurn } from "../../campaign/economy/turn.ts";
import { withWounded } from "../../campaign/engagements.ts";
import type { Game } from "../../campaign/game.ts";
import { moveCalendar } from "../../campaign/time/calendar.ts";
import { monthsAfter, movedOn } from "../../campaign/time/dates.ts";
import { turnsAfter, writeTurnLength } from "../../campaign/time/turn-length.ts";
import { calendarOf, guardCalendar } from "../../campaign/time/turns.ts";
import { writeDate } from "../../cards/date.ts";
import { accountLine, accountsIn, incomeButtons } from "../../cards/economy.ts";
import { firstFew } from "../../cards/forces.ts";
import type { Button, Section } from "../../cards/message.ts";
import { sum } from "../../engine/arithmetic.ts";
import { economiesOf } from "../../engine/catalogue.ts";
import { Refusal } from "../../engine/refusal.ts";
import { grouped } from "../../engine/words.ts";
import type { Calendar } from "../../log/ledger.ts";
import { readOwnEntry } from "../../log/written-dice.ts";
import { integer } from "../../reading/fields.ts";
import { type Call, type Command, defineCommand } from "../framework/command.ts";
import { type Act, enter } from "./enter.ts";
import { gameDate, turnLength } from "./fields.ts";

const MAX_TURN = 1_000_000;
const MAX_TURNS_OF_INCOME = 12;
const NATIONS_SHOWN = 12;
const NO_CALENDAR = "There is no calendar yet. A moderator can start one with /calendar set.";

function describe({ date, turn }: Calendar): string {
  return `${writeDate(date)}, turn ${grouped(turn)}`;
}

function lengthLines({ length }: Calendar): string[] {
  return length ? [`A turn lasts ${writeTurnLength(length)}.`] : [];
}

function moved(game: Game, call: Call, before: Calendar | undefined, calendar: Calendar): Act {
  if (before && isDeepStrictEqual(before, calendar)) throw new Refusal(`It is ${describe(before)} already.`);
  if (calendar.turn > MAX_TURN)
    throw new Refusal(`The last turn is ${grouped(MAX_TURN)}. Start again with /calendar set.`);
  guardCalendar(game, call, calendar.turn);
  const ledger = moveCalendar(game, calendar);
  const lines = [
    before ? `It was ${describe(before)}.` : "The calendar begins.",
    ...lengthLines(calendar),
    ...(ledger.movements?.length ? ["Wounded return:"] : []),
  ];
  return { ledger, title: `It is now ${describe(calendar)}`, lines };
}

/** Ends each turn that entry `seq` has passed, and reports the last of them. */
async function payIncome(
  chain: Chain,
  call: Call,
  seq: number,
  first: number,
  turns: number,
): Promise<{ sections: Section[]; buttons: Button[] }> {
  await runEconomy(chain, call.catalogue, { cause: { ...signatureOf(call), seq, secret: chain.secret }, first, turns });
  const accounts = accountsIn(chain.added.map(readOwnEntry).filter((entry) => entry.kind === "economy"));
  const [{ turn } = { turn: first }] = accounts;
  return {
    sections: [{ title: `Income of turn ${grouped(turn)}`, lines: firstFew(accounts.map(accountLine), NATIONS_SHOWN) }],
    buttons: incomeButtons(accounts),
  };
}

export const calendarSet: Command = defineCommand({
  name: "calendar set",
  description: "Set the game's date and turn",
  who: "moderator",
  input: z.object({
    date: gameDate.optional(),
    turn: integer("The turn; unchanged if left out", { min: 0, max: MAX_TURN }).optional(),
    "turn-length": turnLength.optional(),
  }),
  run: (given, call) =>
    enter(call, (game) => {
      const before = calendarOf(game);
      const { date = before?.date, turn = before?.turn ?? 1, "turn-length": length = before?.length } = given;
      if (!date) throw new Refusal("It is required, since there is no calendar yet.", "date");
      const day = given.date ? undefined : before?.day;
      return moved(game, call, before, { date, turn, ...(day && { day }), ...(length && { length }) });
    }),
});

export const calendarAdvance: Command = defineCommand({
  name: "calendar advance",
  description: "Begin the next turn, and move the date on",
  who: "moderator",
  input: z.object({
    days: integer("Days to move on", { min: 0, max: 100_000 }).default(0),
    months: integer("Months to move on", { min: 0, max: 12_000 }).default(0),
    years: integer("Years to move on", { min: 0, max: 1000 }).default(0),
    turns: integer("Turns to move on", { min: 0, max: 1000 }).default(1),
  }),
  run: ({ days, months, years, turns }, call) =>
    enter(call, (game) => {
      const before = calendarOf(game);
      if (!before) throw new Refusal(NO_CALENDAR);
      const isDated = days + months + years > 0;
      const after = isDated
        ? { ...movedOn(before, 12 * years + months, days), turn: before.turn + turns }
        : turnsAfter(before, turns);
      const rulesets = economiesOf(call.catalogue, game.settings);
      if (turns > MAX_TURNS_OF_INCOME && hasEveryTurn(rulesets)) {
        throw new Refusal(
          `Each turn pays income, so the limit is ${MAX_TURNS_OF_INCOME} at once. /calendar set skips turns without it.`,
          "turns",
        );
      }
      const act = moved(game, call, before, after);
      return rulesets.length + game.deliveries.length === 0
        ? act
        : { ...act, follow: (chain, seq) => payIncome(chain, call, seq, before.turn, turns) };
    }),
});

export const calendarShow: Command = defineCommand({
  name: "calendar show",
  description: "The game's date and turn",
  who: "anyone",
  input: z.object({}),
  run(_, { game }) {
    const calendar = calendarOf(game);
    if (!calendar) return { text: NO_CALENDAR, private: true, data: { calendar: null } };
    const waiting = withWounded(game);
    const wounded = sum(waiting.map((row) => row.wounded));
    const [next] = waiting
      .map(({ date, months }) => monthsAfter(date ?? calendar.date, months))
      .sort((a, b) => +a - +b);
    const lead = next
      ? [`${grouped(wounded)} wounded will return,`, `the first on ${writeDate(next.toISOString())}.`]
      : ["No wounded are due to return."];
    return {
      card: { title: describe(calendar), tone: "neutral", lead: [...lengthLines(calendar), ...lead] },
      data: { calendar, wounded },
    };
  },
});
