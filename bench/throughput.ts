import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { startBot } from "../test/support/bot.ts";
import { dropDatabase, freshDatabase, freshSqlite, onPostgres } from "../test/support/database.ts";
import { type Member, startDiscord } from "../test/support/discord/index.ts";
import { built, ROOT } from "./built.ts";
import { EXAMPLE, inFlight } from "./games.ts";
import { type Figure, figuresIn, median, millisecondsOf } from "./report.ts";

interface Load {
  main: string;
  /** It runs through tsx, as `npm start` does. */
  tsx?: boolean;
  nations?: boolean;
  postgres?: boolean;
  /** Timed, after half as many to warm up. */
  battles?: number;
}

type Usage = Record<"rate" | "megabytes" | "cpu", number>;

const BARE: Load = { main: join(ROOT, "bench/bare-bot.js") };
const umpire = (): Load => ({ main: fileURLToPath(built("main")) });

function usageOf(pid: number | undefined): { megabytes: number; cpu: number } {
  const resident = /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1];
  const ticks = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15);
  return { megabytes: Number(resident) / 1024, cpu: (Number(ticks[0]) + Number(ticks[1])) * 10 };
}

/** Gives the milliseconds until the stand-in had its answer. */
export async function battle(moderator: Member): Promise<number> {
  const seen = await moderator.command("battle kalranian roll", EXAMPLE);
  if (seen.message.embeds.length === 0) throw new Error(`No card came back: ${seen.message.content}`);
  return seen.acknowledgedAfter;
}

async function oneRound({ main, tsx, nations, postgres, battles = 6000 }: Load): Promise<Usage> {
  const discord = await startDiscord({ lean: true });
  const database = await (postgres ? freshDatabase() : freshSqlite());
  try {
    const { pid } = await startBot(discord, { main, tsx, env: { DATABASE_URL: database } });
    const moderator = discord.servers[0].member({ manager: true });
    for (const name of nations ? ["Terra Voltera", "Candensia"] : []) {
      await moderator.command("nation add", { name, troops: "1,000,000,000,000" });
    }
    await inFlight(32, battles / 2, () => battle(moderator));
    const before = usageOf(pid);
    const took = await millisecondsOf(() => inFlight(32, battles, () => battle(moderator)));
    const { megabytes, cpu } = usageOf(pid);
    return { rate: (battles / took) * 1000, megabytes, cpu: (cpu - before.cpu) / battles };
  } finally {
    await discord.close();
    await dropDatabase(database);
  }
}

/** The loads take turns, and the median of the rounds counts. */
async function inTurns(count: number, loads: Load[]): Promise<Usage[]> {
  const rounds: Usage[][] = loads.map(() => []);
  for (let round = 0; round < count; round++) {
    for (const [place, load] of loads.entries()) rounds[place].push(await oneRound(load));
  }
  return rounds.map((usages) => {
    const middle = (figure: keyof Usage): number => median(usages.map((usage) => usage[figure]));
    return { rate: middle("rate"), megabytes: middle("megabytes"), cpu: middle("cpu") };
  });
}

function rate(name: string, ours: Usage, bare: Usage): Figure {
  return {
    name,
    measured: `${(ours.rate / bare.rate).toFixed(2)}× (${ours.rate.toFixed(0)} against ${bare.rate.toFixed(0)})`,
  };
}

function memory(name: string, { megabytes: ours }: Usage, { megabytes: bare }: Usage): Figure {
  return { name, measured: `${(ours / bare).toFixed(2)}× (${ours.toFixed(0)} MB against ${bare.toFixed(0)})` };
}

export async function benchThroughput(): Promise<Figure[]> {
  const [bare, plain] = await inTurns(3, [BARE, umpire()]);
  const nations = await oneRound({ ...umpire(), nations: true, battles: 4000 });
  return [
    rate("Stored battles a second, against the bare bot", plain, bare),
    rate("The same, between registered nations", nations, bare),
    { name: "The bot's own CPU time a battle", measured: `${plain.cpu.toFixed(2)} ms against ${bare.cpu.toFixed(2)}` },
    memory("Memory after that load, against the bare bot", plain, bare),
  ];
}

export async function benchCheckout(): Promise<Figure[]> {
  const [bare, plain] = await inTurns(1, [
    { ...BARE, tsx: true },
    { main: join(ROOT, "src/main.ts"), tsx: true },
  ]);
  return [
    rate("Stored battles a second under `npm start`, against the bare bot", plain, bare),
    memory("Memory after that load, against the bare bot", plain, bare),
  ];
}

export async function benchPostgres(): Promise<Figure[]> {
  const name = "Stored battles a second on PostgreSQL, against the bare bot";
  const load = { ...umpire(), postgres: true, battles: 2000 };
  if (onPostgres) {
    const [bare, plain, nations] = await inTurns(1, [BARE, load, { ...load, nations: true, battles: 1000 }]);
    return [rate(name, plain, bare), rate("The same, between registered nations", nations, bare)];
  }
  if (!existsSync("/usr/lib/postgresql"))
    return [{ name, measured: "needs Debian's PostgreSQL, or `TEST_DATABASE_URL`" }];
  const again = [process.execPath, "--import", "tsx", "bench/main.ts", "postgres"];
  return figuresIn(execFileSync(".ci/with-postgres", again, { cwd: ROOT, encoding: "utf8" }));
}
