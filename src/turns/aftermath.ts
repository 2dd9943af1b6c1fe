// What becomes of armies and land once the fighting is decided.
import { isEmpty, NO_HOLDING } from "../engine/holding.ts";
import type { Army, LedgerChange, Place } from "../log/ledger.ts";
import type { Order, Result } from "../log/turns.ts";
import { armiesIn, armiesWhere, type Board, canCross, canFight, reachFrom } from "./board.ts";
import { conclude, stop, type Turn } from "./turn.ts";

export interface Aftermath {
  /** They lose their entrenchment and fortification, as do all that move or are beaten. */
  attacked?: number[];
  beaten?: number[];
  /** Any other armies that may have had losses. */
  fought?: number[];
  /** The land goes to `owner`, and those of `attacked` that are friendly to it move in. */
  taken?: { place: Place; owner: number } | undefined;
}

/** An army once it has left its trenches and works. */
export function unsettled(turn: Turn, army: Army, place = army.place): Army {
  turn.unsettled.add(army.id);
  const { stances = {}, works = {} } = turn.ruleset?.armyTraits ?? {};
  const kept = Object.entries(army.traits).filter(([trait]) => !Object.hasOwn({ ...stances, ...works }, trait));
  return { ...army, place, traits: Object.fromEntries(kept) };
}

/** What it held is its nation's reserve again. */
export function disbanded(army: Army): Army {
  return { ...army, ...NO_HOLDING, disbanded: true };
}

/** Friendly land in reach: its own before an ally's, over land before over sea, then the first by name. */
function refugeOf(board: Board, { nation }: Army, from: Place): Place | undefined {
  const reach = [...reachFrom(board, [from], (sea) => canCross(board, nation, sea)).keys()];
  return reach.find(({ owner }) => owner === nation) ?? reach.find(({ owner }) => board.friendly(nation, owner));
}

function retreat(turn: Turn, army: Army, from: Place): { army: Army; to: number | null } {
  const refuge = refugeOf(turn, army, from);
  const moved = unsettled(turn, army, refuge?.name);
  return refuge ? { army: moved, to: refuge.id } : { army: disbanded(moved), to: null };
}

function isTooSmall({ ruleset }: Board, army: Army): boolean {
  return isEmpty(army) || (army.troops > 0 && army.troops < (ruleset?.turn?.minTroops ?? 1));
}

/** Records how an attack ended, with all that follows from it. */
export function concludeAttack(
  turn: Turn,
  orders: readonly Order[],
  result: Omit<Result, "orders">,
  { attacked = [], beaten = [], fought = [], taken }: Aftermath,
): void {
  const changed = new Map<number, Army>();
  const present = (ids: number[]): Army[] =>
    [...new Set(ids)]
      .flatMap((id) => changed.get(id) ?? turn.game.armies.get(id) ?? [])
      .filter((army) => !army.disbanded);
  const retreats: NonNullable<Result["retreats"]> = [];

  for (const army of present([...attacked, ...beaten])) changed.set(army.id, unsettled(turn, army));
  for (const army of present([...attacked, ...beaten, ...fought]).filter((one) => isTooSmall(turn, one))) {
    changed.set(army.id, disbanded(army));
    retreats.push({ army: army.id, to: null });
  }
  const ledger: LedgerChange = {};
  if (taken) {
    const { place, owner } = taken;
    const isWelcome = ({ nation }: Army): boolean => turn.friendly(nation, owner);
    for (const army of present(armiesIn(turn, place).map(({ id }) => id)).filter((one) => !isWelcome(one))) {
      const { army: gone, to } = retreat(turn, army, place);
      changed.set(army.id, gone);
      retreats.push({ army: army.id, to });
    }
    for (const army of present(attacked).filter(isWelcome)) changed.set(army.id, { ...army, place: place.name });
    ledger.places = [{ ...(turn.game.places.get(place.id) ?? place), owner }];
  }

  const armies = [...changed.values()].filter(
    (army) => JSON.stringify(army) !== JSON.stringify(turn.game.armies.get(army.id)),
  );
  const facts = {
    taken: taken && { from: taken.place.owner, to: taken.owner },
    retreats: retreats.length > 0 ? retreats : undefined,
  };
  conclude(turn, orders, { ...result, ...facts }, armies.length > 0 || taken ? { ...ledger, armies } : undefined);
  stop(turn, beaten, { code: "beaten" });
  for (const { army, to } of retreats) stop(turn, [army], { code: to === null ? "force-gone" : "retreated" });
}

/** An army on land that is no longer friendly retreats. Where reserves fight, there are no land armies at all. */
export function withdrawStranded(turn: Turn): void {
  for (const army of turn.hasMap ? armiesWhere(turn, () => true) : []) {
    const place = turn.placeCalled(army.place);
    const isAbolished = turn.reserveFights && canFight(turn, turn.ground, army);
    const isStranded = place && !place.sea && !turn.friendly(army.nation, place.owner);
    if (!isAbolished && !isStranded) continue;
    const { army: gone, to } =
      isStranded && !isAbolished ? retreat(turn, army, place) : { army: disbanded(army), to: null };
    conclude(turn, [], { ending: "withdrew", place: place?.id, retreats: [{ army: army.id, to }] }, { armies: [gone] });
    stop(turn, [army], { code: to === null ? "force-gone" : "retreated" });
  }
}
