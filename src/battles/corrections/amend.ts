import type { Chain } from "../../campaign/chain.ts";
import { append } from "../../campaign/chain.ts";
import type { Change, Proposal } from "../../cards/proposal.ts";
import { askFirst, Refusal } from "../../engine/refusal.ts";
import { groundOf } from "../../engine/ruleset.ts";
import { changesWinner, type Resolved } from "../../log/amendment.ts";
import type { Reference } from "../../log/code.ts";
import type { Body, Signature, Stakes } from "../../log/events.ts";
import type { History } from "../../log/history.ts";
import { needsApproval } from "../../log/stakes.ts";
import type { OpenLog } from "../../store/games.ts";
import { type Actor, signatureOf } from "../actor.ts";
import { findHistory } from "../find.ts";
import { draftAmendment, type Retyping } from "./amendment.ts";
import { correctLedger } from "./ledger.ts";
import { refuseTooMany } from "./limit.ts";
import { type Corrected, loadProposal, stakesInAmendment } from "./proposal.ts";

export function applyAmendment(
  chain: Chain,
  actor: Actor,
  history: History,
  amendment: Omit<Body<"amend">, keyof Signature> & { stakes: Stakes },
  change: Change,
  concerns: string[] = [],
): Corrected {
  const ledger = correctLedger(chain.game, actor, history.number, change.after, concerns);
  const body = { ...amendment, ...signatureOf(actor), ledger };
  const entry = append(chain, { kind: "amend", body }, { battle: history.number });
  const amendments = [...history.amendments, entry];
  return { history: { ...history, amendments, latest: entry }, stakes: amendment.stakes, change };
}

/** Amends a battle, or proposes to where that needs approval. */
export async function amendBattle(
  log: OpenLog,
  actor: Actor,
  reference: Reference,
  retyping: Retyping,
): Promise<Corrected | Proposal> {
  const history = await findHistory(log.records, reference);
  await refuseTooMany(log.records, history.number, ["amend", "propose"], "amendments, made or proposed,");
  const { before, after, concerns, body } = await draftAmendment(log.game, actor, history, retyping);
  const takesLand = ({ battle, outcome }: Resolved): boolean =>
    outcome.winner === "attacker" && (battle.ruleset.turn?.takesLand?.(outcome) ?? true);
  if (
    history.start.place !== undefined &&
    before.battle.action.id === groundOf(before.battle.ruleset)?.id &&
    takesLand(before) !== takesLand(after)
  ) {
    throw new Refusal("That would change who holds the land, which an amendment cannot do. /log void gives it back.");
  }
  const change = { option: body.option, before, after };
  const stakes = stakesInAmendment(log.game, history, change, body.players);
  if (!changesWinner(before, after) && !needsApproval(stakes, actor.member)) {
    return applyAmendment(log, actor, history, { ...body, stakes }, change, concerns);
  }
  askFirst(actor, concerns, "Propose it anyway", "Nothing was changed.");
  const entry = append(log, { kind: "propose", body: { ...signatureOf(actor), ...body } }, { battle: history.number });
  return loadProposal(log, actor.catalogue, entry);
}
