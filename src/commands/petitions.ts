import { z } from "zod";
import { type Message, mention } from "../cards/message.ts";
import { closedRequestMessage } from "../cards/petition.ts";
import { readInput } from "../engine/input.ts";
import { Refusal } from "../engine/refusal.ts";
import type { Logged, LoggedAs } from "../log/entry.ts";
import { restoreBattle } from "../log/history.ts";
import { rulesets } from "../rulesets/index.ts";
import { append } from "../store/chain.ts";
import { answerTo } from "../store/petitions.ts";
import type { Books } from "../store/schema.ts";
import type { Call, Press, Reply } from "./command.ts";
import { reason } from "./fields.ts";
import { entryAt, numberIn } from "./lookup.ts";
import { requireModerator } from "./rank.ts";
import { record } from "./record.ts";

/** Something that waits for a moderator: a requested battle or a proposed amendment. */
export type Petition = LoggedAs<"request" | "propose">;

/** How a petition was closed, or nothing while it is open. */
export async function fateOf(books: Books, petition: Petition): Promise<string | undefined> {
  const seq = await answerTo(books, petition.seq);
  return seq === 0 ? undefined : fateBy(await entryAt(books, seq));
}

function fateBy(answer: Logged): string {
  const by = "by" in answer.body ? mention(answer.body.by) : "";
  if (answer.kind === "step") return `Rolled by ${by} as #${answer.battle}`;
  if (answer.kind === "void") return `Lapsed: ${by} made the battle void`;
  if (answer.kind === "decline") return `Declined by ${by}: ${answer.body.reason}`;
  return `${answer.kind === "withdraw" ? "Withdrawn" : "Approved"} by ${by}`;
}

export async function openPetition<Kind extends Petition["kind"]>(
  books: Books,
  seq: number,
  ...kinds: Kind[]
): Promise<Petition & { kind: Kind }> {
  const entry = await entryAt(books, seq);
  const isWanted = (entry: Logged): entry is Petition & { kind: Kind } => kinds.some((kind) => kind === entry.kind);
  if (!isWanted(entry)) throw new Refusal("That is not one of Umpire's buttons.");
  const fate = await fateOf(books, entry);
  if (fate) throw new Refusal(`That is already settled, so nothing was done. ${fate}.`);
  return entry;
}

export function closedMessage(petition: Petition, fate: string): Message {
  if (petition.kind === "request") return closedRequestMessage(petition, restoreBattle(petition.body, rulesets), fate);
  const title = `Amendment to #${petition.battle}`;
  const proposed = `Proposed by ${mention(petition.body.by)}: ${petition.body.reason}`;
  return { text: `${title}: ${fate}`, card: { title, tone: "muted", lead: [[{ strong: fate }], proposed] } };
}

async function close(call: Call, seq: number, kind: "decline" | "withdraw", reason?: string): Promise<Reply> {
  const { petition, fate } = await record(call, async (chain, signature) => {
    const petition = await openPetition(chain, seq, "request", "propose");
    if (kind === "withdraw" && petition.body.by !== call.member) {
      throw new Refusal(
        `Only ${mention(petition.body.by)}, who asked for this, can withdraw it. A moderator can decline it.`,
      );
    }
    return { petition, fate: fateBy(await append(chain, { kind, body: { ...signature, of: seq, reason } })) };
  });
  const followUps = kind === "decline" ? [{ text: fate, ping: { members: [petition.body.by] } }] : [];
  return { ...closedMessage(petition, fate), replaces: true, announces: true, followUps };
}

/** `decline:<petition>` asks for the reason first. */
export const decline: Press = {
  verb: "decline",
  async run([argument], call, fields) {
    requireModerator(call, "decline");
    const seq = numberIn(argument);
    if (fields) return close(call, seq, "decline", readInput(z.object({ reason }), fields).reason);
    await openPetition(call.books, seq, "request", "propose");
    return {
      form: { id: `decline:${seq}`, title: "Decline", fields: [{ name: "reason", label: "Reason", max: 200 }] },
    };
  },
};

/** `withdraw:<petition>` */
export const withdraw: Press = { verb: "withdraw", run: ([seq], call) => close(call, numberIn(seq), "withdraw") };
