import { mention } from "../cards/message.ts";
import { Refusal } from "../engine/refusal.ts";
import type { Logged, LoggedAs } from "../log/entry.ts";
import type { Chain } from "../store/chain.ts";
import { append } from "../store/chain.ts";
import { answerTo } from "../store/pending.ts";
import type { Records } from "../store/schema.ts";
import type { Actor } from "./actor.ts";
import { signatureOf } from "./actor.ts";
import { entryAt } from "./find.ts";
/** Something that waits for a moderator: a requested battle or a proposed amendment. */
export type Pending = LoggedAs<"request" | "propose">;

/** How it was closed, or nothing while it is open. */
export async function fateOf(records: Records, pending: Pending): Promise<string | undefined> {
  const seq = await answerTo(records, pending.seq);
  return seq === 0 ? undefined : fateBy(await entryAt(records, seq));
}

function fateBy(answer: Logged): string {
  const by = "by" in answer.body ? mention(answer.body.by) : "";
  if (answer.kind === "step") return `Rolled by ${by} as #${answer.battle}`;
  if (answer.kind === "void") return `Lapsed: ${by} made the battle void`;
  if (answer.kind === "decline") return `Declined by ${by}: ${answer.body.reason}`;
  return `${answer.kind === "withdraw" ? "Withdrawn" : "Approved"} by ${by}`;
}

export async function stillPending<Kind extends Pending["kind"]>(
  records: Records,
  seq: number,
  ...kinds: Kind[]
): Promise<Pending & { kind: Kind }> {
  const entry = await entryAt(records, seq);
  const isWanted = (entry: Logged): entry is Pending & { kind: Kind } => kinds.some((kind) => kind === entry.kind);
  if (!isWanted(entry)) throw new Refusal("That is not one of Umpire's buttons.");
  const fate = await fateOf(records, entry);
  if (fate) throw new Refusal(`That is already settled, so nothing was done. ${fate}.`);
  return entry;
}

/** Declines or withdraws it. */
export async function close(
  chain: Chain,
  actor: Actor,
  seq: number,
  kind: "decline" | "withdraw",
  reason?: string,
): Promise<{ pending: Pending; fate: string }> {
  const pending = await stillPending(chain, seq, "request", "propose");
  if (kind === "withdraw" && pending.body.by !== actor.member) {
    throw new Refusal(
      `Only ${mention(pending.body.by)}, who asked for this, can withdraw it. A moderator can decline it.`,
    );
  }
  return { pending, fate: fateBy(await append(chain, { kind, body: { ...signatureOf(actor), of: seq, reason } })) };
}
