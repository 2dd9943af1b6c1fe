import { decliner } from "../cards/marks.ts";
import { mention } from "../cards/message.ts";
import { Refusal, unknownButton } from "../engine/refusal.ts";
import type { Logged, LoggedAs } from "../log/entry.ts";
import type { Log } from "../store/games.ts";
import { entryAt } from "./find.ts";

/** Something that waits for an answer: a requested battle, a proposed correction or an offer. */
export type Pending = LoggedAs<(typeof PENDING)[number]>;

export const PENDING = ["request", "propose", "propose-void", "offer"] as const;

/** How it was closed, or nothing while it is open. */
export async function fateOf({ records, game }: Log, pending: Pending): Promise<string | undefined> {
  const seq = game.asked.get(pending.seq)?.answer;
  return seq === undefined ? undefined : fateBy(await entryAt(records, seq), pending);
}

export function fateBy(answer: Logged, pending: Pending): string {
  const by = "by" in answer.body ? mention(answer.body.by) : "";
  if (answer.kind === "season-end") return "Lapsed: the season ended";
  if (pending.kind === "offer" && "ledger" in answer.body && !("of" in answer.body && answer.body.of === pending.seq))
    return "Lapsed: a nation in it changed hands";
  if (answer.kind === "enact") return answer.body.ledger ? "In effect" : "Lapsed: things had changed";
  if (answer.kind === "step") return `Rolled by ${by} as #${answer.battle}`;
  if (answer.kind === "void" && answer.body.proposal?.seq !== pending.seq) return `Lapsed: ${by} made the battle void`;
  if (answer.kind === "decline") {
    const { by, stakes, reason } = answer.body;
    return `Declined by ${decliner(by, stakes, pending.kind === "request" ? "request" : "proposal")}: ${reason}`;
  }
  return `${answer.kind === "withdraw" ? "Withdrawn" : "Approved"} by ${by}`;
}

export async function stillPending<Kind extends Pending["kind"]>(
  log: Log,
  seq: number,
  ...kinds: Kind[]
): Promise<Pending & { kind: Kind }> {
  const entry = await entryAt(log.records, seq);
  const isWanted = (entry: Logged): entry is Pending & { kind: Kind } => kinds.some((kind) => kind === entry.kind);
  if (!isWanted(entry)) throw unknownButton();
  const fate = await fateOf(log, entry);
  if (fate) throw new Refusal(`That is already settled, so nothing was done. ${fate}.`);
  return entry;
}
