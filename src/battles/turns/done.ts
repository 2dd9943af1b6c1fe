import type { Chain } from "../../campaign/chain.ts";
import { append } from "../../campaign/chain.ts";
import type { Game, Nation } from "../../campaign/game.ts";
import { servingNations } from "../../campaign/nations.ts";
import { openTurn } from "../../campaign/time/turns.ts";
import { Refusal } from "../../engine/refusal.ts";
import { grouped } from "../../engine/words.ts";
import { type Actor, signatureOf } from "../actor.ts";
/** Says that all the actor's nations have finished the turn that their button was made in. */
export function markDone(chain: Chain, actor: Actor, turn: number): void {
  if (openTurn(chain.game).turn !== turn) throw new Refusal(`Turn ${grouped(turn)} is over. See /turn show.`);
  const own = servingNations(chain.game).filter(({ owner }) => owner === actor.member);
  if (own.length === 0) throw new Refusal("You own no nation, so the turn does not wait for you.");
  const { done } = chain.game;
  const nations = own.map(({ id }) => id).filter((id) => !done.has(id));
  if (nations.length === 0)
    throw new Refusal("You are done already. You can still give or withdraw orders until the turn closes.");
  append(chain, { kind: "done", body: { ...signatureOf(actor), turn, nations } });
}

/** The nations that have an owner, by whether they have finished the present turn. */
export function progress(game: Game): { done: Nation[]; waiting: Nation[] } {
  const finished = game.done;
  const owned = servingNations(game).filter(({ owner }) => owner !== null);
  return { done: owned.filter(({ id }) => finished.has(id)), waiting: owned.filter(({ id }) => !finished.has(id)) };
}
