import type { BattleRecord } from "../../campaign/game.ts";
import { matchup } from "../../cards/forces.ts";
import type { Line } from "../../cards/message.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import { type Battle, namesOf, type Outcome } from "../../engine/ruleset.ts";
import { shortened } from "../../engine/words.ts";
import { restoreBattle } from "../../log/history.ts";
import type { Suggestion } from "../../reading/fields.ts";
import { nameKey } from "../../reading/names.ts";
import type { Call } from "../framework/command.ts";

const MAX_SEARCHED = 100;

/** What anyone may know of a battle without replaying it. */
export interface BattleSummary {
  battle: Battle;
  sides: string;
  /** These three are empty while the battle is hidden. */
  title: string;
  outcome: Outcome | null;
  verdict: string;
  status: string;
}

export function summarise(row: BattleRecord, catalogue: Catalogue): BattleSummary {
  const battle = restoreBattle({ ...row, settings: {} }, catalogue);
  const outcome = row.hidden ? null : row.outcome;
  const marks = [
    row.state === "void" && "void",
    row.hidden && "hidden",
    row.lineups.length > 1 && "amended",
    !row.hidden && row.state === "open" && "unfinished",
  ];
  return {
    battle,
    sides: matchup(namesOf(battle)),
    title: row.hidden ? "" : (row.title ?? ""),
    outcome,
    verdict: outcome ? battle.action.report(battle.input, outcome).verdict : "",
    status: marks.filter(Boolean).join(", "),
  };
}

function labelOf({ battle, title, sides }: BattleSummary): string {
  return shortened([title, sides].filter(Boolean).join(" · ") || battle.ruleset.name, 90);
}

export function summaryLine(row: BattleRecord, catalogue: Catalogue): Line {
  const summary = summarise(row, catalogue);
  const result = [shortened(summary.verdict, 80), summary.status && `(${summary.status})`].filter(Boolean).join(" ");
  return [{ strong: `#${row.number} ${labelOf(summary)}` }, `\n${result} · `, { time: row.at }];
}

/** Recent battles, for any `code` option. */
export function suggestBattles(typed: string, { game, catalogue }: Call): Suggestion[] {
  const wanted = nameKey(typed.replace("#", ""));
  const recent = game.battles
    .slice(-MAX_SEARCHED)
    .map((row) => ({ value: String(row.number), meaning: labelOf(summarise({ ...row, outcome: null }, catalogue)) }))
    .reverse();
  return recent.filter(({ value, meaning }) => value.startsWith(wanted) || nameKey(meaning).includes(wanted));
}
