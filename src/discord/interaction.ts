import { setTimeout as sleep } from "node:timers/promises";
import {
  type APIApplicationCommandAutocompleteInteraction,
  type APIInteraction,
  type Guild,
  InteractionResponseType,
  InteractionType,
} from "discord.js";
import type { Logger } from "pino";
import { autocomplete } from "../commands/framework/autocomplete.ts";
import {
  type Caller,
  findCommand,
  type Invocation,
  type Reply,
  refusal,
  type Umpire,
} from "../commands/framework/command.ts";
import { dispatch, openCall } from "../commands/framework/dispatch.ts";
import { MAX_SUGGESTION, shownAs } from "../commands/framework/meanings.ts";
import { withPingWarning } from "../commands/framework/pings.ts";
import { commandsOf } from "../commands/index.ts";
import { Refusal } from "../engine/refusal.ts";
import type { Suggestion } from "../reading/fields.ts";
import { postingOf } from "../store/cards.ts";
import { databaseTrouble } from "../store/trouble.ts";
import { noteShown, reviseCard } from "./cards.ts";
import { modalOf } from "./components.ts";
import { deliver } from "./deliver.ts";
import { whyNot } from "./errors.ts";
import { callerOf, invocationOf, slashOf } from "./invocation.ts";
import { withCommandIds } from "./mentions.ts";
import { postOwed } from "./owed.ts";
import { payloadOf } from "./payload.ts";
import { commandIdsOf, register } from "./register.ts";
import { type Clients, createResponder, type Manner, type Responder } from "./responder.ts";
import { surroundingsOf } from "./surroundings.ts";

/** Deferred replies are held to 50 a second, so only slow work defers, and early enough to make three seconds. */
const DEFER_AFTER = 1200;
/** A repeat lets the first answer, which carries the pings, get there first. */
const REPEAT_WAIT = 500;

export interface Bot extends Clients {
  umpire: Umpire;
  log: Logger;
  apiUrl: string | undefined;
  guilds: ReadonlyMap<string, Guild>;
  /** Members' names, in memory only. */
  met: Map<string, string>;
  host?: string | undefined;
}

export async function handleInteraction(bot: Bot, interaction: APIInteraction): Promise<void> {
  const guild = bot.guilds.get(interaction.guild_id ?? "");
  const { nameOf, ...place } = surroundingsOf(interaction, guild, bot.met);
  const member = callerOf(interaction);
  const caller = member && { host: bot.host, ...member, ...place };
  const responder = createResponder(bot, interaction, (message) =>
    payloadOf(withCommandIds(message, guild && commandIdsOf(guild)), caller?.uploadLimit ?? 0, nameOf),
  );
  if (!caller) {
    await responder.answer(refusal("Umpire works in servers, not in direct messages."));
    return;
  }
  if (interaction.type === InteractionType.ApplicationCommandAutocomplete)
    return suggest(bot, interaction, caller, responder);
  const invocation = invocationOf(interaction, bot.apiUrl);
  if (!invocation) return;

  const { umpire, log } = bot;
  const slow = setTimeout(() => responder.defer(likelyManner(umpire, interaction, invocation)), DEFER_AFTER);
  let { reply, logChannel } = await carryOut(bot, caller, invocation);
  clearTimeout(slow);

  const clearSelect = (): Promise<void> =>
    responder.clearSelect().catch((error: unknown) => log.debug({ err: error }, "A select was not cleared"));

  if (reply.form && !responder.isDeferred()) {
    try {
      await responder.callback({ type: InteractionResponseType.Modal, data: modalOf(reply.form) });
      return await clearSelect();
    } catch (error) {
      log.warn({ err: error }, "Discord did not open a form");
      reply = refusal(`The form could not be opened: ${whyNot(error)}.`);
    }
  }
  if (reply.form) reply = refusal("That took too long to open its form. Try it again.");
  if (reply.repeat) await sleep(REPEAT_WAIT);

  const shown = (battle: number): void => {
    const marking = noteShown(bot.umpire.store, caller.server, {
      battle,
      channel: interaction.channel?.id,
      message: responder.cardOf(battle),
    });
    marking.catch((error: unknown) => log.warn({ err: error, battle }, "A shown battle stays listed as pending"));
  };

  // Looked up first, since the new card may take its place on file.
  const { revises } = reply;
  const earlier =
    revises && (await postingOf(umpire.store.records(caller.server), revises.battle).catch(() => undefined));
  await deliver(reply, { responder, log, channel: interaction.channel?.id, logChannel, shown });
  await clearSelect();
  if (reply.owes) await postOwed(bot);
  if (earlier) await reviseCard(responder, earlier, revises, log);
  const trouble = reply.reconfigures && guild && (await register(guild, umpire, log));
  if (trouble)
    await responder.followUp(refusal(`That is saved, but the list of commands is not up to date. ${trouble}`));
}

async function carryOut(
  { umpire, log }: Bot,
  caller: Caller,
  invocation: Invocation,
): Promise<{ reply: Reply; logChannel?: string }> {
  try {
    const call = await openCall(umpire, caller);
    const reply = await dispatch(call, invocation);
    const logChannel = call.game.settings.channel;
    const { followUps, ...first } = withPingWarning(caller, reply);
    return { reply: { followUps: followUps?.map((next) => withPingWarning(caller, next)), ...first }, logChannel };
  } catch (error) {
    const name = "command" in invocation ? invocation.command : invocation.button.split(":")[0];
    log.error({ err: error, server: caller.server, invocation: name }, "A command failed");
    const trouble = databaseTrouble(error) ?? "Something went wrong inside Umpire.";
    return {
      reply: refusal(
        `${trouble} No result was given. Tell the bot's host, and look at /log pending before you try again.`,
      ),
    };
  }
}

/** Settled without the database, which may be what is slow. Anyone can read the options above a public "thinking". */
function likelyManner({ builtIn }: Umpire, interaction: APIInteraction, invocation: Invocation): Manner {
  if (interaction.message) return "update";
  if (!("command" in invocation) || invocation.options.hidden) return "private";
  const commands = commandsOf(builtIn);
  // A command of the server's own game answers as the others under its first word do.
  const [word] = invocation.command.split(" ");
  const command =
    commands.find(({ name }) => name === invocation.command) ??
    commands.find(({ name }) => name.startsWith(`${word} `));
  return command && !command.private ? "public" : "private";
}

async function suggest(
  { umpire }: Bot,
  interaction: APIApplicationCommandAutocompleteInteraction,
  caller: Caller,
  responder: Responder,
): Promise<void> {
  const { command, options, focused } = slashOf(interaction.data);
  let suggestions: Suggestion[] = [];
  try {
    const call = await openCall(umpire, caller);
    suggestions = await autocomplete(call, findCommand(call.commands, command), focused, options);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  // A value that was cut would be another value, so one that is too long is not offered.
  const choices = suggestions
    .filter(({ value }) => value.length > 0 && value.length <= MAX_SUGGESTION)
    .slice(0, 25)
    .map((suggestion) => ({ value: suggestion.value, name: shownAs(suggestion) }));
  await responder.callback({ type: InteractionResponseType.ApplicationCommandAutocompleteResult, data: { choices } });
}
