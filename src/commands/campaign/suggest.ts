import { freeTroops } from "../../campaign/movements.ts";
import type { Suggestion } from "../../engine/fields.ts";
import { matching } from "../../engine/names.ts";
import { grouped } from "../../engine/words.ts";
import { allNations } from "../../store/ledger/nations.ts";
import { allWars } from "../../store/ledger/wars.ts";
import type { Books } from "../../store/schema.ts";

export async function suggestNations(books: Books, typed: string): Promise<Suggestion[]> {
  const nations = (await allNations(books)).filter(({ retired }) => !retired);
  const free = new Map(nations.map((nation) => [nation.name, freeTroops(nation)]));
  return matching(typed, [...free.keys()]).map((value) => ({
    value,
    meaning: `${grouped(free.get(value) ?? 0)} free`,
  }));
}

export async function suggestWars(books: Books, typed: string): Promise<Suggestion[]> {
  const wars = await allWars(books);
  const wanted = new Set(
    matching(
      typed,
      wars.map(({ id, name }) => `${id} ${name}`),
    ),
  );
  return wars
    .filter(({ id, name }) => wanted.has(`${id} ${name}`))
    .map(({ id, name, ended }) => ({ value: String(id), meaning: ended === null ? name : `${name} (over)` }));
}
