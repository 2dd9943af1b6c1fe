import { changesPlaces } from "../cards/entry.ts";
import type { Owners } from "../cards/ledger-change.ts";
import type { RulebookChange } from "../engine/rulebook.ts";
import type { Reference } from "../log/code.ts";
import { type Entry, type Logged, readEntry } from "../log/entry.ts";
import { readWithoutDice } from "../log/written-dice.ts";
import { BOX_ENTRIES, pendingOf, type Shelf } from "./shelf.ts";

export interface Found {
  /** The entry with that code, or the last entry of the battle with that number. */
  entry: Entry;
  /** All the entries of its battle, if it has one. */
  battle: Entry[];
  /** The request or proposal that it is about, and every answer to that. */
  pending: Logged[];
  /** For an order, a plan, a report or a battle of a turn: that turn's entries. */
  turn: Entry[];
  rulebooks: RulebookChange[];
  /** Empty unless the entry changes places. */
  owners: Owners;
}

export async function lookUp(shelf: Shelf, reference: Reference): Promise<Found | undefined> {
  const coded = "digits" in reference ? (await shelf("code", reference.digits))[0] : undefined;
  const pending = coded ? await pendingAround(shelf, coded) : [];
  // An entry that declines or withdraws a proposal has no battle number, but the proposal has.
  const number = "number" in reference ? reference.number : ((pending[0] ?? coded)?.battle ?? 0);
  const battle = number > 0 ? await shelf("battle", number) : [];
  const entry = coded ?? battle.at(-1);
  if (!entry) return undefined;
  return {
    entry,
    battle,
    pending,
    turn: await turnAround(shelf, battle[0] ?? entry),
    rulebooks: await rulebooksOn(shelf),
    owners: await ownersAt(shelf, entry),
  };
}

async function ownersAt(shelf: Shelf, entry: Entry): Promise<Owners> {
  if (entry.body === null || !changesPlaces(readWithoutDice(entry))) return new Map();
  // Only these kinds register a nation, or rename one.
  const earlier = (await shelf("kind", "campaign", "enact")).filter(({ seq }) => seq <= entry.seq).map(readEntry);
  const nations = earlier.flatMap(({ body }) => ("ledger" in body && body.ledger?.nations) || []);
  return new Map(nations.map((nation) => [nation.id, nation]));
}

async function pendingAround(shelf: Shelf, entry: Entry): Promise<Logged[]> {
  // The entry that granted a request or a proposal is shown as a battle instead.
  const seq = ["step", "amend", "void"].includes(entry.kind) ? undefined : pendingOf(entry);
  const filed = seq === undefined ? [] : await shelf("pending", seq);
  // An order can be declined or withdrawn too, and is not filed here itself.
  return filed[0]?.seq === seq ? filed.map(readEntry) : [];
}

async function turnAround(shelf: Shelf, entry: Entry): Promise<Entry[]> {
  if (entry.body === null) return [];
  const { kind, body, seq } = readWithoutDice(entry);
  const named =
    kind === "report" ? body.of : kind === "step" ? (body.start?.ordered?.plan ?? body.start?.turn?.close) : seq;
  if (!named || !["sealed", "order", "plan", "close", "report", "step"].includes(kind)) return [];
  const marks = (await shelf("kind", "plan", "close", "report")).map(readEntry);
  const close = marks.findLast(
    (mark) =>
      (mark.kind === "plan" || mark.kind === "close") && (mark.seq === named || mark.body.orders.includes(named)),
  );
  if (close?.kind !== "plan" && close?.kind !== "close") return [];
  const report = marks.filter((mark) => mark.kind === "report").find((mark) => mark.seq > close.seq);
  const first = Math.min(close.body.orders[0] ?? close.seq, (report?.body.since ?? close.seq) + 1);
  const declines = report ? [] : await shelf("kind", "decline");
  const last = report?.seq ?? Math.max(close.seq, declines.at(-1)?.seq ?? 0);
  const [from, to] = [Math.floor(first / BOX_ENTRIES), Math.floor(last / BOX_ENTRIES)];
  const boxes = await shelf("box", ...Array.from({ length: to - from + 1 }, (_, index) => from + index));
  return boxes.filter((one) => one.seq >= first && one.seq <= last);
}

export async function rulebooksOn(shelf: Shelf): Promise<RulebookChange[]> {
  return (await shelf("kind", "rulebook"))
    .map(readEntry)
    .flatMap(({ kind, body }) => (kind === "rulebook" ? body : []));
}

export function isSealed(battle: readonly Entry[]): boolean {
  return battle.some(({ body }) => body === null);
}
