import { explained, readInput } from "../engine/input.ts";
import { didYouMean } from "../engine/names.ts";
import { Refusal } from "../engine/refusal.ts";
import type { Options } from "../engine/ruleset.ts";
import { quoted } from "../engine/words.ts";
import { proofCode } from "../log/code.ts";
import { recordedReply } from "./battle/announce.ts";
import { type Call, type Caller, type Command, type Order, type Reply, type Umpire, Unconfirmed } from "./command.ts";
import { loadDraft, saveDraft } from "./drafts.ts";
import { draftForm } from "./form.ts";
import { commands, presses } from "./index.ts";
import { lacksRank } from "./rank.ts";
import { Repeat, refuseRepeat } from "./record.ts";
import { loadSetup } from "./server-setup.ts";

export async function openCall(umpire: Umpire, caller: Caller): Promise<Call> {
  const books = umpire.store.books(caller.server);
  const setup = await loadSetup(books);
  const moderator = caller.manager || caller.roles.some((role) => setup.roles.includes(role));
  return { ...umpire, ...caller, books, setup, moderator, now: umpire.clock(), confirmed: false };
}

export function findCommand(name: string): Command {
  const command = commands.find((candidate) => candidate.name === name);
  if (command) return command;
  const names = commands.map((candidate) => candidate.name);
  throw new Refusal(`There is no command ${quoted(name)}. ${didYouMean(name, names)}`.trim());
}

export function refusal(text: string): Reply {
  return { text, private: true, refused: true };
}

/** Carries out an order. Whatever is the caller's to mend comes back as a private reply; only faults are thrown. */
export async function dispatch(call: Call, order: Order): Promise<Reply> {
  try {
    if ("command" in order) return await runCommand(call, findCommand(order.command), order.options);
    return await runPress(call, order.button, order.fields);
  } catch (error) {
    if (error instanceof Refusal) return refusal(error.message);
    if (error instanceof Unconfirmed) {
      const draft = await saveDraft(call, order, true, call.draft);
      return { ...refusal(error.message), buttons: [{ id: `send:${draft}`, label: error.label, style: "danger" }] };
    }
    if (!(error instanceof Repeat)) throw error;
    const { kind, hash } = error.entry;
    if (kind === "step") return recordedReply(call, error.entry);
    return { text: `That is already on record, as ${proofCode(hash)}.`, private: true, repeat: true };
  }
}

async function runCommand(call: Call, command: Command, options: Options): Promise<Reply> {
  if (command.ruleset && !call.setup.games.some(({ id }) => id === command.ruleset)) {
    throw new Refusal(`This server does not play ${command.ruleset}. /setup rulesets changes that.`);
  }
  const lack = lacksRank(
    call,
    command.who,
    `use /${command.name
      .split(" ")
      .slice(0, command.ruleset ? 1 : 2)
      .join(" ")}`,
  );
  if (lack) {
    const offer = command.instead?.(options);
    if (!offer) throw new Refusal(lack);
    const draft = await saveDraft(call, offer.order);
    return { ...refusal(lack), buttons: [{ id: `send:${draft}`, label: offer.label, style: "primary" }] };
  }
  try {
    return await command.run(readInput(command.input, options), call);
  } catch (error) {
    throw explained(error, command.input, options);
  }
}

async function runPress(call: Call, button: string, fields: Options | undefined): Promise<Reply> {
  const [verb, ...args] = button.split(":");
  if (verb === "send" || verb === "edit") return runDraft(call, verb, args.join(":"), fields);
  const press = presses.find((candidate) => candidate.verb === verb);
  if (!press) throw new Refusal("That is not one of Umpire's buttons.");
  return press.run(args, call, fields);
}

async function runDraft(call: Call, verb: "send" | "edit", draft: string, fields: Options | undefined): Promise<Reply> {
  await refuseRepeat(call.books, call.interaction);
  const { order, confirmed } = await loadDraft(call, draft);
  if (verb === "send" || !("command" in order)) return dispatch({ ...call, draft, confirmed }, order);
  if (!fields) return { form: draftForm(draft, `/${order.command}`, findCommand(order.command).input, order.options) };

  // Kept before it is tried, so that a refusal loses nothing of what was typed.
  const edited = { command: order.command, options: { ...order.options, ...fields } };
  await saveDraft(call, edited, false, draft);
  const reply = await dispatch({ ...call, draft }, edited);
  return reply.refused && !reply.buttons
    ? { ...reply, buttons: [{ id: `edit:${draft}`, label: "Correct it" }] }
    : reply;
}
