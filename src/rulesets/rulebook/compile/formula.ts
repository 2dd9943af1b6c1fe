import { quoted } from "../../../engine/words.ts";
import { Fault, guess } from "../mistake.ts";
import type { Formula, FormulaOf, Operator } from "../read/formula.ts";
import { type Exact, minus, over, plus, power, times } from "../run/exact.ts";
import { meets, SIGNS } from "../run/tests.ts";
import { isYes, numberOf, Words } from "../run/values.ts";
import { compileCall } from "./functions.ts";
import { compileName, SIDE_WORDS, variableOf } from "./names.ts";
import type { Scope } from "./scope.ts";
import { compileHeading } from "./tables.ts";
import { labelled, showAll, type Term } from "./term.ts";

const OPERATORS: Record<Operator, { sign: string; apply(a: Exact, b: Exact): Exact }> = {
  "+": { sign: " + ", apply: plus },
  "-": { sign: " − ", apply: minus },
  "*": { sign: " × ", apply: times },
  "/": { sign: " ÷ ", apply: over },
  of: { sign: " of ", apply: times },
  "^": { sign: "^", apply: power },
};

export function compileFormula(formula: Formula, scope: Scope): Term {
  scope.terms += 1;
  const { compile } = scope;
  switch (formula.type) {
    case "value":
      return { run: () => formula.value, show: () => formula.typed };
    case "dice":
      scope.rollsDice();
      return labelled(
        scope.slot(),
        () => formula.typed,
        (fight) => fight.roll(formula.handful),
      );
    case "name":
      return compileHeading(formula, scope) ?? withoutOwnSide(compileName(formula, scope), formula, scope);
    case "call":
      return compileCall(formula, scope);
    case "sum":
      return compileSum(formula, compile);
    case "test":
      return compileTest(formula, scope);
    case "and":
    case "or":
      refuseBareWords(formula);
      return compileLogic(formula.type, formula.parts.map(compile), scope.slot());
    default:
      return compileUnary(formula.type, compile(formula.inner));
  }
}

/** "attacker.score = d20 + attacker.bonus" is shown as "Attacker's score = d20 14 + bonus 2". */
function withoutOwnSide(term: Term, { whose }: FormulaOf<"name">, { subject }: Scope): Term {
  return whose && whose === subject ? { ...term, show: (fight) => term.show(fight).slice(whose.length + 1) } : term;
}

function compileUnary(type: "brackets" | "not" | "negative" | "percent", { run, show }: Term): Term {
  if (type === "brackets") return { run, show: (fight) => `(${show(fight)})` };
  if (type === "not") return { run: (fight) => !isYes(run(fight)), show: (fight) => `not ${show(fight)}` };
  if (type === "negative") {
    return { run: (fight) => fight.sum(minus, 0, numberOf(run(fight))), show: (fight) => `−${show(fight)}` };
  }
  return { run: (fight) => fight.sum(over, numberOf(run(fight)), 100), show: (fight) => `${show(fight)}%` };
}

function compileSum({ first, rest }: FormulaOf<"sum">, compile: (part: Formula) => Term): Term {
  const head = compile(first);
  const tail = rest.map(({ operator, operand }) => ({ operator: OPERATORS[operator], term: compile(operand) }));
  const terms = [head, ...tail.map(({ term }) => term)];
  return {
    run(fight) {
      let result = numberOf(head.run(fight));
      for (const { operator, term } of tail) result = fight.sum(operator.apply, result, numberOf(term.run(fight)));
      return result;
    },
    show: (fight) => showAll(terms, fight, (index) => tail[index - 1]?.operator.sign ?? ""),
  };
}

/** In `terrain = "hills" or "forest"`, the second word is compared with nothing. */
function refuseBareWords({ type, parts }: FormulaOf<"and" | "or">): void {
  const bare = parts.find((part) => part.type === "value" && part.value instanceof Words);
  if (bare?.type !== "value") return;
  throw new Fault(`Each side of "${type}" needs a whole test, like: terrain = "hills" ${type} terrain = ${bare.typed}`);
}

function compileLogic(type: "and" | "or", terms: Term[], slot: number): Term {
  const settles = type === "or";
  return {
    run(fight) {
      const last = terms.findIndex((term) => isYes(term.run(fight)) === settles);
      fight.seen[slot] = last < 0 ? terms.length : last + 1;
      return last < 0 !== settles;
    },
    show(fight) {
      const needed = terms.slice(0, Number(fight.seen[slot]));
      return `${showAll(needed, fight, () => ` ${type} `)}${needed.length < terms.length ? ` ${type} …` : ""}`;
    },
  };
}

function compileTest({ left, comparison, right }: FormulaOf<"test">, scope: Scope): Term {
  const a = compileCompared(left, right, scope);
  const b = compileCompared(right, left, scope);
  return {
    run: (fight) => meets(fight, a.run(fight), comparison, b.run(fight)),
    show: (fight) => `${a.show(fight)} ${SIGNS[comparison]} ${b.show(fight)}`,
  };
}

function compileCompared(formula: Formula, other: Formula, scope: Scope): Term {
  if (other.type !== "name") return compileFormula(formula, scope);
  // Only in "winner = attacker" is a side a value.
  const side = formula.type === "name" && !formula.whose ? formula.name.key : undefined;
  if ((side === "attacker" || side === "defender") && ["winner", "loser"].includes(other.name.key)) {
    return { run: () => SIDE_WORDS[side], show: () => side };
  }
  const choices = variableOf(other, scope)?.choices;
  if (choices && formula.type === "value" && formula.value instanceof Words) {
    const { key, text } = formula.value;
    const known = (): string[] => choices.map((choice) => choice.text);
    if (!choices.some((choice) => choice.key === key)) {
      scope.remark(() => `${quoted(other.name.typed)} is never ${quoted(text)}${guess(text, known())}`);
    }
  }
  return compileFormula(formula, scope);
}
