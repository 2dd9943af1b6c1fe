import { z } from "zod";
import { entryWithCode, findHistory, maySee, readLightly } from "../../battles/find.ts";
import { runHistory } from "../../battles/long/runs.ts";
import { frameOf, stubMessage } from "../../cards/battle.ts";
import { bbcode } from "../../cards/layout/bbcode.ts";
import { FITS_A_MESSAGE, textFile, unfolded } from "../../cards/message.ts";
import { trailFile } from "../../cards/result.ts";
import { parseReference, type Reference } from "../../log/code.ts";
import { battleOf, type History, isHidden } from "../../log/history.ts";
import { unshownBattles } from "../../store/cards.ts";
import { battleReply } from "../battle/announce.ts";
import { pendingReply } from "../battle/pending-reply.ts";
import { type Call, type Command, defineCommand, type Press, type Reply } from "../framework/command.ts";
import { code } from "../framework/fields.ts";
import { suggestBattles } from "./summary.ts";

async function showRecord(call: Call, reference: Reference): Promise<Reply> {
  if ("digits" in reference) {
    const pending = await pendingReply(call, readLightly(await entryWithCode(call.records, reference.digits)));
    if (pending) return { ...pending, private: true };
  }
  const history = await findHistory(call.records, reference);
  const stub = stubMessage(history, battleOf(history, call.catalogue));
  const full = maySee(call, history) ? await inFull(call, history) : undefined;
  if (!(await unshownBattles(call.records)).includes(history.number)) return { ...(full ?? stub), private: true };

  // What never reached the channel is shown to everyone, this once.
  const owed = { shows: history.number, announces: true };
  if (full && !isHidden(history)) return { ...full, ...owed };
  return { ...stub, ...owed, followUps: full ? [full] : [] };
}

async function inFull(call: Call, history: History): Promise<Reply> {
  const replayed = await runHistory(history, call.catalogue);
  const reply = battleReply(replayed);
  const forum = bbcode(reply.card);
  // A card that leaves anything out has its trail already, and that can run to millions of dice.
  const [trail = trailFile(replayed.battle, replayed.played, frameOf(replayed))] = reply.files ?? [];
  const files = [trail, textFile(`forum-${history.number}.txt`, forum)];
  const followUps =
    forum.length <= FITS_A_MESSAGE ? [{ text: ["For a forum:\n", { code: forum }], private: true }] : [];
  return { ...reply, card: unfolded(reply.card), files, followUps };
}

export const show: Command = defineCommand({
  name: "log show",
  description: "One battle in full: its card, its buttons, every die, and BBCode for a forum",
  who: "anyone",
  costly: true,
  private: true,
  input: z.object({ code }),
  suggest: { code: suggestBattles },
  run: ({ code }, call) => showRecord(call, code),
});

/** `show:<number or code>` */
export const showPress: Press = {
  verb: "show",
  costly: true,
  run: async ([reference = ""], call) => showRecord(call, parseReference(reference)),
};
