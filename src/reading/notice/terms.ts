// A game's own words in a notice, taken from its action's options: "Terrain: jungle", "with gas", "50k immortals".

import type { Action } from "../../engine/ruleset.ts";
import type { SettingReader } from "../../engine/settings.ts";
import { SIDES, type Side } from "../../engine/sides.ts";
import { figuresIn } from "../count.ts";
import { type Option, optionsOf } from "../input.ts";
import { anyOf, HAS, LINKS, ROLES, TROOP_LABELS, WITH } from "../vocabulary.ts";
import type { Marks } from "./marks.ts";
import { EVERYDAY, NEGATIONS } from "./vocabulary.ts";

/** One thing said about one option. */
export interface Term {
  /** Without its `attacker-` or `defender-`. */
  option: string;
  /** Missing for an option such as `gas`, whose value is the side that uses it. */
  value?: string | undefined;
  /** It needs a side. If it was not given one, it takes that of the nation beside it. */
  sided: boolean;
  side?: Side | undefined;
  typed: string;
}

/** An option, or a pair of them with one for each side. */
interface Topic extends Option {
  paired: boolean;
  takesSide: boolean;
  words: readonly string[];
}

/** Not an option: what stands in square brackets after a count, in a game whose forces take notes. */
export const NOTES = "[]";

const ROLE = anyOf(ROLES.keys());
const NEARBY = 60;
const DENIED = new RegExp(String.raw`${anyOf(NEGATIONS)}(?: \p{L}+){0,2} $`, "iu");
const HEADS_A_NAME = new RegExp(
  String.raw`^(?: (?!${anyOf(["and", ...WITH, ...HAS, ...LINKS])})\p{Ll}+){0,3}(?: ?[:(-]? ?\p{Nd}| \(?${ROLE}(?! on\b))`,
  "u",
);
const VALUE = String.raw`([^\n|;()]{1,200}?)(?=$|[\n|;()]|\.(?!\d)|,? (?:${ROLE} )?[\p{L}-]+ ?:)`;

function topicsOf(action: Action, setting: SettingReader): Topic[] {
  return optionsOf(action.input)
    .filter(({ name }) => !/^(?:attacker$|defender)/.test(name))
    .map((option) => {
      const words = option.choices ?? option.suggest?.("", setting).map(({ value }) => value) ?? [];
      const takesSide = SIDES.every((side) => words.includes(side));
      const name = option.name.replace(/^attacker-/, "");
      return { ...option, name, paired: name !== option.name, takesSide, words: takesSide ? [] : words };
    });
}

/** The source of a pattern for any of the words, with a space or a hyphen, in the singular or the plural. */
export function spellingsOf(words: readonly string[]): string {
  const safe = words.filter((word) => /^\p{L}[\p{L}\p{N} '_-]*$/u.test(word));
  return safe.length > 0 ? anyOf(safe.map((word) => `${stem(word).replaceAll("-", "[ -]")}s?`)) : "(?!)";
}

function stem(word: string): string {
  return word.toLowerCase().replace(/[ _]/g, "-").replace(/s$/, "");
}

function wordsIn(text: string, { words }: Topic): string[] {
  const typed = text.match(new RegExp(spellingsOf(words), "giu")) ?? [];
  return typed.flatMap((found) => words.find((word) => stem(word) === stem(found)) ?? []);
}

/** Finds the terms of one action, by their labels and then in prose. Each is replaced by a mark. */
export function withTermsMarked(notice: string, action: Action, setting: SettingReader, terms: Marks<Term>): string {
  const topics = topicsOf(action, setting);
  const hide = (topic: Topic, typed: string, value?: string, side?: Side): string =>
    ` ${terms.hide({ option: topic.name, value, sided: topic.paired || topic.takesSide, side, typed })} `;

  function readLabelled(text: string, topic: Topic): string {
    // A rulebook may call an option "attack", which on its own is a side.
    const whose = `(?:(${ROLE})(?:['’]s?)?[ -])${ROLES.has(topic.name) || TROOP_LABELS.has(topic.name) ? "" : "?"}`;
    const isNumber = topic.words.length === 0 && !topic.takesSide && /^[\d.,]+$/.test(topic.example);
    const rest = isNumber ? String.raw`(?: ?[:=] ?| )([+-]?\d+(?:[.,]\d+)*[km]?)(?![\p{L}%])` : ` ?[:=] ?${VALUE}`;
    const pattern = new RegExp(`${whose}${spellingsOf([topic.name])}${rest}`, "giu");
    return text.replace(pattern, (typed: string, role: string | undefined, value: string) => {
      const side = ROLES.get(role?.toLowerCase() ?? "")?.side;
      if (/^(?:no|none|n\/a|false|-)$/i.test(value)) return " ";
      if (topic.takesSide)
        return sidesIn(value)
          .map((whose) => hide(topic, typed, whose.unknown, whose.side ?? side))
          .join("");
      const isFigure = topic.words.length > 0 && /^[\d~]/.test(value) && !/\p{L}{2}/u.test(value);
      if (isFigure) return typed;
      const words = /\d/.test(value) || DENIED.test(value.replace(/\S+$/, "")) ? [] : wordsIn(value, topic);
      return (words.length > 0 ? words : [value]).map((word) => hide(topic, typed, word, side)).join("");
    });
  }

  function readProse(text: string): string {
    const known = new Map(
      topics.flatMap((topic) => inProse(topic).map(([word, value]) => [stem(word), { topic, value }])),
    );
    return text.replace(new RegExp(spellingsOf([...known.keys()]), "giu"), (typed: string, at: number) => {
      const { topic, value } = known.get(stem(typed)) ?? {};
      const before = text.slice(Math.max(0, at - NEARBY), at);
      const after = text.slice(at + typed.length, at + typed.length + NEARBY);
      const bracketed = /[([][^()[\]]*$/.test(before) && /^[,)\]]/.test(after);
      const inName = /\p{Lu}/u.test(typed) || (HEADS_A_NAME.test(after) && /(?:^|[\n:,+]|and) ?$/.test(before));
      if (!topic || (inName && !bracketed)) return typed;
      return DENIED.test(before) ? "~" : hide(topic, typed, value);
    });
  }

  return readProse(topics.reduce(readLabelled, notice));
}

/** The words that set an option with no label. One that has a default, as "decide: roll" has, needs its label. */
function inProse({ name, type, takesSide, words, default: usual }: Topic): [word: string, value?: string][] {
  if (type === "boolean") {
    const phrases = EVERYDAY.has(name) ? ["fight", "battle", "engagement"].map((noun) => `${name} ${noun}`) : [name];
    return phrases.map((phrase) => [phrase, "true"]);
  }
  if (takesSide) return EVERYDAY.has(name) ? [] : [[name]];
  const isFree = (word: string): boolean => !EVERYDAY.has(word) && !ROLES.has(word);
  return usual === undefined || Array.isArray(usual) ? words.filter(isFree).map((word) => [word, word]) : [];
}

/** `unknown` is a value that names no side, and may name a nation. */
function sidesIn(value: string): { side?: Side; unknown?: string }[] {
  const word = value.toLowerCase().replace(/^the /, "");
  if (/^both\b/.test(word)) return SIDES.map((side) => ({ side }));
  const side = ROLES.get(word)?.side;
  return [side ? { side } : /^(?:yes|true|used)$/.test(word) ? {} : { unknown: value }];
}

/** "Iraq 8,000 [tier 4]", but not "Kest 50k [ATK]". */
export function withNotesMarked(text: string, terms: Marks<Term>): string {
  return text.replace(/\[([^[\]\n]{1,100})\]/g, (typed: string, value: string, at: number) => {
    const before = text.slice(Math.max(0, at - NEARBY), at).trimEnd();
    const isNote = figuresIn(before).at(-1)?.end === before.length && !ROLES.has(value.toLowerCase());
    return isNote ? ` ${terms.hide({ option: NOTES, value, sided: false, typed })} ` : typed;
  });
}
