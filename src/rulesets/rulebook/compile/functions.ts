import { SIDES } from "../../../engine/sides.ts";
import { grouped, quoted } from "../../../engine/words.ts";
import { MOST } from "../limits.ts";
import { Fault, guess } from "../mistake.ts";
import type { Formula, FormulaOf } from "../read/formula.ts";
import { ceil, compare, type Exact, floor, minus, over, power, round, squareRoot, times, whole } from "../run/exact.ts";
import type { Fight } from "../run/fight.ts";
import { meets, SIGNS } from "../run/tests.ts";
import { isYes, numberOf, Rolled, type Value, written } from "../run/values.ts";
import { compilePlaces } from "./places.ts";
import type { Scope } from "./scope.ts";
import { compileListTotal, compileLookup, compileUnits } from "./tables.ts";
import { type Call, labelled, partOf, showAll, type Term } from "./term.ts";

interface Definition {
  /** The fewest and the most parts. */
  takes: [number, number];
  /** What goes in its brackets, with an example. */
  usage: string;
  compile(call: Call, scope: Scope): Term;
}

const ANY = Number.POSITIVE_INFINITY;

// biome-ignore format: a row to each function
const FUNCTIONS: ReadonlyMap<string, Definition> = new Map<string, Definition>([
  ["min", { takes: [2, ANY], usage: "two or more numbers, like min(5, bonus). For the lowest die, write small(3d6, 1)", compile: extreme(-1) }],
  ["max", { takes: [2, ANY], usage: "two or more numbers, like max(0, bonus). For the highest die, write large(3d6, 1)", compile: extreme(1) }],
  ["abs", { takes: [1, 1], usage: "one number, like abs(lead)", compile: ofOne((x) => (compare(x, 0) < 0 ? minus(0, x) : x)) }],
  ["floor", { takes: [1, 1], usage: "one number, like floor(troops / 1000)", compile: ofOne(floor) }],
  ["ceil", { takes: [1, 1], usage: "one number, like ceil(troops / 1000)", compile: ofOne(ceil) }],
  ["sqrt", { takes: [1, 1], usage: "one number, like sqrt(troops)", compile: ofOne(squareRoot, 300) }],
  ["round", { takes: [1, 2], usage: "a number and perhaps the decimal places to keep, like round(share, 2)", compile: compileRound }],
  ["if", { takes: [3, 3], usage: "a test, the value for yes and the value for no, like if(veterans, 2, 0)", compile: compileIf }],
  ["dice", { takes: [2, 2], usage: "how many dice and how many sides, like dice(3, 6)", compile: compileDice }],
  ["count", { takes: [1, 1], usage: "dice, or a test of them, like count(5d6 >= 4)", compile: compileCount }],
  ["large", { takes: [2, 2], usage: "dice and a place, like large(3d6, 1) for the highest", compile: placed(true) }],
  ["small", { takes: [2, 2], usage: "dice and a place, like small(3d6, 1) for the lowest", compile: placed(false) }],
  ["lookup", { takes: [2, 4], usage: 'a table, a row and perhaps a column and a shift, like lookup(ground, terrain, "cover")', compile: compileLookup }],
  ["sum", { takes: [1, 2], usage: 'an "any of" input and perhaps a column, like sum(factors, "bonus"). To add, write +', compile: compileListTotal }],
  ["product", { takes: [1, 2], usage: 'an "any of" input and perhaps a column, like product(factors, "weight")', compile: compileListTotal }],
  ["units", { takes: [1, 1], usage: "one formula, like units(number * attack)", compile: compileUnits }],
  ["places", { takes: [1, 1], usage: "one formula, like places(income). To count them, write places with no brackets", compile: compilePlaces }],
]);

export function compileCall(call: Call, scope: Scope): Term {
  const { name, parts } = call;
  const definition = FUNCTIONS.get(name.key);
  if (!definition) {
    if (scope.book.tables.has(name.key)) throw new Fault(`To read a table, write: lookup(${name.typed}, …)`);
    const otherwise = /^(rand|roll|die$)/.test(name.key)
      ? "For chance, write dice, like d6 or 2d10."
      : "To multiply, put * before the bracket.";
    throw new Fault(
      `There is no function called ${quoted(name.typed)}${guess(name.typed, [...FUNCTIONS.keys()], otherwise)}`,
    );
  }
  const [fewest, most] = definition.takes;
  // In "min(5,100)" the comma can only part two numbers, unless the author spaces their other commas.
  if (call.tight && (parts.length > fewest || call.typed.includes(", "))) {
    const [one, two] = [call.tight.replace(",", ""), call.tight.replace(",", ", ")];
    const fix = `Inside a function a comma starts the next part. For one number write ${one}, and for two write ${two}`;
    if (parts.length > most) throw new Fault(fix);
    scope.object(fix);
  }
  if (parts.length < fewest || parts.length > most) {
    throw new Fault(
      `${name.key}(…) has too ${parts.length < fewest ? "few" : "many"} parts. It takes ${definition.usage}.`,
    );
  }
  return definition.compile(call, scope);
}

function shown({ name }: Call, terms: Term[]): Term["show"] {
  return (fight) => `${name.key}(${showAll(terms, fight, () => ", ")})`;
}

function extreme(sign: 1 | -1): Definition["compile"] {
  return (call, scope) => {
    const terms = call.parts.map(scope.compile);
    const run = (fight: Fight): Exact =>
      terms.map((term) => numberOf(term.run(fight))).reduce((a, b) => (fight.sum(compare, b, a) * sign > 0 ? b : a));
    return { run, show: shown(call, terms) };
  };
}

function ofOne(apply: (number: Exact) => Exact, work = 0): Definition["compile"] {
  return (call, scope) => {
    scope.terms += work;
    const term = scope.compile(partOf(call, 0));
    return { run: (fight) => fight.sum(apply, numberOf(term.run(fight)), 0), show: shown(call, [term]) };
  };
}

function compileRound(call: Call, scope: Scope): Term {
  if (call.parts.length === 1) return ofOne(round)(call, scope);
  scope.terms += 30;
  const [number, places] = [scope.compile(partOf(call, 0)), scope.compile(partOf(call, 1))];
  const toPlaces = (exact: Exact, kept: Exact): Exact => {
    const scale = power(10, whole(kept, "The number of decimal places"));
    return over(round(times(exact, scale)), scale);
  };
  return {
    run: (fight) => fight.sum(toPlaces, numberOf(number.run(fight)), numberOf(places.run(fight))),
    show: shown(call, [number, places]),
  };
}

function compileIf(call: Call, scope: Scope): Term {
  const [test, yes, no] = [
    scope.compile(partOf(call, 0)),
    scope.compile(partOf(call, 1)),
    scope.compile(partOf(call, 2)),
  ];
  const slot = scope.slot();
  return {
    run(fight) {
      fight.seen[slot] = isYes(test.run(fight));
      return (fight.seen[slot] ? yes : no).run(fight);
    },
    show: (fight) => `(${test.show(fight)}: ${(fight.seen[slot] ? yes : no).show(fight)})`,
  };
}

function compileDice(call: Call, scope: Scope): Term {
  const [many, faces] = [scope.compile(partOf(call, 0)), scope.compile(partOf(call, 1))];
  const { explodes } = call;
  scope.rollsDice();
  const label = shown(call, [many, faces]);
  return labelled(scope.slot(), explodes ? (fight) => `${label(fight)}!` : label, (fight) => {
    const count = whole(numberOf(many.run(fight)), "The number of dice");
    const sides = whole(numberOf(faces.run(fight)), "A die's number of sides");
    if (count < 0) throw new Fault("The number of dice is below zero. Put max(0, …) around it.");
    if (sides < 1 || sides > MOST.sides)
      throw new Fault(`A die has from 1 to ${grouped(MOST.sides)} sides, not ${sides}.`);
    if (explodes && sides === 1) throw new Fault("A die with one side would explode for ever.");
    return fight.roll({ count, sides, explodes });
  });
}

function diceOf(value: Value, { name }: Call): Rolled {
  if (value instanceof Rolled) return value;
  throw new Fault(
    `${name.key}(…) needs dice such as 3d6, but was given ${quoted(written(value))}. A sum of dice is only a number.`,
  );
}

/** Refuses at once what could never be dice. */
function compileHandful(formula: Formula, call: Call, scope: Scope): Term {
  if (formula.type === "value" || formula.type === "sum") {
    throw new Fault(`${call.name.key}(…) needs dice alone, such as 3d6 or dice(n, 6), with nothing added to them.`);
  }
  if (!mayBeDice(formula, scope)) scope.object(needsDice(call));
  return withoutTotal(scope.compile(formula), formula);
}

function mayBeDice(formula: Formula, scope: Scope, followed = new Set<string>()): boolean {
  const may = (inner: Formula): boolean => mayBeDice(inner, scope, followed);
  if (formula.type === "brackets") return may(formula.inner);
  if (formula.type === "call") {
    return formula.name.key === "if" ? formula.parts.slice(1).some(may) : ["dice", "lookup"].includes(formula.name.key);
  }
  if (formula.type !== "name") return formula.type === "dice";
  const { key } = formula.name;
  if (followed.has(key)) return false;
  // A long chain of names is given the benefit of the doubt, as is a heading of the table of units.
  if (scope.inUnits || followed.add(key).size > MOST.depth) return true;
  return [undefined, ...SIDES].some((side) => scope.find(side, key)?.formulas.some(may));
}

function needsDice({ name, typed }: Call): string {
  const why = `${name.key}(…) looks at dice one by one, and dice with anything added to them are only a number.`;
  const [, dice, sign, bonus, test] = /^count ?\(([^<>=]+?) ?([+-]) ?([\w.]+) ?([<>=≥≤].*)\)$/i.exec(typed) ?? [];
  const moved = test ? `count(${dice} ${test} ${sign === "+" ? "-" : "+"} ${bonus})` : "count(5d6 >= 4 - bonus)";
  if (name.key !== "count") return `${why} Add the bonus afterwards, like: ${name.key}(3d6, 1) + bonus`;
  return `${why} For a bonus on each die, write: ${moved}. For more dice, write dice(5 + bonus, 6).`;
}

/** Where the dice are taken one by one, their total would mislead. */
function withoutTotal(term: Term, { type }: Formula): Term {
  if (type !== "dice" && type !== "name" && type !== "call") return term;
  return { ...term, show: (fight) => term.show(fight).replace(/ [\d,]+$/, "") };
}

function compileCount(call: Call, scope: Scope): Term {
  let part = partOf(call, 0);
  while (part.type === "brackets") part = part.inner;
  if (part.type === "test") return countMeeting(part, call, scope);
  const dice = compileHandful(part, call, scope);
  return labelled(scope.slot(), shown(call, [dice]), (fight) => diceOf(dice.run(fight), call).faces.length);
}

function countMeeting({ left, comparison, right }: FormulaOf<"test">, call: Call, scope: Scope): Term {
  if (!mayBeDice(left, scope) && !mayBeDice(right, scope)) scope.object(needsDice(call));
  const [a, b] = [withoutTotal(scope.compile(left), left), scope.compile(right)];
  const label = (fight: Fight): string => `count(${a.show(fight)} ${SIGNS[comparison]} ${b.show(fight)})`;
  return labelled(scope.slot(), label, (fight) => {
    const [first, second] = [a.run(fight), b.run(fight)];
    const isTurned = !(first instanceof Rolled) && second instanceof Rolled;
    const { faces } = diceOf(isTurned ? second : first, call);
    fight.work(faces.length);
    return faces.filter((face) => meets(fight, isTurned ? first : face, comparison, isTurned ? face : second)).length;
  });
}

function placed(fromTop: boolean): Definition["compile"] {
  return (call, scope) => {
    const [dice, place] = [compileHandful(partOf(call, 0), call, scope), scope.compile(partOf(call, 1))];
    return labelled(scope.slot(), shown(call, [dice, place]), (fight) => {
      const { rising } = diceOf(dice.run(fight), call);
      const index = whole(numberOf(place.run(fight)), "A die's place");
      return index < 1 ? 0 : (rising[fromTop ? rising.length - index : index - 1] ?? 0);
    });
  };
}
