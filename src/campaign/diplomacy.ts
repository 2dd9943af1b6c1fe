import { didYouMean, nameKey, nearest } from "../engine/names.ts";
import { Refusal } from "../engine/refusal.ts";
import { type BySide, bothSides, bySide } from "../engine/sides.ts";
import { listed, quoted } from "../engine/words.ts";
import type { War } from "../log/ledger.ts";
import { loadCalendar } from "../store/ledger/calendar.ts";
import { allNations } from "../store/ledger/nations.ts";
import { allWars, nextWarId, warsNumbered, warsOf } from "../store/ledger/wars.ts";
import type { Books } from "../store/schema.ts";
import { areEnemies, campOf, fighting, joined, madePeace, named, newWar } from "./wars.ts";

/** By its number or its name. */
export async function findWar(books: Books, typed: string): Promise<War> {
  const number = /^(?:war )?#?(\d{1,9})$/i.exec(typed)?.[1];
  const wars = number ? [] : await allWars(books);
  const id = number ? Number(number) : wars.find(({ name }) => nameKey(name) === nameKey(typed))?.id;
  const [war] = await warsNumbered(books, id === undefined ? [] : [id]);
  if (war) return war;
  const hint = didYouMean(typed, [...new Set(wars.map(({ name }) => name))]);
  throw new Refusal(`There is no war ${quoted(typed)}. ${hint || "See /war list."}`);
}

export async function findOpenWar(books: Books, typed: string): Promise<War> {
  const war = await findWar(books, typed);
  if (war.ended !== null) throw new Refusal(`War ${war.id}, ${war.name}, is already over.`);
  return war;
}

/** Spells names as they are registered. `doubts` are about those that only nearly are. */
export async function asRegistered(
  books: Books,
  typed: BySide<string[]>,
): Promise<{ names: BySide<string[]>; doubts: string[] }> {
  const nations = await allNations(books);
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
export async function declareWar(books: Books, names: BySide<string[]>, now: number, existing?: War): Promise<War> {
  for (const war of await warsOf(books, names.attacker)) {
    for (const attacker of war.id === existing?.id ? [] : names.attacker) {
      const foe = names.defender.find((defender) => areEnemies(war, attacker, defender));
      if (foe)
        throw new Refusal(
          `${attacker} and ${foe} are already enemies in war ${war.id}. To add others, give war:${war.id}.`,
        );
    }
  }
  const before = existing ?? newWar(await nextWarId(books), names, now);
  const camp = existing ? campOf(fighting(existing), names) : "attacker";
  if (!camp)
    throw new Refusal(
      `Those sides do not fit war ${before.id}. Name a nation that is in it, and keep allies together.`,
    );
  const declared = (await loadCalendar(books))?.turn ?? null;
  const war = joined(before, names, camp, { joined: now, drawn: null, declared });
  if (war === before) throw new Refusal(`They are all in war ${war.id} already.`);
  return war;
}

/** Ends the war named, or takes `nation` out of it. With no war named, `nation` must be in exactly one. */
export async function makePeace(
  books: Books,
  terms: { war?: string | undefined; nation?: string | undefined },
  now: number,
): Promise<War> {
  const { nation } = terms;
  if (terms.war !== undefined) {
    const war = await findOpenWar(books, terms.war);
    if (nation === undefined || named(fighting(war), nation)) return madePeace(war, now, nation);
    const hint = didYouMean(
      nation,
      fighting(war).map(({ name }) => name),
    );
    throw new Refusal(`${quoted(nation)} is not fighting in war ${war.id}. ${hint}`.trim());
  }
  if (nation === undefined) throw new Refusal("Give the war to end, or the nation that makes a separate peace.");
  const wars = await warsOf(books, [nation]);
  if (!wars[0]) throw new Refusal(`${quoted(nation)} is not at war. See /war list.`);
  if (wars[1])
    throw new Refusal(
      `${quoted(nation)} is in wars ${listed(wars.map(({ id }) => String(id)))}. Give the war as well.`,
    );
  return madePeace(wars[0], now, nation);
}
