import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { startBot } from "../test/support/bot.ts";
import { type Member, startDiscord } from "../test/support/discord/index.ts";
import { EXAMPLE, inFlight, LARGEST_FIGHT } from "./games.ts";
import { type Figure, median, millisecondsOf, percentile } from "./report.ts";

const BARE_BOT = fileURLToPath(new URL("bare-bot.ts", import.meta.url));
const BATTLES = 6000;

function usageOf(pid: number | undefined): { megabytes: number; cpu: number } {
  const resident = /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1];
  const ticks = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15);
  return { megabytes: Number(resident) / 1024, cpu: (Number(ticks[0]) + Number(ticks[1])) * 10 };
}

async function battle(moderator: Member): Promise<number> {
  const seen = await moderator.command("battle kalranian roll", EXAMPLE);
  if (seen.message.embeds.length === 0) throw new Error(`No card came back: ${seen.message.content}`);
  return seen.acknowledgedAfter;
}

async function oneRound(main: string | undefined): Promise<{ rate: number; megabytes: number; cpu: number }> {
  const discord = await startDiscord({ lean: true });
  try {
    const { pid } = await startBot(discord, { main });
    const moderator = discord.servers[0].member({ manager: true });
    await inFlight(32, 2000, () => battle(moderator));
    const before = usageOf(pid);
    const took = await millisecondsOf(() => inFlight(32, BATTLES, () => battle(moderator)));
    const { megabytes, cpu } = usageOf(pid);
    return { rate: (BATTLES / took) * 1000, megabytes, cpu: (cpu - before.cpu) / BATTLES };
  } finally {
    await discord.close();
  }
}

/** The two bots take turns, and the median of three rounds counts. */
export async function benchThroughput(): Promise<Figure[]> {
  const rounds = [];
  for (let round = 0; round < 3; round++)
    rounds.push({ bare: await oneRound(BARE_BOT), umpire: await oneRound(undefined) });
  const both = (figure: "rate" | "megabytes" | "cpu") =>
    (["umpire", "bare"] as const).map((bot) => median(rounds.map((round) => round[bot][figure])));
  const [[rate, bareRate], [memory, bareMemory], [cpu, bareCpu]] = [both("rate"), both("megabytes"), both("cpu")];
  return [
    {
      name: "Stored battles a second, against the bare bot",
      measured: `${(rate / bareRate).toFixed(2)} (${rate.toFixed(0)} against ${bareRate.toFixed(0)})`,
      target: "0.2; aim for 0.5",
      met: rate / bareRate >= 0.2,
    },
    { name: "The bot's own CPU time a command", measured: `${cpu.toFixed(2)} ms against ${bareCpu.toFixed(2)}` },
    {
      name: "Memory after that load, against the bare bot",
      measured: `${(memory / bareMemory).toFixed(2)}× (${memory.toFixed(0)} MB against ${bareMemory.toFixed(0)})`,
      target: "1.5×",
      met: memory / bareMemory <= 1.5,
    },
  ];
}

/** Commands go out on a fixed schedule, whether or not earlier ones have been answered. */
export async function benchLatency(): Promise<Figure[]> {
  const discord = await startDiscord({ lean: true, servers: 1000 });
  try {
    await startBot(discord);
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
        target: "100 ms",
        met: p99 < 100,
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
