import { z } from "zod";
import type { Input } from "../engine/ruleset.ts";
import { bothSides } from "../engine/sides.ts";
import { type Entry, readEntry } from "../log/entry.ts";
import type { Lineup } from "../log/events.ts";
import type { LedgerChange } from "../log/ledger.ts";
import { nameKey, nearest } from "../reading/names.ts";

export interface BattleIndex {
  keep(entry: Entry): void;
  /** The battle with that number, then those that the words find, newest first. */
  search(typed: string): number[];
  /** Names in the log that `typed` could be a slip for. */
  suggest(typed: string): string[];
}

/** Every name that one nation or army has had, as `searchKey` writes it. Its battles share the set, so a rename reaches them all. */
type Names = Set<string>;

interface Indexed {
  title: string;
  parties: Names[];
}

const armyOf = z.object({ army: z.object({ id: z.int() }) }).transform(({ army }) => army.id);

/** These scripts put no spaces between words, so each character counts as one. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/gu;

/** Words with one space between them, and no case, accents or punctuation. */
function searchKey(text: string): string {
  return nameKey(text)
    .normalize("NFD")
    .replace(/(?=\p{M})\p{Diacritic}/gu, "")
    .replace(UNSPACED, " $& ")
    .replace(/[\s\p{P}]+/gu, " ")
    .trim();
}

export function battleIndex(): BattleIndex {
  const battles: Indexed[] = [];
  const nations = new Map<number, Names>();
  const armies = new Map<number, Names>();
  /** The nation that each name meant last, or the unregistered party that used it. */
  const bearers = new Map<string, Names>();
  const registered = new Set<Names>();
  /** Every name as it was written, by its key. */
  const spellings = new Map<string, string>();

  const keyOf = (name: string): string => {
    const key = searchKey(name);
    spellings.set(key, name);
    return key;
  };

  const followLedger = (ledger: LedgerChange): void => {
    for (const { id, name, aliases = [] } of ledger.nations ?? []) {
      // A nation that is registered late takes over the battles that were fought in its name.
      const earlier = bearers.get(keyOf(name));
      const names = nations.get(id) ?? (earlier && !registered.has(earlier) ? earlier : new Set());
      for (const known of [name, ...aliases]) names.add(keyOf(known));
      nations.set(id, names);
      registered.add(names);
      bearers.set(keyOf(name), names);
    }
    for (const { id, name } of ledger.armies ?? []) armies.set(id, (armies.get(id) ?? new Set()).add(keyOf(name)));
  };

  const partiesOf = ({ names, input }: Lineup & { input: Input }): Names[] => {
    const fought = bothSides(names).map(keyOf);
    for (const key of fought) if (!bearers.has(key)) bearers.set(key, new Set([key]));
    const sent = Object.values(input)
      .flat()
      .flatMap((party) => armyOf.safeParse(party).data ?? []);
    return [...fought.flatMap((key) => bearers.get(key) ?? []), ...sent.flatMap((id) => armies.get(id) ?? [])];
  };

  /** A whole name finds that nation or army alone, and any other word is taken as the beginning of one. */
  const matcher = (phrase: string): ((battle: Indexed) => boolean) => {
    if (phrase !== "" && spellings.has(phrase)) {
      return ({ title, parties }) => parties.some((names) => names.has(phrase)) || ` ${title} `.includes(` ${phrase} `);
    }
    const sides = phrase.split(/(?:^| )vs?(?: |$)/);
    if (sides.length > 1) {
      const matchers = sides.map(matcher);
      return (battle) => matchers.every((matches) => matches(battle));
    }
    const words = phrase.split(" ");
    return ({ title, parties }) => {
      const text = ` ${[title, ...parties.flatMap((names) => [...names])].join(" ")}`;
      return words.every((word) => text.includes(` ${word}`));
    };
  };

  return {
    keep(entry) {
      const battle = battles[entry.battle - 1] ?? { title: "", parties: [] };
      if (entry.battle > 0) battles[entry.battle - 1] = battle;
      if (entry.body === null) return;
      const { kind, body } = readEntry(entry);
      if ("ledger" in body && body.ledger) followLedger(body.ledger);
      if (kind === "amend") battle.parties.push(...partiesOf(body));
      if (kind === "step" && body.start) {
        battle.title = searchKey(body.start.title ?? "");
        battle.parties.push(...partiesOf(body.start));
      }
    },
    search(typed) {
      const phrase = searchKey(typed);
      const number = Number(/^(?:battle |roll )?(\d+)$/.exec(phrase)?.[1]);
      const matches = matcher(phrase);
      const found = battles.flatMap((battle, index) => (matches(battle) ? index + 1 : []));
      return [...new Set([...(battles[number - 1] ? [number] : []), ...found.reverse()])];
    },
    suggest: (typed) => (spellings.has(searchKey(typed)) ? [] : nearest(typed, [...spellings.values()])),
  };
}
