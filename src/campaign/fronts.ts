import { type BySide, bothSides, type Side } from "../engine/sides.ts";
import type { Belligerent, War } from "../log/ledger.ts";
import { nameKey } from "../reading/names.ts";
import { hasFought } from "../store/ledger/engagements.ts";
import { nationsNamed } from "../store/ledger/nations.ts";
import { nextWarId, warsLeftSince, warsNumbered, warsOf } from "../store/ledger/wars.ts";
import type { Records } from "../store/schema.ts";
import { areEnemies, campOf, endedIfOver, fighting, joined, named, newWar } from "./wars.ts";

/** The war that a battle belongs to, and the wars that change because of it. */
export interface Front {
  war: number;
  changed: War[];
}

/** Joins the open war that already has most of these nations, or starts one. `pending` stands in for its stored self. */
export async function openFront(
  records: Records,
  battle: number,
  names: BySide<string[]>,
  now: number,
  pending?: War,
): Promise<Front> {
  const everyone = bothSides(names);
  const present = (war: War): number => everyone.filter((name) => named(fighting(war), name)).length;
  const [found] = (await warsOf(records, names.attacker))
    .map((war) => (war.id === pending?.id ? pending : war))
    .filter((war) => names.attacker.some((one) => names.defender.some((other) => areEnemies(war, one, other))))
    .filter((war) => campOf(fighting(war), names))
    .sort((a, b) => present(b) - present(a));
  const before = found ?? newWar(await nextWarId(records), names, now);
  const camp = campOf(fighting(before), names) ?? "attacker";
  const war = joined(before, names, camp, { joined: now, drawn: battle, declared: null });
  const others = pending && pending.id !== war.id ? [pending] : [];
  return { war: war.id, changed: war === before && war !== pending ? others : [...others, war] };
}

/** The war in which these sides faced each other at `time`, if they have made peace since. */
export async function warEndedSince(
  records: Records,
  names: BySide<string[]>,
  time: number,
): Promise<number | undefined> {
  const wars = await warsLeftSince(records, bothSides(names), time);
  return wars.find(({ belligerents }) => {
    const then = belligerents.filter(({ joined, left }) => joined <= time && (left === null || left >= time));
    const spells = (side: Side): Belligerent[] => names[side].flatMap((name) => named(then, name) ?? []);
    return spells("attacker").some((one) =>
      spells("defender").some((other) => one.side !== other.side && (one.left ?? other.left) !== null),
    );
  })?.id;
}

/** Takes a battle out of its war. With `names`, it was amended and goes wherever those nations belong. */
export async function redrawFront(
  records: Records,
  id: number,
  battle: number,
  now: number,
  names?: BySide<string[]>,
): Promise<Front> {
  const [war] = await warsNumbered(records, [id]);
  if (!war) throw new Error(`War ${id} is not on file`);
  const everyone = names ? bothSides(names) : [];
  const stays = names && campOf(war.belligerents, names) && everyone.every((name) => named(war.belligerents, name));
  const remains = await withoutBattle(records, war, battle, now, stays ? everyone : []);
  if (names && !stays) return openFront(records, battle, names, now, remains);
  return { war: id, changed: remains === war ? [] : [remains] };
}

/** Whoever was in the war for this battle alone was never in it, so its peace clock is as it was. */
async function withoutBattle(records: Records, war: War, battle: number, now: number, staying: string[]): Promise<War> {
  const nations = await nationsNamed(
    records,
    war.belligerents.map(({ name }) => name),
  );
  const kept = new Set(staying.map(nameKey));
  const belligerents: Belligerent[] = [];
  for (const member of war.belligerents) {
    const key = nameKey(member.name);
    const id = nations.find((nation) => nation.key === key)?.id;
    // Battles from before a separate peace do not keep a nation in the war that it rejoined.
    const span = { from: named(belligerents, member.name) ? (member.drawn ?? 0) : 0, except: battle };
    const belongs =
      member.drawn === null ||
      kept.has(key) ||
      (id !== undefined && (await hasFought(records, war.id, id, span))) ||
      (await hasFought(records, war.id, member.name, span));
    if (belongs) belligerents.push(member);
  }
  if (belligerents.length === war.belligerents.length) return war;
  const departures = belligerents.flatMap(({ left }) => left ?? []);
  return endedIfOver({ ...war, belligerents }, departures.length > 0 ? Math.max(...departures) : now);
}
