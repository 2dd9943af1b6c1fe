import { findHistory, maySee } from "../../battles/find.ts";
import { runHistory } from "../../battles/long/runs.ts";
import { frameOf, sinceLines } from "../../cards/battle.ts";
import { type Line, unfolded } from "../../cards/message.ts";
import { trailFile } from "../../cards/result.ts";
import { Refusal, unknownButton } from "../../engine/refusal.ts";
import type { Replayed } from "../../log/history.ts";
import { type Call, numberIn, type Press } from "../framework/command.ts";
import { battleReply } from "./announce.ts";

/** The battle as the pressed card showed it, and what has happened to it since. */
export async function pressedBattle(
  call: Call,
  [number, entry]: string[],
): Promise<{ replayed: Replayed; since: Line[] }> {
  const history = await findHistory(call.records, { number: numberIn(number) });
  if (!maySee(call, history)) throw new Refusal(`#${history.number} is hidden until it is revealed.`);
  const seq = numberIn(entry);
  const steps = history.steps.filter((step) => step.seq <= seq);
  const amendments = history.amendments.filter((amendment) => amendment.seq <= seq);
  const latest = amendments.at(-1) ?? steps.at(-1);
  if (latest?.seq !== seq) throw unknownButton();
  const replayed = await runHistory({ ...history, steps, amendments, latest }, call.catalogue);
  // A void is marked on the card itself.
  return { replayed, since: sinceLines({ ...history, voided: undefined }, seq) };
}

/** `working:<battle>:<entry>` */
export const working: Press = {
  verb: "working",
  costly: true,
  async run(args, call) {
    const { replayed, since } = await pressedBattle(call, args);
    const { text, card, files = [], data } = battleReply(replayed);
    const [trail = trailFile(replayed.battle, replayed.played, frameOf(replayed))] = files;
    return {
      text: since.length > 0 ? `${text} (it has changed since)` : text,
      card: unfolded({ ...card, lead: [...card.lead, ...since] }),
      files: [trail],
      private: true,
      data,
    };
  },
};
