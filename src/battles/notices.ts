// From a written notice to the options of a request, in any game.

import { z } from "zod";
import type { Game } from "../campaign/game.ts";
import { servingNations } from "../campaign/nations.ts";
import { openingOf } from "../engine/play.ts";
import { Refusal } from "../engine/refusal.ts";
import type { Action, Battle, NoticeContext, NoticeReading, Ruleset } from "../engine/ruleset.ts";
import type { Settings } from "../engine/settings.ts";
import { bySide } from "../engine/sides.ts";
import { listed } from "../engine/words.ts";
import { declareBattle, optionsOf } from "../reading/input.ts";
import { noticeActions, readNotice } from "../reading/notice/index.ts";

/** An action that a notice can ask for. */
export interface Target {
  id: string;
  label: string;
  ruleset: Ruleset;
  action: Action;
}

/** It has a `battle` if it has no doubt, or if what was read in spite of the doubt could be fought. */
export type Notice = Target & NoticeReading & { battle?: Battle };

type Typed = NoticeReading["battles"][number];

export function targetsIn(games: readonly Ruleset[]): Target[] {
  return games.flatMap((ruleset) =>
    noticeActions(ruleset).map((action, _, { length }) => ({
      id: `${ruleset.id} ${action.id}`,
      label: length > 1 ? `${ruleset.name}: ${action.id}` : ruleset.name,
      ruleset,
      action,
    })),
  );
}

/** An author with several nations has none that "I" is sure to mean. */
export function noticeContext(game: Game, author: string | undefined): NoticeContext {
  const serving = servingNations(game);
  const [own, another] = serving.filter(({ owner }) => owner === author);
  const spellings = serving.flatMap(({ name, aliases }) => [name, ...aliases].map((one) => [one, name] as const));
  return { nations: new Map(spellings), speaker: another ? undefined : own?.name };
}

export function interpret(target: Target, text: string, known: NoticeContext): Notice {
  const { ruleset, action } = target;
  const context = { ...known, units: ruleset.units };
  const reading = ruleset.notices?.read(text, context) ?? readNotice(text, action, context);
  const [typed] = reading.battles;
  if (!typed || reading.battles.length > 1) return { ...target, ...reading };

  const missing = optionsOf(action.input).flatMap(({ name, required }) => (required && !typed[name] ? name : []));
  if (missing.length > 0) return { ...target, doubt: `${ruleset.name} also needs ${listed(missing)}.`, ...reading };
  const { remarks, ...checked } = byTheRules(target, typed, known.settings ?? {});
  return { ...target, ...checked, doubt: reading.doubt ?? checked.doubt, remarks: [...reading.remarks, ...remarks] };
}

/** Leaves out each option that the game would refuse. */
function byTheRules(target: Target, typed: Typed, settings: Settings): Omit<Notice, keyof Target> {
  try {
    const battle = battleOf(target, typed, settings);
    openingOf(battle);
    return { battles: [typed], battle, remarks: [] };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const option = optionsOf(target.action.input).find(({ name }) => name === error.option);
    if (!option || option.required || option.nations || !typed[option.name]) {
      return { battles: [typed], doubt: error.message, remarks: [] };
    }
    const { [option.name]: value, ...rest } = typed;
    const checked = byTheRules(target, { ...rest, attacker: typed.attacker, defender: typed.defender }, settings);
    return { ...checked, remarks: [`${option.name}: ${value} is left out. ${error.message}`, ...checked.remarks] };
  }
}

/** Allies are parsed one by one, since the reader knows that a registered "Destroyers" is no equipment. */
function battleOf({ ruleset, action }: Target, typed: Typed, settings: Settings): Battle {
  const forces = bySide((side) => {
    const allies = typed[side].split("; ").map((ally) => z.safeParse(action.input.shape[side], ally).data);
    return allies.every(Array.isArray) ? allies.flat() : typed[side];
  });
  return declareBattle(ruleset, action, { ...typed, ...forces }, settings);
}
