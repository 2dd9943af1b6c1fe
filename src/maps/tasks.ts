// What a thread does for maps. Nothing else loads the readers or the renderer, so a server with no map never does.
import type { ReadMap } from "./loading.ts";
import type { Shapes } from "./model.ts";
import type { MapPicture, Scene } from "./picture/scene.ts";
import type { MapFile } from "./sources/file.ts";
import type { WorldChoice } from "./sources/world.ts";

export interface MapDrawing {
  scene: Scene;
  /** As the log keeps them, with the id of the place that they number 1. */
  shapes: string | undefined;
  firstPlace: number;
}

export async function readMap(source: MapFile | WorldChoice): Promise<ReadMap> {
  const { shapes, ...map } =
    "bytes" in source
      ? await (await import("./sources/file.ts")).readMapFile(source)
      : (await import("./sources/world.ts")).readWorld(source);
  return { ...map, shapes: shapes && JSON.stringify(shapes) };
}

export async function drawStored({ scene, shapes: text, firstPlace }: MapDrawing): Promise<MapPicture[]> {
  const { drawMap } = await import("./picture/draw.ts");
  const { frontsOf } = await import("./picture/fronts.ts");
  const { renumbered } = await import("./borders.ts");
  const stored: Shapes | undefined = text === undefined ? undefined : JSON.parse(text);
  const shapes = stored && { ...stored, borders: renumbered(stored.borders, (number) => number + firstPlace - 1) };
  const pictures: MapPicture[] = [];
  for (const front of frontsOf({ ...scene, shapes })) pictures.push(await drawMap(front));
  return pictures;
}
