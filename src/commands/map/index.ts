import type { Command, Press } from "../framework/command.ts";
import { mapLoad } from "./load.ts";
import { placeEdit, placeList, placePages, placeShow } from "./place.ts";
import { mapExport, mapShow } from "./views.ts";

export const mapCommands: Command[] = [mapLoad, mapShow, mapExport, placeShow, placeList, placeEdit];
export const mapPresses: Press[] = placePages;
