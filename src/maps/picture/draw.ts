// The one renderer: a scene in, a PNG and its alt text out.
import { caption } from "../../charts/labels.ts";
import { COLOURS, png, text } from "../../charts/svg.ts";
import { counted } from "../../engine/words.ts";
import { mixed } from "../colours.ts";
import { SCENERY } from "../model.ts";
import { courseOf, drawArrow, drawMarker, placeMarkers } from "./forces.ts";
import { addShapeless, graphOf } from "./graph.ts";
import { drawGround, type Ground } from "./ground.ts";
import { legendOf } from "./legend.ts";
import { type Name, writeName } from "./names.ts";
import { altText, type MapPicture, type Scene } from "./scene.ts";
import { spaceOf } from "./space.ts";
import { INK, WIDTH } from "./style.ts";
import { viewOf } from "./view.ts";

const TITLE_HEIGHT = 64;
/** Places this wide, in pixels, have room for their names. Below half of it, nations are named instead. */
const ROOMY = 120;
/** Past this many, the places that a picture is about cannot all be named. */
const MAX_INSISTED = 30;
/** A nation with fewer pixels than this in view is left out of the legend. */
const MIN_KEYED = 600;

export async function drawMap(scene: Scene): Promise<MapPicture> {
  const { height, parts, alt } = svgOf(scene);
  return { png: await png(height, parts, { width: WIDTH, zoom: 1 }), alt };
}

export function svgOf(whole: Scene): { height: number; parts: string[]; alt: string } {
  const ground = groundOf(whole);
  const { view, space, places } = ground;
  const arrows = (whole.arrows ?? []).filter(({ from, to }) => space.places.has(from) && space.places.has(to));
  const taken = (whole.taken ?? []).filter(({ place }) => space.places.has(place));
  const scene = { ...whole, arrows, taken };
  const { focus = [] } = scene;
  const nations = new Map(scene.nations.map((nation) => [nation.id, nation]));
  const colourOf = (nation: number): string => nations.get(nation)?.colour ?? INK.unowned;
  const action = new Set([
    ...taken.map(({ place }) => place),
    ...arrows.map(({ to }) => to),
    ...arrows.map(({ from }) => from),
  ]);
  const subjects = new Set([...action, ...(focus.length <= 3 ? focus : [])]);
  const framed = new Set([...subjects, ...focus]);
  const matters = (place: number): boolean => framed.has(place);

  const markers = (scene.markers ?? []).toSorted(
    (a, b) => Number(matters(b.place)) - Number(matters(a.place)) || b.size - a.size,
  );
  const placed = placeMarkers(markers, space, markers.length <= 4 ? 0 : arrows.length > 0 ? 2000 : 700);
  const drawnArrows = arrows
    .toSorted((a, b) => Number(a.kind === "attack") - Number(b.kind === "attack"))
    .map((arrow) => drawArrow(courseOf(arrow, placed, space), arrow, colourOf(arrow.nation)));
  const names = namesIn(ground, subjects).map((name) => writeName(name, space));

  // The legend begins with the nations that the picture is about, and goes on by how much of it each covers.
  const involved = [
    ...arrows.map(({ nation }) => nation),
    ...[...subjects].map((id) => places.get(id)?.owner),
    ...taken.map(({ from }) => from),
  ];
  const largestFirst = [...space.grouped((id) => places.get(id)?.owner ?? 0)]
    .filter(([, { size }]) => size > MIN_KEYED)
    .sort((a, b) => b[1].size - a[1].size)
    .map(([id]) => id);
  const shown = [...new Set([...involved, ...largestFirst, ...placed.map(({ nation }) => nation)])].flatMap(
    (id) => nations.get(id ?? 0) ?? [],
  );
  const legend = legendOf(scene, shown, ground.fillOf, TITLE_HEIGHT + view.height);
  const holdings = new Map(
    shown.map(({ id }) => [id, [...space.places.keys()].filter((place) => places.get(place)?.owner === id).length]),
  );

  const isCut = !scene.shapes && focus.length === 0 && view.rings.size < places.size;
  const partial = isCut ? ` (${view.rings.size} of ${counted(places.size, "place")})` : "";

  return {
    height: legend.bottom,
    alt: altText(scene, holdings, placed),
    parts: [
      text(caption(scene.title + partial, 34, WIDTH - 48), 24, 44, { size: 34, fill: COLOURS.text, bold: true }),
      `<svg y="${TITLE_HEIGHT}" width="${WIDTH}" height="${view.height}">`,
      ...drawGround(ground),
      ...names,
      ...drawnArrows,
      ...placed.map((marker) => drawMarker(marker, colourOf(marker.nation))),
      "</svg>",
      ...legend.parts,
    ],
  };
}

function groundOf(scene: Scene): Ground {
  const places = new Map(scene.places.map((place) => [place.id, place]));
  const view = scene.shapes ? viewOf(scene, scene.shapes) : graphOf(scene);
  const shaped = new Set([SCENERY]);
  for (const [one, other] of scene.shapes?.borders ?? []) {
    for (const side of [one, other]) if (side > 0) shaped.add(side + (scene.firstPlace ?? 1) - 1);
  }
  for (const [from, into] of scene.merged ?? []) if (shaped.has(from)) shaped.add(into);
  if (scene.shapes)
    addShapeless(
      view,
      scene.places.filter(({ id }) => !shaped.has(id)),
    );
  const discs = new Set([...view.rings.keys()].filter((id) => !shaped.has(id)));
  // The built-in seas reach under the land.
  const layerOf = (id: number): number => (discs.has(id) ? 3 : id === SCENERY ? 1 : places.get(id)?.sea ? 0 : 2);
  const order = [...view.rings.keys()].sort((a, b) => layerOf(a) - layerOf(b) || b - a);
  const space = spaceOf(view, order);
  const sizes = [...space.places]
    .flatMap(([id, { size }]) => (places.get(id)?.sea === false ? size : []))
    .sort((a, b) => a - b);
  const fills = new Map(scene.nations.map(({ id, colour }) => [id, mixed(colour, INK.light, 0.2)]));
  return {
    scene,
    view,
    space,
    places,
    order,
    discs,
    fillOf: (nation) => fills.get(nation ?? 0) ?? INK.unowned,
    closeness: Math.min(1, Math.sqrt(sizes[Math.floor(sizes.length * 0.6)] ?? 0) / ROOMY),
  };
}

/** The most important first: the places that the picture is about, nations if it is a far view, then land, then seas. */
function namesIn({ scene, space, places, discs, closeness, fillOf }: Ground, subjects: ReadonlySet<number>): Name[] {
  const isFar = closeness < 0.5 && scene.shapes !== undefined;
  const onLand = (nation: number | null) => ({ fill: INK.dark, halo: mixed(fillOf(nation), INK.light, 0.55) });
  const nations = new Map(scene.nations.map(({ id, name }) => [id, name]));
  const bySize = <Key>(areas: Iterable<[Key, Name["area"]]>) => [...areas].sort((a, b) => b[1].size - a[1].size);

  const ofNations = bySize(isFar ? space.grouped((id) => places.get(id)?.owner ?? 0) : []).map(([id, area]): Name => {
    const size = area.size > 50_000 ? 38 : area.size > 14_000 ? 32 : 28;
    return { words: nations.get(id) ?? "", area, inside: 0.6, lettering: { ...onLand(id), size, bold: true } };
  });
  const ofPlaces = bySize(space.places).flatMap(([id, area]) => {
    const place = places.get(id);
    if (!place) return [];
    const isSubject = subjects.has(id) && subjects.size <= MAX_INSISTED;
    const isNumbered = /^Place \d+$/.test(place.name);
    if (isFar && place.owner !== null && !isSubject && !isNumbered) return [];
    const lettering = place.sea
      ? { fill: INK.seaName, halo: INK.sea }
      : { ...(scene.shapes ? onLand(place.owner) : { fill: INK.light, halo: INK.dark }), bold: isSubject };
    const inside = isSubject ? 0 : discs.has(id) ? 0.2 : place.sea ? 0.9 : isNumbered ? 0.4 : 0.66;
    return [{ rank: isSubject || isNumbered ? 0 : place.sea ? 2 : 1, words: place.name, area, inside, lettering }];
  });
  const ranked = (wanted: number): Name[] => ofPlaces.filter(({ rank }) => rank === wanted);
  return [...ranked(0), ...ofNations, ...ranked(1), ...(closeness > 0.2 ? ranked(2) : [])];
}
