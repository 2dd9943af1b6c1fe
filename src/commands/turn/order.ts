import { z } from "zod";
import { giveOrder, orderShape } from "../../battles/turns/orders.ts";
import { spellOut } from "../../campaign/muster/spell-out.ts";
import { decliner } from "../../cards/marks.ts";
import { termsSections } from "../../cards/request.ts";
import { ruleOf } from "../../cards/result.ts";
import { matchupOf } from "../../cards/turn.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Action, Ruleset } from "../../engine/ruleset.ts";
import { proofCode } from "../../log/code.ts";
import type { LoggedAs } from "../../log/entry.ts";
import { restoreBattle } from "../../log/history.ts";
import type { Order } from "../../log/orders.ts";
import { declareBattle, optionsOf } from "../../reading/input.ts";
import { title } from "../battle/battle.ts";
import type { Call, Reply } from "../framework/command.ts";
import { type Command, defineCommand } from "../framework/command.ts";
import { record } from "../framework/record.ts";
import { planAround } from "./close.ts";
import { doneButton, turnReply } from "./show.ts";

export function orderCommand(ruleset: Ruleset, action: Action): Command {
  const shape = orderShape(ruleset, action);
  const withheld = optionsOf(action.input).find(({ name, required }) => required && !Object.hasOwn(shape, name));
  return defineCommand({
    name: `order ${ruleset.id} ${action.id}`,
    description: action.description,
    who: "anyone",
    private: true,
    ruleset,
    input: z.object({ ...shape, title }),
    prepare: (options, call) => spellOut(call.game, { ruleset, action }, options, call),
    async run({ title, ...options }, call) {
      if (withheld)
        throw new Refusal(
          `This needs ${withheld.name}, which is not the attacker's to give and has no default. Use /request.`,
        );
      const typed = declareBattle(ruleset, action, options, call.setup.settings);
      const { order, battle } = await record(call, (chain) => giveOrder(chain, call, typed, title));
      const code = proofCode(order.hash);
      return {
        text: `Your order for turn ${order.body.turn} is sealed`,
        card: {
          title: title ? `Order · ${title}` : "Order",
          tone: "waiting",
          lead: [
            [{ strong: matchupOf(battle) }],
            "🔒 Only you can read it until the turn closes. Both sides fight as they then stand.",
          ],
          sections: termsSections(battle),
          footer: [`${ruleOf(battle)} · Proof ${code}`],
        },
        buttons: [{ id: `withdraw:${order.seq}`, label: "Withdraw" }, doneButton(order.body.turn)],
        private: true,
        data: { code, turn: order.body.turn, input: order.body.input },
      };
    },
  });
}

export async function withdrawnOrderReply(call: Call): Promise<Reply> {
  return { ...(await turnReply(call)), text: "That order is withdrawn, and will never be opened.", replaces: true };
}

export async function declinedOrderReply(call: Call, order: Order, { body }: LoggedAs<"decline">): Promise<Reply> {
  const by = decliner(call.member, body.stakes, "request");
  const notice = {
    text: `The order ${matchupOf(restoreBattle(order.body, call.catalogue))} is declined by ${by}: ${body.reason}`,
    ping: { members: [order.body.by] },
    announces: true,
  };
  const { close } = call.game;
  return close ? { ...(await planAround(call, close, order.seq)), replaces: true, followUps: [notice] } : notice;
}
