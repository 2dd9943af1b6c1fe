// The steps that do one thing: set a name, name the winner, ask and say.
import { bySide, nameOf, SIDES, type Side } from "../../../engine/sides.ts";
import { capitalised, quoted, shortened } from "../../../engine/words.ts";
import { Fault } from "../mistake.ts";
import { type Formula, PARTIES, type Party } from "../read/formula.ts";
import type { Sentence, StepOf } from "../read/steps.ts";
import type { Name } from "../read/tokens.ts";
import { type Fight, LONGEST_NOTE } from "../run/fight.ts";
import { reportProgress } from "../run/report.ts";
import { type Value, Words, written } from "../run/values.ts";
import { FACTS, TURN_FACTS } from "./facts.ts";
import { compileFormula } from "./formula.ts";
import { onlyInPlaces, sideOf } from "./names.ts";
import type { Scope } from "./scope.ts";
import type { Term } from "./term.ts";

export type Deed = (fight: Fight) => void;

/** Works a formula out for whoever the line is about, and only then lets it take `effect`. */
export function forSides(
  whose: Party | "each",
  formula: Formula,
  scope: Scope,
  effect: (fight: Fight, side: Side, value: Value, term: Term) => () => void,
): Deed {
  if (whose !== "each") {
    scope.subject = whose;
    const term = compileFormula(formula, scope);
    scope.subject = undefined;
    return (fight) => effect(fight, sideOf(whose, fight), term.run(fight), term)();
  }
  const terms = SIDES.map((side) => {
    scope.side = side;
    return { side, term: compileFormula(formula, scope) };
  });
  scope.side = undefined;
  return (fight) => {
    for (const takeEffect of terms.map(({ side, term }) => effect(fight, side, term.run(fight), term))) takeEffect();
  };
}

/** "d20 14 + bonus 2 = 16", but not "d20 14 = 14". */
export function working(formula: Formula, term: Term, fight: Fight, result: string): string {
  const shown = shortened(term.show(fight), LONGEST_NOTE - 100);
  const endsInIt = formula.type !== "sum" && formula.type !== "test" && ` ${shown}`.endsWith(` ${result}`);
  if (endsInIt && formula.type !== "call") return shown;
  return `${endsInIt ? shown.slice(0, -result.length - 1) : shown} = ${result}`;
}

function slotOf(name: Name, side: Side | undefined, scope: Scope): number {
  const { key, typed } = name;
  refuseMisplaced(name, side, scope);
  if (side && (FACTS.has(key) || scope.kinds?.has(key))) {
    throw new Fault(`A side's ${quoted(typed)} cannot be set. To take troops away, write: ${side} loses 100`);
  }
  const variable = scope.declare(side, name);
  if (variable.listOf) throw new Fault(`${quoted(typed)} is a list that the player chooses. Give this another name.`);
  return variable.slot;
}

/** Setting a resource, or a kept value in the wrong place, would make a new name and change nothing that lasts. */
function refuseMisplaced(name: Name, side: Side | undefined, { wares, kept, isTurn }: Scope): void {
  const { key, typed } = name;
  const whose = isTurn ? "nation" : (side ?? "attacker");
  if (isTurn ? wares.own(key) : wares.resource(key)) {
    throw new Fault(
      `${quoted(typed)} cannot be set. Write "${whose} gains 10 ${typed}" or "${whose} loses 10 ${typed}".`,
    );
  }
  if (isTurn && TURN_FACTS.has(key)) throw new Fault(`${quoted(typed)} cannot be set. Choose another name.`);
  const on = kept.find(({ declared }) => declared.name.key === key)?.on;
  if (on === "force" && !side) throw new Fault(`Say whose ${quoted(typed)} changes, like: ${whose}.${typed} = …`);
  if (on === "place" && isTurn)
    throw new Fault(`${onlyInPlaces(name)} To work out something else, choose another name.`);
  if (on === "place" && side)
    throw new Fault(`${quoted(typed)} is kept on the place, and belongs to neither side. Write just: ${typed} = …`);
}

/** Checks a value that is to be kept: at once if it is written out, and otherwise when its line runs. */
function keeperOf({ name, formula }: StepOf<"set">, { kept }: Scope): (value: Value) => unknown {
  const keep = kept.find(({ declared }) => declared.name.key === name.key)?.keep ?? (() => {});
  if (formula.type === "value") keep(formula.value);
  return keep;
}

export function compileSet(step: StepOf<"set">, scope: Scope): Deed {
  const { whose, name, formula } = step;
  const check = keeperOf(step, scope);
  const show = (fight: Fight, term: Term, value: Value): string =>
    `${name.typed} = ${working(formula, term, fight, written(value))}`;
  const topic = scope.topic();
  if (!whose) {
    const slot = slotOf(name, undefined, scope);
    const term = compileFormula(formula, scope);
    return (fight) => {
      const value = term.run(fight);
      check(value);
      fight.note(() => show(fight, term, value), topic);
      fight.values[slot] = value;
    };
  }
  const slots = slotsOf(whose, name, scope);
  const topics = bySide((side) => topic && `${topic} ${side}`);
  return forSides(whose, formula, scope, (fight, side, value, term) => {
    check(value);
    fight.note(() => `${capitalised(whose === "nation" ? whose : side)}'s ${show(fight, term, value)}`, topics[side]);
    return () => {
      fight.values[slots[side]] = value;
    };
  });
}

/** A line about one side never stores anything for the other. */
function slotsOf(whose: Party | "each", name: Name, scope: Scope): Record<Side, number> {
  return {
    attacker: slotOf(name, whose === "defender" ? whose : "attacker", scope),
    defender: slotOf(name, whose === "attacker" || whose === "nation" ? "attacker" : "defender", scope),
  };
}

const NAMED_SIDES = /\{ *(attacker|defender|winner|loser) *\}/gi;

/** The side that a word between curly brackets stands for, in a language where that gives its nations' names. */
function namedSide(key: string, { book, isTurn }: Scope): Party | undefined {
  if (book.language === 1) return undefined;
  return (isTurn ? (["nation"] as const) : PARTIES).find((party) => party === key);
}

function nationsOf(party: Party, fight: Fight): string {
  return nameOf(fight.forces[sideOf(party, fight)]);
}

export function compileWins({ whose, words }: StepOf<"wins">, scope: Scope): Deed {
  if (words?.replace(scope.book.language === 1 ? "" : NAMED_SIDES, "").includes("{")) {
    scope.remark(
      () =>
        'A verdict shows {…} as it is typed, except for the name of a side in a rulebook 2. To show a value, use "say".',
    );
  }
  return (fight) => {
    fight.winner = whose ? sideOf(whose, fight) : null;
    fight.verdict = words?.replace(NAMED_SIDES, (typed, word: string) => {
      const party = namedSide(word.toLowerCase(), scope);
      return party ? nationsOf(party, fight) : typed;
    });
  };
}

function compileBlank(formula: Formula, scope: Scope): Term["run"] {
  const party = formula.type === "name" && !formula.whose ? namedSide(formula.name.key, scope) : undefined;
  return party ? (fight) => new Words(nationsOf(party, fight)) : compileFormula(formula, scope).run;
}

export function compileSentence(sentence: Sentence, scope: Scope): (fight: Fight) => () => string {
  const parts = sentence.map((part) => (typeof part === "string" ? part : compileBlank(part, scope)));
  return (fight) => {
    const values = parts.map((part) => (typeof part === "string" ? part : part(fight)));
    const add = (text: string, value: string | Value): string =>
      text.length > LONGEST_NOTE ? text : text + (typeof value === "string" ? value : written(value));
    return () => shortened(values.reduce(add, ""), LONGEST_NOTE);
  };
}

export function compileAsk({ whose, name, asked, prompt, answers }: StepOf<"ask">, scope: Scope): Deed {
  const slots = whose ? slotsOf(whose, name, scope) : undefined;
  const shared = whose ? 0 : slotOf(name, undefined, scope);
  const question = compileSentence(prompt, scope);
  const byId = new Map(answers.map((answer) => [answer.text.toLowerCase().replaceAll(" ", "-"), answer]));
  const optionsFor = (side: Side) =>
    [...byId].map(([id, { text }]) => ({ id, side, label: capitalised(text.replaceAll("_", " ")) }));
  const options = bySide(optionsFor);
  scope.terms += 50;
  return (fight) => {
    const side = sideOf(asked, fight);
    const slot = whose && slots ? slots[sideOf(whose, fight)] : shared;
    fight.values[slot] = byId.get(fight.ask(question(fight)(), options[side], () => reportProgress(fight, side)));
  };
}
