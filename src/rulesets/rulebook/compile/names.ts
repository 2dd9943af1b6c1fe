import { sum } from "../../../engine/arithmetic.ts";
import { TROOPS } from "../../../engine/economy.ts";
import { bySide, enemyOf, SIDES, type Side } from "../../../engine/sides.ts";
import { quoted } from "../../../engine/words.ts";
import { Fault, guess } from "../mistake.ts";
import { type FormulaOf, PARTIES, type Party } from "../read/formula.ts";
import type { Name } from "../read/tokens.ts";
import type { Fight } from "../run/fight.ts";
import { type Value, Words, written } from "../run/values.ts";
import { FACTS, type Read, TURN_FACTS } from "./facts.ts";
import type { Scope, Variable } from "./scope.ts";
import type { Term } from "./term.ts";

export const SIDE_WORDS = bySide((side) => new Words(side));

export function sideOf(party: Party, { winner }: Fight): Side {
  if (party === "attacker" || party === "defender") return party;
  if (party === "nation") return "attacker";
  if (!winner) throw new Fault(`There is no ${party} at this point. A line such as "attacker wins" must come first.`);
  return party === "winner" ? winner : enemyOf(winner);
}

/** A rulebook may use one name thousands of times, and all the uses that mean the same share a term. */
export function compileName(formula: FormulaOf<"name">, scope: Scope): Term {
  const use = `${formula.whose} ${formula.name.typed} ${scope.side} ${scope.loops > 0} ${scope.inPlaces}`;
  const term = scope.names.get(use) ?? termOf(formula, scope);
  scope.names.set(use, term);
  return term;
}

function termOf({ whose, name }: FormulaOf<"name">, scope: Scope): Term {
  const read = whose ? ownedBy(whose, name, scope) : bare(name, scope);
  const typed = whose ? `${whose}.${name.typed}` : name.typed;
  const run = (fight: Fight): Value => {
    const value = read(fight);
    if (value !== undefined) return value;
    throw new Fault(`${quoted(typed)} has no value yet. Set it on an earlier line, outside any "if".`);
  };
  return { run, show: (fight) => `${typed} ${written(run(fight))}` };
}

/** The input or answer that a name stands for, whichever side's it is. */
export function variableOf({ whose, name: { key } }: FormulaOf<"name">, scope: Scope): Variable | undefined {
  const owned = whose || scope.side ? (scope.find("attacker", key) ?? scope.find("defender", key)) : undefined;
  return whose ? owned : (owned ?? scope.find(undefined, key));
}

function stored(variable: Variable | undefined): Read | undefined {
  if (!variable) return undefined;
  variable.isRead = true;
  const { slot } = variable;
  return (fight) => fight.values[slot];
}

function ofSide(side: Side, { key }: Name, scope: Scope): Read | undefined {
  const known = (scope.isTurn ? TURN_FACTS.get(key) : FACTS.get(key)?.(side)) ?? stored(scope.find(side, key));
  if (known) return known;
  const kind = scope.isTurn ? undefined : scope.kinds?.find(key);
  if (kind !== undefined) return counterOf(side, scope).bind(undefined, kind);
  const goods = scope.isTurn ? scope.wares.own(key) : scope.wares.resource(key);
  return goods === undefined ? undefined : inStock(side, goods, scope);
}

/** In a game of units, a nation's troops are all its units. */
export function kindsIn(goods: string, scope: Scope): string[] {
  const kinds = goods === TROOPS && scope.wares.fightsWithUnits ? (scope.kinds?.keys ?? []) : [goods];
  for (const kind of kinds) scope.needs.add(kind);
  return kinds;
}

function inStock(side: Side, goods: string, scope: Scope): Read {
  const kinds = kindsIn(goods, scope);
  return (fight) => {
    fight.work(kinds.length * fight.forces[side].length);
    return sum(kinds.map((kind) => fight.stocks[side].has(kind)));
  };
}

/** Counts what a side has of the kind in one row of the table of units. */
export function counterOf(side: Side, scope: Scope): (row: number, fight: Fight) => number {
  const keys = scope.isTurn ? (scope.kinds?.keys ?? []) : [];
  for (const key of keys) scope.needs.add(key);
  return (row, fight) => {
    fight.work(fight.armies[side].nations);
    const key = keys[row];
    return key === undefined ? fight.armies[side].has(row) : fight.stocks[side].has(key);
  };
}

function ofNation(name: Name, scope: Scope): Read {
  const known = ofSide("attacker", name, scope);
  if (known) return known;
  const shared = scope.find(undefined, name.key);
  if (shared?.kept) throw new Fault(onlyInPlaces(name));
  if (shared) unknownOf("nation", name, scope);
  return inStock("attacker", scope.wares.ownOrBorrowed(name.key, scope.line), scope);
}

export function onlyInPlaces({ typed }: Name): string {
  return `${quoted(typed)} is kept on each place, and "every turn" can only add it up: places(${typed}). For a value on a nation, declare it with "keep each".`;
}

function ownedBy(whose: Party | "enemy", name: Name, scope: Scope): Read {
  const { side } = scope;
  if (whose === "nation") return ofNation(name, scope);
  if (whose === "attacker" || whose === "defender") return ofSide(whose, name, scope) ?? unknownOf(whose, name, scope);
  const reads = bySide((side) => ofSide(side, name, scope));
  if (whose === "enemy" && !side) {
    throw new Fault(
      `"enemy" works only in a line that begins with "each". Write attacker.${name.typed} or defender.${name.typed}.`,
    );
  }
  if (!reads.attacker && !reads.defender) unknownOf(whose, name, scope);
  if (whose === "enemy") return (side && reads[enemyOf(side)]) ?? (() => undefined);
  return (fight) => reads[sideOf(whose, fight)]?.(fight);
}

function bare(name: Name, scope: Scope): Read {
  const { key } = name;
  const { side } = scope;
  if (key === "round") {
    if (scope.loops === 0) throw new Fault('"round" counts the rounds of a "repeat", and this line is not inside one.');
    return (fight) => fight.round;
  }
  if (key === "winner" || key === "loser") return (fight) => SIDE_WORDS[sideOf(key, fight)];

  if (scope.isTurn && !scope.inPlaces && scope.find(undefined, key)?.kept) throw new Fault(onlyInPlaces(name));
  const shared = stored(scope.find(undefined, key));
  const own = side && ofSide(side, name, scope);
  if (own && shared) return (fight) => own(fight) ?? shared(fight);
  const onlyTheEnemys = side && scope.find(enemyOf(side), key) && (() => undefined);
  return own ?? shared ?? onlyTheEnemys ?? unknown(name, scope);
}

function sideNames(scope: Scope): string[] {
  const kinds = scope.kinds?.names.map((kind) => kind.replace(/[ -]/g, "_")) ?? [];
  const facts = scope.isTurn ? [TROOPS, ...TURN_FACTS.keys()] : FACTS.keys();
  return [...new Set([...facts, ...SIDES.flatMap((side) => scope.namesOf(side)), ...kinds, ...scope.wares.resources])];
}

function unknownOf(whose: string, { key, typed }: Name, scope: Scope): never {
  const lacks = `The ${whose} has nothing called ${quoted(typed)}`;
  if (scope.find(undefined, key))
    throw new Fault(`${lacks}. That name belongs to neither side, so write just: ${typed}`);
  const owner = SIDES.find((side) => scope.find(side, key));
  if (owner) throw new Fault(`${lacks}. Only the ${owner} has; to give it to both, write: each ${typed} = …`);
  throw new Fault(
    `${lacks}${guess(typed, sideNames(scope), `It has "troops", and what you give it with: each ${typed} = …`)}`,
  );
}

function unknown({ key, typed }: Name, scope: Scope): never {
  const { book, side } = scope;
  if ([...PARTIES, "enemy", ...(scope.isTurn ? ["nation"] : [])].includes(key))
    throw new Fault(`A side is not a number. Say what of it you mean, like: ${key}.troops`);
  if (SIDES.some((owner) => ofSide(owner, { key, typed }, scope))) {
    throw new Fault(`Say whose ${quoted(typed)} you mean, like attacker.${typed}, or begin the line with "each".`);
  }
  if (book.tables.has(key))
    throw new Fault(`${quoted(typed)} is a table. Read a cell of it like this: lookup(${typed}, d6)`);
  const other = book.actions.find(({ inputs }) => inputs.some(({ name }) => name.key === key));
  if (other && scope.isTurn) {
    throw new Fault(
      `${quoted(typed)} is given for each battle, so "every turn" does not know it. To make it last, declare it with "keep".`,
    );
  }
  if (TURN_FACTS.has(key) && book.language > 1)
    throw new Fault(`${quoted(typed)} is known only between "every turn" and its "end".`);
  if (other) {
    throw new Fault(
      `${quoted(typed)} is an input of ${quoted(other.id)} alone. To share it, move it above the first action.`,
    );
  }
  const nothing = `Nothing is called ${quoted(typed)}`;
  if (isWording(key, scope))
    throw new Fault(`${nothing}. If you mean the word itself, put it in quotation marks: "${typed}"`);
  if (/^(their|its|his|her|my|our|the)$/.test(key)) {
    throw new Fault(`Leave out ${quoted(typed)}, and name the side with a point, like: 10% of attacker.troops`);
  }
  if (/^\d/.test(key)) throw new Fault(`${nothing}. Write a number in full, dice like 2d6, and * to multiply.`);
  const headings = scope.inUnits ? ["number", ...(scope.kinds?.columns.keys() ?? [])] : [];
  const known = [
    ...headings.map((heading) => heading.replaceAll(" ", "_")),
    ...scope.namesOf(undefined),
    ...(side ? sideNames(scope) : []),
  ];
  throw new Fault(
    `${nothing}${guess(typed, known, `Set it first, like "${typed} = 2", or ${scope.isTurn ? `write nation.${typed} for a unit of another game` : 'ask for it with an "input" line'}.`)}`,
  );
}

/** Whether the word is a choice, an answer or something that a table says. */
function isWording(key: string, scope: Scope): boolean {
  const cells = [...scope.book.tables.values()].flatMap(({ headings, cells }) => [...headings, ...cells.flat()]);
  const choices = scope.variables().flatMap((variable) => variable.choices ?? []);
  return [...cells.map(({ words }) => words), ...choices].some((words) => words.key === key);
}
