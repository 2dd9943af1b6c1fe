import { DiscordAPIError, PermissionFlagsBits, PermissionsBitField, REST, type RouteLike, Routes } from "discord.js";
import { z } from "zod";
import { MAKE_MENTIONABLE } from "../commands/framework/pings.ts";
import type { Settings } from "../engine/settings.ts";
import { counted, listed, quoted } from "../engine/words.ts";
import type { Environment, Finding } from "../environment.ts";
import { LOCAL_SERVER } from "../log/entry.ts";
import { chainEnds } from "../store/servers.ts";
import type { Store } from "../store/store.ts";
import { badToken, inviteLink, KEEP_PRIVATE, NEEDED, noToken } from "./access.ts";
import { fetchApplication } from "./application.ts";

const bits = z.string().transform((text) => BigInt(text));
const named = z.object({ id: z.string(), name: z.string() });
const overwrite = z.object({ id: z.string(), allow: bits, deny: bits });
const PAGE = 200;

type Get = <T>(route: RouteLike, schema: z.ZodType<T>, query?: Record<string, string>) => Promise<T>;

/** Checks the token and each server's permissions over REST alone, so it costs no login. */
export async function examineDiscord(
  { DISCORD_TOKEN, DISCORD_API_URL }: Environment,
  store: Store | undefined,
): Promise<Finding[]> {
  if (!DISCORD_TOKEN) return [{ ok: false, text: noToken().message }];
  const rest = new REST(DISCORD_API_URL ? { api: DISCORD_API_URL } : {}).setToken(DISCORD_TOKEN);
  const get: Get = async (route, schema, query) =>
    schema.parse(await rest.get(route, { query: new URLSearchParams(query) }));

  const findings: Finding[] = [];
  try {
    const bot = await get(Routes.user(), z.object({ id: z.string(), username: z.string() }));
    const application = await fetchApplication(rest);
    const servers: z.output<typeof named>[] = [];
    for (let full = true; full; ) {
      const page = await get(Routes.userGuilds(), z.array(named), { after: servers.at(-1)?.id ?? "0" });
      servers.push(...page);
      full = page.length === PAGE;
    }
    findings.push({ ok: true, text: `The token is ${bot.username}'s.` });
    findings.push(...application.problems.map((text) => ({ ok: false, text })));
    findings.push({
      ok: servers.length > 0,
      text: `It is in ${counted(servers.length, "server")}. Add it to one: ${inviteLink(application.id)}`,
    });
    if (application.isPublic) {
      findings.push({
        ok: true,
        text: `Anyone can invite it. To stop that, open it in the developer portal: ${KEEP_PRIVATE}.`,
      });
    }
    for (const server of servers) {
      const settings = store ? (await store.game(server.id)).settings : {};
      findings.push(...(await examineServer(get, bot.id, server, settings)));
    }
    if (store) findings.push(...(await serversLeft(store, servers)));
  } catch (error) {
    const refused = error instanceof DiscordAPIError && error.status === 401;
    findings.push({
      ok: false,
      text: refused ? badToken().message : `Could not reach Discord: ${error instanceof Error ? error.message : error}`,
    });
  }
  return findings;
}

/** Discord's terms ask that data be deleted once it is not needed. Whether a server is coming back is the host's to say. */
async function serversLeft(store: Store, present: { id: string }[]): Promise<Finding[]> {
  const kept = new Set([LOCAL_SERVER, ...present.map(({ id }) => id)]);
  return (await chainEnds(store.db))
    .filter(({ server }) => !kept.has(server))
    .map(({ server, seq }) => ({
      ok: true,
      text: `It has left server ${server}, and still holds its ${counted(seq + 1, "entry", "entries")}. To delete them: umpire forget ${server} --yes`,
    }));
}

async function examineServer(
  get: Get,
  bot: string,
  server: z.output<typeof named>,
  { channel: logChannel, roles: moderators }: Settings,
): Promise<Finding[]> {
  const member = await get(Routes.guildMember(server.id, bot), z.object({ roles: z.array(z.string()) }));
  const roles = await get(
    Routes.guildRoles(server.id),
    z.array(named.extend({ permissions: bits, mentionable: z.boolean() })),
  );
  const base = roles
    .filter(({ id }) => id === server.id || member.roles.includes(id))
    .reduce((all, role) => all | role.permissions, 0n);
  const judge = (place: string, permissions: bigint): Finding => {
    const missing = new PermissionsBitField(permissions)
      .missing(NEEDED.bitfield & ~PermissionFlagsBits.SendMessagesInThreads)
      .map((name) => name.replace(/\B[A-Z]/g, " $&"));
    return {
      ok: missing.length === 0,
      text: `${place}: ${missing.length > 0 ? `the bot lacks ${listed(missing)}` : "the bot can post cards"}.`,
    };
  };

  const pingsAny = new PermissionsBitField(base).has(PermissionFlagsBits.MentionEveryone);
  const unpinged = (moderators?.split(",") ?? []).flatMap((id) => {
    const role = roles.find((candidate) => candidate.id === id);
    if (!role)
      return `the moderator role ${id} has been deleted, so requests do not ping it. Name another with /setup role`;
    return role.mentionable || pingsAny
      ? []
      : `requests cannot ping ${quoted(role.name)}. To mend that, ${MAKE_MENTIONABLE}`;
  });
  const findings = [
    judge(quoted(server.name), base),
    ...unpinged.map((why) => ({ ok: false, text: `${quoted(server.name)}: ${why}.` })),
  ];
  if (!logChannel) return findings;
  const place = `${quoted(server.name)}, log channel`;
  try {
    const channel = await get(
      Routes.channel(logChannel),
      z.object({ permission_overwrites: z.array(overwrite).default([]) }),
    );
    // Discord applies @everyone's overwrite, then the roles' together, then the member's own.
    const permissions = [[server.id], member.roles, [bot]].reduce((held, ids) => {
      const layer = channel.permission_overwrites.filter(({ id }) => ids.includes(id));
      return layer.reduce(
        (all, { allow }) => all | allow,
        layer.reduce((all, { deny }) => all & ~deny, held),
      );
    }, base);
    return [...findings, judge(place, permissions)];
  } catch (error) {
    if (!(error instanceof DiscordAPIError)) throw error;
    const why =
      error.status === 404 ? "it has been deleted. Choose another with /setup channel" : "the bot lacks View Channel";
    return [...findings, { ok: false, text: `${place}: ${why}.` }];
  }
}
