import { z } from "zod";
import type { Action, Input, Options } from "../../../engine/ruleset.ts";
import { type BySide, bySide, type Force, SIDES } from "../../../engine/sides.ts";
import type { Table } from "../../../engine/table.ts";
import { capitalised, grouped, quoted, shortened } from "../../../engine/words.ts";
import { force } from "../../../reading/fields.ts";
import { ROOM } from "../limits.ts";
import { about, Breakdown, blaming, Fault, mistake, quotedLine } from "../mistake.ts";
import { type Chapter, commandName } from "../read/book.ts";
import type { Declared } from "../read/inputs.ts";
import { Fight } from "../run/fight.ts";
import { commitmentsOf, type Result, reportResult, resultLabel, resultOf } from "../run/report.ts";
import { decisiveLines } from "./decisive.ts";
import { FACTS } from "./facts.ts";
import { exampleForce, unitForce } from "./forces.ts";
import { lastingOf } from "./lasting.ts";
import { type Option, optionOf } from "./options.ts";
import type { Scope, Variable } from "./scope.ts";
import { compileBlock } from "./steps.ts";

type Schema = z.ZodObject<BySide<z.ZodType<Force>>>;

interface Bound extends Option {
  /** The option's name. */
  name: string;
  variable: Variable;
}

const EXAMPLE_NATIONS = { attacker: "Kest", defender: "Yarrow" };
const TAKEN = ["title", "hidden"];

/** Forces of these sizes, as they would be typed. */
export function exampleForces({ kinds }: Pick<Scope, "kinds">, sizes: BySide<number>): Options {
  return bySide((side) => {
    const name = EXAMPLE_NATIONS[side];
    return kinds ? exampleForce(name, kinds, Math.ceil(sizes[side] / 100)) : `${name}: ${grouped(sizes[side])}`;
  });
}

export function compileAction(
  { id, description, inputs, steps }: Chapter,
  scope: Scope,
): { action: Action; reserved: string[] } {
  const { kinds, book } = scope;
  const options = bindInputs(inputs, scope);
  const kept = scope.declareKept();
  scope.declareAll(steps);
  scope.decisive = decisiveLines(steps);
  const run = compileBlock(steps, scope);
  const lasting = lastingOf(kept, scope);
  if (options.length + Object.keys(lasting?.options ?? {}).length > ROOM.options) {
    const limit = `Discord leaves room for ${ROOM.options} options in ${quoted(id)}`;
    throw mistake(
      scope.line,
      `${limit}, and each kept value and resource that it uses takes one for each side. Use fewer.`,
    );
  }

  const forces = bySide((side) => {
    const unnamed = `${capitalised(side)}s`;
    return kinds ? unitForce(unnamed, kinds) : force("Nation and troops; allies after ;", unnamed);
  });
  const examples = options.flatMap(({ name, example }) => (example === undefined ? [] : [[name, example]]));

  const resolve = (input: Input & BySide<Force>, table: Table): Result => {
    const fight = new Fight(input, kinds?.keys, table, book.line);
    try {
      if (kinds) fight.work(20 * (fight.armies.attacker.size + fight.armies.defender.size));
      for (const { name, variable, read } of options) fight.values[variable.slot] = read(input[name]);
      lasting?.begin(fight, input);
      run(fight);
      fight.writeLateHighlights();
      return Object.assign(resultOf(fight, kinds), lasting?.result(fight, input));
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      if (fight.dice === 0) throw new Breakdown(`The rulebook cannot play this. ${about(fight.line, error.why())}`);
      // Recorded and not refused, or a broken rulebook would be a free reroll.
      table.note(() =>
        about(fight.line, `${error.why()} Dice were rolled, so the battle stands, with no winner and no losses.`),
      );
      return { ...resultOf(new Fight(input, kinds?.keys, table, book.line), kinds), fault: quotedLine(fight.line) };
    }
  };

  const action: Action<Schema, Result> = {
    id,
    description: shortened(description, ROOM.description),
    input: z.object({
      ...forces,
      ...Object.fromEntries(options.map(({ name, schema }) => [name, schema])),
      ...lasting?.options,
    }),
    examples: [{ ...exampleForces(scope, { attacker: 1000, defender: 1000 }), ...Object.fromEntries(examples) }],
    sides: ({ attacker, defender }) => ({ attacker, defender }),
    resolve,
    report: (input, result) => reportResult(input, result, lasting?.spoils(input, result)),
    result: resultLabel,
    ...(kinds && { commits: commitmentsOf }),
    ...(lasting && { muster: lasting.muster, spoils: lasting.spoils }),
  };
  return { action, reserved: lasting?.reserved ?? [] };
}

function bindInputs(inputs: readonly Declared[], scope: Scope): Bound[] {
  const bound = new Map<string, Bound>();
  for (const declared of inputs) {
    const { line, each, name } = declared;
    const option = blaming(line, () => optionOf(declared, scope.book));
    if (TAKEN.includes(name.key) || (each && (FACTS.has(name.key) || scope.kinds?.has(name.key)))) {
      throw mistake(
        line,
        `Every ${each ? "side" : "battle"} has a ${quoted(name.typed)} already. Choose another name.`,
      );
    }
    if (scope.wares.resource(name.key) || scope.kept.some(({ declared }) => declared.name.key === name.key)) {
      throw mistake(line, `There is already something called ${quoted(name.typed)}. Choose another name.`);
    }
    for (const side of each ? SIDES : [undefined]) {
      const called = commandName(line, side ? `${side}-${name.typed}` : name.typed);
      if (bound.has(called) || scope.find(side, name.key)) {
        throw mistake(line, `There is already an input called ${quoted(called)}. Rename one.`);
      }
      const variable = Object.assign(scope.declare(side, name), {
        choices: option.choices,
        listOf: option.listOf,
        input: line,
      });
      bound.set(called, { ...option, name: called, variable });
    }
    if (bound.size > ROOM.options) {
      const limit = `Discord allows a command 25 options, which leaves ${ROOM.options} for an action's inputs`;
      throw mistake(line, `${limit}, and an "each" input counts twice. Gather some into an "any of" table.`);
    }
  }
  return [...bound.values()];
}
