import { z } from "zod";
import { begin, type Declaration } from "../../battles/begin.ts";
import type { Action, Ruleset } from "../../engine/ruleset.ts";
import { flag, text } from "../../reading/fields.ts";
import { setUpBattle } from "../../reading/input.ts";
import { type Call, type Command, defineCommand, type Reply } from "../framework/command.ts";
import { record } from "../framework/record.ts";
import { announce } from "./announce.ts";

// These two descriptions are repeated for every action, and so are as short as they can be.
export const title: z.ZodOptional<z.ZodType<string>> = text("Card title", "The Siege of Tarn", 100).optional();
const hidden = flag("Hide the result").optional();

async function resolveNow(call: Call, declaration: Declaration): Promise<Reply> {
  return announce(await record(call, (chain) => begin(chain, call, declaration)));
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
    run: ({ reason, hidden, ...input }, call) =>
      resolveNow(call, { battle: setUpBattle(ruleset, action, input, {}), title: reason, hidden }),
  });
}
