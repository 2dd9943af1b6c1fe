import { Refusal } from "../engine/refusal.ts";
import type { Call, Rank } from "./command.ts";

/** Why the caller may not do the `deed`, if they may not. */
export function lacksRank(call: Call, rank: Rank, deed: string): string | undefined {
  if (rank === "manager" && !call.manager) return `Only members with the Manage Server permission can ${deed}.`;
  if (rank === "moderator" && !call.moderator) {
    return `Only moderators can ${deed}: members with Manage Server, or with a role named in /setup role.`;
  }
  return undefined;
}

export function requireModerator(call: Call, deed: string): void {
  const lack = lacksRank(call, "moderator", deed);
  if (lack) throw new Refusal(lack);
}
