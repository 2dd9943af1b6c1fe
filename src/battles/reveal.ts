import { append } from "../campaign/chain.ts";
import { settle } from "../campaign/settle.ts";
import { Refusal } from "../engine/refusal.ts";
import type { Reference } from "../log/code.ts";
import { battleOf, type History, isHidden, outcomeOf } from "../log/history.ts";
import type { OpenLog } from "../store/games.ts";
import { type Actor, requireModerator, signatureOf } from "./actor.ts";
import { findHistory } from "./find.ts";
export async function revealBattle(log: OpenLog, actor: Actor, reference: Reference): Promise<History> {
  const history = await findHistory(log.records, reference);
  const { number } = history;
  const battle = battleOf(history, actor.catalogue);
  // Revealing a battle moves the ledger, which a moderator who has since stepped down may not do.
  const ownRoll = history.first.body.by === actor.member && battle.ruleset.plain;
  if (!ownRoll) requireModerator(actor, "reveal a battle, or someone else's roll");
  if (!isHidden(history)) throw new Refusal(`#${number} is not hidden.`);

  const ledger = history.voided
    ? undefined
    : settle(log.game, { number, battle, outcome: outcomeOf(history), now: actor.now });

  return {
    ...history,
    revealed: append(log, { kind: "reveal", body: { ...signatureOf(actor), ledger } }, { battle: number }),
  };
}
