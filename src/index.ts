import { builtIn } from "./rulesets/index.ts";
// The package's public interface. Whatever is exported here is kept for ever, so add with care.

import { catalogueOf } from "./engine/catalogue.ts";
import type { Ruleset } from "./engine/ruleset.ts";
import { checkExport as checkParts, type Progress } from "./log/check/export.ts";
import type { Summary } from "./log/check/index.ts";
import type { Part } from "./log/export-reader.ts";

export { percentOf } from "./engine/arithmetic.ts";
export { type Odds, oddsOf } from "./engine/odds/index.ts";
export { type Played, reportOf } from "./engine/play.ts";
export { playDictated, playSeeded } from "./engine/practice.ts";
export { Refusal } from "./engine/refusal.ts";
export { type Action, type Battle, defineAction, type Outcome, type Ruleset } from "./engine/ruleset.ts";
export type { Setting } from "./engine/settings.ts";
export type { Force, Side } from "./engine/sides.ts";
export type { Question, Report, Table, TrailLine } from "./engine/table.ts";
export { Flaw, type Summary, TooOld } from "./log/check/index.ts";
export { replay } from "./log/history.ts";
export { choiceSetting } from "./reading/choice-setting.ts";
export { count, flag, force, integer, oneOf, party } from "./reading/fields.ts";
export { declareBattle } from "./reading/input.ts";
export { games, rulesets } from "./rulesets/index.ts";

/** Throws a `Flaw` for a false log, and a `Refusal` for a file that is no log at all. */
export function checkExport(
  parts: readonly Part[],
  rulesets: readonly Ruleset[],
  progress: Progress,
): Promise<Summary> {
  return checkParts(parts, catalogueOf(rulesets, builtIn.language), progress);
}
