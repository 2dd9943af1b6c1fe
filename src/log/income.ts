// The working of `every turn`, played again from the log.
import { type Catalogue, findRuleset } from "../engine/catalogue.ts";
import { type Meter, meteredTurn } from "../engine/meter.ts";
import { playTurn } from "../engine/play.ts";
import type { TrailLine } from "../engine/table.ts";
import { diceOfRun } from "./economy.ts";
import type { Body } from "./events.ts";

/** For all the nations together, so that the file can be sent. */
const MAX_LINES = 20_000;

export interface Income {
  /** The entries of one turn's end. */
  bodies: Body<"economy">[];
  /** Of the entry that ended the turn. */
  interaction: string;
  /** Only this one's, if it is given. */
  nation: number | undefined;
}

/** Each nation's lines of working, by its id. Its dice are left out, since the lines give each roll again. */
export function workingOfIncome(
  { bodies, interaction, nation: wanted }: Income,
  catalogue: Catalogue,
  spend?: Meter,
): Map<number, TrailLine[]> {
  const workings = new Map<number, TrailLine[]>();
  for (const { rule, runs = [], secret, turn } of bodies) {
    const everyTurn = rule && findRuleset(catalogue, rule.ruleset, rule.version, rule.digest)?.economy?.everyTurn;
    if (!everyTurn) continue;
    for (const { nation, input } of runs.filter((run) => run.nation === (wanted ?? run.nation))) {
      const { trail } = playTurn(
        meteredTurn(everyTurn, spend),
        input,
        diceOfRun({ secret, interaction }, turn, rule.ruleset, nation),
      );
      const lines = [...(workings.get(nation) ?? []), ...trail.filter(({ type }) => type === "note")];
      workings.set(nation, lines.slice(-Math.ceil(MAX_LINES / (wanted ? 1 : input.nations))));
    }
  }
  return workings;
}
