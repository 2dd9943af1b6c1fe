import type { Catalogue } from "../../engine/catalogue.ts";
import type { Command, Press } from "../framework/command.ts";
import { mapLoad } from "./load.ts";
import { placeEdit, placeList, placePages, placeShow } from "./place.ts";
import { mapExport, mapShow } from "./views.ts";

export const mapCommands = (catalogue: Catalogue): Command[] => [
  mapLoad,
  mapShow,
  mapExport,
  placeShow,
  placeList,
  placeEdit(catalogue),
];
export const mapPresses: Press[] = placePages;
