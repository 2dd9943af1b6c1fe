import type { Catalogue } from "../engine/catalogue.ts";
import { type Confirmations, Refusal } from "../engine/refusal.ts";
import type { Signature } from "../log/events.ts";
/** Who is doing something to a battle, when, and under which rulesets. A slash command is only one source of these. */
export interface Actor extends Confirmations {
  member: string;
  moderator: boolean;
  /** Used by one entry at most, and not the bot's to pick, since seeds come from it. */
  interaction: string;
  now: number;
  catalogue: Catalogue;
}

export function signatureOf({ member, now, interaction }: Actor): Signature {
  return { by: member, at: new Date(now).toISOString(), interaction };
}

export function onlyModerators(deed: string): string {
  return `Only moderators can ${deed}: members with Manage Server, or with a role named in /setup role.`;
}

export function requireModerator({ moderator }: Actor, deed: string): void {
  if (!moderator) throw new Refusal(onlyModerators(deed));
}
