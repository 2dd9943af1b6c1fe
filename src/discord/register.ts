import {
  RESTJSONErrorCodes as Code,
  type Guild,
  ApplicationCommandOptionType as OptionType,
  REST,
  Routes,
} from "discord.js";
import type { Logger } from "pino";
import { z } from "zod";
import type { Umpire } from "../commands/framework/command.ts";
import { serverOf } from "../commands/framework/server-setup.ts";
import { hash } from "../rng/hash.ts";
import { registeredDigest, saveRegistration } from "../store/registrations.ts";
import { definitionsFor } from "./definitions.ts";
import { isCode } from "./errors.ts";
import type { CommandIds } from "./mentions.ts";

const FIRST_RETRY = 2000;
const MAX_RETRY = 2 * 60_000;
const HOUR = 60 * 60_000;

const option = z.object({
  type: z.number(),
  name: z.string(),
  get options() {
    return z.array(option).nullish();
  },
});
const registered = z.array(option.extend({ id: z.string() }));

interface Registration {
  latest?: Promise<unknown>;
  ids?: CommandIds;
  failures: number;
  retry?: NodeJS.Timeout;
}

const registrations = new WeakMap<Guild, Registration>();

export function commandIdsOf(guild: Guild): CommandIds | undefined {
  return registrations.get(guild)?.ids;
}

/** Gives a server its commands. If that fails it gives the reason, and goes on trying for as long as the bot is there. */
export function register(guild: Guild, umpire: Umpire, log: Logger): Promise<string | undefined> {
  const state = registrations.get(guild) ?? { failures: 0 };
  registrations.set(guild, state);

  const attempt = async (): Promise<string | undefined> => {
    clearTimeout(state.retry);
    if (guild.client.guilds.cache.get(guild.id) !== guild) return undefined;
    try {
      state.ids = idsIn(await sendCommands(guild, umpire, log));
      state.failures = 0;
      return undefined;
    } catch (error) {
      const { advice, wait = Math.min(FIRST_RETRY * 2 ** state.failures, MAX_RETRY) } = remedyFor(error);
      const level = state.failures++ === 0 ? "error" : "debug";
      log[level]({ err: error, server: guild.id }, `Could not register commands. ${advice}`);
      state.retry = setTimeout(() => register(guild, umpire, log), wait).unref();
      return advice;
    }
  };
  // One at a time, or an older list could land after a newer one.
  const registering = Promise.resolve(state.latest).then(attempt);
  state.latest = registering;
  return registering;
}

/** Gives the commands as Discord has them. They are sent only if they differ, since it allows few changes a day. */
async function sendCommands(
  { client, id: server }: Guild,
  umpire: Umpire,
  log: Logger,
): Promise<z.output<typeof registered>> {
  const { store } = umpire;
  const records = store.records(server);
  const { catalogue, setup } = serverOf(await store.game(server), umpire.builtIn);
  const body = definitionsFor(catalogue, setup.games);
  const digest = `${client.application.id} ${hash(JSON.stringify(body))}`;

  // The client's own REST would put every server's request in one queue, behind the slowest.
  const rest = new REST({ api: client.rest.options.api, hashSweepInterval: 0, handlerSweepInterval: 0 });
  rest.setToken(client.token);
  const route = Routes.applicationGuildCommands(client.application.id, server);
  if (digest === (await registeredDigest(records))) {
    // A server that removed the bot and added it again has lost them.
    const standing = registered.parse(await rest.get(route));
    if (standing.length === body.length) return standing;
  }

  // Until Discord answers, nobody knows which list it has. A write also opens the chain, which commits to the first
  // secret before anyone can type a command.
  await store.write(server, ({ also }) => also.push((saving) => saveRegistration(saving, "unknown")));
  const accepted = registered.parse(await rest.put(route, { body }));
  await store.transact(server, (records) => saveRegistration(records, digest));
  log.info({ server }, "Registered commands");
  return accepted;
}

function idsIn(commands: z.output<typeof registered>): CommandIds {
  return new Map(commands.flatMap((command) => namesUnder(command).map((name) => [name, command.id])));
}

function namesUnder({ name, options }: z.output<typeof option>): string[] {
  const branches = options?.filter(({ type }) => type === OptionType.Subcommand || type === OptionType.SubcommandGroup);
  return branches?.length ? branches.flatMap(namesUnder).map((rest) => `${name} ${rest}`) : [name];
}

function remedyFor(error: unknown): { advice: string; wait?: number } {
  if (isCode(error, Code.MaximumDailyApplicationCommandCreatesReached)) {
    const advice = "This server has used up the changes to commands that Discord allows, 200 a day.";
    return { advice: `${advice} Umpire tries again every hour.`, wait: HOUR };
  }
  if (isCode(error, Code.MissingAccess)) {
    const advice = "The bot was invited without its commands. Open its invite link and choose this server again.";
    return { advice: `${advice} They come within two minutes of that.` };
  }
  return { advice: "Umpire keeps trying by itself." };
}
