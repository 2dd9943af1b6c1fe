import { acknowledge, editReply, findReply, findWebhook, followUp, readDraft } from "./answers.ts";
import { overwriteCommands } from "./commands.ts";
import { refuse } from "./errors.ts";
import type { Request } from "./http.ts";
import { BOT_ID, BOT_USER, userJson } from "./ids.ts";
import { deleteMessage, editMessage, type Message, messageJson, postMessage, UPLOAD_LIMIT } from "./messages.ts";
import { bitfield, ORDINARY } from "./permissions.ts";
import { botSees, type Channel, channelJson, findMemberJson, roleJson, type Server, serverJson } from "./servers.ts";
import type { World } from "./world.ts";

/** Gives the JSON to answer with, or nothing for a 204. Each `*` in the route is passed as an argument. */
type Handler = (world: World, request: Request, ...ids: string[]) => unknown;

const applicationJson = ({ application }: World) => ({
  id: BOT_ID,
  name: "Umpire",
  bot: BOT_USER,
  bot_public: true,
  flags: 0,
  owner: userJson("1000000000000000003", "Host"),
  team: null,
  ...application,
});

/** The interaction's token is all the authority these need. */
const OPEN_ROUTES: Record<string, Handler> = {
  "POST /interactions/*/*/callback": acknowledge,
  [`POST /webhooks/${BOT_ID}/*`]: (world, request, token) =>
    messageJson(world, followUp(world, findWebhook(world, token), request)),
  [`GET /webhooks/${BOT_ID}/*/messages/*`]: (world, _, token, id) =>
    messageJson(world, findReply(findWebhook(world, token), id)),
  [`PATCH /webhooks/${BOT_ID}/*/messages/*`]: (world, request, token, id) =>
    messageJson(world, editReply(world, findWebhook(world, token), request, id)),
  [`DELETE /webhooks/${BOT_ID}/*/messages/*`]: (world, _, token, id) => {
    const interaction = findWebhook(world, token);
    deleteMessage(interaction.channel, findReply(interaction, id));
  },
};

const BOT_ROUTES: Record<string, Handler> = {
  "GET /gateway/bot": ({ origin, shards }) => ({
    url: origin.replace("http", "ws"),
    shards,
    session_start_limit: { total: 1000, remaining: 1000, reset_after: 0, max_concurrency: 16 },
  }),
  "GET /users/@me": () => BOT_USER,
  "GET /applications/@me": applicationJson,
  "GET /oauth2/applications/@me": applicationJson,
  "GET /users/@me/guilds": ({ servers }, { query }) =>
    servers
      .filter(({ id }) => BigInt(id) > BigInt(query.get("after") ?? 0))
      .slice(0, Number(query.get("limit") ?? 200))
      .map(({ id, name }) => ({ id, name, owner: false, features: [], permissions: bitfield(ORDINARY) })),
  "GET /guilds/*": (world, _, id) => ({
    ...serverJson(findServer(world, id)),
    channels: undefined,
    members: undefined,
  }),
  "GET /guilds/*/roles": (world, _, id) => findServer(world, id).roles.map(roleJson),
  "GET /guilds/*/channels": (world, _, id) => findServer(world, id).channels.map(channelJson),
  "GET /guilds/*/members/*": (world, _, id, user) => findMemberJson(findServer(world, id), user) ?? refuse(10007),
  [`GET /applications/${BOT_ID}/guilds/*/commands`]: (world, _, id) => commandsJson(findServer(world, id)),
  [`PUT /applications/${BOT_ID}/guilds/*/commands`]: (world, { body }, id) => {
    const server = findServer(world, id);
    server.commands = overwriteCommands(server.commands, body);
    server.registrations++;
    return commandsJson(server);
  },
  "GET /channels/*": (world, _, id) => channelJson(findChannel(world, id)),
  "PATCH /channels/*": (world, { body }, id) => {
    const channel = findChannel(world, id);
    const { thread } = channel;
    // All that a bot may change without Manage Channels or Manage Threads.
    const reopens = JSON.stringify(body) === '{"archived":false}' && channel.allows("SendMessages");
    if (!thread || thread.locked || !reopens) refuse(50013);
    thread.archived = false;
    return channelJson(channel);
  },
  "POST /channels/*/messages": (world, request, id) => messageJson(world, post(world, findChannel(world, id), request)),
  "PATCH /channels/*/messages/*": (world, request, channel, id) => {
    const { messages, thread } = findChannel(world, channel);
    const message = messages.find((it) => it.id === id) ?? refuse(10008);
    if (thread?.archived) refuse(50083);
    return messageJson(world, editMessage(message, readDraft(world, "editPost", request, UPLOAD_LIMIT)));
  },
};

const ROUTES = Object.entries({ ...OPEN_ROUTES, ...BOT_ROUTES }).map(([route, handle]) => ({
  pattern: new RegExp(`^${route.replaceAll("*", "([^/]+)")}$`),
  open: route in OPEN_ROUTES,
  handle,
}));

export function route(world: World, request: Request): unknown {
  for (const { pattern, open, handle } of ROUTES) {
    const match = pattern.exec(request.line);
    if (!match) continue;
    if (!open && request.authorization !== `Bot ${world.token}`) refuse(401);
    return handle(world, request, ...match.slice(1));
  }
  return refuse(404, "the stand-in has no such route");
}

function findServer({ servers }: World, id: string | undefined): Server {
  return servers.find((server) => server.id === id) ?? refuse(10004);
}

function findChannel({ servers }: World, id: string | undefined): Channel {
  const channel = servers.flatMap((server) => server.channels).find((it) => it.id === id) ?? refuse(10003);
  return botSees(channel) ? channel : refuse(50001);
}

function commandsJson({ id, commands }: Server): object[] {
  return commands.map((command) => ({ ...command, application_id: BOT_ID, guild_id: id, version: command.id }));
}

function post(world: World, channel: Channel, request: Request): Message {
  const draft = readDraft(world, "post", request, UPLOAD_LIMIT);
  const { embeds, nonce, enforce_nonce } = draft.body;
  if (!channel.allows("SendMessages")) refuse(50013, "Send Messages");
  if (embeds?.length && !channel.allows("EmbedLinks")) refuse(50013, "Embed Links");
  if (draft.files.length > 0 && !channel.allows("AttachFiles")) refuse(50013, "Attach Files");
  const earlier = enforce_nonce ? channel.nonces.get(String(nonce)) : undefined;
  const message = earlier ?? postMessage(world, channel, draft);
  if (nonce && !world.lean) channel.nonces.set(String(nonce), message);
  return message;
}
