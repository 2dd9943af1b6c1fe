// What loading a map would do to a game.
import { withChange } from "../campaign/apply/index.ts";
import type { Game } from "../campaign/game.ts";
import { directoryOf } from "../campaign/naming.ts";
import { placesByName, standings } from "../campaign/places.ts";
import { edited, enrol, parseNationName } from "../campaign/register.ts";
import { Refusal } from "../engine/refusal.ts";
import { quoted } from "../engine/words.ts";
import type { Army, LedgerChange, Particulars } from "../log/ledger.ts";
import { attempt } from "../reading/attempt.ts";
import { didYouMean, nameKey } from "../reading/names.ts";
import { editPlaces, type PlaceEditor } from "./editing.ts";
import type { ListedMap } from "./model.ts";

/** A map as it comes back from a thread. Its shapes are already the text that the log will keep. */
export type ReadMap = Omit<ListedMap, "shapes"> & { shapes?: string | undefined };

export interface Loading {
  ledger: LedgerChange;
  /** It changes places of the present map, and does not bring a new one. */
  updates: boolean;
  /** The owners in the file that are not registered, and those of them that cannot be under that name. */
  strangers: string[];
  misnamed: string[];
  /** The armies that would have nowhere to stand. */
  stranded: Army[];
}

/** An owner that is not registered becomes a nation if `register`, and is otherwise passed over. */
export function loadingOf(game: Game, map: ReadMap, register: boolean): Loading {
  const present = placesByName(game);
  const updates = !map.shapes && map.places.some(({ name }) => present.has(nameKey(name)));
  const directory = directoryOf(game);
  const named = new Map(map.places.flatMap(({ owner }) => (owner ? [[nameKey(owner), owner] as const] : [])));
  const unknown = [...named.values()].filter((name) => directory.called(name)?.retired !== false);
  const misnamed = unknown.filter((name) => attempt(() => parseNationName(name)) !== name);
  const strangers = unknown.filter((name) => !misnamed.includes(name));

  const enrolled = enrol(
    game,
    register ? strangers.map((name) => ({ name, troops: undefined, traits: {} })) : [],
    "import",
  );
  const withNations = withChange(game, enrolled);
  const finder = directoryOf(withNations);
  const owners = new Map<string, Particulars>();
  for (const [key, name] of named) {
    const nation = finder.called(name);
    if (nation && !nation.retired) owners.set(key, nation);
  }
  const painted = (map.colours ?? []).flatMap(([name, colour]) => {
    const nation = owners.get(nameKey(name));
    return nation && !nation.colour ? edited(nation, { traits: {}, colour }) : [];
  });

  const fresh = updates
    ? undefined
    : { source: map.source, firstPlace: game.map.lastPlace + 1, ...(map.shapes && { shapes: map.shapes }) };
  const base = withChange(withNations, { nations: painted, ...(fresh && { map: fresh }) });
  const editor = editPlaces(base);
  enterPlaces(editor, base, map, owners);
  const { places, armies, nations } = editor.close();

  const names = new Map([...places].map(({ name }) => [nameKey(name), name]));
  const standing = fresh
    ? standings(game).map(({ army }) => ({ army, place: names.get(nameKey(army.place ?? "")) }))
    : [];
  const respelt = standing.flatMap(({ army, place }) => (place && place !== army.place ? { ...army, place } : []));
  return {
    ledger: {
      ...enrolled,
      nations: [
        ...new Map([...enrolled.nations, ...painted, ...nations].map((nation) => [nation.id, nation])).values(),
      ],
      ...(fresh && { map: fresh }),
      places,
      armies: [...armies, ...respelt],
    },
    updates,
    strangers,
    misnamed,
    stranded: standing.flatMap(({ army, place }) => (place ? [] : army)),
  };
}

function enterPlaces(
  editor: PlaceEditor,
  game: Game,
  { places }: ReadMap,
  owners: ReadonlyMap<string, Particulars>,
): void {
  const ids = new Map([...game.places.values()].map(({ id, name }) => [nameKey(name), id]));
  const rows = places.map((place) => {
    const id = ids.get(nameKey(place.name)) ?? editor.add(place.name, place.country);
    ids.set(nameKey(place.name), id);
    return { ...place, id };
  });
  for (const { id, rename } of rows) if (rename && !ids.has(nameKey(rename))) ids.set(nameKey(rename), id);

  // A border between two places that both list their neighbours stands only if one of them lists it.
  const listing = new Set(rows.flatMap(({ id, neighbours }) => (neighbours ? id : [])));
  for (const id of listing) {
    for (const other of game.places.get(id)?.neighbours ?? []) if (listing.has(other)) editor.unlink(id, other);
  }
  for (const { id, name, rename, sea, owner, neighbours = [], traits = {} } of rows) {
    editor.edit(id, {
      name: rename,
      sea,
      owner: owner ? owners.get(nameKey(owner))?.id : owner === null ? null : undefined,
      traits: Object.fromEntries(Object.entries(traits).map(([trait, value]) => [trait, value || null])),
    });
    for (const neighbour of neighbours) {
      const other = ids.get(nameKey(neighbour));
      if (other !== undefined) editor.link(id, other);
      else {
        const known = [...new Set([...places, ...game.places.values()].map((place) => place.name))];
        throw new Refusal(
          `${quoted(name)} has the neighbour ${quoted(neighbour)}, which is no place. ${didYouMean(neighbour, known) || "Give it a row of its own."}`,
        );
      }
    }
  }
}
