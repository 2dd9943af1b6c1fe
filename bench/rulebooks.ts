import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { plainLine } from "../src/cards/layout/plain.ts";
import { trailLine } from "../src/cards/working.ts";
import { openUmpire } from "../src/cli/local.ts";
import type { Invocation, Reply, Umpire } from "../src/commands/framework/command.ts";
import { dispatch, openCall } from "../src/commands/framework/dispatch.ts";
import { languageOf } from "../src/engine/catalogue.ts";
import { reportOf } from "../src/engine/play.ts";
import { playSeeded } from "../src/engine/practice.ts";
import type { Options, Ruleset } from "../src/engine/ruleset.ts";
import { declareBattle } from "../src/reading/input.ts";
import { newSecret } from "../src/rng/seed.ts";
import { builtIn } from "../src/rulesets/index.ts";
import { kalranian } from "../src/rulesets/kalranian/index.ts";
import { COSTLY } from "./costly-rulebooks.ts";
import { EXAMPLE } from "./games.ts";
import { type Figure, median } from "./report.ts";

const seeds = Array.from({ length: 3000 }, newSecret);
const language = languageOf(builtIn);

/** From the options as typed to the verdict and every line of working. */
function battlesASecond(ruleset: Ruleset): number {
  const began = performance.now();
  for (const seed of seeds) {
    const battle = declareBattle(ruleset, ruleset.actions[0], EXAMPLE);
    const played = playSeeded(battle, seed);
    played.trail.map((line) => plainLine(trailLine(line)));
    reportOf(battle, played);
  }
  return (seeds.length * 1000) / (performance.now() - began);
}

function rate(): Figure {
  const own = language.compile(language.starters.find(({ id }) => id === kalranian.id)?.text ?? "");
  const rounds = Array.from({ length: 21 }, () => [battlesASecond(own), battlesASecond(kalranian)]);
  const [ours, theirs] = [0, 1].map((which) => median(rounds.map((round) => round[which])));
  const perSecond = (rate: number): string => Math.round(rate).toLocaleString("en");
  return {
    name: "Kalranian as a rulebook, against the built-in",
    measured: `${(ours / theirs).toFixed(2)}× (${perSecond(ours)} battles a second against ${perSecond(theirs)})`,
  };
}

let interactions = 0;

/** As a Discord server, since the terminal's own log has nobody to hold up and uses no thread. */
async function send(umpire: Umpire, invocation: Invocation): Promise<Reply> {
  const caller = { server: "1", member: "1", roles: [], manager: true, uploadLimit: 10 * 2 ** 20 };
  return dispatch(await openCall(umpire, { ...caller, interaction: String(++interactions) }), invocation);
}

/** Adds a rulebook, with its odds, then fights, shows and verifies a battle under it. */
async function useWhole(umpire: Umpire, name: string, steps: string): Promise<void> {
  const run = async (command: string, options: Options = {}): Promise<Reply> => {
    const reply = await send(umpire, { command, options });
    if (reply.refused) throw new Error(`${command} was refused: ${reply.text}`);
    return reply;
  };
  const text = `rulebook 1: ${name}\n${steps}`;
  const { buttons = [] } = await run("rulebook add", {
    file: { name: "rules.txt", read: async () => Buffer.from(text) },
  });
  const added = await send(umpire, { button: buttons[0].id });
  // One that is too long for Discord can still be tried.
  if (added.refused) return void (await run("rulebook try"));
  const [action] = language.compile(text).actions;
  const { data } = await run(`battle ${name} ${action.id}`, action.examples[0]);
  for (const command of ["log show", "verify"]) await run(command, { code: String(data?.battle) });
  await run("rulebook remove", { name });
}

/** The main thread's own CPU time, which other processes on the machine cannot add to. */
const cpuMilliseconds = (): number => Number.parseInt(readFileSync("/proc/thread-self/schedstat", "utf8"), 10) / 1e6;

async function watched(work: () => Promise<void>): Promise<{ stall: number; megabytes: number }> {
  const heap = process.memoryUsage().heapUsed;
  const most = { stall: 0, megabytes: 0 };
  let last = cpuMilliseconds();
  const watch = setInterval(() => {
    most.stall = Math.max(most.stall, cpuMilliseconds() - last);
    most.megabytes = Math.max(most.megabytes, (process.memoryUsage().heapUsed - heap) / 2 ** 20);
    last = cpuMilliseconds();
  }, 1);
  await work();
  await sleep(5);
  clearInterval(watch);
  return most;
}

export async function benchRulebooks(folder: string): Promise<Figure[]> {
  const figures = [rate()];
  const umpire = await openUmpire(join(folder, "rulebooks.db"), builtIn);
  await useWhole(umpire, "warm", language.starters[0].text.replace(/^.*\n/, ""));
  for (const [index, [what, steps]] of Object.entries(COSTLY).entries()) {
    const { stall, megabytes } = await watched(() => useWhole(umpire, `costly${index}`, steps));
    figures.push({
      name: `Longest stall and heap growth, a rulebook with ${what}`,
      measured: `${stall.toFixed(0)} ms, ${megabytes.toFixed(0)} MB`,
    });
  }
  await umpire.store.close();
  return figures;
}
