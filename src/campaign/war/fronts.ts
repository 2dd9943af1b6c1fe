import { type BySide, bothSides, type Side } from "../../engine/sides.ts";
import type { Belligerent, Foe, War } from "../../log/ledger.ts";
import { battlesOf } from "../battles.ts";
import { engagementsInWar } from "../engagements.ts";
import type { Game } from "../game.ts";
import { nextId } from "../nations.ts";
import { campOf, endedIfOver, enemyAmong, fighting, foeKey, joined, newWar, spellIn, spellOf, warsOf } from "./wars.ts";

/** The war that a battle belongs to, and the wars that change because of it. */
export interface Front {
  war: number;
  changed: War[];
}

const NO_FRONT: Front = { war: 0, changed: [] };

/** Joins the open war that already has most of these nations, or starts one. `pending` stands in for its stored self. */
export function openFront(game: Game, battle: number, foes: BySide<Foe[]>, now: number, pending?: War): Front {
  if (foes.attacker.length === 0 || foes.defender.length === 0) return NO_FRONT;
  const everyone = bothSides(foes);
  const present = (war: War): number => everyone.filter((foe) => spellIn(war, foe)).length;
  const [found] = warsOf(game, foes.attacker)
    .map((war) => (war.id === pending?.id ? pending : war))
    .filter((war) => foes.attacker.some((one) => enemyAmong(war, one, foes.defender)))
    .filter((war) => campOf(fighting(war), foes))
    .sort((a, b) => present(b) - present(a));
  const before = found ?? newWar(nextId(game, "wars"), foes, now);
  const camp = campOf(fighting(before), foes) ?? "attacker";
  const war = joined(before, foes, camp, { joined: now, drawn: battle, declared: null });
  const others = pending && pending.id !== war.id ? [pending] : [];
  return { war: war.id, changed: war === before && war !== pending ? others : [...others, war] };
}

/** The war in which these sides faced each other at `time`, if they have made peace since. */
export function warEndedSince(game: Game, foes: BySide<Foe[]>, time: number): number | undefined {
  return [...game.wars.values()].find(({ belligerents }) => {
    const then = belligerents.filter(({ joined, left }) => joined <= time && (left === null || left >= time));
    const spells = (side: Side): Belligerent[] => foes[side].flatMap((foe) => spellOf(then, foe) ?? []);
    return spells("attacker").some((one) =>
      spells("defender").some((other) => one.side !== other.side && (one.left ?? other.left) !== null),
    );
  })?.id;
}

/** Takes a battle out of its war. With `foes`, it was amended and goes wherever those nations belong. */
export function redrawFront(game: Game, id: number, battle: number, now: number, foes?: BySide<Foe[]>): Front {
  if (id === NO_FRONT.war) return NO_FRONT;
  const war = game.wars.get(id);
  if (!war) throw new Error(`War ${id} is not on file`);
  const everyone = foes ? bothSides(foes) : [];
  const stays = foes && campOf(war.belligerents, foes) && everyone.every((foe) => spellOf(war.belligerents, foe));
  const remains = withoutBattle(game, war, battle, now, stays ? everyone : []);
  if (foes && !stays) return openFront(game, battle, foes, now, remains);
  return { war: id, changed: remains === war ? [] : [remains] };
}

/** Whoever was in the war for this battle alone was never in it, so its peace clock is as it was. */
function withoutBattle(game: Game, war: War, battle: number, now: number, staying: Foe[]): War {
  const belligerents: Belligerent[] = [];
  const stayers = new Set(staying.map(foeKey));
  const kept = new Set<number | string>();
  const others = engagementsInWar(game, war.id).filter((engagement) => engagement.battle !== battle);
  for (const member of war.belligerents) {
    // Battles from before a separate peace do not keep a nation in the war that it rejoined.
    const from = kept.has(foeKey(member)) ? (member.drawn ?? 0) : 0;
    const foughtIn = battlesOf(game, member.name);
    const hasFought = others.some(({ battle, nation }) => {
      const record = game.battles[battle - 1];
      return battle >= from && (nation === member.nation || (record && foughtIn(record)));
    });
    const belongs = member.drawn === null || stayers.has(foeKey(member)) || hasFought;
    if (!belongs) continue;
    belligerents.push(member);
    kept.add(foeKey(member));
  }
  if (belligerents.length === war.belligerents.length) return war;
  const departures = belligerents.flatMap(({ left }) => left ?? []);
  return endedIfOver({ ...war, belligerents }, departures.length > 0 ? Math.max(...departures) : now);
}
