import { z } from "zod";
import { entryAt } from "../../battles/find.ts";
import { closeTurn } from "../../battles/turns/close.ts";
import { progress } from "../../battles/turns/done.ts";
import { planLines } from "../../battles/turns/plan.ts";
import { closeAt } from "../../battles/turns/report.ts";
import { writeDate } from "../../cards/date.ts";
import { declineButtons, planSection } from "../../cards/turn.ts";
import { counted, grouped, listed, shortened } from "../../engine/words.ts";
import { proofCode } from "../../log/code.ts";
import type { LoggedAs } from "../../log/entry.ts";
import { type Call, type Command, defineCommand, type Press, type Reply } from "../framework/command.ts";
import { pageOf, turning } from "../framework/pages.ts";
import { record } from "../framework/record.ts";

const ITEMS_A_PAGE = 8;

export async function planReply(
  { records, game, catalogue, setup }: Call,
  close: LoggedAs<"close">,
  wanted = 1,
): Promise<Reply> {
  const { turn, date, plan, orders } = close.body;
  const page = pageOf(`plan:${close.seq}`, wanted, plan.length, ITEMS_A_PAGE);
  const opened = await Promise.all(orders.map((seq) => entryAt(records, seq)));
  const all = planLines(
    game,
    catalogue,
    setup.settings,
    close,
    opened.filter((entry) => entry.kind === "order"),
  );
  const lines = all.slice(page.start, page.end);
  const marked = all.filter(({ orders }) => orders.some(({ waiting, marks }) => waiting && marks.length > 0));
  // It comes first, so that no mark is lost on another page or at the end of a card that is cut short.
  const caution =
    marked.length > 0 ? [`⚠️ Look first at ${shortened(listed(marked.map(({ number }) => String(number))), 200)}`] : [];
  const isPresent = game.close?.seq === close.seq;
  const late = isPresent ? progress(game).waiting.map(({ name }) => name) : [];
  const code = proofCode(close.hash);
  return {
    text: `Turn ${grouped(turn)} is closed: ${counted(orders.length, "order")}`,
    card: {
      title: `The plan for turn ${grouped(turn)} · ${writeDate(date)}`,
      tone: "waiting",
      lead:
        lines.length > 0
          ? [...caution, ...lines.map(planSection)]
          : ["Nothing was ordered. Roll all begins the next turn."],
      sections: [
        { title: "⏳ Not done when it closed", lines: late.length > 0 ? [shortened(late.join(", "), 300)] : [] },
      ],
      footer: [...page.footer, `Within each action, dice drew the order of play · Proof ${code}`],
    },
    buttons: [
      { id: `roll-all:${close.seq}`, label: "Roll all", style: "primary" },
      ...page.buttons,
      ...lines.flatMap(declineButtons),
    ],
    data: { turn, date, code, plan },
  };
}

/** The page of the plan that has this order. */
export function planAround(call: Call, close: LoggedAs<"close">, order: number): Promise<Reply> {
  const place = close.body.plan.findIndex(({ orders }) => orders.includes(order));
  return planReply(call, close, Math.floor(place / ITEMS_A_PAGE) + 1);
}

export const turnClose: Command = defineCommand({
  name: "turn close",
  description: "Open every order at once, and post the plan",
  who: "moderator",
  input: z.object({}),
  async run(_, call) {
    const close = await record(call, (chain) => chain.game.close ?? closeTurn(chain, call, call.setup.games));
    return { ...(await planReply(call, close)), announces: true };
  },
});

export const planPages: Press = turning("plan", async (call, wanted, seq) =>
  planReply(call, await closeAt(call.records, seq), wanted),
);
