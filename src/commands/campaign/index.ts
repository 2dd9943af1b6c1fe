import type { Command, Press } from "../command.ts";

export const campaignCommands: Command[] = [];
export const campaignPresses: Press[] = [];
