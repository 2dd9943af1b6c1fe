import { settle } from "../campaign/settle.ts";
import { Refusal } from "../engine/refusal.ts";
import type { Reference } from "../log/code.ts";
import { battleOf, type History, isHidden, outcomeOf } from "../log/history.ts";
import { append, type Chain } from "../store/chain.ts";
import { markUnshown } from "../store/unshown.ts";
import { type Actor, requireModerator, signatureOf } from "./actor.ts";
import { findHistory } from "./find.ts";
export async function revealBattle(chain: Chain, actor: Actor, reference: Reference): Promise<History> {
  const history = await findHistory(chain, reference);
  const { number } = history;
  const battle = battleOf(history, actor.catalogue);
  // Revealing a battle moves the ledger, which a moderator who has since stepped down may not do.
  const ownRoll = history.first.body.by === actor.member && battle.ruleset.plain;
  if (!ownRoll) requireModerator(actor, "reveal a battle, or someone else's roll");
  if (!isHidden(history)) throw new Refusal(`#${number} is not hidden.`);

  const ledger = history.voided
    ? undefined
    : await settle(chain, { number, battle, outcome: outcomeOf(history), now: actor.now });
  await markUnshown(chain, number);
  return {
    ...history,
    revealed: await append(chain, { kind: "reveal", body: { ...signatureOf(actor), ledger } }, { battle: number }),
  };
}
