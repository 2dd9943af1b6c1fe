import { RESTJSONErrorCodes as Code, DiscordAPIError, type Guild, Routes } from "discord.js";
import type { Logger } from "pino";
import type { Umpire } from "../commands/framework/command.ts";
import { loadServer } from "../commands/framework/server-setup.ts";
import { type Catalogue, perCatalogue } from "../engine/catalogue.ts";
import type { Ruleset } from "../engine/ruleset.ts";
import { hash } from "../rng/hash.ts";
import { registeredDigest, saveRegistration } from "../store/registrations.ts";
import { definitionsFor } from "./definitions.ts";
import { isCode } from "./responder.ts";

const MINUTE = 60_000;

/** By the games played. */
const digestsOf = perCatalogue(() => new Map<string, string>());

function digestFor(catalogue: Catalogue, games: readonly Ruleset[]): string {
  const digests = digestsOf(catalogue);
  const key = games.map(({ id }) => id).join();
  const digest = digests.get(key) ?? hash(JSON.stringify(definitionsFor(catalogue, games)));
  digests.set(key, digest);
  return digest;
}

const latest = new WeakMap<Guild, Promise<unknown>>();

/**
 * Gives a server its commands, unless it has these very ones: Discord allows only so many changes a day. If that fails,
 * gives the reason.
 */
export function register(guild: Guild, umpire: Umpire, log: Logger): Promise<string | undefined> {
  // One at a time, or an older list could land after a newer one.
  const registering = Promise.resolve(latest.get(guild)).then(() => sendCommands(guild, umpire, log));
  latest.set(guild, registering);
  return registering;
}

async function sendCommands(guild: Guild, umpire: Umpire, log: Logger): Promise<string | undefined> {
  const { store } = umpire;
  const { client, id: server } = guild;
  try {
    const records = store.records(server);
    const { catalogue, setup } = await loadServer(records, umpire.builtIn);
    const { games } = setup;
    // A server that removed the bot and added it again has lost its commands.
    const digest = `${client.application.id} ${guild.joinedTimestamp} ${digestFor(catalogue, games)}`;
    if (digest === (await registeredDigest(records))) return undefined;
    // Until Discord answers, nobody knows which list it has. A write also opens the chain, which commits to the first
    // secret before anyone can type a command.
    await store.write(server, (records) => saveRegistration(records, "unknown"));
    await client.rest.put(Routes.applicationGuildCommands(client.application.id, server), {
      body: definitionsFor(catalogue, games),
    });
    await store.transact(server, (records) => saveRegistration(records, digest));
    log.info({ server }, "Registered commands");
    return undefined;
  } catch (error) {
    const { advice, retryAfter } = remedyFor(error);
    log.error({ err: error, server }, `Could not register commands. ${advice}`);
    if (retryAfter) setTimeout(() => register(guild, umpire, log), retryAfter).unref();
    return advice;
  }
}

function remedyFor(error: unknown): { advice: string; retryAfter?: number } {
  if (isCode(error, Code.MaximumDailyApplicationCommandCreatesReached)) {
    return {
      advice:
        "This server has used up the changes to commands that Discord allows, 200 a day. Trying again every hour.",
      retryAfter: 60 * MINUTE,
    };
  }
  if (error instanceof DiscordAPIError) return { advice: "Invite the bot again with its link." };
  return { advice: "Trying again in a minute.", retryAfter: MINUTE };
}
