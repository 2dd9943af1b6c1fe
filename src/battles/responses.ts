import { isDeepStrictEqual } from "node:util";
import { asRegistered } from "../campaign/muster/identify.ts";
import { spellOut } from "../campaign/muster/spell-out.ts";
import { mention } from "../cards/message.ts";
import { type Assent, Refusal } from "../engine/refusal.ts";
import { type Action, type Battle, type Input, type Options, partiesOf } from "../engine/ruleset.ts";
import { listed } from "../engine/words.ts";
import { isTheDefenders, requestInput } from "../reading/challenge.ts";
import { readInput, setUpBattle } from "../reading/input.ts";
import { nameKey } from "../reading/names.ts";
import { append, type Chain } from "../store/chain.ts";
import { responsesTo } from "../store/pending.ts";
import type { Records } from "../store/schema.ts";
import { type Actor, signatureOf } from "./actor.ts";
import { loadRequest, openRequest, type Request, refuseBlanks, type Seen } from "./requests.ts";
import { choosesFor } from "./stakes.ts";

/** Showing a request reads every form that it has had. */
export const MOST_CHANGES = 50;

/** How much of a request a change may touch: the defender's options, or all of them. */
export type Scope = "side" | "whole";

export function optionsIn(scope: Scope, action: Action): string[] {
  return Object.keys(action.input.shape).filter((name) => scope === "whole" || isTheDefenders(name, action));
}

/** Being a moderator is not enough: nobody agrees on a player's behalf. */
function defends(request: Request, member: string): boolean {
  return choosesFor(request, { member, moderator: false }, "defender");
}

function forTheDefender({ playing }: Request): string {
  const players = playing.defender.map(mention);
  return `That is for the defending player${players.length > 0 ? `, ${listed(players, "or")}` : ""}`;
}

export function requireSay(request: Request, { member, moderator }: Actor, scope: Scope): void {
  const asker = request.request.body.by;
  if (moderator || (scope === "side" ? defends(request, member) : member === asker)) return;
  if (scope === "side") throw new Refusal(`${forTheDefender(request)}, or a moderator.`);
  throw new Refusal(`Only ${mention(asker)}, who asked for this, or a moderator can edit it.`);
}

/** The requested battle with these options changed. One that is `undefined` is left out. */
export async function changedBattle(
  records: Records,
  assent: Assent,
  { battle }: Request,
  scope: Scope,
  changes: Options,
): Promise<Battle> {
  const { ruleset, action, input, settings } = battle;
  const open = optionsIn(scope, action);
  const stranger = Object.keys(changes).find((name) => name in action.input.shape && !open.includes(name));
  if (stranger) throw new Refusal(`${stranger} is not the defender's to change. The asker or a moderator can edit it.`);
  const schema = scope === "side" ? action.input : requestInput(action);
  const speltOut = await spellOut(records, battle, changes, assent, scope === "side" ? [] : ["defender"]);
  const typed = setUpBattle(ruleset, action, readInput(schema, { ...input, ...speltOut }), settings);
  const changed = await asRegistered(records, typed, assent);
  return scope === "side" ? withSameDefenders(battle, changed) : changed;
}

/** A defender may bring allies, but cannot slip out of the battle, or drop a player by leaving out their mention. */
function withSameDefenders(before: Battle, after: Battle): Battle {
  const were = partiesOf(before).defender;
  const formerly = (name: string): (typeof were)[number] | undefined =>
    were.find((party) => nameKey(party.name) === nameKey(name));
  const parties = partiesOf(after).defender;
  if (!parties.some(({ name }) => formerly(name))) {
    const names = listed(were.map(({ name }) => name));
    throw new Refusal(`The request is against ${names}, so keep that name. The asker or a moderator can change it.`);
  }
  const kept = parties.map((party) => ({ ...party, player: party.player ?? formerly(party.name)?.player }));
  return { ...after, input: { ...after.input, defender: Array.isArray(after.input.defender) ? kept : kept[0] } };
}

export async function accept(chain: Chain, actor: Actor, seen: Seen): Promise<Request> {
  const request = await openRequest(chain, actor.catalogue, seen);
  if (!defends(request, actor.member))
    throw new Refusal(`${forTheDefender(request)}. A moderator may roll without it.`);
  if (request.agreed)
    throw new Refusal(`${mention(request.agreed)} has accepted it already. It waits for a moderator.`);
  refuseBlanks(request.battle);
  await append(chain, { kind: "accept", body: { ...signatureOf(actor), of: seen.seq } });
  return loadRequest(chain, actor.catalogue, request.request);
}

/** Defenders agree to the side that they give themselves. Any other change is an edit, which they have yet to accept. */
export async function change(chain: Chain, actor: Actor, seen: Seen, scope: Scope, input: Input): Promise<Request> {
  const request = await openRequest(chain, actor.catalogue, seen);
  requireSay(request, actor, scope);
  const kind = scope === "side" && defends(request, actor.member) ? "accept" : "edit";
  if (isDeepStrictEqual(JSON.parse(JSON.stringify(input)), request.input)) {
    if (kind === "accept") return accept(chain, actor, seen);
    throw new Refusal("That is what the request says already, so nothing was changed.");
  }
  if ((await responsesTo(chain, seen.seq)).length >= MOST_CHANGES) {
    throw new Refusal(`The limit is ${MOST_CHANGES} changes to one request. Withdraw it, and ask again.`);
  }
  await append(chain, { kind, body: { ...signatureOf(actor), of: seen.seq, input } });
  return loadRequest(chain, actor.catalogue, request.request);
}
