import { mention } from "../../cards/message.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Reference } from "../../log/code.ts";
import type { History } from "../../log/history.ts";
import type { Chain } from "../../store/chain.ts";
import { append } from "../../store/chain.ts";
import type { Actor } from "../actor.ts";
import { signatureOf } from "../actor.ts";
import { findHistory } from "../find.ts";
import { correctLedger } from "./ledger.ts";
export async function strikeOut(chain: Chain, actor: Actor, reference: Reference, reason: string): Promise<History> {
  const history = await findHistory(chain, reference);
  const { number, voided } = history;
  if (voided) throw new Refusal(`#${number} is already void, by ${mention(voided.body.by)}: ${voided.body.reason}`);
  const ledger = await correctLedger(chain, actor, number);
  return {
    ...history,
    voided: await append(chain, { kind: "void", body: { ...signatureOf(actor), reason, ledger } }, { battle: number }),
  };
}
