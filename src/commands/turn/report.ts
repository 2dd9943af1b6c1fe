import { z } from "zod";
import { requireModerator } from "../../battles/actor.ts";
import { entryAt, findHistory } from "../../battles/find.ts";
import { runHistory } from "../../battles/long/runs.ts";
import { closeAt, reportOn } from "../../battles/turns/report.ts";
import { rollAll } from "../../battles/turns/roll.ts";
import { servingNations } from "../../campaign/nations.ts";
import { battleMessage } from "../../cards/battle.ts";
import { writeDate } from "../../cards/date.ts";
import { writeCard } from "../../cards/layout/plain.ts";
import { type Line, type Message, mention, textFile } from "../../cards/message.ts";
import type { TurnReport } from "../../cards/turn.ts";
import { reportCard } from "../../cards/turn-report.ts";
import { reportOf } from "../../engine/play.ts";
import { Refusal, unknownButton } from "../../engine/refusal.ts";
import { grouped } from "../../engine/words.ts";
import type { LoggedAs } from "../../log/entry.ts";
import { integer } from "../../reading/fields.ts";
import { unshownBattles } from "../../store/cards.ts";
import { refuseRepeat } from "../../store/entries.ts";
import { type Call, type Command, defineCommand, numberIn, type Press, type Reply } from "../framework/command.ts";
import { pageOf, turning } from "../framework/pages.ts";

const LINES_A_PAGE = 18;
/** Discord lets one message ping only so many. */
const PINGS_A_MESSAGE = 50;

function reportMessage(seq: number, report: TurnReport, wanted = 1): Reply {
  const { turn, next, code } = report;
  const whole = reportCard(report);
  const { sections = [] } = whole;
  const lines = sections.flatMap(({ title, lines }) => lines.map((line) => ({ title, line })));
  const { start, end, footer, buttons } = pageOf(`report:${seq}`, wanted, lines.length, LINES_A_PAGE);
  const onPage = (title: string): Line[] =>
    lines.slice(start, end).flatMap((row) => (row.title === title ? [row.line] : []));
  const card = { ...whole, footer: [...footer, `/log show gives any battle in full · Proof ${code}`] };
  return {
    text: `The report on turn ${grouped(turn)}.${next ? ` It is now ${writeDate(next.date)}, turn ${grouped(next.turn)}.` : ""}`,
    card: { ...card, sections: sections.map(({ title }) => ({ title, lines: onPage(title) })) },
    buttons,
    files: buttons.length > 0 ? [textFile(`turn-${turn}.txt`, writeCard(whole))] : [],
    data: { report },
  };
}

async function reportAt({ records, catalogue }: Call, seq: number): ReturnType<typeof reportOn> {
  const entry = await entryAt(records, seq);
  if (entry.kind !== "report") throw unknownButton();
  const report = await reportOn(records, catalogue, entry);
  return report;
}

/** The cards that have not reached the channel. A fight that waits keeps its buttons, and so needs a message of its own. */
async function cardsOwed({ records, catalogue }: Call, numbers: number[]): Promise<Message[]> {
  const cards: Message[] = [];
  const unshown = new Set(await unshownBattles(records));
  for (const number of numbers.filter((rolled) => unshown.has(rolled))) {
    const replayed = await runHistory(await findHistory(records, { number }), catalogue, true);
    const { battle, played } = replayed;
    const waits = played.question || (reportOf(battle, played).next && !battle.ruleset.turn?.followsOn);
    cards.push({
      ...battleMessage(replayed),
      // A turn's trails together could fill the memory. Working has each.
      files: [],
      ...(!waits && { gathers: true, buttons: [] }),
      shows: number,
      announces: true,
    });
  }
  return cards;
}

/** `roll-all:<close>` */
export const rollAllPress: Press = {
  verb: "roll-all",
  async run([argument], call) {
    requireModerator(call, "roll a turn");
    const { records, store, setup } = call;
    await refuseRepeat(records, call.interaction);
    const close = await closeAt(records, numberIn(argument));
    const seq =
      (await rollAll(store, { close, actor: call, settings: setup.settings }))?.seq ??
      (await leftUnposted(call, close));
    const { rolled, ...report } = await reportAt(call, seq);
    const cards = await cardsOwed(call, rolled);

    const owners = [...new Set(servingNations(await store.game(call.server)).flatMap(({ owner }) => owner ?? []))];
    const pings = Array.from({ length: Math.ceil(owners.length / PINGS_A_MESSAGE) }, (_, place) => ({
      ping: { members: owners.slice(place * PINGS_A_MESSAGE, (place + 1) * PINGS_A_MESSAGE) },
    }));
    const { data, ...message } = reportMessage(seq, report);
    return {
      text: `Turn ${grouped(report.turn)} is rolled, by ${mention(call.member)}`,
      announces: true,
      followUps: [...cards, { ...message, ...pings[0] }, ...pings.slice(1)],
      data,
    };
  },
};

/** A turn that is over is posted again only if the process that rolled it may have died before it had posted. */
async function leftUnposted({ records, store, server, now }: Call, close: LoggedAs<"close">): Promise<number> {
  const report = await entryAt(
    records,
    (await store.game(server)).turns.find(({ seq }) => seq === close.seq)?.report ?? 0,
  );
  const [latest] = await unshownBattles(records);
  const isOwed = latest && (await findHistory(records, { number: latest })).start.turn?.close === close.seq;
  if (isOwed && Date.parse(report.body.at) < now - process.uptime() * 1000) return report.seq;
  throw new Refusal(`Turn ${grouped(close.body.turn)} has been rolled already. /turn report shows it.`);
}

export const turnReport: Command = defineCommand({
  name: "turn report",
  description: "A past turn's battles and losses",
  who: "anyone",
  costly: true,
  input: z.object({ turn: integer("The turn; the last if left out", { min: 0, max: 1_000_000 }).optional() }),
  async run({ turn }, call) {
    const closed = call.game.turns.findLast((one) => turn === undefined || one.turn === turn);
    if (!closed?.report)
      throw new Refusal(
        closed ? `Turn ${grouped(closed.turn)} is closed, but not rolled yet.` : "No such turn has been rolled here.",
      );
    const { rolled: _, ...report } = await reportAt(call, closed.report);
    return reportMessage(closed.report, report);
  },
});

export const reportPages: Press = {
  ...turning("report", async (call, wanted, seq) => reportMessage(seq, await reportAt(call, seq), wanted)),
  costly: true,
};
