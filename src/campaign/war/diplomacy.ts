import { Ambiguity, type Confirmations, Refusal } from "../../engine/refusal.ts";
import { type BySide, bothSides, bySide, SIDES } from "../../engine/sides.ts";
import { counted, listed, oneLine, quoted } from "../../engine/words.ts";
import type { Belligerent, Foe, War } from "../../log/ledger.ts";
import { didYouMean, nameKey, notAmong } from "../../reading/names.ts";
import type { Game, Nation } from "../game.ts";
import { type Directory, directoryOf, meaning, meantBy } from "../naming.ts";
import { nextId, servingNations } from "../nations.ts";
import { calendarOf } from "../time/turns.ts";
import { allWars, campOf, enemyAmong, fighting, foeOf, isSame, joined, newWar, spellIn, warsOf } from "./wars.ts";

/** By its number or its name. */
export function findWar(game: Game, typed: string): War {
  const number = /^(?:war )?#?(\d{1,9})$/i.exec(typed)?.[1];
  const wars = number ? [] : allWars(game);
  const war = number ? game.wars.get(Number(number)) : wars.find(({ name }) => nameKey(name) === nameKey(typed));
  if (war) return war;
  const hint = didYouMean(typed, [...new Set(wars.map(({ name }) => name))]);
  throw new Refusal(`There is no war ${quoted(typed)}. ${hint || "See /war list."}`);
}

export function findOpenWar(game: Game, typed: string): War {
  const war = findWar(game, typed);
  if (war.ended !== null) throw new Refusal(`War ${war.id}, ${war.name}, is already over.`);
  return war;
}

/** Who is meant by the names in a declaration. Asks about one that only nearly is registered, or may be a list. */
export function foesNamed(game: Game, typed: BySide<string[]>, confirmations: Confirmations): BySide<Foe[]> {
  const directory = directoryOf(game);
  const names = bySide((side) => typed[side].flatMap((name) => membersOf(name, directory, confirmations)));
  const present = bothSides(names).map(directory.called);
  const foes = bySide((): Foe[] => []);
  for (const side of SIDES) {
    for (const name of names[side]) {
      const absent = (): Nation[] => directory.like({ name }).filter((nation) => !present.includes(nation));
      const nation = directory.called(name) ?? meantBy(name, absent(), confirmations);
      if (nation?.retired) throw new Refusal(`${nation.name} is retired. Bring it back with /nation add first.`);
      foes[side].push(nation ? foeOf(nation) : { name, nation: null });
    }
  }
  const repeated = bothSides(foes).find((foe, index, all) => all.findIndex((other) => isSame(foe, other)) !== index);
  if (repeated) throw new Refusal(`${quoted(repeated.name)} is named twice. Give each nation once, on one side.`);
  return foes;
}

/** "Ash, Elm" is two nations, but "Trinidad and Tobago" is one. */
function membersOf(name: string, { called }: Directory, { accepted }: Confirmations): string[] {
  const members = name
    .split(/[,，、&+]|\band\b/i)
    .map(oneLine)
    .filter(Boolean);
  if (members.length < 2 || called(name)) return [name];
  const [several, one] = [meaning(name, "several"), meaning(name, "unregistered")];
  if (members.every(called) || accepted.includes(several)) return members;
  if (accepted.includes(one) || !(members.some(called) || /[,，、]/.test(name))) return [name];
  throw new Ambiguity(`Is ${quoted(name)} one nation or ${members.length}? Put ; between allies to leave no doubt.`, [
    { label: counted(members.length, "nation"), options: {}, accepts: several },
    { label: "One nation", options: {}, accepts: one },
  ]);
}

/** Starts a war, or widens `existing`. */
export function declareWar(game: Game, foes: BySide<Foe[]>, now: number, existing?: War): War {
  for (const war of warsOf(game, foes.attacker)) {
    for (const attacker of war.id === existing?.id ? [] : foes.attacker) {
      const foe = enemyAmong(war, attacker, foes.defender);
      if (foe)
        throw new Refusal(
          `${attacker.name} and ${foe.name} are already enemies in war ${war.id}. To add others, give war:${war.id}.`,
        );
    }
  }
  const before = existing ?? newWar(nextId(game, "wars"), foes, now);
  const camp = existing ? campOf(fighting(existing), foes) : "attacker";
  if (!camp)
    throw new Refusal(
      `Those sides do not fit war ${before.id}. Name a nation that is in it, and keep allies together.`,
    );
  const declared = calendarOf(game)?.turn ?? null;
  const war = joined(before, foes, camp, { joined: now, drawn: null, declared });
  if (war === before) throw new Refusal(`They are all in war ${war.id} already.`);
  return war;
}

/** The war that a peace is for, and who leaves it if not everyone. With none named, it is the one war that they are in. */
export function peaceMeant(
  game: Game,
  terms: { war?: string | undefined; nation?: string | undefined },
  member: string,
): [war: War, leaver: Belligerent | undefined] {
  const war = terms.war === undefined ? undefined : findOpenWar(game, terms.war);
  if (terms.nation === undefined) {
    const own = servingNations(game).filter(({ owner }) => owner === member);
    const [only, another] = war ? [war] : warsOf(game, own.map(foeOf));
    if (!only || another) throw new Refusal("Give the war to end, or the nation that makes a separate peace.");
    return [only, undefined];
  }

  const name = quoted(terms.nation);
  const nation = directoryOf(game).called(terms.nation);
  const foe = nation ? foeOf(nation) : { name: terms.nation };
  const wars = war ? [war] : warsOf(game, [foe]);
  const [only, another] = wars;
  if (!only) throw new Refusal(`${name} is not at war. See /war list.`);
  if (another)
    throw new Refusal(`${name} is in wars ${listed(wars.map(({ id }) => String(id)))}. Give the war as well.`);
  const leaver = spellIn(only, foe);
  if (leaver) return [only, leaver];
  const members = fighting(only).map((member) => member.name);
  throw notAmong(members, terms.nation, `${name} is not fighting in war ${only.id}.`);
}
