import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { throughTsx, umpireArguments } from "./bundle.ts";
import { dropDatabase, freshDatabase } from "./database.ts";
import type { Discord, Server } from "./discord/index.ts";
import { shardOf } from "./discord/servers.ts";
import { PATIENCE } from "./discord/world.ts";

interface Options {
  /** `undefined` unsets a default. `DISCORD_API_URL` is always the stand-in's. */
  env?: Record<string, string | undefined>;
  /** A file to run in place of the bundle. */
  main?: string;
  /** Whether that runs through tsx, as TypeScript does anyway. */
  tsx?: boolean;
}

export interface Bot {
  pid: number | undefined;
  /** Its `DATABASE_URL`. Give it to the next bot to restart on the same record. */
  database: string;
  /** Everything written so far to stdout and stderr. */
  readonly output: string;
  /** The exit code, or null if a signal ended it. */
  exited: Promise<number | null>;
  /** Waits until the output contains this. */
  logged(text: string): Promise<void>;
  stop(): Promise<number | null>;
  kill(): Promise<number | null>;
}

/** Starts the real bot, and waits until it is ready and its commands are in its servers. */
export async function startBot(discord: Discord, options: Options = {}): Promise<Bot> {
  const bot = await spawnUmpire(discord, ["start"], options);
  await bot.logged("Ready");
  const registered = () => serversOf(discord, options.env).every((server) => server.commands.length > 0);
  await discord.until(registered, "the bot to register its commands").catch((error) => {
    throw new Error(`${error.message}\n${bot.output}`);
  });
  return bot;
}

/** Runs `umpire` with these arguments against the stand-in. Closing the stand-in ends it and drops its database. */
export async function spawnUmpire(discord: Discord, args: string[], { env, main, tsx }: Options = {}): Promise<Bot> {
  const database = env?.DATABASE_URL ?? (await freshDatabase());
  // An empty folder and a bare environment keep a developer's own .env and token out of reach.
  const cwd = await mkdtemp(join(tmpdir(), "umpire-bot-"));
  const program = tsx || main?.endsWith(".ts") ? throughTsx(main) : main ? [main] : umpireArguments();
  const child = spawn(process.execPath, [...program, ...args], {
    cwd,
    stdio: ["ignore", "pipe", "pipe"],
    env: {
      PATH: process.env.PATH,
      TMPDIR: process.env.TMPDIR,
      DISCORD_TOKEN: discord.token,
      RATE_LIMIT_PER_MINUTE: "0",
      ...env,
      DATABASE_URL: database,
      DISCORD_API_URL: discord.apiUrl,
    },
  });

  let output = "";
  let running = true;
  const news = new EventEmitter();
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      output += text;
      news.emit("news");
    });
  }
  const exited = once(child, "close").then(() => {
    running = false;
    news.emit("news");
    return child.exitCode;
  });
  const end = (signal: NodeJS.Signals) => {
    child.kill(signal);
    return exited;
  };

  discord.onClose(async () => {
    await end("SIGKILL");
    await rm(cwd, { recursive: true, force: true });
    if (!env?.DATABASE_URL) await dropDatabase(database);
  });

  return {
    pid: child.pid,
    database,
    exited,
    get output() {
      return output;
    },
    async logged(text) {
      const signal = AbortSignal.timeout(PATIENCE);
      while (!output.includes(text)) {
        if (!running || signal.aborted) throw new Error(`The bot never logged "${text}". It wrote:\n${output}`);
        await once(news, "news", { signal }).catch(() => {});
      }
    },
    stop: () => end("SIGTERM"),
    kill: () => end("SIGKILL"),
  };
}

function serversOf({ servers }: Discord, env: Options["env"]): Server[] {
  if (!env?.SHARD_IDS) return servers;
  const shards = env.SHARD_IDS.split(",").map(Number);
  return servers.filter(({ id }) => shards.includes(shardOf(id, Number(env.SHARD_COUNT))));
}
