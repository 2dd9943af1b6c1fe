import { sum } from "../../engine/arithmetic.ts";
import { groupsOf } from "../../engine/groups.ts";
import type { Belligerent, Calendar, Engagement, LedgerChange } from "../../log/ledger.ts";
import { loadCalendar } from "../../store/ledger/calendar.ts";
import { withWounded } from "../../store/ledger/engagements.ts";
import { openWars } from "../../store/ledger/wars.ts";
import type { Records } from "../../store/schema.ts";
import { move } from "../movements.ts";
import { nationsOf } from "../naming.ts";
import { monthsAfter } from "./dates.ts";

/** Moves the calendar, and brings back all the wounded who are due by then. */
export async function moveCalendar(records: Records, calendar: Calendar): Promise<LedgerChange> {
  const waiting = await withWounded(records);
  const isDue = ({ date, months }: Engagement): boolean =>
    monthsAfter(date ?? calendar.date, months) <= new Date(calendar.date);
  const dated = (row: Engagement): Engagement => ({ ...row, date: row.date ?? calendar.date });
  const due = waiting.filter(isDue);
  const nations = await nationsOf(records, due);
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
  const goesBack = calendar.turn < ((await loadCalendar(records))?.turn ?? 0);
  const wars = (goesBack ? await openWars(records) : [])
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
