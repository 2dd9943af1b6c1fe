// Tells what kind of map a file is, from what is in it.
import { Refusal } from "../../engine/refusal.ts";
import { openSpreadsheet } from "../../reading/sheets/open.ts";
import { type ListedMap, MAX_MAP_BYTES } from "../model.ts";
import { azgaarExport, readAzgaar } from "./azgaar.ts";
import { areasOfTopology, geoJson, readAreas } from "./geojson.ts";
import { mapChartSave, readMapChart } from "./mapchart.ts";
import { readPainting } from "./painting.ts";
import { decodePng } from "./png.ts";
import { readPlaces } from "./sheet.ts";

const FROM_AZGAAR = "In Azgaar, choose Export, then JSON, Full (or PackCells, which is smaller), and send that file.";

/** By how the file begins. */
const UNREADABLE: readonly [start: RegExp, reason: string][] = [
  [/^\xff\xd8\xff/, "A JPEG blurs colours together, so its borders cannot be read. Send the original as a PNG."],
  [
    /^(GIF8|RIFF....WEBP|BM....\0\0\0\0|II\*\0|....ftyp|8BPS)/s,
    "Umpire reads pictures only as PNG. Save it as one, and send that.",
  ],
  [/^\s*<(\?xml|svg)/, "Umpire cannot read SVG or XML. Export the map as a PNG, or as GeoJSON."],
  [/^\d+\.\d+(\.\d+)?\w?\|.*azgaar/is, `Azgaar's .map file has no shapes in it. ${FROM_AZGAAR}`],
  [
    /^.\x8b/s,
    `That file is compressed. Unpack it, and send what is inside. If it is Azgaar's own save: ${FROM_AZGAAR}`,
  ],
];

export interface MapFile {
  bytes: Uint8Array;
  /** The places that the server has now, which a sheet or a MapChart save may name. */
  present: readonly string[];
  /** For a MapChart save that brings the world with it. */
  only?: readonly string[] | undefined;
  /** Which sheet of a workbook, and which property of a GeoJSON file is the name. */
  sheet?: string | undefined;
  property?: string | undefined;
}

export async function readMapFile({ bytes, present, only, sheet, property }: MapFile): Promise<ListedMap> {
  if (bytes.length > MAX_MAP_BYTES)
    throw new Refusal("That file is over the limit of 10 MB for a map. Send a smaller one.");
  const start = String.fromCharCode(...bytes.subarray(0, 200));
  if (start.startsWith("\x89PNG")) return readPainting(decodePng(bytes));
  const [, reason] = UNREADABLE.find(([pattern]) => pattern.test(start)) ?? [];
  if (reason) throw new Refusal(reason);
  const text = new TextDecoder(start.startsWith("\xff\xfe") ? "utf-16le" : "utf-8").decode(bytes);
  if (!/^\s*\{/.test(text)) return readPlaces((await openSpreadsheet(bytes, sheet)).grids, present);

  const json = parsed(text);
  if (json.type === "Topology") return readAreas(areasOfTopology(json), property);
  const areas = geoJson.safeParse(json.type === "Feature" ? { features: [json] } : json).data;
  if (areas) return readAreas(areas, property);
  const save = mapChartSave.safeParse(json).data;
  if (save) return readMapChart(save, present, only);
  const pack = azgaarExport.safeParse(json).data;
  if (pack) return readAzgaar(pack);
  if (/azgaar/i.test(text.slice(0, 1000)))
    throw new Refusal(`That export lacks the shapes or the provinces. ${FROM_AZGAAR}`);
  throw new Refusal(
    "That JSON is not a map that Umpire knows. Send GeoJSON, TopoJSON, a MapChart save or Azgaar's Full JSON.",
  );
}

function parsed(text: string): ReturnType<typeof JSON.parse> {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal("That file begins as JSON, but is damaged or cut short. Export it again.");
  }
}
