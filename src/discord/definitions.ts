import {
  ApplicationCommandType,
  ChannelType,
  ApplicationCommandOptionType as OptionType,
  PermissionFlagsBits,
} from "discord.js";
import type { Command } from "../commands/framework/command.ts";
import { type Branch, treeOf } from "../commands/framework/tree.ts";
import { commandsOf } from "../commands/index.ts";
import type { Catalogue } from "../engine/catalogue.ts";
import type { Ruleset } from "../engine/ruleset.ts";
import { type Option, optionsOf } from "../reading/input.ts";

const OPTION_TYPES: Record<Option["type"], OptionType> = {
  text: OptionType.String,
  integer: OptionType.Integer,
  number: OptionType.Number,
  boolean: OptionType.Boolean,
  member: OptionType.User,
  role: OptionType.Role,
  channel: OptionType.Channel,
  file: OptionType.Attachment,
};

/** The body of the request that replaces a server's commands. */
export function definitionsFor(catalogue: Catalogue, played: readonly Ruleset[]): object[] {
  // A game that is switched off takes its traits out of the other commands too.
  const offered = commandsOf({ ...catalogue, games: played });
  const slashes = treeOf(offered.filter(({ menu }) => !menu)).map((branch) => ({
    ...branchDefinition(branch),
    type: ApplicationCommandType.ChatInput,
    // This only tidies the picker. Servers can override it, so the bot still checks for itself.
    ...(branch.branches.length > 0 &&
      branch.branches.every(({ command }) => command?.who === "manager") && {
        default_member_permissions: String(PermissionFlagsBits.ManageGuild),
      }),
  }));
  const menus = offered.flatMap(({ menu }) => (menu ? [{ type: ApplicationCommandType.Message, name: menu }] : []));
  return [...slashes, ...menus];
}

function branchDefinition({ word, description, command, branches }: Branch): object {
  return {
    type: command ? OptionType.Subcommand : OptionType.SubcommandGroup,
    name: word,
    description,
    options: command
      ? optionsOf(command.input).map((option) => optionDefinition(command, option))
      : branches.map(branchDefinition),
  };
}

function optionDefinition(command: Command, option: Option): object {
  const { name, description, type, required, choices, min, max } = option;
  const completes = option.suggest ?? option.nations ?? command.suggest?.[name];
  return {
    type: OPTION_TYPES[type],
    name,
    description,
    required,
    min_value: min,
    max_value: max,
    ...(choices ? { choices: choices.map((value) => ({ name: value, value })) } : completes && { autocomplete: true }),
    ...(type === "channel" && { channel_types: [ChannelType.GuildText, ChannelType.GuildAnnouncement] }),
  };
}
