// What a thread does for maps. Nothing else loads the readers or the renderer, so a server with no map never does.
import type { ReadMap } from "./loading.ts";
import type { Shapes } from "./model.ts";
import type { MapPicture, Scene } from "./picture/scene.ts";
import type { MapFile } from "./sources/file.ts";
import type { WorldChoice } from "./sources/world.ts";

export interface MapDrawing {
  scene: Scene;
  /** As the log keeps them. */
  shapes: string | undefined;
}

export async function readMap(source: MapFile | WorldChoice): Promise<ReadMap> {
  const { shapes, ...map } =
    "bytes" in source
      ? await (await import("./sources/file.ts")).readMapFile(source)
      : (await import("./sources/world.ts")).readWorld(source);
  return { ...map, shapes: shapes && JSON.stringify(shapes) };
}

export async function drawStored({ scene, shapes: text }: MapDrawing): Promise<MapPicture[]> {
  const { drawMap } = await import("./picture/draw.ts");
  const { frontsOf } = await import("./picture/fronts.ts");
  const shapes: Shapes | undefined = text === undefined ? undefined : JSON.parse(text);
  const pictures: MapPicture[] = [];
  for (const front of frontsOf({ ...scene, shapes })) pictures.push(await drawMap(front));
  return pictures;
}
