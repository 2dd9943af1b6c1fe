import { type REST, Routes } from "discord.js";
import { z } from "zod";

const user = z.object({ id: z.string(), username: z.string() });
const schema = z.object({
  id: z.string(),
  bot_public: z.boolean().default(false),
  bot_require_code_grant: z.boolean().default(false),
  interactions_endpoint_url: z.string().nullish(),
  owner: user.nullish(),
  team: z.object({ owner_user_id: z.string(), members: z.array(z.object({ user })) }).nullish(),
});

export interface Application {
  id: string;
  /** Anyone may invite it. */
  isPublic: boolean;
  /** Its owner, by the user name under which they can be found from any server. */
  host: string | undefined;
  /** Settings in the developer portal that keep the bot from working, each with its remedy. */
  problems: string[];
}

const HAS_ENDPOINT =
  "Discord sends this bot's commands to a web address, so Umpire gets none. In the developer portal, under General Information, clear Interactions Endpoint URL.";
const NEEDS_CODE_GRANT =
  "The invite link cannot work. In the developer portal, under Bot, turn off Requires OAuth2 Code Grant.";

export async function fetchApplication(rest: REST): Promise<Application> {
  const { id, bot_public, owner, team, ...settings } = schema.parse(await rest.get(Routes.currentApplication()));
  const host = team ? team.members.find(({ user }) => user.id === team.owner_user_id)?.user : owner;
  const problems = [
    ...(settings.interactions_endpoint_url ? [HAS_ENDPOINT] : []),
    ...(settings.bot_require_code_grant ? [NEEDS_CODE_GRANT] : []),
  ];
  return { id, isPublic: bot_public, host: host ? `@${host.username}` : undefined, problems };
}
