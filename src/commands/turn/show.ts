import { z } from "zod";
import { markDone, progress } from "../../battles/turns/done.ts";
import { ownOrders } from "../../battles/turns/orders.ts";
import { writeTurnLength } from "../../campaign/time/turn-length.ts";
import { openTurn } from "../../campaign/time/turns.ts";
import { writeDate } from "../../cards/date.ts";
import type { Button, Line } from "../../cards/message.ts";
import { orderLine } from "../../cards/turn.ts";
import { capitalised, grouped, shortened } from "../../engine/words.ts";
import { proofCode } from "../../log/code.ts";
import { restoreBattle } from "../../log/history.ts";
import { type Call, type Command, defineCommand, numberIn, type Press, type Reply } from "../framework/command.ts";
import { pageOf, turning } from "../framework/pages.ts";
import { record } from "../framework/record.ts";
import { planReply } from "./close.ts";

const ORDERS_A_PAGE = 8;

export function doneButton(turn: number): Button {
  return { id: `done:${turn}`, label: "Done", style: "primary" };
}

/** Who is done, and the caller's own orders. Of anyone else's it knows nothing. */
export async function turnReply(call: Call, wanted = 1): Promise<Reply & { waiting?: number }> {
  const { game, catalogue, member } = call;
  const close = game.close;
  if (close) return { ...(await planReply(call, close)), private: true };
  const { turn, date, length } = openTurn(game);
  const nations = progress(game);
  const done = nations.done.map(({ name }) => name);
  const waiting = nations.waiting.map(({ name }) => name);
  const inWords = (names: string[]): Line[] => (names.length > 0 ? [shortened(names.join(", "), 900)] : []);

  const orders = ownOrders(game, member);
  const { start, end, footer, buttons } = pageOf("orders", wanted, orders.length, ORDERS_A_PAGE);
  const shown = orders.slice(start, end).map((order, place) => ({ order, number: start + place + 1 }));
  const lines = shown.map(
    ({ order: { body }, number }): Line => [
      { strong: `${number}. ${capitalised(body.action)}` },
      ` ${orderLine(restoreBattle(body, catalogue))}`,
    ],
  );
  const isAwaited = nations.waiting.some(({ owner }) => owner === member);
  return {
    card: {
      title: `Turn ${grouped(turn)} · ${writeDate(date)}`,
      tone: "waiting",
      lead: [
        length ? `A turn lasts ${writeTurnLength(length)}. ` : "",
        "Orders stay sealed until a moderator uses /turn close.",
      ].filter(Boolean),
      sections: [
        { title: "✅ Done", lines: inWords(done) },
        { title: "⏳ Not done", lines: inWords(waiting) },
        { title: "🔒 Your orders", lines: lines.length > 0 ? lines : ["None yet. Give one with /attack or /order."] },
      ],
      footer,
    },
    buttons: [
      ...(isAwaited ? [doneButton(turn)] : []),
      ...shown.map(({ order, number }) => ({
        id: `withdraw:${order.seq}`,
        label: orders.length > 1 ? `Withdraw ${number}` : "Withdraw",
      })),
      ...buttons,
    ],
    private: true,
    waiting: waiting.length,
    data: {
      turn,
      date,
      done,
      waiting,
      orders: orders.map(({ hash, body: { ruleset, action, input } }) => ({
        code: proofCode(hash),
        ruleset,
        action,
        input,
      })),
    },
  };
}

export const turnShow: Command = defineCommand({
  name: "turn show",
  description: "Who is done, and your own orders",
  who: "anyone",
  private: true,
  input: z.object({}),
  run: (_, call) => turnReply(call),
});

export const orderPages: Press = turning("orders", turnReply);

/** `done:<turn>` */
export const donePress: Press = {
  verb: "done",
  async run([turn], call) {
    await record(call, (chain) => markDone(chain, call, numberIn(turn)));
    const { waiting, ...reply } = await turnReply(call);
    const everyone = {
      text: `Every nation is done with turn ${turn}. A moderator can use /turn close.`,
      ping: { roles: call.setup.roles },
    };
    return { ...reply, replaces: true, followUps: waiting === 0 ? [everyone] : [] };
  },
};
