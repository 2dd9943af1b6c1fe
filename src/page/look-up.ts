import type { RulebookChange } from "../engine/rulebook.ts";
import type { Reference } from "../log/code.ts";
import { type Entry, type Logged, readEntry } from "../log/entry.ts";
import { BOX_ENTRIES, petitionOf, type Shelf } from "./shelf.ts";

export interface Found {
  /** The entry with that code, or the last entry of the battle with that number. */
  entry: Entry;
  /** All the entries of its battle, if it has one. */
  battle: Entry[];
  /** The request or proposal that it is about, and every answer to that. */
  petition: Logged[];
  /** For the close or the report of a turn: that turn's entries so far. */
  turn: Entry[];
  rulebooks: RulebookChange[];
}

export async function lookUp(shelf: Shelf, reference: Reference): Promise<Found | undefined> {
  const coded = "digits" in reference ? (await shelf("code", reference.digits))[0] : undefined;
  const petition = coded ? await petitionAround(shelf, coded) : [];
  // An entry that declines or withdraws a proposal has no battle number, but the proposal has.
  const number = "number" in reference ? reference.number : ((petition[0] ?? coded)?.battle ?? 0);
  const battle = number > 0 ? await shelf("battle", number) : [];
  const entry = coded ?? battle.at(-1);
  if (!entry) return undefined;
  return { entry, battle, petition, turn: await turnBefore(shelf, entry), rulebooks: await rulebooksOn(shelf) };
}

async function petitionAround(shelf: Shelf, entry: Entry): Promise<Logged[]> {
  // The entry that granted a request or a proposal is shown as a battle instead.
  const seq = ["step", "amend", "void"].includes(entry.kind) ? undefined : petitionOf(entry);
  const filed = seq === undefined ? [] : await shelf("petition", seq);
  // An order can be declined or withdrawn too, and is not filed here itself.
  return filed[0]?.seq === seq ? filed.map(readEntry) : [];
}

async function turnBefore(shelf: Shelf, entry: Entry): Promise<Entry[]> {
  if (entry.kind !== "close" && entry.kind !== "report") return [];
  const { kind, body } = readEntry(entry);
  const first = kind === "report" ? body.since + 1 : kind === "close" ? Math.min(entry.seq, ...body.orders) : entry.seq;
  const [from, to] = [Math.floor(Math.max(first, 0) / BOX_ENTRIES), Math.floor(entry.seq / BOX_ENTRIES)];
  const boxes = await shelf("box", ...Array.from({ length: to - from + 1 }, (_, index) => from + index));
  return boxes.filter(({ seq }) => seq >= first && seq <= entry.seq);
}

export async function rulebooksOn(shelf: Shelf): Promise<RulebookChange[]> {
  return (await shelf("kind", "rulebook"))
    .map(readEntry)
    .flatMap(({ kind, body }) => (kind === "rulebook" ? body : []));
}

export function isSealed(battle: readonly Entry[]): boolean {
  return battle.some(({ body }) => body === null);
}
