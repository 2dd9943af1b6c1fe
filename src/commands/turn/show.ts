import { z } from "zod";
import { deadlineOf } from "../../campaign/time/deadline.ts";
import { writeTurnLength } from "../../campaign/time/turn-length.ts";
import { openTurn } from "../../campaign/time/turns.ts";
import { writeDate } from "../../cards/date.ts";
import type { Button, Line, Message } from "../../cards/message.ts";
import { orderLine } from "../../cards/orders.ts";
import { grouped, shortened } from "../../engine/words.ts";
import { proofCode } from "../../log/code.ts";
import { canFight, forcesOf, landOf } from "../../turns/board.ts";
import { boardFor } from "../../turns/changes.ts";
import { markDone, namesIn, ordersOf, progress } from "../../turns/sealing.ts";
import { type Call, type Command, defineCommand, numberIn, type Press, type Reply } from "../framework/command.ts";
import { pageOf, turning } from "../framework/pages.ts";
import { record } from "../framework/record.ts";
import { homeButtons, homeLines, homeSections } from "../season/home.ts";
import { authorOf } from "./forces.ts";
import { withOrders } from "./pictures.ts";
import { planReply } from "./plan.ts";

const ORDERS_A_PAGE = 8;

export function doneButton(turn: number): Button {
  return { id: `done:${turn}`, label: "Done", style: "primary" };
}

/** A warning for each of the caller's nations that has land, and nothing to defend it with. */
function defencelessLines({ game, setup, member }: Call): Line[] {
  const board = boardFor(game, setup.games);
  const { ground = setup.games[0]?.actions[0], reserveFights } = board;
  const own = [...game.nations.values()].filter(({ owner, retired }) => owner === member && !retired);
  return own.flatMap((nation) => {
    const defenders = forcesOf(board, [nation]).filter(({ army }) => (army === undefined) === reserveFights);
    const isDefended = defenders.some(({ holding }) => canFight(board, ground, holding));
    if (isDefended || (board.ruleset && !board.ground) || landOf(board, nation.id).length === 0) return [];
    return `⚠️ ${nation.name} has land and nothing to defend it with.${reserveFights ? "" : " Only armies fight: /army add forms one."}`;
  });
}

/** Who is done, and the caller's own orders. Of anyone else's it knows nothing. */
export async function turnReply(call: Call, wanted = 1): Promise<Reply & { waiting?: number }> {
  const { game, catalogue, member } = call;
  if (game.closed?.plan) return { ...(await planReply(call, game.closed.plan)), private: true };
  const { turn, date, length } = openTurn(game);
  const nations = progress(game);
  const done = nations.done.map(({ name }) => name);
  const waiting = nations.waiting.map(({ name }) => name);
  const inWords = (names: string[]): Line[] => (names.length > 0 ? [shortened(names.join(", "), 900)] : []);

  const orders = ordersOf(game, catalogue, member);
  const wording = { names: namesIn(game, orders), catalogue };
  const { start, end, footer, buttons } = pageOf("orders", wanted, orders.length, ORDERS_A_PAGE);
  const shown = orders.slice(start, end).map((order, index) => ({ order, number: start + index + 1 }));
  const lines = shown.map(
    ({ order, number }): Line => [{ strong: `${number}.` }, ` ${shortened(orderLine(order, wording), 200)}`],
  );
  const isAwaited = nations.waiting.some(({ owner }) => owner === member);
  const canOrder = call.moderator || isAwaited || nations.done.some(({ owner }) => owner === member);
  const reply = {
    card: {
      title: `Turn ${grouped(turn)} · ${writeDate(date)}`,
      tone: "waiting",
      lead: [
        `${length ? `A turn lasts ${writeTurnLength(length)}. ` : ""}Orders stay sealed until it closes.`,
        ...homeLines(call),
        ...defencelessLines(call).slice(0, 3),
      ],
      sections: [
        ...homeSections(call),
        { title: "✅ Done", lines: inWords(done) },
        { title: "⏳ Not done", lines: inWords(waiting) },
        { title: "🔒 Your orders", lines: lines.length > 0 ? lines : ["None yet."] },
      ],
      footer,
    },
    buttons: [
      ...(canOrder ? [{ id: "aim", label: "Give an order" }] : []),
      ...homeButtons(call),
      ...(isAwaited ? [doneButton(turn)] : []),
      ...shown.map(({ order, number }) => ({
        id: `withdraw-order:${order.seq}`,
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
      orders: orders.map(({ seq, by: _, ...order }) => ({
        code: proofCode(game.orders.get(seq)?.entry.hash ?? ""),
        ...order,
      })),
    },
  } satisfies Reply & { waiting: number };
  return withOrders(reply, call, `Your orders for turn ${grouped(turn)}`, orders);
}

export const turnShow: Command = defineCommand({
  name: "turn show",
  description: "Your nation, your orders and the deadline, with buttons for your turn",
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
    await record(call, (log) => markDone(log, authorOf(call), numberIn(turn)));
    const { waiting, ...reply } = await turnReply(call);
    const everyone: Message = deadlineOf(call.game)?.roll
      ? { text: `Every nation is done with turn ${turn}. It is played at the deadline, or sooner with /turn close.` }
      : {
          text: `Every nation is done with turn ${turn}. A moderator can use /turn close.`,
          ping: { roles: call.setup.roles },
        };
    return { ...reply, replaces: true, followUps: waiting === 0 ? [everyone] : [] };
  },
};
