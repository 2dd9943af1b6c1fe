import { Refusal } from "../engine/refusal.ts";
import { proofCode, type Reference } from "../log/code.ts";
import { type Entry, type Logged, readEntry } from "../log/entry.ts";
import { type History, historyOf, isHidden } from "../log/history.ts";
import { readWithoutDice } from "../log/written-dice.ts";
import { findEntry, loadEntries } from "../store/entries.ts";
import type { Records } from "../store/schema.ts";
import type { Actor } from "./actor.ts";

export async function entryWithCode(records: Records, digits: string): Promise<Entry> {
  const entry = await findEntry(records, "code", digits);
  if (entry) return entry;
  throw new Refusal(
    `The code ${proofCode(digits)} is unknown: nothing in this server's log has it. Check it for a slip. If it is copied right, that card was not made here.`,
  );
}

export async function entryAt(records: Records, seq: number): Promise<Logged> {
  const entry = await findEntry(records, "seq", seq);
  if (!entry) throw new Refusal("That is not in this server's log.");
  return readLightly(entry);
}

/** A step's dice are left out. A proposal's are not, since approving it records them again. */
export function readLightly(entry: Entry): Logged {
  return entry.kind === "step" ? readWithoutDice(entry) : readEntry(entry);
}

export async function findHistory(records: Records, reference: Reference): Promise<History> {
  const number = "number" in reference ? reference.number : (await entryWithCode(records, reference.digits)).battle;
  const entries = await loadEntries(records, number);
  if (entries.length > 0) return historyOf(entries);
  if ("digits" in reference) throw new Refusal("That code is in the log, but it is not a battle's or a roll's.");
  throw unknownNumber(number);
}

export function unknownNumber(number: number): Refusal {
  return new Refusal(
    `Number ${number} is unknown: this server has no battle or roll with it. /log list shows those it has.`,
  );
}

export function maySee(actor: Actor, history: History): boolean {
  return !isHidden(history) || actor.moderator || history.first.body.by === actor.member;
}
