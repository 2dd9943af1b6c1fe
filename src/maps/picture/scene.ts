// What a picture is to show, as plain data that can be posted to a thread, and the same in words.
import { compact } from "../../charts/labels.ts";
import { counted, listed, shortened } from "../../engine/words.ts";
import type { Shapes } from "../model.ts";

const MAX_ALT = 1024;
const MAX_LISTED = 8;

export interface ScenePlace {
  id: number;
  name: string;
  sea: boolean;
  owner: number | null;
  neighbours: readonly number[];
}

export interface SceneNation {
  id: number;
  name: string;
  colour: string;
}

/** All that one nation has in one place. */
export interface Marker {
  place: number;
  nation: number;
  /** Troops, or else units. */
  size: number;
  afloat?: boolean;
}

export interface Arrow {
  from: number;
  to: number;
  nation: number;
  kind: "attack" | "move" | "retreat";
  /** It did not get there. */
  failed?: boolean;
}

export interface Scene {
  title: string;
  places: readonly ScenePlace[];
  nations: readonly SceneNation[];
  /** With none, the places are drawn as a graph. */
  shapes?: Shapes | undefined;
  /** The id of the place that the shapes number 1. */
  firstPlace?: number;
  /** Shapes whose places have been merged into others. */
  merged?: readonly (readonly [from: number, into: number])[];
  markers?: readonly Marker[];
  arrows?: readonly Arrow[];
  /** Land that has just changed hands, and whose it was. */
  taken?: readonly { place: number; from: number | null }[];
  /** The places to frame, with their surroundings. With none, it is the whole map. */
  focus?: readonly number[];
}

export interface MapPicture {
  png: Uint8Array;
  alt: string;
}

const VERBS = { attack: "attacks", move: "moves to", retreat: "retreats to" };

/** `holdings` has how many of the places in view each nation holds, the most important nation first. */
export function altText(scene: Scene, holdings: ReadonlyMap<number, number>, markers: readonly Marker[]): string {
  const places = new Map(scene.places.map((place) => [place.id, place]));
  const nations = new Map(scene.nations.map(({ id, name }) => [id, name]));
  const at = (place: number): string => places.get(place)?.name ?? "";
  const who = (nation: number | null | undefined): string => nations.get(nation ?? 0) ?? "nobody";
  const sentence = (lead: string, items: readonly string[]): string[] => {
    const rest = items.length > MAX_LISTED ? [`${items.length - MAX_LISTED} more`] : [];
    return items.length > 0 ? [`${lead}${listed([...items.slice(0, MAX_LISTED), ...rest])}.`] : [];
  };
  const taken = (scene.taken ?? []).map(
    ({ place, from }) => `${who(places.get(place)?.owner)} took ${at(place)} from ${who(from)}`,
  );
  const arrows = (scene.arrows ?? []).map(
    ({ nation, kind, from, to, failed }) =>
      `${who(nation)} ${VERBS[kind]} ${at(to)} from ${at(from)}${failed ? " in vain" : ""}`,
  );
  const held = [...holdings]
    .filter(([, count]) => count > 0)
    .map(([nation, count]) => `${who(nation)} holds ${counted(count, "place")}`);
  const forces = markers.map(({ nation, place, size }) => `${compact(size)} of ${who(nation)} in ${at(place)}`);
  const sentences = [
    ...sentence("", taken),
    ...sentence("", arrows),
    ...sentence("In view, ", held),
    ...sentence("Forces: ", forces),
  ];
  return shortened([`Map: ${scene.title}.`, ...sentences].join(" "), MAX_ALT);
}
