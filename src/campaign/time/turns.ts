// Looking up the calendar, the turn and its orders.

import type { Confirmations } from "../../engine/refusal.ts";
import { askFirst, Refusal } from "../../engine/refusal.ts";
import { grouped } from "../../engine/words.ts";
import type { Calendar } from "../../log/ledger.ts";
import type { CalendarSetting, Game } from "../game.ts";

const NO_TURNS = "There are no turns yet. A moderator can start them with /calendar set and its turn-length.";

/** As it stood at entry `seq`, or as it stands now. */
export function calendarOf({ calendars }: Game, seq = Number.POSITIVE_INFINITY): Calendar | undefined {
  return calendars.findLast((setting) => setting.seq <= seq)?.calendar;
}

/** The setting of the calendar that began the present turn. An earlier turn may have had the same number. */
export function presentTurn({ calendars }: Game): CalendarSetting | undefined {
  const turn = calendars.at(-1)?.calendar.turn;
  return calendars[calendars.findLastIndex(({ calendar }) => calendar.turn !== turn) + 1];
}

export function calendarInPlay(game: Game): Calendar {
  const calendar = calendarOf(game);
  if (!calendar) throw new Refusal(NO_TURNS);
  return calendar;
}

/** The calendar, if its turn still takes orders. */
export function openTurn(game: Game): Calendar {
  const calendar = calendarInPlay(game);
  if (game.closed) {
    throw new Refusal(`Turn ${grouped(calendar.turn)} is closed. The next begins once a moderator presses Roll all.`);
  }
  return calendar;
}

/** Moving the calendar by hand must not strand a closed turn, nor drop orders unawares. */
export function guardCalendar(game: Game, confirmations: Confirmations, turn: number): void {
  const present = calendarOf(game);
  if (!present || openTurn(game).turn === turn || game.orders.size === 0) return;
  askFirst(
    confirmations,
    [`The orders for turn ${grouped(present.turn)} would lapse unopened. /turn close plays them.`],
    "Move on anyway",
  );
}

/** A server plays in turns once they have a length, or once anyone has given an order. */
export function playsInTurns(game: Game): boolean {
  return calendarOf(game)?.length !== undefined || game.orders.size > 0;
}
