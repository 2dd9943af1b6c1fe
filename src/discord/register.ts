import { DiscordAPIError, type Guild, Routes } from "discord.js";
import type { Logger } from "pino";
import { loadSetup } from "../commands/server-setup.ts";
import type { Ruleset } from "../engine/ruleset.ts";
import { hash } from "../rng/hash.ts";
import { registeredDigest, saveRegistration } from "../store/registrations.ts";
import type { Store } from "../store/store.ts";
import { definitionsFor } from "./definitions.ts";

const RETRY_AFTER = 60_000;

const digests = new Map<string, string>();

function digestFor(games: readonly Ruleset[]): string {
  const key = games.map(({ id }) => id).join();
  const digest = digests.get(key) ?? hash(JSON.stringify(definitionsFor(games)));
  digests.set(key, digest);
  return digest;
}

/** Gives a server its commands, unless it has these very ones: Discord allows only so many changes a day. */
export async function register(guild: Guild, store: Store, log: Logger): Promise<void> {
  const { client, id: server } = guild;
  try {
    const books = store.books(server);
    const { games } = await loadSetup(books);
    // A server that removed the bot and added it again has lost its commands.
    const digest = `${client.application.id} ${guild.joinedTimestamp} ${digestFor(games)}`;
    if (digest === (await registeredDigest(books))) return;
    // Opening the chain now commits to the first secret before anyone can type a command.
    await store.write(server, async () => {});
    await client.rest.put(Routes.applicationGuildCommands(client.application.id, server), {
      body: definitionsFor(games),
    });
    await store.transact(server, (books) => saveRegistration(books, digest));
    log.info({ server }, "Registered commands");
  } catch (error) {
    const refused = error instanceof DiscordAPIError;
    log.error(
      { err: error, server },
      `Could not register commands. ${refused ? "Invite the bot again with its link." : "Trying again in a minute."}`,
    );
    if (!refused) setTimeout(() => register(guild, store, log), RETRY_AFTER).unref();
  }
}
