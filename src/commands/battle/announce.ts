import type { Taken } from "../../battles/begin.ts";
import { runHistory } from "../../battles/long/runs.ts";
import { battleMessage, stubMessage } from "../../cards/battle.ts";
import type { Played } from "../../engine/play.ts";
import type { Battle } from "../../engine/ruleset.ts";
import { type BySide, SIDES, type Side } from "../../engine/sides.ts";
import type { Question } from "../../engine/table.ts";
import { proofCode } from "../../log/code.ts";
import type { Entry } from "../../log/entry.ts";
import { type History, historyOf, isHidden, type Replayed } from "../../log/history.ts";
import { loadEntries } from "../../store/entries.ts";
import type { Call, Reply } from "../framework/command.ts";

export function playedData({ input }: Battle, { trail, outcome, question }: Played): Record<string, unknown> {
  const asked = question && { prompt: question.prompt, options: question.options, default: question.default };
  return { input, trail, outcome, question: asked };
}

export function battleReply(replayed: Replayed): Reply & ReturnType<typeof battleMessage> {
  const { history, battle, played } = replayed;
  const data = { battle: history.number, code: proofCode(history.latest.hash), ...playedData(battle, played) };
  return { data, ...battleMessage(replayed) };
}

/** The reply to a step that has just been recorded. A result pings `owners` and the requester, and a question `players`. */
export function announce({ replayed, owners }: Taken, players = replayed.history.start.players): Reply {
  const { history, battle, played } = replayed;
  const { data, ...message } = battleReply(replayed);
  const shows = history.number;
  const begun = history.steps.length === 1;

  if (isHidden(history)) {
    // The stub goes first, so that no result is ever seen without one.
    if (begun) return { ...stubMessage(history, battle), announces: true, shows, followUps: [message], data };
    return { ...message, replaces: true, shows, data };
  }
  const asker = history.start.request?.by;
  const ping = {
    members: played.outcome ? [...(asker ? [asker] : []), ...owners] : awaited(history, played.question, players),
  };
  if (begun) return { ping, announces: true, shows, data, ...message };
  // An edit pings nobody.
  const followUps = ping.members.length > 0 ? [{ text: message.text, ping }] : [];
  return { ...message, replaces: true, announces: true, shows, followUps, data };
}

/** Everyone when a fight opens, and after that those with a choice to make. Whoever pressed is watching already. */
function awaited({ steps, latest }: History, { options }: Question, players: BySide<string[]>): string[] {
  const chooses = (side: Side): boolean => options.some((choice) => choice.side === side || choice.side === "both");
  const sides = SIDES.filter((side) => steps.length === 1 || chooses(side));
  return sides.flatMap((side) => players[side]).filter((player) => player !== latest.body.by);
}

/** A step's reply once more, without its pings and copies. */
export async function recordedReply(call: Call, step: Entry): Promise<Reply> {
  const entries = await loadEntries(call.records, step.battle);
  const history = historyOf(entries.filter(({ seq }) => seq <= step.seq));
  return {
    ...battleReply(await runHistory(history, call.catalogue, true)),
    replaces: history.steps.length > 1,
    repeat: true,
  };
}
