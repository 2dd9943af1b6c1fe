import {
  type APIInteraction,
  Client,
  type ClientOptions,
  Events,
  GatewayCloseCodes,
  GatewayDispatchEvents,
  GatewayIntentBits,
  type Guild,
  LimitedCollection,
  Options,
  REST,
} from "discord.js";
import type { Logger } from "pino";
import { loadRenderer } from "../charts/svg.ts";
import type { Umpire } from "../commands/framework/command.ts";
import { Refusal } from "../engine/refusal.ts";
import { counted } from "../engine/words.ts";
import type { Environment } from "../environment.ts";
import { backUpDaily } from "../hosting/daily-backups.ts";
import { diskWarning, sqliteFile } from "../hosting/disk.ts";
import { chainEnds } from "../store/servers.ts";
import type { Store } from "../store/store.ts";
import { badToken, inviteLink, noToken } from "./access.ts";
import { fetchApplication } from "./application.ts";
import { watchGateway } from "./gateway.ts";
import { type Bot, handleInteraction } from "./interaction.ts";
import { createLogger } from "./logger.ts";
import { keepDeadlines, postOwed, RETRY_OWED } from "./owed.ts";
import { register } from "./register.ts";

/** The longest that one server's registration holds up the next. It keeps them well under Discord's 50 requests a second. */
const REGISTRATION_GAP = 100;
/** Enough for 10 MB at 50 kB a second. Two tries still leave time to report a failure, in an interaction's 15 minutes. */
const UPLOAD_TIME = 4 * 60_000;
const BACKUP_CHECK = 60 * 60_000;
const NAMES_KEPT = 10_000;
/** Within the time that service managers allow between SIGTERM and SIGKILL. */
const TIME_TO_FINISH = 8000;

function clientOptions({ DISCORD_API_URL, SHARD_IDS, SHARD_COUNT }: Environment): ClientOptions {
  return {
    intents: [GatewayIntentBits.Guilds],
    ...(SHARD_COUNT
      ? { shardCount: SHARD_COUNT, shards: SHARD_IDS ?? [...Array(SHARD_COUNT).keys()] }
      : { shards: "auto" }),
    ...(DISCORD_API_URL && { rest: { api: DISCORD_API_URL } }),
    // Each interaction says all that is needed about its member and message.
    makeCache: Options.cacheWithLimits({
      MessageManager: 0,
      UserManager: 0,
      GuildMemberManager: 0,
      GuildEmojiManager: 0,
      GuildStickerManager: 0,
    }),
  };
}

/** Runs until SIGTERM or SIGINT, then finishes the work in hand. The database is opened only once there is a token. */
export async function runBot(environment: Environment, openUmpire: () => Promise<Umpire>): Promise<void> {
  if (!environment.DISCORD_TOKEN) throw noToken();
  // As it loads it has Node look up every open socket's name, which can block for seconds. A failure is a chart's to report.
  await loadRenderer().catch(() => {});
  const umpire = await openUmpire();
  const log = createLogger(environment);
  await announce(umpire.store, log);
  const fleeting = diskWarning(environment.DATABASE_URL);
  if (fleeting) log.error(fleeting);
  const client = new Client(clientOptions(environment));

  let stopping = false;
  const inHand = new Set<Promise<unknown>>();
  const take = async (work: () => Promise<unknown>): Promise<void> => {
    if (stopping) return;
    const doing = work()
      .catch((error: unknown) => log.warn({ err: error }, "An interaction went unanswered"))
      .finally(() => inHand.delete(doing));
    inHand.add(doing);
    await doing;
  };
  const registerAll = async (guilds: Iterable<Guild>): Promise<void> => {
    for (const guild of guilds) {
      if (!stopping)
        await atMost(
          REGISTRATION_GAP,
          take(() => register(guild, umpire, log)),
        );
    }
  };
  const backUp = (): Promise<void> => take(() => backUpIfDue(umpire.store, environment, log));
  backUp();
  setInterval(backUp, BACKUP_CHECK).unref();

  const bot: Bot = {
    umpire,
    log,
    rest: client.rest,
    uploads: new REST({ api: client.rest.options.api, timeout: UPLOAD_TIME, retries: 1 }).setToken(
      environment.DISCORD_TOKEN,
    ),
    apiUrl: environment.DISCORD_API_URL,
    guilds: client.guilds.cache,
    met: new LimitedCollection({ maxSize: NAMES_KEPT }),
  };

  client.ws.on(GatewayDispatchEvents.InteractionCreate, (interaction: APIInteraction) =>
    take(() => handleInteraction(bot, interaction)),
  );
  client.once(Events.ClientReady, ({ user, application, guilds }) => {
    log.info({ servers: guilds.cache.size }, `Ready as ${user.username}`);
    const invite = inviteLink(application.id);
    log.info({ invite }, "Open this link to add the bot to a server");
    // A person at a terminal should not have to pick the link out of JSON.
    if (process.stdout.isTTY) console.log(`\nAdd Umpire to your server:\n${invite}\n`);
    take(() => registerAll(guilds.cache.filter(({ available }) => available).values()));
    const postWhatIsOwed = (): Promise<void> =>
      take(() =>
        keepDeadlines(bot)
          .then(() => postOwed(bot))
          .catch((error: unknown) => log.debug({ err: error }, "What is owed could not be read")),
      );
    postWhatIsOwed();
    setInterval(postWhatIsOwed, RETRY_OWED).unref();
    fetchApplication(client.rest).then(
      ({ host, problems }) => {
        bot.host = host;
        for (const problem of problems) log.error(problem);
      },
      (error: unknown) => log.warn({ err: error }, "/help cannot name the bot's host"),
    );
    for (const event of [Events.GuildCreate, Events.GuildAvailable] as const) {
      client.on(event, (guild) => take(() => registerAll([guild])));
    }
  });
  client.on(Events.Error, (error) => log.error({ err: error }, "The Discord client reported an error"));
  watchGateway(client, log);
  process.on("unhandledRejection", (error) => log.error({ err: error }, "Unhandled rejection"));

  try {
    await new Promise<void>((stop, fail) => {
      // Not `once`: under npm a Ctrl-C arrives twice, and the second would end the process.
      for (const signal of ["SIGTERM", "SIGINT"]) process.on(signal, () => stop());
      // discord.js reconnects by itself, and reports only the closes that it cannot recover from.
      client.on(Events.ShardDisconnect, ({ code }) => fail(closeRefusal(code)));
      // Never retried here: a thousand logins in a day make Discord reset the token.
      client.login(environment.DISCORD_TOKEN).catch((error: unknown) => fail(loginRefusal(error)));
    });
  } finally {
    stopping = true;
    log.info({ inHand: inHand.size }, "Stopping");
    // Closing waits for the database too, which may have gone silent.
    const finished = Promise.all(inHand).then(() => umpire.store.close());
    await atMost(TIME_TO_FINISH, finished);
    // A shard that is reconnecting may never finish closing, and would keep the process alive.
    await atMost(1000, client.destroy());
    setTimeout(() => process.exit(), 1000).unref();
  }
  log.info("Stopped");
}

function atMost(milliseconds: number, work: Promise<void>): Promise<void> {
  return new Promise((done, fail) => {
    const timer = setTimeout(done, milliseconds);
    work.then(done, fail).finally(() => clearTimeout(timer));
  });
}

/** An empty database is right on a first run, and on any other means a slip in DATABASE_URL. */
async function announce({ db, place }: Store, log: Logger): Promise<void> {
  const { length } = await chainEnds(db);
  if (length > 0) log.info(`Using ${place}, which holds ${counted(length, "server's log", "servers' logs")}`);
  else log.warn(`Using ${place}, which is new and holds no log. If you had one, check DATABASE_URL`);
}

async function backUpIfDue(store: Store, { DATABASE_URL, BACKUPS_KEPT }: Environment, log: Logger): Promise<void> {
  const file = sqliteFile(DATABASE_URL);
  if (!file || BACKUPS_KEPT === 0) return;
  try {
    const path = await backUpDaily(store, file, BACKUPS_KEPT);
    if (path) log.info(`Backed up to ${path}`);
  } catch (error) {
    log.error({ err: error }, "Today's backup failed. Umpire tries again in an hour");
  }
}

function closeRefusal(code: number): Refusal {
  if (code === GatewayCloseCodes.AuthenticationFailed) return badToken();
  const sharding = code === GatewayCloseCodes.InvalidShard || code === GatewayCloseCodes.ShardingRequired;
  return new Refusal(
    `Discord closed the connection with code ${code}.${sharding ? " Check SHARD_IDS and SHARD_COUNT." : ""}`,
  );
}

function loginRefusal(error: unknown): Refusal {
  const message = error instanceof Error ? error.message : String(error);
  if (/invalid token|authentication failed|401/i.test(message)) return badToken();
  return new Refusal(`Could not reach Discord (${message}). Check the connection, and DISCORD_API_URL if it is set.`);
}
