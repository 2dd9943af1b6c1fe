import { isDeepStrictEqual } from "node:util";
import { append } from "../campaign/chain.ts";
import type { Game } from "../campaign/game.ts";
import { asRegistered } from "../campaign/muster/identify.ts";
import { spellOut } from "../campaign/muster/spell-out.ts";
import { mention } from "../cards/message.ts";
import { Refusal } from "../engine/refusal.ts";
import { type Action, type Battle, type Input, type Options, partiesOf } from "../engine/ruleset.ts";
import type { Party } from "../engine/sides.ts";
import { listed } from "../engine/words.ts";
import type { Response } from "../log/terms.ts";
import { attempt } from "../reading/attempt.ts";
import { isTheDefenders, requestInput } from "../reading/challenge.ts";
import { readInput, setUpBattle } from "../reading/input.ts";
import { nameKey } from "../reading/names.ts";
import type { OpenLog } from "../store/games.ts";
import { type Actor, signatureOf } from "./actor.ts";
import { agreementOn, defends, type Fielding } from "./agreement.ts";
import {
  fielding,
  ledgerMark,
  Outdated,
  openRequest,
  type Request,
  refuseBlanks,
  requestAfter,
  type Seen,
} from "./requests.ts";
import { type Role, refuseReserved, reservedOptions } from "./reserved.ts";

/** Showing a request reads every form that it has had. */
export const MAX_CHANGES = 50;

/** How much of a request a change may touch: the defender's options, or all of them. */
export type Scope = "side" | "whole";

export function optionsIn(scope: Scope, action: Action): string[] {
  return Object.keys(action.input.shape).filter((name) => scope === "whole" || isTheDefenders(name, action));
}

/** A moderator who defends is a player like any other in Change my side. Their Edit is marked on the card. */
function roleOf(request: Request, { member, moderator }: Actor, scope: Scope): Role | undefined {
  if (scope === "side" && defends(request, member)) return "defender";
  return moderator ? undefined : "asker";
}

/** The options that this member's form offers. */
export function optionsOpenTo(game: Game, actor: Actor, request: Request, scope: Scope): string[] {
  const options = optionsIn(scope, request.battle.action);
  if (roleOf(request, actor, scope) !== "defender") return options;
  const now = attempt(() => fielding(game, request.battle));
  const reserved = now instanceof Refusal ? [] : reservedOptions(now, "defender");
  return options.filter((name) => !reserved.includes(name));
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
export function changedBattle(game: Game, actor: Actor, request: Request, scope: Scope, changes: Options): Battle {
  const { battle } = request;
  const { ruleset, action, input, settings } = battle;
  const open = optionsIn(scope, action);
  const stranger = Object.keys(changes).find((name) => name in action.input.shape && !open.includes(name));
  if (stranger) throw new Refusal(`${stranger} is not the defender's to change. The asker or a moderator can edit it.`);
  const schema = scope === "side" ? action.input : requestInput(action);
  const speltOut = spellOut(game, battle, changes, actor, scope === "side" ? [] : ["defender"]);
  const typed = setUpBattle(ruleset, action, readInput(schema, { ...input, ...speltOut }), settings);
  const registered = asRegistered(game, typed, actor);
  const changed = scope === "side" ? withOnlyDefenceChanged(game, request, registered) : registered;
  const role = roleOf(request, actor, scope);
  if (role) refuseReserved(battle, changed, fielding(game, changed), role);
  return changed;
}

/** A defender may bring allies, but cannot take out whom the request is against, or drop a player's mention. */
function withOnlyDefenceChanged(game: Game, { battle, versions }: Request, after: Battle): Battle {
  const asked = versions.findLast(({ kind }) => kind !== "accept")?.battle ?? battle;
  const parties = partiesOf(after).defender;
  const missing = partiesOf(asRegistered(game, asked)).defender.find(
    (target) => !parties.some((party) => standsFor(party, target)),
  );
  if (missing) {
    const name = missing.army ? `${missing.name} ${missing.army.name}` : missing.name;
    const how = missing.army && missing.all ? ", with no count" : "";
    throw new Refusal(
      `The request is against ${name}, so keep that name${how}. The asker or a moderator can change it.`,
    );
  }
  const were = partiesOf(battle).defender;
  const kept = parties.map((party) => ({
    ...party,
    player: were.find(({ name }) => nameKey(name) === nameKey(party.name))?.player ?? party.player,
  }));
  const defender = Array.isArray(after.input.defender) ? kept : kept[0];
  // The ledger respells the attacker too, whose side must stay exactly as it was asked for.
  return { ...after, input: { ...after.input, attacker: battle.input.attacker, defender } };
}

/** A nation chooses what it defends with. An army that was attacked whole defends whole. */
function standsFor(party: Party, target: Party): boolean {
  if (!target.army) return nameKey(party.name) === nameKey(target.name);
  return party.army?.id === target.army.id && (party.all === true || !target.all);
}

/** The request's forces, if they are still those that the member's card showed. */
function asSeen(game: Game, request: Request, seen: Seen): Fielding {
  const now = fielding(game, request.battle);
  if (ledgerMark(request, now) !== seen.ledger) throw new Outdated(request);
  return now;
}

export async function accept(log: OpenLog, actor: Actor, seen: Seen): Promise<Request> {
  const request = await openRequest(log, actor.catalogue, seen);
  const now = asSeen(log.game, request, seen);
  const { accepted, awaited } = agreementOn(request, now);
  if (accepted.includes(actor.member)) throw new Refusal("You have accepted it already.");
  if (!awaited.includes(actor.member) && !defends(request, actor.member)) {
    if (awaited.length === 0) throw new Refusal("It has nobody left to accept it, and waits for a moderator.");
    throw new Refusal(`Each player accepts their own part. This waits for ${listed(awaited.map(mention))}.`);
  }
  refuseBlanks(request.battle);
  const body = { ...signatureOf(actor), of: seen.seq, saw: now.battle.input };
  return withResponse(log.game, actor, request, append(log, { kind: "accept", body }));
}

/** Defenders agree to the side that they give themselves. Any other change is an edit, which they have yet to accept. */
export async function change(log: OpenLog, actor: Actor, seen: Seen, scope: Scope, input: Input): Promise<Request> {
  const request = await openRequest(log, actor.catalogue, seen);
  requireSay(request, actor, scope);
  const kind = scope === "side" && defends(request, actor.member) ? "accept" : "edit";
  if (isDeepStrictEqual(JSON.parse(JSON.stringify(input)), request.input)) {
    if (kind === "accept") return accept(log, actor, seen);
    throw new Refusal("That is what the request says already, so nothing was changed.");
  }
  if (request.responses.length >= MAX_CHANGES) {
    throw new Refusal(`The limit is ${MAX_CHANGES} changes to one request. Withdraw it, and ask again.`);
  }
  const body = { ...signatureOf(actor), of: seen.seq, input };
  if (kind === "edit") return withResponse(log.game, actor, request, append(log, { kind, body }));
  asSeen(log.game, request, seen);
  const saw = fielding(log.game, { ...request.battle, input }).battle.input;
  return withResponse(log.game, actor, request, append(log, { kind, body: { ...body, saw } }));
}

function withResponse(game: Game, { catalogue }: Actor, { request, responses }: Request, response: Response): Request {
  return requestAfter(game, catalogue, request, [...responses, response]);
}
