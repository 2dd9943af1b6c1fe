import { readFileSync } from "node:fs";
import { CommanderError, Command as Program } from "commander";
import { z } from "zod";
import type { Umpire } from "../commands/framework/command.ts";
import type { Catalogue } from "../engine/catalogue.ts";
import { Refusal } from "../engine/refusal.ts";
import { type Environment, type Finding, readEnvironment } from "../environment.ts";
import type { Store } from "../store/store.ts";
import { databaseAdvice } from "../store/trouble.ts";
import { runBatch } from "./batch.ts";
import { catalogueFor } from "./catalogue.ts";
import { runConsole } from "./console.ts";
import { addHostCommands } from "./host.ts";
import { openUmpire } from "./local.ts";
import { addCommands } from "./one-shot.ts";
import { practiseCampaign } from "./practice-campaign.ts";
import { welcome } from "./welcome.ts";

/** The two things that the CLI has Discord's side do. */
export interface DiscordSide {
  start(environment: Environment, openUmpire: () => Promise<Umpire>): Promise<void>;
  doctor(environment: Environment, store: Store | undefined): Promise<Finding[]>;
}

function version(): string {
  const manifest = readFileSync(new URL("../../package.json", import.meta.url), "utf8");
  return z.object({ version: z.string() }).parse(JSON.parse(manifest)).version;
}

/** Gives the exit code. */
export async function runCli(args: string[], builtIn: Catalogue, discord: DiscordSide): Promise<number> {
  const start = (environment = readEnvironment()): Promise<void> =>
    discord.start(environment, () => openUmpire(environment.DATABASE_URL, builtIn, environment.RATE_LIMIT_PER_MINUTE));
  const openConsole = async (out?: string, environment = readEnvironment()): Promise<void> => {
    const umpire = await openUmpire(environment.DATABASE_URL, builtIn);
    const last = await runConsole(umpire, out, ["practice"]).finally(() => umpire.store.close());
    if (last === "practice") await practiseCampaign(builtIn, out);
  };
  const startOrWelcome = async (environment = readEnvironment()): Promise<void> => {
    if (environment.DISCORD_TOKEN) return start(environment);
    await welcome(builtIn);
    if (process.stdin.isTTY) await openConsole(undefined, environment);
  };

  const program = new Program("umpire").description("Resolves roleplay battles, in Discord or here").version(version());
  // Positional, or --version after a command would be the program's and not the command's.
  program.helpCommand(false).exitOverride().enablePositionalOptions();
  program
    .command("start")
    .description("Run the Discord bot")
    .action(() => start());
  program
    .command("console")
    .description("Type slash commands as in Discord")
    .option("--out <folder>", "save attached files there")
    .action(({ out }: { out?: string }) => openConsole(out));
  program
    .command("practice")
    .description("Play a small campaign on a map; keeps nothing")
    .option("--out <folder>", "save its pictures there")
    .action(({ out }: { out?: string }) => practiseCampaign(builtIn, out));
  program
    .command("batch")
    .description("Answer one JSON request a line; stores nothing")
    .action(() => runBatch(builtIn));

  try {
    addCommands(program, builtIn, await catalogueFor(args, builtIn));
    addHostCommands(program, builtIn, discord.doctor);
    if (args.length > 0) await program.parseAsync(args, { from: "user" });
    else await startOrWelcome();
    return Number(process.exitCode ?? 0);
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return 0;
    const message = messageFor(error);
    if (args.includes("--json")) console.log(JSON.stringify({ ok: false, error: message }));
    else if (!(error instanceof CommanderError)) console.error(message);
    return 1;
  }
}

/** Throws again whatever is a fault of ours, so that it is seen with its stack. */
function messageFor(error: unknown): string {
  if (error instanceof Refusal || error instanceof CommanderError) return error.message;
  // Node's own words for a file that cannot be read or written name both the path and the cause.
  if (error instanceof Error && "path" in error) return error.message;
  const advice = databaseAdvice(error);
  if (!advice) throw error;
  return advice;
}
