// The package's public interface. Programs rely on whatever is exported here, so add with care.

export { percentOf } from "./engine/arithmetic.ts";
export { type Catalogue, catalogueOf } from "./engine/catalogue.ts";
export { type Odds, oddsOf } from "./engine/odds/index.ts";
export { type Played, reportOf } from "./engine/play.ts";
export { playDictated, playSeeded } from "./engine/practice.ts";
export { Refusal } from "./engine/refusal.ts";
export { type Action, type Battle, defineAction, type Outcome, type Ruleset } from "./engine/ruleset.ts";
export type { Setting } from "./engine/settings.ts";
export type { Force, Side } from "./engine/sides.ts";
export type { Question, Report, Table, TrailLine } from "./engine/table.ts";
export { checkExport } from "./log/check/export.ts";
export { Flaw, type Summary, TooOld } from "./log/check/index.ts";
export { replay } from "./log/history.ts";
export { choiceSetting } from "./reading/choice-setting.ts";
export { count, flag, force, integer, oneOf, party } from "./reading/fields.ts";
export { declareBattle } from "./reading/input.ts";
export { builtIn, games, rulesets } from "./rulesets/index.ts";
