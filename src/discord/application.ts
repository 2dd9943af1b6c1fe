import { type REST, Routes } from "discord.js";
import { z } from "zod";

const user = z.object({ id: z.string(), username: z.string() });
const schema = z.object({
  id: z.string(),
  bot_public: z.boolean().default(false),
  owner: user.nullish(),
  team: z.object({ owner_user_id: z.string(), members: z.array(z.object({ user })) }).nullish(),
});

export interface Application {
  id: string;
  /** Anyone may invite it. */
  isPublic: boolean;
  /** Its owner, by the user name under which they can be found from any server. */
  host: string | undefined;
}

export async function fetchApplication(rest: REST): Promise<Application> {
  const { id, bot_public, owner, team } = schema.parse(await rest.get(Routes.currentApplication()));
  const host = team ? team.members.find(({ user }) => user.id === team.owner_user_id)?.user : owner;
  return { id, isPublic: bot_public, host: host ? `@${host.username}` : undefined };
}
