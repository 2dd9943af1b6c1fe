// Keeps deadlines, and posts what rolled turns still owe to their channels. It needs no interaction, so it outlasts a crash or an outage.

import { RESTJSONErrorCodes as Code, type Guild, Routes } from "discord.js";
import type { Logger } from "pino";
import { z } from "zod";
import { serverCatalogue } from "../battles/rulebooks.ts";
import type { Message } from "../cards/message.ts";
import type { Umpire } from "../commands/framework/command.ts";
import { keepDeadline } from "../commands/season/deadline.ts";
import { reportAt } from "../commands/turn/report.ts";
import { turnPosts } from "../commands/turn/roll.ts";
import { hash } from "../rng/hash.ts";
import { allOwed, notePosted, type Owed, postedOf, settleOwed } from "../store/owed.ts";
import { serversWithDeadlines } from "../store/servers.ts";
import { noteShown } from "./cards.ts";
import { isCode } from "./errors.ts";
import { gathered } from "./gather.ts";
import { type Payload, payloadOf } from "./payload.ts";
import type { Clients } from "./responder.ts";

/** Milliseconds between looks at what is owed. */
export const RETRY_OWED = 10_000;
/** What every server may upload. */
const UPLOAD_LIMIT = 10 * 2 ** 20;
/** So many cards are drawn before any is sent. */
const AT_A_TIME = 50;

export interface Poster extends Clients {
  umpire: Umpire;
  log: Logger;
  guilds: ReadonlyMap<string, Guild>;
  met: Map<string, string>;
}

/** The servers that this process is posting to. */
const busy = new Set<string>();

/** Closes and rolls the turns whose deadlines have come. `postOwed` then posts them. */
export async function keepDeadlines(bot: Poster): Promise<void> {
  const servers = (await serversWithDeadlines(bot.umpire.store.db)).filter((server) => bot.guilds.has(server));
  await eachServer(bot, servers, "A deadline could not be kept, and will be tried again", (server) =>
    keepDeadline(bot.umpire, server, (channel, message, key) =>
      send(bot, server, channel, message, `${server} ${key}`),
    ),
  );
}

export async function postOwed(bot: Poster): Promise<void> {
  const owed = (await allOwed(bot.umpire.store.db)).filter(({ server }) => bot.guilds.has(server));
  const servers = [...new Set(owed.map(({ server }) => server))];
  await eachServer(bot, servers, "A turn's cards are still owed, and will be tried again", async (server) => {
    for (const turn of owed.filter((one) => one.server === server)) await postTurn(bot, turn);
  });
}

async function eachServer(
  bot: Poster,
  servers: string[],
  failure: string,
  work: (server: string) => Promise<void>,
): Promise<void> {
  const attend = async (server: string): Promise<void> => {
    busy.add(server);
    await work(server).catch((error: unknown) => bot.log.warn({ err: error, server }, failure));
    busy.delete(server);
  };
  await Promise.all(servers.filter((server) => !busy.has(server)).map(attend));
}

async function postTurn(bot: Poster, { server, report: seq, channel }: Owed): Promise<void> {
  const { store, builtIn } = bot.umpire;
  const records = store.records(server);
  let posted = await postedOf(records, seq);
  if (posted === undefined) return;
  const game = await store.game(server);
  const source = { records, game, catalogue: serverCatalogue(builtIn, game) };
  const logChannel = game.settings.channel;

  try {
    for await (const batch of inBatches(turnPosts(source, seq, await reportAt(source, seq), posted))) {
      for (const message of await gathered(batch, (one) => draw(bot, server, one))) {
        // During a deploy two processes are at it. The one that has fallen behind leaves the rest to the other.
        if ((await postedOf(records, seq)) !== posted) return;
        const key = `${server} ${seq} ${posted}`;
        const id = await send(bot, server, channel, message, key);
        if (logChannel && logChannel !== channel && (message.card || message.gathered)) {
          const copy = { ...message, buttons: [], ping: {} };
          await send(bot, server, logChannel, copy, `copy ${key}`).catch((error: unknown) =>
            bot.log.warn({ err: error, channel: logChannel }, "The log channel did not get its copy"),
          );
        }
        const cards = message.gathered ?? [message];
        // A correction edits a card only where it has a message to itself.
        const where = message.gathered ? {} : { channel, message: id };
        await Promise.all(
          cards.flatMap(({ shows }) => (shows ? noteShown(store, server, { battle: shows, ...where }) : [])),
        );
        const count: number = posted + cards.length;
        await store.transact(server, (writing) => notePosted(writing, seq, count));
        posted = count;
      }
    }
  } catch (error) {
    if (!isCode(error, Code.UnknownChannel)) throw error;
    bot.log.warn({ server }, "A turn's channel was deleted before it was posted. /turn report shows it");
  }
  await store.transact(server, (writing) => settleOwed(writing, seq));
}

async function* inBatches(messages: AsyncIterable<Message>): AsyncGenerator<Message[]> {
  let batch: Message[] = [];
  for await (const message of messages) {
    if (batch.push(message) < AT_A_TIME) continue;
    yield batch;
    batch = [];
  }
  yield batch;
}

function draw({ met }: Poster, server: string, message: Message): Payload {
  return payloadOf(message, UPLOAD_LIMIT, (kind, id) => (kind === "member" ? met.get(`${server} ${id}`) : undefined));
}

/** Discord makes one message of all that are sent with the same nonce within a few minutes. */
async function send(bot: Poster, server: string, channel: string, message: Message, key: string): Promise<string> {
  const { body, files } = draw(bot, server, message);
  const sent = await (files.length > 0 ? bot.uploads : bot.rest).post(Routes.channelMessages(channel), {
    body: { ...body, nonce: hash(key).slice(0, 25), enforce_nonce: true },
    files: files.map(({ name, data }) => ({ name, data: Buffer.from(data) })),
  });
  return z.object({ id: z.string() }).parse(sent).id;
}
