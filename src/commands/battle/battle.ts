import { z } from "zod";
import { begin, type Declaration } from "../../battles/begin.ts";
import { spellOut } from "../../campaign/muster/spell-out.ts";
import { askFirst } from "../../engine/refusal.ts";
import type { Action, Ruleset } from "../../engine/ruleset.ts";
import { flag, text } from "../../reading/fields.ts";
import { setUpBattle } from "../../reading/input.ts";
import { type Call, type Command, defineCommand, type Reply } from "../framework/command.ts";
import { record } from "../framework/record.ts";
import { announce } from "./announce.ts";

// These two descriptions are repeated for every action, and so are as short as they can be.
export const title: z.ZodOptional<z.ZodType<string>> = text("Card title", "The Siege of Tarn", 100).optional();
const hidden = flag("Hide the result").optional();

const WOULD_SHOW =
  "Umpire may not post in this channel, so the public stub would have to be a reply, and the options you typed would show to anyone who taps it. To keep them hidden, give Umpire View Channel, Send Messages and Embed Links here. In a private thread, mention Umpire to add it.";

async function resolveNow(call: Call, declaration: Declaration): Promise<Reply> {
  const { hidden = false } = declaration;
  if (hidden && call.repliesOnly) askFirst(call, [WOULD_SHOW], "Roll anyway", "Nothing has been rolled.");
  const taken = await record(call, (chain) => begin(chain, call, declaration));
  return { apart: hidden && !call.repliesOnly, ...announce(taken) };
}

export function battleCommand(ruleset: Ruleset, action: Action): Command {
  const path = `${ruleset.id} ${action.id}`;
  return defineCommand({
    name: `battle ${path}`,
    description: action.description,
    who: "moderator",
    ruleset,
    input: z.object({ ...action.input.shape, title, hidden }),
    instead: ({ hidden, ...options }) => ({
      label: hidden ? "Send as a request (not hidden)" : "Send as a request",
      invocation: { command: `request ${path}`, options },
    }),
    prepare: (options, call) => spellOut(call.game, { ruleset, action }, options, call),
    run: ({ title, hidden, ...input }, call) =>
      resolveNow(call, { battle: setUpBattle(ruleset, action, input, call.setup.settings), title, hidden }),
  });
}

export function rollCommand(ruleset: Ruleset, action: Action): Command {
  return defineCommand({
    name: action.id,
    description: action.description,
    who: "anyone",
    input: z.object({ ...action.input.shape, reason: text("What the roll is for", "stealth", 100).optional(), hidden }),
    run({ reason, hidden, ...input }, call) {
      const battle = setUpBattle(ruleset, action, input, {});
      return resolveNow(call, { battle, title: reason ?? action.title?.(battle.input), hidden });
    },
  });
}
