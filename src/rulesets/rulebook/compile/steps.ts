import { Refusal } from "../../../engine/refusal.ts";
import { grouped } from "../../../engine/words.ts";
import { MOST } from "../limits.ts";
import { blaming, Fault, type Line, mistake } from "../mistake.ts";
import type { Formula } from "../read/formula.ts";
import type { Step, StepOf } from "../read/steps.ts";
import { whole } from "../run/exact.ts";
import type { Fight } from "../run/fight.ts";
import { isYes, numberOf } from "../run/values.ts";
import { compileAsk, compileSentence, compileSet, compileWins, type Deed } from "./deeds.ts";
import { compileFormula } from "./formula.ts";
import type { Scope } from "./scope.ts";
import { compileTransfer } from "./transfers.ts";

/** Gives how it left, unless it ran to its end. */
export type Block = (fight: Fight) => "break" | "stop" | undefined;

/** What the steps inside a `repeat` mean for the rounds after them, and for what follows it. */
interface Loop {
  refusals: Line[];
  rolledAtBreak: boolean;
}

const WORK_OF_A_STEP = 10;
const TOO_LATE = 'A "refuse" must come before any die can be rolled, or a bad roll could be tried again.';

export function compileBlock(steps: readonly Step[], scope: Scope, loop?: Loop): Block {
  const blocks = steps.map((step) => {
    scope.line = step.line;
    return blaming(step.line, () => compileStep(step, scope, loop));
  });
  return (fight) => {
    for (const block of blocks) {
      const exit = block(fight);
      if (exit) return exit;
    }
    return undefined;
  };
}

function compileStep(step: Step, scope: Scope, loop: Loop | undefined): Block {
  const { line } = step;
  const { terms } = scope;
  const counted = (deed: Deed, exit?: "break" | "stop"): Block => {
    const work = WORK_OF_A_STEP + scope.terms - terms;
    return (fight) => {
      fight.step(line, work);
      deed(fight);
      return exit;
    };
  };

  switch (step.type) {
    case "if":
      return compileIf(step, scope, loop);
    case "repeat":
      return compileRepeat(step, scope, loop);
    case "set":
      return counted(compileSet(step, scope));
    case "ask":
      return counted(compileAsk(step, scope));
    case "loses":
    case "gains":
      return counted(compileTransfer(step, scope));
    case "wins":
      scope.mayWin.add(step.whose);
      return counted(compileWins(step, scope));
    case "say": {
      const sentence = compileSentence(step.sentence, scope);
      const topic = `line ${line.number}`;
      return counted((fight) => fight.note(sentence(fight), topic));
    }
    case "refuse": {
      const sentence = compileSentence(step.sentence, scope);
      if (scope.rolled) throw new Fault(`${TOO_LATE} Move it up, or write "draw" and "stop" here.`);
      loop?.refusals.push(line);
      return counted((fight) => {
        throw new Refusal(sentence(fight)());
      });
    }
    default:
      if (step.type === "break") {
        if (!loop)
          throw new Fault(
            '"break" leaves a "repeat", and this line is not inside one. To end the battle, write "stop".',
          );
        loop.rolledAtBreak ||= scope.rolled;
      }
      // No way leads on from here, so the dice before it do not count against the lines below.
      scope.rolled = false;
      return counted(() => {}, step.type);
  }
}

/** Runs a test as a step of its own. Its working is written if it rolled dice, came true or names the winner either way. */
function compileTest(formula: Formula, line: Line, scope: Scope, beforeOtherwise = false): (fight: Fight) => boolean {
  scope.line = line;
  const topic = scope.topic();
  const { terms } = scope;
  const term = blaming(line, () => compileFormula(formula, scope));
  const work = WORK_OF_A_STEP + scope.terms - terms;
  return (fight) => {
    fight.step(line, work);
    const { dice } = fight;
    const holds = isYes(term.run(fight));
    if (holds || fight.dice > dice || (topic && beforeOtherwise))
      fight.note(() => `${term.show(fight)}${formula.type === "name" ? "" : holds ? ": yes" : ": no"}`, topic);
    return holds;
  };
}

function compileIf({ branches }: StepOf<"if">, scope: Scope, loop: Loop | undefined): Block {
  let rolledInABranch = false;
  const compiled = branches.map(({ line, test, steps }, index) => {
    const next = branches[index + 1];
    const holds = test && compileTest(test, line, scope, next && !next.test);
    const { rolled } = scope;
    const block = compileBlock(steps, scope, loop);
    rolledInABranch ||= scope.rolled;
    scope.rolled = rolled && test !== undefined;
    return { holds, block };
  });
  scope.rolled ||= rolledInABranch;
  return (fight) => compiled.find(({ holds }) => holds?.(fight) ?? true)?.block(fight);
}

function compileRepeat({ line, how, formula, steps }: StepOf<"repeat">, scope: Scope, outer: Loop | undefined): Block {
  const { terms } = scope;
  const times = how === "times" ? compileFormula(formula, scope) : undefined;
  const work = WORK_OF_A_STEP + scope.terms - terms;
  scope.loops += 1;
  const isOver = times ? undefined : compileTest(formula, line, scope);
  const { rolled } = scope;
  const loop: Loop = { refusals: [], rolledAtBreak: false };
  const block = compileBlock(steps, scope, loop);
  scope.loops -= 1;

  const [refusal] = loop.refusals;
  if (refusal && scope.rolled)
    throw mistake(refusal, `${TOO_LATE} An earlier round may have rolled, so move it above the "repeat".`);
  outer?.refusals.push(...loop.refusals);
  scope.rolled ||= rolled || loop.rolledAtBreak;

  return (fight) => {
    const outerRound = fight.round;
    fight.step(line, work);
    const rounds = times ? whole(numberOf(times.run(fight)), "The number of times") : Number.POSITIVE_INFINITY;
    for (let round = 1; round <= rounds; round++) {
      fight.round = round;
      if (isOver?.(fight)) break;
      fight.line = line;
      if (round > MOST.rounds) {
        throw new Fault(`This "repeat" passed the limit of ${grouped(MOST.rounds)} rounds. Make sure that it can end.`);
      }
      if (steps.length === 0) fight.step(line, WORK_OF_A_STEP);
      else if (!outer) fight.note(() => `Round ${round}`);
      const exit = block(fight);
      if (exit === "stop") return exit;
      if (exit) break;
    }
    fight.round = outerRound;
    return undefined;
  };
}
