import { openTurn } from "../../campaign/time/turns.ts";
import { Refusal } from "../../engine/refusal.ts";
import { grouped } from "../../engine/words.ts";
import { append, type Chain } from "../../store/chain.ts";
import { type Nation, servingNations } from "../../store/ledger/nations.ts";
import type { Records } from "../../store/schema.ts";
import { nationsDone } from "../../store/turns.ts";
import { type Actor, signatureOf } from "../actor.ts";
/** Says that all the actor's nations have finished the turn that their button was made in. */
export async function markDone(chain: Chain, actor: Actor, turn: number): Promise<void> {
  if ((await openTurn(chain)).turn !== turn) throw new Refusal(`Turn ${grouped(turn)} is over. See /turn show.`);
  const own = (await servingNations(chain)).filter(({ owner }) => owner === actor.member);
  if (own.length === 0) throw new Refusal("You own no nation, so the turn does not wait for you.");
  const done = await nationsDone(chain);
  const nations = own.map(({ id }) => id).filter((id) => !done.has(id));
  if (nations.length === 0)
    throw new Refusal("You are done already. You can still give or withdraw orders until the turn closes.");
  await append(chain, { kind: "done", body: { ...signatureOf(actor), turn, nations } });
}

/** The nations that have an owner, by whether they have finished the present turn. */
export async function progress(records: Records): Promise<{ done: Nation[]; waiting: Nation[] }> {
  const finished = await nationsDone(records);
  const owned = (await servingNations(records)).filter(({ owner }) => owner !== null);
  return { done: owned.filter(({ id }) => finished.has(id)), waiting: owned.filter(({ id }) => !finished.has(id)) };
}
