import { type BySide, bothSides, type Side } from "../../engine/sides.ts";
import type { Belligerent, Foe, War } from "../../log/ledger.ts";
import { hasFought } from "../../store/ledger/engagements.ts";
import { nextWarId, warsLeftSince, warsNumbered, warsOf } from "../../store/ledger/wars.ts";
import type { Records } from "../../store/schema.ts";
import { campOf, endedIfOver, enemyAmong, fighting, foeKey, joined, newWar, spellIn, spellOf } from "./wars.ts";

/** The war that a battle belongs to, and the wars that change because of it. */
export interface Front {
  war: number;
  changed: War[];
}

const NO_FRONT: Front = { war: 0, changed: [] };

/** Joins the open war that already has most of these nations, or starts one. `pending` stands in for its stored self. */
export async function openFront(
  records: Records,
  battle: number,
  foes: BySide<Foe[]>,
  now: number,
  pending?: War,
): Promise<Front> {
  if (foes.attacker.length === 0 || foes.defender.length === 0) return NO_FRONT;
  const everyone = bothSides(foes);
  const present = (war: War): number => everyone.filter((foe) => spellIn(war, foe)).length;
  const [found] = (await warsOf(records, foes.attacker))
    .map((war) => (war.id === pending?.id ? pending : war))
    .filter((war) => foes.attacker.some((one) => enemyAmong(war, one, foes.defender)))
    .filter((war) => campOf(fighting(war), foes))
    .sort((a, b) => present(b) - present(a));
  const before = found ?? newWar(await nextWarId(records), foes, now);
  const camp = campOf(fighting(before), foes) ?? "attacker";
  const war = joined(before, foes, camp, { joined: now, drawn: battle, declared: null });
  const others = pending && pending.id !== war.id ? [pending] : [];
  return { war: war.id, changed: war === before && war !== pending ? others : [...others, war] };
}

/** The war in which these sides faced each other at `time`, if they have made peace since. */
export async function warEndedSince(records: Records, foes: BySide<Foe[]>, time: number): Promise<number | undefined> {
  const wars = await warsLeftSince(records, bothSides(foes), time);
  return wars.find(({ belligerents }) => {
    const then = belligerents.filter(({ joined, left }) => joined <= time && (left === null || left >= time));
    const spells = (side: Side): Belligerent[] => foes[side].flatMap((foe) => spellOf(then, foe) ?? []);
    return spells("attacker").some((one) =>
      spells("defender").some((other) => one.side !== other.side && (one.left ?? other.left) !== null),
    );
  })?.id;
}

/** Takes a battle out of its war. With `foes`, it was amended and goes wherever those nations belong. */
export async function redrawFront(
  records: Records,
  id: number,
  battle: number,
  now: number,
  foes?: BySide<Foe[]>,
): Promise<Front> {
  if (id === NO_FRONT.war) return NO_FRONT;
  const [war] = await warsNumbered(records, [id]);
  if (!war) throw new Error(`War ${id} is not on file`);
  const everyone = foes ? bothSides(foes) : [];
  const stays = foes && campOf(war.belligerents, foes) && everyone.every((foe) => spellOf(war.belligerents, foe));
  const remains = await withoutBattle(records, war, battle, now, stays ? everyone : []);
  if (foes && !stays) return openFront(records, battle, foes, now, remains);
  return { war: id, changed: remains === war ? [] : [remains] };
}

/** Whoever was in the war for this battle alone was never in it, so its peace clock is as it was. */
async function withoutBattle(records: Records, war: War, battle: number, now: number, staying: Foe[]): Promise<War> {
  const belligerents: Belligerent[] = [];
  const stayers = new Set(staying.map(foeKey));
  const kept = new Set<number | string>();
  for (const member of war.belligerents) {
    // Battles from before a separate peace do not keep a nation in the war that it rejoined.
    const span = { from: kept.has(foeKey(member)) ? (member.drawn ?? 0) : 0, except: battle };
    const belongs =
      member.drawn === null ||
      stayers.has(foeKey(member)) ||
      (member.nation && (await hasFought(records, war.id, member.nation, span))) ||
      (await hasFought(records, war.id, member.name, span));
    if (!belongs) continue;
    belligerents.push(member);
    kept.add(foeKey(member));
  }
  if (belligerents.length === war.belligerents.length) return war;
  const departures = belligerents.flatMap(({ left }) => left ?? []);
  return endedIfOver({ ...war, belligerents }, departures.length > 0 ? Math.max(...departures) : now);
}
