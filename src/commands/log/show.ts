import { z } from "zod";
import { frameOf, stubMessage } from "../../cards/battle.ts";
import { bbcode } from "../../cards/bbcode.ts";
import { textFile } from "../../cards/message.ts";
import { requestMessage } from "../../cards/petition.ts";
import { trailFile } from "../../cards/result.ts";
import { parseReference, type Reference } from "../../log/code.ts";
import { readEntry } from "../../log/entry.ts";
import { battleOf, type History, isHidden, replayHistory, restoreBattle } from "../../log/history.ts";
import { rulesets } from "../../rulesets/index.ts";
import { isUnshown } from "../../store/unshown.ts";
import { battleReply } from "../battle/announce.ts";
import { requestSections } from "../battle/request.ts";
import { type Call, type Command, defineCommand, type Press, type Reply } from "../command.ts";
import { code } from "../fields.ts";
import { entryWithCode, findHistory, maySee } from "../lookup.ts";
import { closedMessage, fateOf, type Petition } from "../petitions.ts";
import { proposalReply } from "./amend.ts";
import { suggestBattles } from "./summary.ts";

/** A Discord message holds 2,000 characters, and on a phone a message is far easier to copy than a file. */
const FITS_A_MESSAGE = 1900;

export async function petitionReply(call: Call, petition: Petition): Promise<Reply> {
  const fate = await fateOf(call.books, petition);
  if (fate) return closedMessage(petition, fate);
  if (petition.kind === "propose") return proposalReply(petition);
  const battle = restoreBattle(petition.body, rulesets);
  return requestMessage(petition, battle, await requestSections(call, battle));
}

async function showRecord(call: Call, reference: Reference): Promise<Reply> {
  if ("digits" in reference) {
    const entry = readEntry(await entryWithCode(call.books, reference.digits));
    if (entry.kind === "request" || entry.kind === "propose")
      return { ...(await petitionReply(call, entry)), private: true };
  }
  const history = await findHistory(call.books, reference);
  const stub = stubMessage(history, battleOf(history, rulesets));
  const full = maySee(call, history) ? inFull(history) : undefined;
  if (!(await isUnshown(call.books, history.number))) return { ...(full ?? stub), private: true };

  // What never reached the channel is shown to everyone, this once.
  const owed = { shows: history.number, announces: true };
  if (full && !isHidden(history)) return { ...full, ...owed };
  return { ...stub, ...owed, followUps: full ? [full] : [] };
}

function inFull(history: History): Reply {
  const replayed = replayHistory(history, rulesets);
  const reply = battleReply(replayed);
  const forum = bbcode(reply.card);
  // A card that leaves anything out has its trail already, and that can run to millions of dice.
  const [trail = trailFile(replayed.battle, replayed.played, frameOf(replayed))] = reply.files ?? [];
  const files = [trail, textFile(`forum-${history.number}.txt`, forum)];
  const followUps =
    forum.length <= FITS_A_MESSAGE ? [{ text: ["For a forum:\n", { code: forum }], private: true }] : [];
  return { ...reply, files, followUps };
}

export const show: Command = defineCommand({
  name: "log show",
  description: "One battle in full: its card, its buttons, every die, and BBCode for a forum",
  who: "anyone",
  private: true,
  input: z.object({ code }),
  suggest: { code: suggestBattles },
  run: ({ code }, call) => showRecord(call, code),
});

/** `show:<number or code>` */
export const showPress: Press = {
  verb: "show",
  run: async ([reference = ""], call) => showRecord(call, parseReference(reference)),
};
