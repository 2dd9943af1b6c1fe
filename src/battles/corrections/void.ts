import { mention } from "../../cards/message.ts";
import type { Proposal } from "../../cards/proposal.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Reference } from "../../log/code.ts";
import type { Body, Stakes } from "../../log/events.ts";
import { battleOf, type History, isHidden } from "../../log/history.ts";
import { needsApproval } from "../../log/stakes.ts";
import { append, type Chain } from "../../store/chain.ts";
import { type Actor, signatureOf } from "../actor.ts";
import { findHistory } from "../find.ts";
import { participantsOf } from "../stakes.ts";
import { correctLedger } from "./ledger.ts";
import { refuseTooMany } from "./limit.ts";
import { type Corrected, loadProposal } from "./proposal.ts";

/** Voids a battle, or proposes to where that needs approval. */
export async function voidBattle(
  chain: Chain,
  actor: Actor,
  reference: Reference,
  reason: string,
): Promise<Corrected | Proposal> {
  const history = await findHistory(chain, reference);
  const { number, voided } = history;
  if (voided) throw new Refusal(`#${number} is already void, by ${mention(voided.body.by)}: ${voided.body.reason}`);
  const { stakes } = await participantsOf(chain, history, battleOf(history, actor.catalogue));
  if (!needsApproval(stakes, actor.member)) return strikeOut(chain, actor, history, { reason, stakes });

  await refuseTooMany(chain, number, ["propose-void"], "proposals to void");
  const body = { ...signatureOf(actor), reason };
  return loadProposal(chain, actor.catalogue, await append(chain, { kind: "propose-void", body }, { battle: number }));
}

/** A hidden battle is revealed too, or a bad result could be buried unseen. */
export async function strikeOut(
  chain: Chain,
  actor: Actor,
  history: History,
  grounds: Pick<Body<"void">, "reason" | "proposal"> & { stakes: Stakes },
): Promise<Corrected> {
  const ledger = await correctLedger(chain, actor, history.number);
  const reveals = isHidden(history) || undefined;
  const body = { ...signatureOf(actor), ...grounds, reveals, ledger };
  const voided = await append(chain, { kind: "void", body }, { battle: history.number });
  const revealed = reveals ? voided : history.revealed;
  return { history: { ...history, voided, revealed }, stakes: grounds.stakes, change: undefined };
}
