import type { RulebookChange } from "../engine/rulebook.ts";
import type { Reference } from "../log/code.ts";
import { type Entry, type Logged, readEntry } from "../log/entry.ts";
import { petitionOf, type Shelf } from "./shelf.ts";

export interface Found {
  /** The entry with that code, or the last entry of the battle with that number. */
  entry: Entry;
  /** All the entries of its battle, if it has one. */
  battle: Entry[];
  /** The request or proposal that it is about, and every answer to that. */
  petition: Logged[];
  rulebooks: RulebookChange[];
}

export async function lookUp(shelf: Shelf, reference: Reference): Promise<Found | undefined> {
  const coded = "digits" in reference ? (await shelf("code", reference.digits))[0] : undefined;
  const number = "number" in reference ? reference.number : (coded?.battle ?? 0);
  const battle = number > 0 ? await shelf("battle", number) : [];
  const entry = coded ?? battle.at(-1);
  if (!entry) return undefined;
  // What granted a request or a proposal is shown as a battle.
  const seq = coded && !["step", "amend", "void"].includes(coded.kind) ? petitionOf(coded) : undefined;
  const filed = seq === undefined ? [] : await shelf("petition", seq);
  // Orders and turns are answered too, and are no petitions.
  const petition = filed[0]?.seq === seq ? filed.map(readEntry) : [];
  return { entry, battle, petition, rulebooks: await rulebooksOn(shelf) };
}

export async function rulebooksOn(shelf: Shelf): Promise<RulebookChange[]> {
  return (await shelf("kind", "rulebook"))
    .map(readEntry)
    .flatMap(({ kind, body }) => (kind === "rulebook" ? body : []));
}

export function isSealed(battle: readonly Entry[]): boolean {
  return battle.some(({ body }) => body === null);
}
