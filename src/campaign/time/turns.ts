import { type Assent, askFirst, Refusal, unknownButton } from "../../engine/refusal.ts";
import { grouped } from "../../engine/words.ts";
import { type LoggedAs, readEntry } from "../../log/entry.ts";
import type { Calendar } from "../../log/ledger.ts";
import { findEntry } from "../../store/entries.ts";
import { loadCalendar } from "../../store/ledger/calendar.ts";
import type { Records } from "../../store/schema.ts";
import { closedTurn, orderSeqs } from "../../store/turns.ts";

const NO_TURNS = "There are no turns yet. A moderator can start them with /calendar set and its turn-length.";

/** The entry that closed the present turn, while that turn is still to be rolled. */
export async function awaitingRoll(records: Records): Promise<LoggedAs<"close"> | undefined> {
  const last = await closedTurn(records);
  return last?.report === 0 ? closeAt(records, last.seq) : undefined;
}

export async function closeAt(records: Records, seq: number): Promise<LoggedAs<"close">> {
  const stored = await findEntry(records, "seq", seq);
  const entry = stored && readEntry(stored);
  if (entry?.kind !== "close") throw unknownButton();
  return entry;
}

/** The calendar, if its turn still takes orders. */
export async function openTurn(records: Records): Promise<Calendar> {
  const calendar = await loadCalendar(records);
  if (!calendar) throw new Refusal(NO_TURNS);
  if ((await closedTurn(records))?.report === 0) {
    throw new Refusal(`Turn ${grouped(calendar.turn)} is closed. The next begins once a moderator presses Roll all.`);
  }
  return calendar;
}

/** Moving the calendar by hand must not strand a closed turn, nor drop orders unawares. */
export async function guardCalendar(records: Records, assent: Assent, turn: number): Promise<void> {
  const present = await loadCalendar(records);
  if (!present || (await openTurn(records)).turn === turn) return;
  if ((await orderSeqs(records, { states: ["sealed"] })).length === 0) return;
  askFirst(
    assent,
    [`The orders for turn ${grouped(present.turn)} would lapse unopened. /turn close plays them.`],
    "Move on anyway",
  );
}
