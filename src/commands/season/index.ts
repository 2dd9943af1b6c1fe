import type { Command, Press } from "../framework/command.ts";
import { seasonEnd, seasonShow } from "./end.ts";
import { buyPress, raisePress } from "./home.ts";
import { signPress } from "./offers.ts";
import { seasonPress, seasonStart } from "./start.ts";

export const seasonCommands: Command[] = [seasonStart, seasonShow, seasonEnd];

export const seasonPresses: Press[] = [seasonPress, signPress, buyPress, raisePress];
