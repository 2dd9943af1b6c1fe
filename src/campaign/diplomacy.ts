import { Refusal } from "../engine/refusal.ts";
import { type BySide, bothSides, bySide } from "../engine/sides.ts";
import { listed, quoted } from "../engine/words.ts";
import type { War } from "../log/ledger.ts";
import { didYouMean, nameKey, nearest } from "../reading/names.ts";
import { loadCalendar } from "../store/ledger/calendar.ts";
import { allNations } from "../store/ledger/nations.ts";
import { allWars, nextWarId, warsNumbered, warsOf } from "../store/ledger/wars.ts";
import type { Records } from "../store/schema.ts";
import { areEnemies, campOf, fighting, joined, madePeace, named, newWar } from "./wars.ts";

/** By its number or its name. */
export async function findWar(records: Records, typed: string): Promise<War> {
  const number = /^(?:war )?#?(\d{1,9})$/i.exec(typed)?.[1];
  const wars = number ? [] : await allWars(records);
  const id = number ? Number(number) : wars.find(({ name }) => nameKey(name) === nameKey(typed))?.id;
  const [war] = await warsNumbered(records, id === undefined ? [] : [id]);
  if (war) return war;
  const hint = didYouMean(typed, [...new Set(wars.map(({ name }) => name))]);
  throw new Refusal(`There is no war ${quoted(typed)}. ${hint || "See /war list."}`);
}

export async function findOpenWar(records: Records, typed: string): Promise<War> {
  const war = await findWar(records, typed);
  if (war.ended !== null) throw new Refusal(`War ${war.id}, ${war.name}, is already over.`);
  return war;
}

/** Spells names as they are registered. `doubts` are about those that only nearly are. */
export async function asRegistered(
  records: Records,
  typed: BySide<string[]>,
): Promise<{ names: BySide<string[]>; doubts: string[] }> {
  const nations = await allNations(records);
  const keys = bothSides(typed).map(nameKey);
  const repeated = bothSides(typed).find((name, index) => keys.indexOf(nameKey(name)) !== index);
  if (repeated) throw new Refusal(`${quoted(repeated)} is named twice. Give each nation once, on one side.`);
  const absent = nations.filter(({ key, retired }) => !retired && !keys.includes(key)).map(({ name }) => name);
  const doubts: string[] = [];
  const names = bySide((side) =>
    typed[side].map((name) => {
      const nation = nations.find(({ key }) => key === nameKey(name));
      if (nation?.retired) throw new Refusal(`${nation.name} is retired. Bring it back with /nation add first.`);
      const near = nation ? [] : nearest(name, absent).map(quoted);
      if (near.length > 0) doubts.push(`${quoted(name)} is not registered. Did you mean ${listed(near, "or")}?`);
      return nation?.name ?? name;
    }),
  );
  return { names, doubts };
}

/** Starts a war, or widens `existing`. */
export async function declareWar(records: Records, names: BySide<string[]>, now: number, existing?: War): Promise<War> {
  for (const war of await warsOf(records, names.attacker)) {
    for (const attacker of war.id === existing?.id ? [] : names.attacker) {
      const foe = names.defender.find((defender) => areEnemies(war, attacker, defender));
      if (foe)
        throw new Refusal(
          `${attacker} and ${foe} are already enemies in war ${war.id}. To add others, give war:${war.id}.`,
        );
    }
  }
  const before = existing ?? newWar(await nextWarId(records), names, now);
  const camp = existing ? campOf(fighting(existing), names) : "attacker";
  if (!camp)
    throw new Refusal(
      `Those sides do not fit war ${before.id}. Name a nation that is in it, and keep allies together.`,
    );
  const declared = (await loadCalendar(records))?.turn ?? null;
  const war = joined(before, names, camp, { joined: now, drawn: null, declared });
  if (war === before) throw new Refusal(`They are all in war ${war.id} already.`);
  return war;
}

/** Ends the war named, or takes `nation` out of it. With no war named, `nation` must be in exactly one. */
export async function makePeace(
  records: Records,
  terms: { war?: string | undefined; nation?: string | undefined },
  now: number,
): Promise<War> {
  const { nation } = terms;
  if (terms.war !== undefined) {
    const war = await findOpenWar(records, terms.war);
    if (nation === undefined || named(fighting(war), nation)) return madePeace(war, now, nation);
    const hint = didYouMean(
      nation,
      fighting(war).map(({ name }) => name),
    );
    throw new Refusal(`${quoted(nation)} is not fighting in war ${war.id}. ${hint}`.trim());
  }
  if (nation === undefined) throw new Refusal("Give the war to end, or the nation that makes a separate peace.");
  const wars = await warsOf(records, [nation]);
  if (!wars[0]) throw new Refusal(`${quoted(nation)} is not at war. See /war list.`);
  if (wars[1])
    throw new Refusal(
      `${quoted(nation)} is in wars ${listed(wars.map(({ id }) => String(id)))}. Give the war as well.`,
    );
  return madePeace(wars[0], now, nation);
}
