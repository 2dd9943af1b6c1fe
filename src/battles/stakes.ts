import type { Game } from "../campaign/game.ts";
import { handoversSince } from "../campaign/nations.ts";
import { holdersAt } from "../campaign/parts.ts";
import { calendarOf } from "../campaign/time/turns.ts";
import { type Battle, namesOf, partiesOf } from "../engine/ruleset.ts";
import { type BySide, bothSides, bySide, enemyOf, type Side } from "../engine/sides.ts";
import type { Stakes } from "../log/events.ts";
import type { History } from "../log/history.ts";
import { askerOn, pooled, sidesAgainst } from "../log/stakes.ts";
import { nameKey } from "../reading/names.ts";
import type { Actor } from "./actor.ts";

/** Giving a nation away, or taking one from its player, does not end a stake in its battles for this long. */
const STAKE_LASTS = 7 * 86_400_000;

/** Who takes part in a battle or a request. */
export interface Participants {
  stakes: Stakes;
  /** Of those with a stake, the ones who choose for each side today. */
  playing: BySide<string[]>;
}

/** The entry that declared a battle or asked for one. */
interface Origin {
  seq: number;
  body: { at: string };
}

/** `battles` are the forms that it has had, the present one last. `recorded` are the players that the log gives it. */
export function participantsIn(
  game: Game,
  origin: Origin,
  battles: Battle[],
  asker: string | undefined,
  recorded: BySide<string[]> = pooled(),
): Participants {
  const names = pooled(...battles.map(namesOf));
  const holders = bothSides(names).length > 0 ? holdersAt(game, names, origin.seq) : undefined;
  const ids = [...(holders?.values() ?? [])].map(({ id }) => id);
  const handovers = handoversSince(game, ids, Date.parse(origin.body.at) - STAKE_LASTS);

  const holderOf = (name: string): { id: number; owner: string | null } | undefined => holders?.get(nameKey(name));
  const present = battles.map((battle) =>
    bySide((side) =>
      partiesOf(battle)[side].flatMap(({ name, player }) => [player ?? [], holderOf(name)?.owner ?? []].flat()),
    ),
  );
  const former = bySide((side) =>
    handovers
      .filter(({ nation }) => names[side].some((name) => holderOf(name)?.id === nation))
      .map(({ owner }) => owner),
  );
  const players = pooled(recorded, ...present, former);

  // A side that was left with nobody, or handed to its enemy, stays with those who had it.
  const today = pooled(...present.slice(-1));
  const isHeld = (side: Side): boolean => today[side].some((player) => !players[enemyOf(side)].includes(player));
  return {
    stakes: { players, asker: askerOn(game.server, asker) },
    playing: bySide((side) => (isHeld(side) ? today[side] : players[side])),
  };
}

export function ownedLately(game: Game, { member, now }: Actor, nations: { id: number }[]): boolean {
  const handovers = handoversSince(
    game,
    nations.map(({ id }) => id),
    now - STAKE_LASTS,
  );
  return handovers.some(({ owner }) => owner === member);
}

/** The players that the log gives a battle, under any version of its input. */
export function recordedPlayers({ start, amendments }: History): BySide<string[]> {
  return pooled(start.players, ...amendments.map(({ body }) => body.players));
}

/** `battles` are the battle as it stands, and as an amendment would have it. Plain dice are asked for by their roller. */
export function participantsOf(game: Game, history: History, ...battles: Battle[]): Participants {
  const { first, start } = history;
  const asker = battles[0]?.ruleset.plain ? first.body.by : (start.request?.by ?? start.orderedBy?.[0]);
  // A turn's opening, such as its weather, bears on every nation, so all their players are on both its sides.
  const isOpening = battles[0]?.action.id === battles[0]?.ruleset.turn?.opening && calendarOf(game, first.seq)?.length;
  const owners = [
    ...game.nations.values(),
    ...game.handovers.filter(({ at }) => at > Date.parse(first.body.at) - STAKE_LASTS),
  ];
  const everyone = isOpening ? owners.flatMap(({ owner }) => owner ?? []) : [];
  return participantsIn(
    game,
    first,
    battles,
    asker,
    pooled(
      recordedPlayers(history),
      bySide(() => everyone),
    ),
  );
}

/** A moderator chooses for any side, except that one who takes part never does for another player's. */
export function choosesFor(
  { stakes, playing }: Participants,
  { member, moderator }: Pick<Actor, "member" | "moderator">,
  side: Side,
): boolean {
  return (moderator || playing[side].includes(member)) && !sidesAgainst(stakes, member).includes(side);
}
