// The steps that do one thing: set a name, take losses, name the winner, ask and say.
import { bySide, SIDES, type Side } from "../../../engine/sides.ts";
import { capitalised, grouped, quoted, shortened } from "../../../engine/words.ts";
import { Fault, guess } from "../mistake.ts";
import type { Formula, Party } from "../read/formula.ts";
import type { Sentence, StepOf } from "../read/steps.ts";
import type { Name } from "../read/tokens.ts";
import type { Army } from "../run/army.ts";
import { round } from "../run/exact.ts";
import { type Fight, LONGEST_NOTE } from "../run/fight.ts";
import { reportProgress } from "../run/report.ts";
import { numberOf, type Value, written } from "../run/values.ts";
import { compileFormula } from "./formula.ts";
import { looseKey } from "./kinds.ts";
import { FACTS, sideOf } from "./names.ts";
import type { Scope } from "./scope.ts";
import type { Term } from "./term.ts";

export type Deed = (fight: Fight) => void;

/** Works a formula out for whoever the line is about, and only then lets it take `effect`. */
function forSides(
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
function working(formula: Formula, term: Term, fight: Fight, result: string): string {
  const shown = shortened(term.show(fight), LONGEST_NOTE - 100);
  const endsInIt = formula.type !== "sum" && formula.type !== "test" && ` ${shown}`.endsWith(` ${result}`);
  if (endsInIt && formula.type !== "call") return shown;
  return `${endsInIt ? shown.slice(0, -result.length - 1) : shown} = ${result}`;
}

function placeOf(name: Name, side: Side | undefined, scope: Scope): number {
  const { key, typed } = name;
  if (side && (FACTS.has(key) || scope.kinds?.has(key))) {
    throw new Fault(`A side's ${quoted(typed)} cannot be set. To take troops away, write: ${side} loses 100`);
  }
  const variable = scope.declare(side, name);
  if (variable.listOf) throw new Fault(`${quoted(typed)} is a list that the player chooses. Give this another name.`);
  return variable.place;
}

export function compileSet({ whose, name, formula }: StepOf<"set">, scope: Scope): Deed {
  const show = (fight: Fight, term: Term, value: Value): string =>
    `${name.typed} = ${working(formula, term, fight, written(value))}`;
  const topic = scope.topic();
  if (!whose) {
    const place = placeOf(name, undefined, scope);
    const term = compileFormula(formula, scope);
    return (fight) => {
      const value = term.run(fight);
      fight.note(() => show(fight, term, value), topic);
      fight.values[place] = value;
    };
  }
  const places = placesOf(whose, name, scope);
  const topics = bySide((side) => topic && `${topic} ${side}`);
  return forSides(whose, formula, scope, (fight, side, value, term) => {
    fight.note(() => `${capitalised(side)}'s ${show(fight, term, value)}`, topics[side]);
    return () => {
      fight.values[places[side]] = value;
    };
  });
}

/** A line about one side never stores anything for the other. */
function placesOf(whose: Party | "each", name: Name, scope: Scope): Record<Side, number> {
  return {
    attacker: placeOf(name, whose === "defender" ? whose : "attacker", scope),
    defender: placeOf(name, whose === "attacker" ? whose : "defender", scope),
  };
}

export function compileLoses({ whose, formula, which }: StepOf<"loses">, scope: Scope): Deed {
  const { take, has, noun } = lossOf(which, scope);
  if (formula.type === "percent") {
    const owner = whose === "each" ? "" : `${whose}.`;
    scope.remark(() => `A percent alone is less than one soldier. For a share of the army, add: of ${owner}troops`);
  }
  return forSides(whose, formula, scope, (fight, side, value, term) => {
    const army = fight.armies[side];
    fight.work(army.size > 1 ? 30 * army.size : 10);
    const wanted = Math.max(0, fight.sum(round, numberOf(value), 0).valueOf());
    const lost = Math.min(wanted, has(army));
    const all = lost < wanted ? ", all it has" : "";
    fight.note(() => `${capitalised(side)} loses ${working(formula, term, fight, grouped(lost))}${noun}${all}`);
    return () => take(army, lost);
  });
}

function lossOf(
  which: string,
  { kinds }: Scope,
): { take(army: Army, lost: number): void; has(army: Army): number; noun: string } {
  const has = (army: Army): number => army.troops;
  const kind = which === "" ? undefined : kinds?.find(which);
  if (kinds && kind !== undefined) {
    return {
      take: (army, lost) => army.loseKind(lost, kind),
      has: (army) => army.has(kind),
      noun: ` ${kinds.names[kind]}`,
    };
  }
  if (looseKey(which) === "in order") return { take: (army, lost) => army.loseInOrder(lost), has, noun: "" };
  if (/^(troops?)?$/i.test(which)) return { take: (army, lost) => army.lose(lost), has, noun: "" };
  const fix = /^percent\b/i.test(which)
    ? "Write the % sign, like: 20% of loser.troops"
    : "Take it out, or put a sign such as * before it.";
  throw new Fault(
    `${quoted(which)} is not a kind of unit in this game${guess(which, kinds?.names ?? [], kinds ? undefined : fix)}`,
  );
}

export function compileWins({ whose, words }: StepOf<"wins">): Deed {
  return (fight) => {
    fight.winner = whose ? sideOf(whose, fight) : null;
    fight.verdict = words;
  };
}

export function compileSentence(sentence: Sentence, scope: Scope): (fight: Fight) => () => string {
  const parts = sentence.map((part) => (typeof part === "string" ? part : compileFormula(part, scope)));
  return (fight) => {
    const values = parts.map((part) => (typeof part === "string" ? part : part.run(fight)));
    const add = (text: string, value: string | Value): string =>
      text.length > LONGEST_NOTE ? text : text + (typeof value === "string" ? value : written(value));
    return () => shortened(values.reduce(add, ""), LONGEST_NOTE);
  };
}

export function compileAsk({ whose, name, asked, prompt, answers }: StepOf<"ask">, scope: Scope): Deed {
  const places = whose ? placesOf(whose, name, scope) : undefined;
  const shared = whose ? 0 : placeOf(name, undefined, scope);
  const question = compileSentence(prompt, scope);
  const byId = new Map(answers.map((answer) => [answer.text.toLowerCase().replaceAll(" ", "-"), answer]));
  const optionsFor = (side: Side) =>
    [...byId].map(([id, { text }]) => ({ id, side, label: capitalised(text.replaceAll("_", " ")) }));
  const options = bySide(optionsFor);
  scope.terms += 50;
  return (fight) => {
    const side = sideOf(asked, fight);
    const place = whose && places ? places[sideOf(whose, fight)] : shared;
    fight.values[place] = byId.get(fight.ask(question(fight)(), options[side], () => reportProgress(fight, side)));
  };
}
