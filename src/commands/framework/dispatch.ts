import { Ambiguity, Refusal, Unconfirmed, unknownButton } from "../../engine/refusal.ts";
import type { Options } from "../../engine/ruleset.ts";
import { proofCode } from "../../log/code.ts";
import { askAboutMil } from "../../reading/mil.ts";
import { Repeat, refuseRepeat } from "../../store/entries.ts";
import { recordedReply } from "../battle/announce.ts";
import { commandsOf, presses } from "../index.ts";
import { type Call, type Caller, findCommand, type Invocation, type Reply, refusal, type Umpire } from "./command.ts";
import { loadDraft, readingButtons, saveDraft } from "./drafts.ts";
import { draftForm, filledIn } from "./form.ts";
import { countCostly } from "./record.ts";
import { runCommand } from "./run.ts";
import { serverOf } from "./server-setup.ts";

export async function openCall(umpire: Umpire, caller: Caller): Promise<Call> {
  const records = umpire.store.records(caller.server);
  const game = await umpire.store.game(caller.server);
  const { catalogue, setup } = serverOf(game, umpire.builtIn);
  const moderator = caller.manager || caller.roles.some((role) => setup.roles.includes(role));
  const commands = commandsOf(catalogue);
  return {
    records,
    game,
    catalogue,
    commands,
    commandsOf,
    setup,
    moderator,
    now: umpire.clock(),
    accepted: [],
    ...umpire,
    ...caller,
  };
}

/** Carries out an invocation. Whatever is the caller's to mend comes back as a private reply; only faults are thrown. */
export async function dispatch(call: Call, invocation: Invocation): Promise<Reply> {
  try {
    if ("command" in invocation)
      return await runCommand(call, findCommand(call.commands, invocation.command), invocation.options);
    return await runPress(call, invocation.button, invocation.fields);
  } catch (error) {
    if (error instanceof Ambiguity) {
      const draft = { invocation, accepted: call.accepted, readings: error.readings };
      return refusal(error.message, await readingButtons(call, draft, call.draft));
    }
    if (error instanceof Refusal) return refusal(error.message);
    if (error instanceof Unconfirmed) {
      const draft = await saveDraft(call, { invocation, accepted: [...call.accepted, ...error.warnings] }, call.draft);
      return refusal(error.message, [{ id: `send:${draft}`, label: error.label, style: "danger" }]);
    }
    if (!(error instanceof Repeat)) throw error;
    const { kind, hash } = error.entry;
    if (kind === "step") return recordedReply(call, error.entry);
    return { text: `That is already on record, as ${proofCode(hash)}.`, private: true, repeat: true };
  }
}

async function runPress(call: Call, button: string, fields: Options | undefined): Promise<Reply> {
  const [verb, ...args] = button.split(":");
  if (verb === "send" || verb === "edit") return runDraft(call, verb, args, fields);
  const press = presses.find((candidate) => candidate.verb === verb);
  if (!press) throw unknownButton();
  if (fields) askAboutMil(fields, call.locale);
  if (press.costly) countCostly(call);
  return press.run(args, call, fields);
}

async function runDraft(
  call: Call,
  verb: "send" | "edit",
  [draft = "", reading]: string[],
  fields: Options | undefined,
): Promise<Reply> {
  await refuseRepeat(call.records, call.interaction);
  const { invocation, accepted = [], readings = [] } = await loadDraft(call, draft);
  const meant = readings[Number(reading)];
  if (meant) {
    const chosen = meant.accepts ? [...accepted, meant.accepts] : accepted;
    const read = Object.keys(meant.options).length > 0 ? withOptions(invocation, meant.options) : invocation;
    return dispatch({ ...call, draft, accepted: chosen }, read);
  }
  if (verb === "send" || !("command" in invocation)) return dispatch({ ...call, draft, accepted }, invocation);
  if (!fields)
    return {
      form: draftForm(
        draft,
        `/${invocation.command}`,
        findCommand(call.commands, invocation.command).input,
        invocation.options,
      ),
    };

  // Kept before it is tried, so that a refusal loses nothing of what was typed.
  const edited = { ...invocation, options: filledIn(invocation.options, fields) };
  await saveDraft(call, { invocation: edited }, draft);
  const reply = await dispatch({ ...call, draft }, edited);
  return reply.refused && !reply.buttons
    ? { ...reply, buttons: [{ id: `edit:${draft}`, label: "Correct it" }] }
    : reply;
}

function withOptions(invocation: Invocation, more: Options): Invocation {
  if ("button" in invocation) return { ...invocation, fields: { ...invocation.fields, ...more } };
  return { ...invocation, options: { ...invocation.options, ...more } };
}
