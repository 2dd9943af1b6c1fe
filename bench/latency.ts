import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { startBot } from "../test/support/bot.ts";
import { startDiscord } from "../test/support/discord/index.ts";
import { built } from "./built.ts";
import { EXAMPLE, inFlight, LARGEST_FIGHT } from "./games.ts";
import { type Figure, median, percentile } from "./report.ts";
import { battle } from "./throughput.ts";

/** Commands go out on a fixed schedule, whether or not earlier ones have been answered. */
export async function benchLatency(folder: string): Promise<Figure[]> {
  const discord = await startDiscord({ lean: true, servers: 1000 });
  try {
    await startBot(discord, { main: fileURLToPath(built("main")), env: { DATABASE_URL: join(folder, "latency.db") } });
    const moderators = discord.servers.map((server) => server.member({ manager: true }));
    await inFlight(8, 1000, (index) => battle(moderators[index]));

    const p99While = async (what: string, command: string, options: object): Promise<Figure> => {
      let odds = 0;
      let running = true;
      const asking = (async () => {
        for (; running; odds++) await moderators[0].command(command, options);
      })();
      const began = performance.now();
      const answers = [];
      for (let index = 0; index < 3000; index++) {
        const early = began + index * 5 - performance.now();
        if (early > 0) await sleep(early);
        answers.push(battle(moderators[index % moderators.length]));
      }
      const times = await Promise.all(answers);
      running = false;
      await asking;
      const p99 = percentile(times, 0.99);
      return {
        name: `p99 at 200 commands a second on 1,000 servers, during ${what}`,
        measured: `${p99.toFixed(0)} ms (median ${median(times).toFixed(0)}; ${odds} odds in 15 s)`,
      };
    };
    return [
      await p99While("Kalranian odds", "odds kalranian roll", EXAMPLE),
      await p99While("the largest War Dice odds", "odds wardice fight", LARGEST_FIGHT),
    ];
  } finally {
    await discord.close();
  }
}
