import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { startBot } from "../test/support/bot.ts";
import { startDiscord } from "../test/support/discord/index.ts";
import { built, ROOT } from "./built.ts";
import { EXAMPLE } from "./games.ts";
import { type Figure, median } from "./report.ts";

const BATTLES = 1000;

/** One battle at a time, until the stand-in has the reply. The first half is not timed. */
async function timed(main: string, nations: string[] = []): Promise<{ milliseconds: number; megabytes: number }> {
  const discord = await startDiscord({ lean: true });
  try {
    const { pid } = await startBot(discord, { main });
    const moderator = discord.servers[0].member({ manager: true });
    for (const name of nations) await moderator.command("nation add", { name, troops: "1,000,000,000,000" });
    const times: number[] = [];
    while (times.length < BATTLES) {
      const { message, acknowledgedAfter } = await moderator.command("battle kalranian roll", EXAMPLE);
      if (message.embeds.length === 0) throw new Error(`No card came back: ${message.content}`);
      times.push(acknowledgedAfter);
    }
    const resident = /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1];
    return { milliseconds: median(times.slice(BATTLES / 2)), megabytes: Number(resident) / 1024 };
  } finally {
    await discord.close();
  }
}

export async function benchBattle(): Promise<Figure[]> {
  const main = fileURLToPath(built("main"));
  const bare = await timed(join(ROOT, "bench/bare-bot.js"));
  const plain = await timed(main);
  const nations = await timed(main, ["Terra Voltera", "Candensia"]);
  const against = ({ milliseconds }: typeof bare): string =>
    `${milliseconds.toFixed(1)} ms, ${(milliseconds / bare.milliseconds).toFixed(1)}× a bare reply`;
  return [
    { name: "One battle", measured: against(plain) },
    { name: "One battle between registered nations", measured: against(nations) },
    { name: "Memory after 1,000 of those", measured: `${nations.megabytes.toFixed(0)} MB` },
  ];
}
