import { sum } from "../../engine/arithmetic.ts";
import { groupsOf } from "../../engine/groups.ts";
import type { Belligerent, Calendar, Engagement, LedgerChange } from "../../log/ledger.ts";
import { withWounded } from "../engagements.ts";
import type { Game } from "../game.ts";
import { move } from "../movements.ts";
import { nationsOf } from "../nations.ts";
import { openWars } from "../war/wars.ts";
import { monthsAfter } from "./dates.ts";
import { calendarOf } from "./turns.ts";

/** Moves the calendar, and brings back all the wounded who are due by then. */
export function moveCalendar(game: Game, calendar: Calendar): LedgerChange {
  const waiting = withWounded(game);
  const isDue = ({ date, months }: Engagement): boolean =>
    monthsAfter(date ?? calendar.date, months) <= new Date(calendar.date);
  const dated = (row: Engagement): Engagement => ({ ...row, date: row.date ?? calendar.date });
  const due = waiting.filter(isDue);
  const nations = nationsOf(game, due);
  const dueTo = groupsOf(due, ({ nation }) => nation);

  const returns = nations
    .sort((a, b) => a.id - b.id)
    .map((nation) => {
      const rows = dueTo.get(nation.id) ?? [];
      const battle = rows.length === 1 ? rows[0]?.battle : undefined;
      return {
        movement: move(nation, sum(rows.map(({ wounded }) => wounded)), { cause: "return", battle }),
        healed: rows.map((row) => ({
          ...dated(row),
          wounded: 0,
          restored: row.restored + row.wounded,
          restoredBy: [...row.restoredBy, nation.lines + 1],
        })),
      };
    });
  // A declaration made in a turn that is to be played again must not give surprise again.
  const isReplayed = ({ declared }: Belligerent): boolean => declared !== null && declared >= calendar.turn;
  const goesBack = calendar.turn < (calendarOf(game)?.turn ?? 0);
  const wars = (goesBack ? openWars(game) : [])
    .filter(({ belligerents }) => belligerents.some(isReplayed))
    .map((war) => ({
      ...war,
      belligerents: war.belligerents.map((member) => (isReplayed(member) ? { ...member, declared: null } : member)),
    }));

  const undated = waiting.filter((row) => row.date === null && !isDue(row));
  return {
    calendar,
    ...(wars.length > 0 && { wars }),
    movements: returns.map(({ movement }) => movement),
    engagements: [...undated.map(dated), ...returns.flatMap(({ healed }) => healed)],
  };
}
