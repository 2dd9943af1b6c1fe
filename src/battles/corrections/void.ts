import type { Chain } from "../../campaign/chain.ts";
import { append } from "../../campaign/chain.ts";
import { mention } from "../../cards/message.ts";
import type { Proposal } from "../../cards/proposal.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Reference } from "../../log/code.ts";
import type { Body, Stakes } from "../../log/events.ts";
import { battleOf, type History, isHidden } from "../../log/history.ts";
import { needsApproval } from "../../log/stakes.ts";
import type { OpenLog } from "../../store/games.ts";
import { type Actor, signatureOf } from "../actor.ts";
import { findHistory } from "../find.ts";
import { participantsOf } from "../stakes.ts";
import { correctLedger } from "./ledger.ts";
import { refuseTooMany } from "./limit.ts";
import { type Corrected, loadProposal } from "./proposal.ts";

/** Voids a battle, or proposes to where that needs approval. */
export async function voidBattle(
  log: OpenLog,
  actor: Actor,
  reference: Reference,
  reason: string,
): Promise<Corrected | Proposal> {
  const history = await findHistory(log.records, reference);
  const { number, voided } = history;
  if (voided) throw new Refusal(`#${number} is already void, by ${mention(voided.body.by)}: ${voided.body.reason}`);
  const { stakes } = participantsOf(log.game, history, battleOf(history, actor.catalogue));
  if (!needsApproval(stakes, actor.member)) return strikeOut(log, actor, history, { reason, stakes });

  await refuseTooMany(log.records, number, ["propose-void"], "proposals to void");
  const body = { ...signatureOf(actor), reason };
  return loadProposal(log, actor.catalogue, append(log, { kind: "propose-void", body }, { battle: number }));
}

/** A hidden battle is revealed too, or a bad result could be buried unseen. */
export function strikeOut(
  chain: Chain,
  actor: Actor,
  history: History,
  grounds: Pick<Body<"void">, "reason" | "proposal"> & { stakes: Stakes },
): Corrected {
  const ledger = correctLedger(chain.game, actor, history.number);
  const reveals = isHidden(history) || undefined;
  const body = { ...signatureOf(actor), ...grounds, reveals, ledger };
  const voided = append(chain, { kind: "void", body }, { battle: history.number });
  const revealed = reveals ? voided : history.revealed;
  return { history: { ...history, voided, revealed }, stakes: grounds.stakes, change: undefined };
}
