import { isDeepStrictEqual } from "node:util";
import type { Chain } from "../campaign/chain.ts";
import { append } from "../campaign/chain.ts";
import type { Game } from "../campaign/game.ts";
import { type Mustered, muster } from "../campaign/muster/muster.ts";
import { possibleRerolls, unrevealedBetween } from "../campaign/rerolls.ts";
import { settle } from "../campaign/settle.ts";
import { calendarOf } from "../campaign/time/turns.ts";
import type { Catalogue } from "../engine/catalogue.ts";
import type { Mark } from "../engine/marks.ts";
import type { Played } from "../engine/play.ts";
import { askFirst, Refusal } from "../engine/refusal.ts";
import { type Battle, namesOf, partiesOf } from "../engine/ruleset.ts";
import type { Settings } from "../engine/settings.ts";
import { inForce } from "../engine/settings.ts";
import { type BySide, bothSides, bySide } from "../engine/sides.ts";
import { EDITION, type Lineup, type Start } from "../log/events.ts";
import { historyOf, type Replayed, setupOf } from "../log/history.ts";
import { deriveSeed } from "../rng/seed.ts";
import { type Actor, signatureOf } from "./actor.ts";
import { rollsOf } from "./long/packing.ts";
import { runSteps } from "./long/runs.ts";
import { ownedLately } from "./stakes.ts";

export interface Declaration {
  battle: Battle;
  title?: string | undefined;
  hidden?: boolean | undefined;
  request?: Start["request"];
  turn?: Start["turn"];
  orderedBy?: string[];
  /** When it was requested or ordered. */
  askedAt?: number;
}

/** A step that has just been recorded, and the owners of the nations in it. */
export interface Taken {
  replayed: Replayed;
  owners: string[];
}

function playersOf(battle: Battle, owners: BySide<string[]>): BySide<string[]> {
  const parties = partiesOf(battle);
  return bySide((side) => [...new Set([...parties[side].flatMap(({ player }) => player ?? []), ...owners[side]])]);
}

export function lineupFor(
  game: Game,
  { battle, owners, unregistered }: Pick<Mustered, "battle" | "owners" | "unregistered">,
  place: { number: number; at: number },
): Lineup {
  const lineup = {
    names: namesOf(battle),
    players: playersOf(battle, owners),
    unregistered: unregistered.length > 0 ? unregistered : undefined,
  };
  const earlier = possibleRerolls(game, battle, lineup, place, "earlier");
  return { earlier: earlier.length > 0 ? earlier : undefined, ...lineup };
}

/** Gives a battle its number, rolls its first step and records it. */
export async function begin(chain: Chain, actor: Actor, declaration: Declaration): Promise<Taken> {
  const prepared = prepareBattle(chain.game, actor, declaration);
  const seed = deriveSeed(chain.secret, actor.interaction);
  const played = await runSteps(chain.game.server, prepared.mustered.battle, [{ seed }], true);
  return recordBattle(chain, actor, prepared, played);
}

/** A battle that nothing stands in the way of. */
export interface Prepared extends Declaration {
  mustered: Mustered;
}

/** All that can refuse a battle comes here, before its dice are known. */
export function prepareBattle(game: Game, actor: Actor, declaration: Declaration): Prepared {
  const { battle, hidden, askedAt } = declaration;
  if (hidden && battle.action.id === battle.ruleset.turn?.opening && calendarOf(game)?.length) {
    throw new Refusal("That roll stands for the whole turn, so it is made in the open.", "hidden");
  }
  const mustered = muster(game, battle, actor, { askedAt });
  askFirst(actor, mustered.concerns, "Roll anyway", "Nothing has been rolled.");
  return { ...declaration, mustered };
}

/** `played` is its first step, rolled from the chain's secret and the actor's interaction. */
export function recordBattle(chain: Chain, actor: Actor, prepared: Prepared, played: Played): Taken {
  const { game, secret } = chain;
  const { battle: declared, mustered, title, hidden = false, request, turn, orderedBy, askedAt } = prepared;
  const { battle, notes, owners, fielded } = mustered;
  const number = game.battles.length + 1;
  const lineup = lineupFor(game, mustered, { number, at: actor.now });
  const unrevealed = unrevealedBetween(game, lineup);
  const nations = bothSides(fielded).map(({ nation }) => nation);
  const isFilledIn = JSON.stringify(battle.input) !== JSON.stringify(declared.input);
  const outdated = askedAt !== undefined && isOutdated(battle, actor.catalogue, game.settings);
  const marks: Mark[] = outdated ? [...mustered.marks, { code: "outdated" }] : mustered.marks;
  const start: Start = {
    edition: EDITION,
    ...setupOf(battle),
    ...lineup,
    title,
    request,
    formerOwner: ownedLately(game, actor, nations) || undefined,
    unrevealed: unrevealed.length > 0 ? unrevealed : undefined,
    declared: isFilledIn ? declared.input : undefined,
    notes: notes.length > 0 ? notes : undefined,
    marks: marks.length > 0 ? marks : undefined,
    turn,
    orderedBy,
  };

  const { outcome } = played;
  const ledger = hidden ? undefined : settle(game, { number, battle, outcome, now: actor.now }, nations);
  const seed = deriveSeed(secret, actor.interaction);
  const body = { ...signatureOf(actor), secret, seed, step: 0, start, rolls: rollsOf(played), outcome, ledger };
  const entry = append(chain, { kind: "step", body }, { battle: number, hidden });
  return { replayed: { history: historyOf([entry]), battle, played }, owners: bothSides(owners) };
}

/**
 * A request keeps the rules of the moment it was made. So a manager could bend them, make a request and put them back,
 * and that must show.
 */
function isOutdated({ ruleset, action, settings }: Battle, { games }: Catalogue, present: Settings): boolean {
  const offered = games.find(({ id }) => id === ruleset.id);
  if (offered?.version !== ruleset.version) return true;
  return !isDeepStrictEqual(settings, inForce(action.settings ?? [], present));
}
