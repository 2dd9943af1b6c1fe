// Changes places so that the map stays whole: names are unique, borders go both ways, and armies follow their place.
import type { Game } from "../campaign/game.ts";
import { standings } from "../campaign/places.ts";
import { edited, withEdits } from "../campaign/register.ts";
import { groupsOf } from "../engine/groups.ts";
import { Refusal } from "../engine/refusal.ts";
import { grouped, listed, quoted } from "../engine/words.ts";
import type { LedgerChange, Particulars, Place } from "../log/ledger.ts";
import { nameKey } from "../reading/names.ts";
import { chooseColours } from "./colours.ts";
import { MAX_BORDERS, requireFewPlaces } from "./model.ts";

/** What is left out stays as it is, and a trait of null is taken off. */
export interface PlaceEdits {
  name?: string | undefined;
  sea?: boolean | undefined;
  owner?: number | null | undefined;
  traits?: Record<string, string | null> | undefined;
}

export type PlaceChange = Required<Pick<LedgerChange, "places" | "armies" | "nations">>;

export interface PlaceEditor {
  /** Gives its id. */
  add(name: string, country?: string): number;
  edit(id: number, edits: PlaceEdits): void;
  link(one: number, other: number): void;
  unlink(one: number, other: number): void;
  merge(part: number, whole: number): void;
  /** Only what has changed. A nation that now has land and no colour is given one. */
  close(): PlaceChange;
}

export function editPlaces(game: Game): PlaceEditor {
  const places = new Map(game.places);
  const borders = new Map([...places.values()].map(({ id, neighbours }) => [id, new Set(neighbours)]));
  const mergedInto = new Map<number, number>();
  let last = game.map.lastPlace;

  const editor: PlaceEditor = {
    add(name, country) {
      const id = ++last;
      places.set(id, { id, name, sea: false, owner: null, neighbours: [], traits: {}, ...(country && { country }) });
      borders.set(id, new Set());
      return id;
    },
    edit(id, edits) {
      const place = places.get(id);
      if (!place) return;
      const { name = place.name, sea = place.sea, owner = sea ? null : place.owner, traits = {} } = edits;
      if (sea && owner !== null) throw new Refusal(`${name} is a sea, which has no owner.`);
      places.set(id, { ...place, name, sea, owner, traits: withEdits(place.traits, traits) });
    },
    link(one, other) {
      if (one === other) return;
      borders.get(one)?.add(other);
      borders.get(other)?.add(one);
    },
    unlink(one, other) {
      borders.get(one)?.delete(other);
      borders.get(other)?.delete(one);
    },
    merge(part, whole) {
      for (const neighbour of [...(borders.get(part) ?? [])]) {
        editor.unlink(part, neighbour);
        editor.link(whole, neighbour);
      }
      mergedInto.set(part, whole);
    },
    close() {
      const all = [...places.values()].map((place): Place => {
        const into = mergedInto.get(place.id);
        const neighbours = [...(borders.get(place.id) ?? [])].sort((a, b) => a - b);
        return { ...place, neighbours, ...(into && { removed: true, mergedInto: into }) };
      });
      const kept = all.filter(({ removed }) => !removed);
      requireWhole(kept);
      return {
        places: all.filter((place) => JSON.stringify(place) !== JSON.stringify(game.places.get(place.id))),
        armies: standings(game).flatMap(({ army, place }) => {
          const now = place && places.get(mergedInto.get(place.id) ?? place.id);
          if (now && now.sea !== place.sea) {
            throw new Refusal(
              `${army.name} stands in ${place.name}, which would become ${now.sea ? "sea" : "land"}. Move it first, with /army edit.`,
            );
          }
          return now && now.name !== place.name ? { ...army, place: now.name } : [];
        }),
        nations: newColours(game, kept),
      };
    },
  };
  return editor;
}

function requireWhole(places: readonly Place[]): void {
  requireFewPlaces(places.length);
  if (places.reduce((ends, { neighbours }) => ends + neighbours.length, 0) > 2 * MAX_BORDERS) {
    throw new Refusal(`A map can have up to ${grouped(MAX_BORDERS)} borders.`);
  }
  const seen = new Set<string>();
  const twice = places.filter(({ name }) => seen.size === seen.add(nameKey(name)).size);
  if (twice.length > 0) {
    throw new Refusal(
      `Two places cannot both be called ${listed(
        twice.slice(0, 3).map(({ name }) => quoted(name)),
        "or",
      )}.`,
    );
  }
}

/** A colour is chosen once and kept, so that it does not change as borders move. */
function newColours({ nations }: Game, places: readonly Place[]): Particulars[] {
  const byId = new Map(places.map((place) => [place.id, place]));
  const neighbours = new Map<number, Set<number>>();
  for (const { owner, neighbours: beside } of places) {
    if (owner === null) continue;
    const others = neighbours.get(owner) ?? new Set();
    for (const other of beside.map((id) => byId.get(id)?.owner)) if (other && other !== owner) others.add(other);
    neighbours.set(owner, others);
  }
  const taken = new Map([...nations.values()].flatMap(({ id, colour }) => (colour ? [[id, colour] as const] : [])));
  const land = groupsOf(places, ({ owner }) => owner);
  const sizeOf = (id: number): number => (land.get(id)?.length ?? 0) + (neighbours.get(id)?.size ?? 0);
  const wanting = [...neighbours.keys()].filter((id) => !taken.has(id)).sort((a, b) => sizeOf(b) - sizeOf(a));
  const colours = chooseColours(wanting, taken, neighbours);
  return wanting.flatMap((id) => {
    const nation = nations.get(id);
    return nation ? edited(nation, { traits: {}, colour: colours.get(id) }) : [];
  });
}
