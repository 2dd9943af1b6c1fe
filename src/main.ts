import { setFlagsFromString } from "node:v8";
import { runCli } from "./cli/program.ts";
import { builtIn } from "./rulesets/index.ts";

// Left to itself, V8 lets garbage grow to four times what is in use, and small hosts count memory above all.
setFlagsFromString("--heap-growing-percent=40");

// A reader such as `head` may leave early, and that is no fault.
process.stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

// discord.js takes a second to load, so only the commands that talk to Discord do.
process.exitCode = await runCli(process.argv.slice(2), builtIn, {
  start: async (environment, umpire) => (await import("./discord/bot.ts")).runBot(environment, umpire),
  doctor: async (environment, store) => (await import("./discord/doctor.ts")).examineDiscord(environment, store),
});
