import { z } from "zod";
import type { Line, Span } from "../../cards/message.ts";
import { Refusal } from "../../engine/refusal.ts";
import { type Ruleset, settingsOf } from "../../engine/ruleset.ts";
import { listed } from "../../engine/words.ts";
import { flag, listOf } from "../../reading/fields.ts";
import { type Command, defineCommand } from "../framework/command.ts";
import { discordId } from "../framework/fields.ts";
import { pingWarning } from "../framework/pings.ts";
import { overflowOf } from "../framework/room.ts";
import { changeSetting } from "./change.ts";

export const MAX_ROLES = 10;

export const show: Command = defineCommand({
  name: "setup show",
  description: "This server's moderators, rulesets, log channel and rules",
  who: "manager",
  private: true,
  input: z.object({}),
  run(_, { setup }) {
    const roles = setup.roles.flatMap((role): Span[] => [", ", { role }]);
    const rules = setup.games.map((game) => ({
      title: game.name,
      lines: settingsOf(game).map(({ key, isTable, default: usual }): Line => {
        const own = setup.settings[key];
        if (isTable) return [`${key}: `, own === undefined ? "Umpire's table" : { strong: "this server's table" }];
        return [`${key}: `, own === undefined ? `${usual} (default)` : { strong: own }];
      }),
    }));
    const lead: Line[] = [
      [{ strong: "Moderators: " }, "members with Manage Server", ...roles],
      [{ strong: "Rulesets: " }, listed(setup.games.map(({ name }) => name))],
      [{ strong: "Log channel: " }, setup.logChannel ? { channel: setup.logChannel } : "none"],
    ];
    return {
      card: { title: "Set-up", tone: "neutral", lead, sections: rules },
      private: true,
      data: { settings: setup.settings },
    };
  },
});

export const role: Command = defineCommand({
  name: "setup role",
  description: "Make a role's members moderators; requests ping it",
  who: "manager",
  input: z.object({ role: discordId("role", "The role"), remove: flag("Take the role off the list").optional() }),
  run: ({ role, remove }, call) =>
    changeSetting(call, "roles", (present) => {
      // Discord gives @everyone the server's own id.
      if (role === call.server)
        throw new Refusal("@everyone cannot be the moderator role: each request would ping the whole server.");
      const roles = new Set(present?.split(","));
      if (remove) roles.delete(role);
      else roles.add(role);
      if (roles.size > MAX_ROLES) throw new Refusal(`The limit is ${MAX_ROLES} moderator roles.`);
      return {
        value: [...roles].join(",") || null,
        says: [{ role }, ...(remove ? [" no longer moderates"] : [" now moderates", ...pingWarning(call, [role])])],
      };
    }),
});

export const channel: Command = defineCommand({
  name: "setup channel",
  description: "Copy every public card to a log channel",
  who: "manager",
  input: z.object({ channel: discordId("channel", "The channel; leave it out to stop copying").optional() }),
  run: ({ channel }, call) =>
    changeSetting(call, "channel", () => ({
      value: channel ?? null,
      says: channel ? ["Every public card is now copied to ", { channel }] : "There is no longer a log channel",
    })),
});

export function rulesets(games: readonly Ruleset[]): Command {
  const meanings = {
    all: "every ruleset",
    ...Object.fromEntries(games.map(({ id, description }) => [id, description])),
  };
  return defineCommand({
    name: "setup rulesets",
    description: "Choose the rulesets that this server plays",
    who: "manager",
    input: z.object({ rulesets: listOf<string>("A list, or all", meanings, games[0]?.id ?? "all") }),
    run({ rulesets }, call) {
      const all = rulesets.includes("all");
      const played = games.filter(({ id }) => all || rulesets.includes(id));
      if (played.length === 0) throw new Refusal("Name at least one.", "rulesets");
      const overflow = overflowOf(call, call.catalogue, played);
      if (overflow) throw new Refusal(`${overflow.sentence} Leave one out.`, "rulesets");
      return changeSetting(call, "rulesets", () => ({
        value: all ? null : played.map(({ id }) => id).join(","),
        says: `This server now plays ${listed(played.map(({ name }) => name))}`,
      }));
    },
  });
}
