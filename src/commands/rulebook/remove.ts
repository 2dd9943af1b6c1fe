import { z } from "zod";
import { signatureOf } from "../../battles/actor.ts";
import { findRulebook } from "../../battles/rulebooks.ts";
import { append } from "../../campaign/chain.ts";
import { byAndWhen } from "../../cards/battle.ts";
import { onOffer } from "../../engine/catalogue.ts";
import { proofCode } from "../../log/code.ts";
import { type Command, defineCommand } from "../framework/command.ts";
import { record } from "../framework/record.ts";
import { serverOf } from "../framework/server-setup.ts";
import { name, suggestRulebooks } from "./name.ts";

export const remove: Command = defineCommand({
  name: "rulebook remove",
  description: "Stop offering a rulebook; its battles stay on record",
  who: "manager",
  input: z.object({ name }),
  suggest: { name: suggestRulebooks },
  run: ({ name }, call) =>
    record(call, (chain) => {
      const { catalogue, setup } = serverOf(chain.game, call.builtIn);
      const { ruleset, version, digest } = findRulebook(onOffer(catalogue.rulebooks), name);
      const entry = append(chain, {
        kind: "rulebook",
        body: { ...signatureOf(call), ruleset, version, digest, text: null },
      });
      const code = proofCode(entry.hash);
      const isLast = setup.games.every(({ id }) => id === ruleset);
      return {
        text: `${ruleset} is no longer offered`,
        card: {
          title: "Rulebook removed",
          tone: "muted",
          lead: [
            [{ strong: `${ruleset} is no longer offered` }],
            "Its battles still verify, its open fights go on, and /rulebook show still has its text.",
            ...(isLast ? ["This server now plays no game. Choose some with /setup rulesets."] : []),
            ["By ", ...byAndWhen(entry)],
          ],
          footer: [`Proof ${code}`],
        },
        announces: true,
        reconfigures: true,
        data: { rulebook: { id: ruleset, version, digest }, code },
      };
    }),
});
