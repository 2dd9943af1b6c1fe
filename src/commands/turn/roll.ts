// Rolling a closed turn, and the posts that follow. Neither needs an interaction, so a deadline can do both.

import { requireModerator, signatureOf } from "../../battles/actor.ts";
import { findHistory } from "../../battles/find.ts";
import { runHistory } from "../../battles/long/runs.ts";
import { onThread } from "../../battles/long/thread.ts";
import { adopt, tryQuickly } from "../../campaign/chain.ts";
import { servingNations } from "../../campaign/nations.ts";
import { battleMessage } from "../../cards/battle.ts";
import { type Message, mention } from "../../cards/message.ts";
import type { TurnReport } from "../../cards/turn-report.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import { reportOf } from "../../engine/play.ts";
import { Refusal } from "../../engine/refusal.ts";
import { grouped } from "../../engine/words.ts";
import { LOCAL_SERVER } from "../../log/entry.ts";
import type { Signature } from "../../log/events.ts";
import type { OpenLog } from "../../store/games.ts";
import { owe, postedOf } from "../../store/owed.ts";
import { rollTurn } from "../../turns/roll.ts";
import { type Call, numberIn, type Press, type Reply } from "../framework/command.ts";
import { ownersToPing } from "../framework/pings.ts";
import { record } from "../framework/record.ts";
import { closeReply, type Source } from "./plan.ts";
import { reportAt, reportReply, reportWithMap } from "./report.ts";

/**
 * Adds the whole closed turn to the log, and gives the entry of its report. `signature.interaction` must be an id that
 * Discord picked after the close. With a `channel`, the turn's posts are owed to it from the same commit.
 */
export async function rollClosedTurn(
  log: OpenLog,
  catalogue: Catalogue,
  signature: Signature,
  channel?: string,
): Promise<number> {
  const { game, secret } = log;
  // At a terminal nobody else is waiting.
  if (game.server === LOCAL_SERVER) rollTurn(log, catalogue, signature);
  else if (!tryQuickly(log, (copy, spend) => rollTurn(copy, catalogue, signature, spend))) {
    const job = { task: "turn", given: { game, secret, signature } } as const;
    adopt(log, await onThread(game.server, job, { rolled: true }));
  }
  const report = log.game.seq;
  if (channel) log.also.push((records) => owe(records, report, channel));
  return report;
}

/** A rolled turn's cards, then its report and its pings, from the one numbered `from`. The first is 0. */
export async function* turnPosts(source: Source, seq: number, report: TurnReport, from = 0): AsyncGenerator<Message> {
  for (const number of report.rolled.slice(from)) {
    const replayed = await runHistory(await findHistory(source.records, { number }), source.catalogue, true);
    const { battle, played } = replayed;
    // A result that a moderator carries on by hand keeps its button, and so needs a message of its own.
    const leadsOn = reportOf(battle, played).next && !battle.ruleset.turn?.navy;
    // A turn's trails together could fill the memory. /log show has each.
    yield {
      ...battleMessage(replayed),
      files: [],
      ...(!leadsOn && { gathers: true, buttons: [] }),
      shows: number,
      announces: true,
    };
  }
  const [members, ...others] = ownersToPing(servingNations(source.game));
  const { data: _, ...message } = await reportWithMap(source, seq, report);
  const last: Message[] = [
    { ...message, ...(members && { ping: { members } }) },
    ...others.map((some) => ({ ping: { members: some } })),
  ];
  yield* last.slice(Math.max(0, from - report.rolled.length));
}

/** `roll-all:<plan>` */
export const rollAllPress: Press = {
  verb: "roll-all",
  async run([argument], call) {
    requireModerator(call, "roll a turn");
    const seq = numberIn(argument);
    // An earlier release closed it, so its orders have yet to be planned under the present rules.
    if (call.game.closed && !call.game.closed.plan && call.game.turns.at(-1)?.seq === seq) return closeReply(call);

    // Where the bot cannot post by itself, the posts follow the reply.
    const channel = call.repliesOnly ? undefined : call.channel;
    const rolled = await record(call, async (log) =>
      log.game.closed?.plan?.seq === seq ? rollClosedTurn(log, call.catalogue, signatureOf(call), channel) : undefined,
    );
    if (rolled === undefined) return rolledAlready(call, seq, channel);

    const report = await reportAt(call, rolled);
    const reply: Reply = {
      text: `Turn ${grouped(report.turn)} is rolled, by ${mention(call.member)}`,
      announces: true,
      data: reportReply(rolled, report).data ?? {},
    };
    if (channel) return { ...reply, owes: true };
    const followUps = [];
    for await (const message of turnPosts(call, rolled, report)) followUps.push(message);
    return { ...reply, followUps };
  },
};

async function rolledAlready(call: Call, plan: number, channel: string | undefined): Promise<Reply> {
  const { turn, report } = call.game.turns.find(({ seq }) => seq === plan) ?? {};
  if (turn === undefined || !report)
    throw new Refusal("That plan has been replaced. /turn close posts the present one.");
  const rolled = `Turn ${grouped(turn)} has been rolled already`;
  if (!channel || (await postedOf(call.records, report)) === undefined)
    throw new Refusal(`${rolled}. /turn report shows it.`);
  return { text: `${rolled}, and its cards are on their way.`, private: true, owes: true };
}
