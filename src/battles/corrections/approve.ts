import { isDeepStrictEqual } from "node:util";
import type { Proposal } from "../../cards/proposal.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { OpenLog } from "../../store/games.ts";
import type { Actor } from "../actor.ts";
import { stillPending } from "../pending.ts";
import { applyAmendment } from "./amend.ts";
import { amendable } from "./amendment.ts";
import { type Corrected, loadProposal, requireApprover } from "./proposal.ts";
import { strikeOut } from "./void.ts";

export async function approveProposal(
  log: OpenLog,
  actor: Actor,
  seq: number,
): Promise<Corrected & { proposal: Proposal["entry"] }> {
  const entry = await stillPending(log, seq, "propose", "propose-void");
  const loaded = await loadProposal(log, actor.catalogue, entry);
  requireApprover(loaded, actor);
  const { history, stakes, change } = loaded;
  const approval = { stakes, proposal: { seq, by: entry.body.by } };
  if (entry.kind === "propose-void" || !change) {
    return { proposal: entry, ...strikeOut(log, actor, history, { ...approval, reason: entry.body.reason }) };
  }
  if (!isDeepStrictEqual(amendable(history, actor.catalogue).battle.input, change.before.battle.input)) {
    throw new Refusal(
      `#${history.number} has been amended since this was proposed. Decline it, and propose it afresh.`,
    );
  }
  return { proposal: entry, ...applyAmendment(log, actor, history, { ...entry.body, ...approval }, change) };
}
