import { freeTroops } from "../../campaign/movements.ts";
import { grouped } from "../../engine/words.ts";
import type { Suggestion } from "../../reading/fields.ts";
import { matching } from "../../reading/names.ts";
import { allNations } from "../../store/ledger/nations.ts";
import { allWars } from "../../store/ledger/wars.ts";
import type { Records } from "../../store/schema.ts";

export async function suggestNations(records: Records, typed: string): Promise<Suggestion[]> {
  const nations = (await allNations(records)).filter(({ retired }) => !retired);
  const free = new Map(nations.map((nation) => [nation.name, freeTroops(nation)]));
  return matching(typed, [...free.keys()]).map((value) => ({
    value,
    meaning: `${grouped(free.get(value) ?? 0)} free`,
  }));
}

export async function suggestWars(records: Records, typed: string): Promise<Suggestion[]> {
  const wars = await allWars(records);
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
