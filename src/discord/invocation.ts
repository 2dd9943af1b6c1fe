import {
  type APIApplicationCommandAutocompleteInteraction,
  type APIApplicationCommandInteractionDataOption,
  type APIChatInputApplicationCommandInteraction,
  type APIInteraction,
  type APIModalSubmitInteraction,
  ApplicationCommandType,
  ComponentType,
  InteractionType,
  ApplicationCommandOptionType as OptionType,
  PermissionFlagsBits,
} from "discord.js";
import type { Caller, Invocation } from "../commands/framework/command.ts";
import type { Options } from "../engine/ruleset.ts";
import { uploadOf } from "./download.ts";

const MANAGES = PermissionFlagsBits.ManageGuild | PermissionFlagsBits.Administrator;
/** Discord allows a member with Nitro far more, but a home connection would take too long to send it. */
const MAX_UPLOAD = 10 * 2 ** 20;

/** Nobody, outside a server. */
export function callerOf(interaction: APIInteraction): Caller | undefined {
  const { guild_id, member, id, attachment_size_limit } = interaction;
  if (!guild_id || !member) return undefined;
  return {
    server: guild_id,
    member: member.user.id,
    roles: member.roles,
    manager: (BigInt(member.permissions) & MANAGES) !== 0n,
    interaction: id,
    channel: interaction.channel?.id,
    uploadLimit: Math.min(attachment_size_limit ?? MAX_UPLOAD, MAX_UPLOAD),
    locale: "locale" in interaction ? interaction.locale : undefined,
  };
}

export function invocationOf(interaction: APIInteraction, apiUrl: string | undefined): Invocation | undefined {
  if (interaction.type === InteractionType.MessageComponent) {
    const { data } = interaction;
    // Each entry of a menu is a button.
    return { button: ("values" in data && data.values[0]) || data.custom_id };
  }
  if (interaction.type === InteractionType.ModalSubmit)
    return { button: interaction.data.custom_id, fields: fieldsOf(interaction, apiUrl) };
  if (interaction.type !== InteractionType.ApplicationCommand) return undefined;

  const { data } = interaction;
  if (data.type === ApplicationCommandType.ChatInput) return slashOf(data, apiUrl);
  if (data.type !== ApplicationCommandType.Message) return undefined;
  const target = data.resolved.messages[data.target_id];
  // A forwarded message has no text of its own, and does not say who wrote it.
  const text = target?.content || target?.message_snapshots?.[0]?.message.content;
  return { command: data.name, options: { text: text ?? "", ...(target?.content && { author: target.author.id }) } };
}

type SlashData = (APIChatInputApplicationCommandInteraction | APIApplicationCommandAutocompleteInteraction)["data"];

export function slashOf(data: SlashData, apiUrl?: string): { command: string; options: Options; focused: string } {
  const words = [data.name];
  const options: Record<string, unknown> = {};
  let focused = "";
  const read = (given: readonly APIApplicationCommandInteractionDataOption[] = []): void => {
    for (const option of given) {
      if (option.type === OptionType.Subcommand || option.type === OptionType.SubcommandGroup) {
        words.push(option.name);
        read(option.options);
        continue;
      }
      const attachment = option.type === OptionType.Attachment && data.resolved?.attachments?.[option.value];
      options[option.name] = attachment ? uploadOf(attachment, apiUrl) : option.value;
      if ("focused" in option && option.focused) focused = option.name;
    }
  };
  read(data.options);
  return { command: words.join(" "), options, focused };
}

function fieldsOf({ data }: APIModalSubmitInteraction, apiUrl: string | undefined): Options {
  const inputs = data.components.flatMap((row) => {
    if (row.type === ComponentType.Label) return [row.component];
    return row.type === ComponentType.ActionRow ? row.components : [];
  });
  const filled = inputs.flatMap((input): [string, unknown][] => {
    if (input.type === ComponentType.FileUpload) {
      const attachment = data.resolved?.attachments?.[input.values[0] ?? ""];
      return attachment ? [[input.custom_id, uploadOf(attachment, apiUrl)]] : [];
    }
    if ("values" in input) return [[input.custom_id, input.values.join(", ")]];
    return "value" in input ? [[input.custom_id, String(input.value)]] : [];
  });
  return Object.fromEntries(filled);
}
