import { z } from "zod";
import { flag, text } from "../../engine/fields.ts";
import { setUpBattle } from "../../engine/input.ts";
import type { Action, Ruleset } from "../../engine/ruleset.ts";
import { plainDice } from "../../rulesets/index.ts";
import { type Call, type Command, defineCommand, type Reply } from "../command.ts";
import { record } from "../record.ts";
import { announce } from "./announce.ts";
import { begin, type Declaration } from "./begin.ts";

// These two descriptions are repeated for every action, and so are as short as they can be.
export const title: z.ZodOptional<z.ZodType<string>> = text("Card title", "The Siege of Tarn", 100).optional();
const hidden = flag("Hide the result").optional();

async function resolveNow(call: Call, declaration: Declaration): Promise<Reply> {
  const { replayed, owners } = await record(call, (chain, signature) => begin(call, chain, signature, declaration));
  return announce(replayed, owners);
}

export function battleCommand(ruleset: Ruleset, action: Action): Command {
  const path = `${ruleset.id} ${action.id}`;
  return defineCommand({
    name: `battle ${path}`,
    description: action.description,
    who: "moderator",
    ruleset: ruleset.id,
    input: z.object({ ...action.input.shape, title, hidden }),
    instead: ({ hidden, ...options }) => ({
      label: hidden ? "Send as a request (not hidden)" : "Send as a request",
      order: { command: `request ${path}`, options },
    }),
    run: ({ title, hidden, ...input }, call) =>
      resolveNow(call, { battle: setUpBattle(ruleset, action, input, call.setup.settings), title, hidden }),
  });
}

export function rollCommand(action: Action): Command {
  return defineCommand({
    name: action.id,
    description: action.description,
    who: "anyone",
    input: z.object({ ...action.input.shape, reason: text("What the roll is for", "stealth", 100).optional(), hidden }),
    run: ({ reason, hidden, ...input }, call) =>
      resolveNow(call, { battle: setUpBattle(plainDice, action, input, {}), title: reason, hidden }),
  });
}
