// A small campaign on a map, so that a newcomer can play a turn before making a bot.
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Reply, Umpire } from "../commands/framework/command.ts";
import { commandsOf } from "../commands/index.ts";
import type { Catalogue } from "../engine/catalogue.ts";
import { runConsole } from "./console.ts";
import { openUmpire, runLocally } from "./local.ts";
import { parseSlash } from "./slash.ts";
import { writeReply } from "./terminal.ts";

const SET_UP = [
  "/setup rule setting:turn.game value:kalranian",
  "/calendar set date:1 August 1914 turn-length:1 month",
  "/nation add name:France troops:900k colour:blue",
  "/nation add name:Germany troops:900k colour:orange",
  "/nation add name:Belgium troops:100k colour:green",
  "/map load map:provinces only:France; Germany; Belgium; Luxembourg",
  "/army add nation:France name:First Army holds:400k place:Alsace",
  "/army add nation:France name:Fifth Army holds:300k place:Champagne",
  "/army add nation:France name:Verdun Corps holds:200k place:Lorraine",
  "/army add nation:Belgium name:Liège Corps holds:100k place:Wallonia",
  "/army add nation:Germany name:Right Wing holds:450k place:Westphalia",
  "/army add nation:Germany name:Centre holds:300k place:Rhineland",
  "/army add nation:Germany name:Left Wing holds:150k place:Baden-Württemberg",
  "/war declare attacker:Germany defender:France",
  "/war declare attacker:Germany defender:Belgium",
];

/** Given as another member, so that they are sealed from the newcomer too. */
const ENEMY_ORDERS = ["/move force:Right Wing to:Wallonia", "/move force:Centre to:Lorraine"];

const BRIEFING = `August 1914. You lead France, and you are the moderator too. Germany has sealed its orders. Open the map, then try:

  /move force:First Army to:Baden-Württemberg
  /move force:Fifth Army to:Lorraine
  /turn show      your orders, as arrows
  /turn close     opens everyone's orders; then type 1 for Roll all

After this turn, give Germany's orders yourself. Nothing is kept but the pictures.`;

/** Pictures go to `out`, or else to a new temporary folder. */
export async function practiseCampaign(builtIn: Catalogue, out?: string): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), "umpire-practice-"));
  const data = join(folder, "data");
  const umpire = await openUmpire(join(data, "practice.db"), builtIn);
  try {
    console.log("Setting up a practice campaign…");
    for (const line of SET_UP) await carryOut(umpire, line);
    for (const line of ENEMY_ORDERS) await carryOut(umpire, line, "the Kaiser");
    console.log(`\n${writeReply(await carryOut(umpire, "/map show around:Lorraine"), out ?? folder)}\n\n${BRIEFING}\n`);
    await runConsole(umpire, out ?? folder);
  } finally {
    await umpire.store.close();
    await rm(out === undefined ? data : folder, { recursive: true, force: true });
  }
}

/** Runs a command, and presses Load if it asks. */
async function carryOut(umpire: Umpire, line: string, member?: string): Promise<Reply> {
  const { command, options } = parseSlash(commandsOf(umpire.builtIn), line);
  const first = await runLocally(umpire, { command: command.name, options }, () => {}, member);
  const load = first.buttons?.find(({ label }) => label === "Load");
  const reply = load ? await runLocally(umpire, { button: load.id }, () => {}) : first;
  if (reply.refused) throw new Error(`The practice campaign could not be set up: ${line} gave ${reply.text}`);
  return reply;
}
