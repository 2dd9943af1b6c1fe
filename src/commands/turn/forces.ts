// Reading the forces of an order, and offering them.
import { signatureOf } from "../../battles/actor.ts";
import { fullName, type Holder, rosterOf, whoIs } from "../../campaign/muster/roster.ts";
import { servingNations } from "../../campaign/nations.ts";
import type { Holding } from "../../engine/holding.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Action } from "../../engine/ruleset.ts";
import { quoted } from "../../engine/words.ts";
import { LOCAL_SERVER } from "../../log/entry.ts";
import { isCountAlone } from "../../reading/count.ts";
import type { Suggestion } from "../../reading/fields.ts";
import { writeHolding } from "../../reading/holding.ts";
import { didYouMean, matching } from "../../reading/names.ts";
import { partyList } from "../../reading/party-list.ts";
import { type Board, type Force, forcesOf } from "../../turns/board.ts";
import { boardFor } from "../../turns/changes.ts";
import type { Author } from "../../turns/sealing.ts";
import type { Call } from "../framework/command.ts";

export function authorOf(call: Call): Author {
  const { moderator, accepted, catalogue } = call;
  return { signature: signatureOf(call), moderator, accepted, catalogue };
}

/** An army, or a nation for its reserve, with the count that `action` reads after its name. */
export function forceNamed(call: Call, typed: string, action?: Action): Holder & { sends?: Holding | undefined } {
  const called = (name: string): Holder | undefined => whoIs({ name, player: call.member }, rosterOf(call.game), call);
  const whole = called(typed);
  if (whole) return whole;

  const read = action?.input.shape.attacker.safeParse(typed).data;
  const [party, ally] = partyList.safeParse([read ?? []].flat()).data ?? [];
  if (ally || typed.includes(";")) {
    throw new Refusal(
      "An order has one force and one target. Forces that are ordered at the same target join by themselves.",
    );
  }
  if (typed.includes("["))
    throw new Refusal("Leave out the brackets. A force's traits come from the ledger, where a moderator sets them.");
  const own = servingNations(call.game).filter(({ owner }) => owner === call.member);
  if (party?.troops !== undefined) {
    const holder = isCountAlone(typed) && own.length === 1 && own[0] ? { nation: own[0] } : called(party.name);
    const sends = party.units ? { troops: 0, units: party.units } : { troops: party.troops, units: {} };
    if (holder) return { ...holder, sends };
  }
  const [name = "", count] = typed.split(/:(.*)/s);
  if (count !== undefined && called(name))
    throw new Refusal(`${quoted(count)} is not a count that this order can send.`);
  const { armies } = rosterOf(call.game);
  const unknown = party?.name ?? name;
  const hint = didYouMean(unknown, [...new Set([...armies, ...servingNations(call.game)].map((one) => one.name))]);
  throw new Refusal(`${quoted(unknown)} is not registered as an army or a nation. ${hint || "See /army list."}`);
}

/** The forces that the caller can order, their own nations' first. */
export function orderableForces(call: Call, board: Board): Force[] {
  const nations = servingNations(call.game);
  const own = nations.filter(({ owner }) => owner === call.member);
  const others = nations.filter(
    ({ owner }) => call.moderator && owner !== call.member && (owner === null || call.server === LOCAL_SERVER),
  );
  return forcesOf(board, [...own, ...others]);
}

export async function offerForces(typed: string, call: Call): Promise<Suggestion[]> {
  const forces = new Map(
    orderableForces(call, boardFor(call.game, call.setup.games)).map((force) => [fullName(force), force]),
  );
  return matching(typed, [...forces.keys()]).flatMap((value) => {
    const force = forces.get(value);
    return force
      ? {
          value,
          meaning: `${writeHolding(force.holding)}${force.army ? (force.army.place ? `, ${force.army.place}` : "") : " in reserve"}`,
        }
      : [];
  });
}
