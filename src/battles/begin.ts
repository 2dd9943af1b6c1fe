import { type Mustered, muster } from "../campaign/muster/muster.ts";
import { settle } from "../campaign/settle.ts";
import { askFirst, Refusal } from "../engine/refusal.ts";
import { type Battle, namesOf, partiesOf } from "../engine/ruleset.ts";
import type { Settings } from "../engine/settings.ts";
import { type BySide, bothSides, bySide } from "../engine/sides.ts";
import { EDITION, type Lineup, type Start } from "../log/events.ts";
import { historyOf, type Replayed, setupOf } from "../log/history.ts";
import { deriveSeed } from "../rng/seed.ts";
import { append, type Chain } from "../store/chain.ts";
import { loadCalendar } from "../store/ledger/calendar.ts";
import { meetings } from "../store/meetings.ts";
import type { Records } from "../store/schema.ts";
import { loadSettings } from "../store/settings.ts";
import { unrevealedBetween } from "../store/unrevealed.ts";
import { markUnshown } from "../store/unshown.ts";
import { type Actor, signatureOf } from "./actor.ts";
import { entryAt } from "./find.ts";
import { readAside, replayLocked } from "./long/locked.ts";
import { rollsOf } from "./long/packing.ts";
import { isOutdated, OUTDATED } from "./outdated.ts";
import { ownedLately } from "./stakes.ts";

export interface Declaration {
  battle: Battle;
  title?: string | undefined;
  hidden?: boolean | undefined;
  request?: Start["request"];
  turn?: Start["turn"];
  orderedBy?: string[];
  /** When it was ordered. */
  askedAt?: number;
  /** The server's present ones, if it was ordered. */
  settings?: Settings;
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

export async function lineupFor(
  records: Records,
  { battle, owners, unregistered }: Pick<Mustered, "battle" | "owners" | "unregistered">,
  place: { number: number; at: number },
): Promise<Lineup> {
  const lineup = {
    names: namesOf(battle),
    players: playersOf(battle, owners),
    unregistered: unregistered.length > 0 ? unregistered : undefined,
  };
  const earlier = await meetings(records, battle, lineup, place, "earlier");
  return { earlier: earlier.length > 0 ? earlier : undefined, ...lineup };
}

/** Gives a battle its number, rolls its first step and records it. */
export async function begin(
  chain: Chain,
  actor: Actor,
  { battle: declared, title, hidden = false, request, turn, orderedBy, askedAt: orderedAt, settings }: Declaration,
): Promise<Taken> {
  if (hidden && declared.action.id === declared.ruleset.turn?.opening && (await loadCalendar(chain))?.length) {
    throw new Refusal("That roll stands for the whole turn, so it is made in the open.", "hidden");
  }
  const askedAt = request ? Date.parse((await entryAt(chain, request.seq)).body.at) : orderedAt;
  const mustered = await readAside(chain, (records) => muster(records, declared, actor, { askedAt }));
  const { battle, notes, owners, concerns, fielded } = mustered;
  askFirst(actor, concerns, "Roll anyway", "Nothing has been rolled.");

  const { secret } = chain.head;
  const seed = deriveSeed(secret, actor.interaction);
  const played = replayLocked(chain.server, battle, [{ seed }]);
  const { outcome } = played;
  const rolls = rollsOf(played);

  const number = chain.head.battles + 1;
  const lineup = await lineupFor(chain, mustered, { number, at: actor.now });
  const unrevealed = await unrevealedBetween(chain, lineup);
  const nations = bothSides(fielded).map(({ nation }) => nation);
  const filledIn = battle !== declared && JSON.stringify(battle.input) !== JSON.stringify(declared.input);
  const present = request ? await loadSettings(chain) : settings;
  const marks = [...mustered.marks, ...(present && isOutdated(battle, actor.catalogue, present) ? [OUTDATED] : [])];
  const start: Start = {
    edition: EDITION,
    ...setupOf(battle),
    ...lineup,
    title,
    request,
    formerOwner: (await ownedLately(chain, actor, nations)) || undefined,
    unrevealed: unrevealed.length > 0 ? unrevealed : undefined,
    declared: filledIn ? declared.input : undefined,
    notes: notes.length > 0 ? notes : undefined,
    marks: marks.length > 0 ? marks : undefined,
    turn,
    orderedBy,
  };
  const ledger = hidden ? undefined : await settle(chain, { number, battle, outcome, now: actor.now }, nations);
  const { by, at, interaction } = signatureOf(actor);
  const body = { by, at, interaction, secret, seed, step: 0, start, rolls, outcome, ledger };
  const entry = await append(chain, { kind: "step", body }, { battle: number, hidden });
  await markUnshown(chain, number);
  return {
    replayed: { history: historyOf([entry]), battle, played },
    owners: bothSides(owners),
  };
}
