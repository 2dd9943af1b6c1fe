import { setTimeout as sleep } from "node:timers/promises";
import {
  type APIApplicationCommandAutocompleteInteraction,
  type APIInteraction,
  InteractionResponseType,
  InteractionType,
  type REST,
} from "discord.js";
import type { Logger } from "pino";
import { autocomplete } from "../commands/autocomplete.ts";
import type { Caller, Order, Reply, Umpire } from "../commands/command.ts";
import { dispatch, findCommand, openCall, refusal } from "../commands/dispatch.ts";
import { commands } from "../commands/index.ts";
import { loadSetup } from "../commands/server-setup.ts";
import type { Suggestion } from "../engine/fields.ts";
import { Refusal } from "../engine/refusal.ts";
import { shortened } from "../engine/words.ts";
import { databaseTrouble } from "../store/trouble.ts";
import { markShown } from "../store/unshown.ts";
import { deliver } from "./deliver.ts";
import { callerOf, orderOf, slashOf } from "./order.ts";
import { modalOf } from "./payload.ts";
import { createResponder, type Manner, type Responder } from "./responder.ts";

/** Deferred replies are held to 50 a second, so only slow work defers, and early enough to make three seconds. */
const DEFER_AFTER = 1200;
/** A repeat lets the first answer, which carries the pings, get there first. */
const REPEAT_WAIT = 500;

export interface Bot {
  umpire: Umpire;
  rest: REST;
  log: Logger;
  apiUrl: string | undefined;
  /** Brings a server's commands up to date. */
  register(server: string): Promise<void>;
}

export async function handleInteraction(bot: Bot, interaction: APIInteraction): Promise<void> {
  const caller = callerOf(interaction);
  const responder = createResponder(bot.rest, interaction, caller?.uploadLimit ?? 0);
  if (!caller) {
    await responder.answer(refusal("Umpire works in servers, not in direct messages."));
    return;
  }
  if (interaction.type === InteractionType.ApplicationCommandAutocomplete)
    return suggest(bot, interaction, caller, responder);
  const order = orderOf(interaction, bot.apiUrl);
  if (!order) return;

  const { umpire, log } = bot;
  const slow = setTimeout(() => responder.defer(likelyManner(interaction, order)), DEFER_AFTER);
  let { reply, logChannel } = await carryOut(bot, caller, order);
  clearTimeout(slow);

  if (reply.form && !responder.isDeferred()) {
    await responder.callback({ type: InteractionResponseType.Modal, data: modalOf(reply.form) });
    return;
  }
  if (reply.form) reply = refusal("That took too long to open its form. Try it again.");
  if (reply.repeat) await sleep(REPEAT_WAIT);

  const shown = (battle: number): void => {
    const marking = umpire.store.transact(caller.server, (books) => markShown(books, battle));
    marking.catch((error: unknown) => log.warn({ err: error, battle }, "A shown battle stays listed as pending"));
  };
  await deliver(reply, { responder, log, channel: interaction.channel?.id, logChannel, shown });
  if (reply.reconfigures) await bot.register(caller.server);
}

async function carryOut(
  { umpire, log }: Bot,
  caller: Caller,
  order: Order,
): Promise<{ reply: Reply; logChannel?: string }> {
  try {
    const call = await openCall(umpire, caller);
    const reply = await dispatch(call, order);
    const { logChannel } = reply.reconfigures ? await loadSetup(call.books) : call.setup;
    return { reply, logChannel };
  } catch (error) {
    const name = "command" in order ? order.command : order.button.split(":")[0];
    log.error({ err: error, server: caller.server, order: name }, "A command failed");
    const trouble = databaseTrouble(error) ?? "Something went wrong inside Umpire.";
    return {
      reply: refusal(
        `${trouble} No result was given. Tell the bot's host, and look at /log pending before you try again.`,
      ),
    };
  }
}

function likelyManner(interaction: APIInteraction, order: Order): Manner {
  if (interaction.message) return "update";
  const isPublic = "command" in order && !commands.find(({ name }) => name === order.command)?.private;
  return isPublic ? "public" : "private";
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
    suggestions = await autocomplete(await openCall(umpire, caller), findCommand(command), focused, options);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  // A value that was cut would be another value, so past Discord's 100 characters it is not offered.
  const choices = suggestions
    .filter(({ value }) => value.length > 0 && value.length <= 100)
    .slice(0, 25)
    .map(({ value, meaning }) => ({ value, name: shortened(meaning ? `${value} · ${meaning}` : value, 100) }));
  await responder.callback({ type: InteractionResponseType.ApplicationCommandAutocompleteResult, data: { choices } });
}
