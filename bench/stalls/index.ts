import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { startBot } from "../../test/support/bot.ts";
import { startDiscord } from "../../test/support/discord/index.ts";
import { EXAMPLE, inFlight } from "../games.ts";
import type { Figure } from "../report.ts";
import { campaigns, maps } from "./campaigns.ts";
import { fights, rulebooks } from "./fights.ts";
import type { Measure } from "./measure.ts";

const BETWEEN_BATTLES = 100;

const LEAST_MS = 2500;

/** One server sends each costly input, over and over if it is quick, while another fights on a fixed schedule. */
export async function benchStalls(): Promise<Figure[]> {
  const hostile = Object.entries({ maps, fights, rulebooks, campaigns }).filter(
    ([name]) => (process.env.STALLS ?? name) === name,
  );
  const discord = await startDiscord({ lean: true, servers: 1 + hostile.length, deadline: 30_000 });
  try {
    const bot = await startBot(discord, { env: { NODE_OPTIONS: "--max-old-space-size=256" } });
    const [bystander, ...senders] = discord.servers.map((server) => server.member({ manager: true }));
    const battle = async (): Promise<number> => {
      const { message, acknowledgedAfter } = await bystander.command("battle kalranian roll", EXAMPLE);
      if (message.embeds.length === 0) throw new Error(`No card came back: ${message.content}`);
      return acknowledgedAfter;
    };
    await inFlight(4, 300, battle);

    const figures: Figure[] = [];
    const measure: Measure = async (name, send, { once = false } = {}) => {
      const began = performance.now();
      const answers: Promise<number>[] = [];
      const fighting = setInterval(() => answers.push(battle()), BETWEEN_BATTLES);
      try {
        do await send();
        while (!once && performance.now() - began < LEAST_MS);
        await sleep(100);
      } finally {
        clearInterval(fighting);
      }
      const slowest = Math.max(...(await Promise.all(answers)));
      figures.push({ name: `Another server's slowest reply during ${name}`, measured: `${slowest.toFixed(0)} ms` });
    };
    for (const [index, [, attack]] of hostile.entries()) {
      await attack(senders[index], measure).catch((error) => {
        throw new Error(`${error.message}\n${bot.output.slice(-2000)}`);
      });
    }

    const peak = Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${bot.pid}/status`, "utf8"))?.[1]) / 1024;
    return [
      ...figures,
      { name: "Peak memory through all of those, threads included", measured: `${peak.toFixed(0)} MB` },
    ];
  } finally {
    await discord.close();
  }
}
