import { matchup } from "../cards/forces.ts";
import type { Tone } from "../cards/message.ts";
import { nounOf } from "../cards/result.ts";
import type { Catalogue } from "../engine/catalogue.ts";
import { bothSides } from "../engine/sides.ts";
import { type Entry, readEntry } from "../log/entry.ts";
import { battleOf, historyOf, isHidden, lineupOf, outcomeOf } from "../log/history.ts";
import { isSealed } from "./look-up.ts";

export interface Row {
  number: number;
  label: string;
  verdict: string;
  tone: Tone;
  marks: string[];
  time?: number;
  names: string[];
}

function wordsIn(entry: Entry): string[] {
  if (entry.body === null) return [];
  const { kind, body } = readEntry(entry);
  if (kind === "amend") return bothSides(body.names);
  return kind === "step" && body.start ? [body.start.title ?? "", ...bothSides(body.start.names)] : [];
}

/** One line of the list of battles. It uses the recorded outcome, because running every rule again would be slow. */
export function rowOf(number: number, entries: readonly Entry[], catalogue: Catalogue): Row {
  const voided = entries.some(({ kind }) => kind === "void") ? ["void"] : [];
  if (isSealed(entries))
    return { number, label: "Hidden", verdict: "Not yet revealed", tone: "muted", marks: voided, names: [] };
  const history = historyOf(entries.map(readEntry));
  const battle = battleOf(history, catalogue);
  const { names } = lineupOf(history);
  const outcome = outcomeOf(history);
  return {
    number,
    label: [history.start.title, matchup(names)].filter(Boolean).join(" · ") || nounOf(battle),
    verdict: outcome ? battle.action.report(battle.input, outcome).verdict : "Not finished",
    tone: history.voided ? "muted" : outcome ? (outcome.winner ?? "neutral") : "waiting",
    marks: [...voided, ...(history.amendments.length > 0 ? ["amended"] : []), ...(isHidden(history) ? ["hidden"] : [])],
    time: Date.parse(history.first.body.at),
    names: namesIn(entries),
  };
}

export function namesIn(entries: readonly Entry[]): string[] {
  return entries.flatMap(wordsIn);
}
