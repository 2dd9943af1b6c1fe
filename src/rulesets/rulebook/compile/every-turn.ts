import type { EveryTurn, TurnInput, TurnOutcome } from "../../../engine/economy.ts";
import { countOf, mapUnits } from "../../../engine/holding.ts";
import type { Table } from "../../../engine/table.ts";
import { about, Fault, type Line, quotedLine } from "../mistake.ts";
import type { Step } from "../read/steps.ts";
import { Fight } from "../run/fight.ts";
import { valueOnFile } from "./places.ts";
import type { Scope } from "./scope.ts";
import { compileBlock } from "./steps.ts";

export function compileEveryTurn({ line, steps }: { line: Line; steps: Step[] }, scope: Scope): EveryTurn {
  const declared = scope.declareKept();
  scope.declareAll(steps);
  const run = compileBlock(steps, scope);
  const used = declared.filter(({ variable }) => variable.isRead || variable.formulas.length > 0);
  const onNation = used.filter(({ rule }) => rule.on === "force");
  const kinds = [...scope.needs];

  const resolve = (input: TurnInput, table: Table): TurnOutcome => {
    const fight = new Fight(
      { attacker: [{ name: input.name, troops: 0 }], defender: [] },
      undefined,
      table,
      line,
      input,
    );
    const stock = fight.stocks.attacker;
    try {
      for (const kind of kinds) stock.open(kind, [countOf(input.holds, kind)]);
      const before = onNation.map(({ rule, variable }) => {
        const value = valueOnFile(rule, input.kept);
        fight.values[variable.slot] = value;
        return rule.keep(value);
      });
      run(fight);
      fight.writeLateHighlights();
      const kept = onNation.map(
        ({ rule, variable }) => [rule.name, rule.keep(fight.values[variable.slot] ?? 0)] as const,
      );
      const lost = stock.total("lost", 0);
      return {
        gained: stock.total("gained", 0),
        lost,
        least: mapUnits(lost, (_, kind) => stock.open(kind).least[0] ?? 0),
        kept: Object.fromEntries(kept.filter(([, value], index) => value !== before[index])),
      };
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      table.note(() => about(fight.line, `${error.why()} The nation is left as it was.`));
      return { gained: {}, lost: {}, least: {}, kept: {}, fault: quotedLine(fight.line) };
    }
  };
  return { kinds, kept: used.map(({ rule }) => rule), resolve };
}
