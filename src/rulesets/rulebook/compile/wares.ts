import { type Price, TROOPS } from "../../../engine/economy.ts";
import { countOf } from "../../../engine/holding.ts";
import { quoted } from "../../../engine/words.ts";
import { MAX_TROOPS } from "../../../reading/count.ts";
import { blaming, Fault, guess, type Line, mistake } from "../mistake.ts";
import type { Book } from "../read/book.ts";
import type { PriceLine } from "../read/prices.ts";
import { ceil, compare, floor, over, times } from "../run/exact.ts";
import { FACTS } from "./facts.ts";
import { findAmong, type Kinds, looseKey } from "./kinds.ts";

const MAX_KINDS = 25;

/** The kinds of goods that a rulebook can name: troops, its units, its resources, and the units of other games. */
export class Wares {
  readonly resources: string[] = [];
  /** Each word that is taken for another game's unit, with the first line that uses it. */
  readonly borrowed = new Map<string, Line>();
  /** Its forces are typed by kind, so that "troops" means all their units together. */
  readonly fightsWithUnits: boolean;
  readonly #kinds: Kinds | undefined;

  constructor(book: Book, kinds: Kinds | undefined) {
    this.#kinds = kinds;
    this.fightsWithUnits = kinds !== undefined && book.actions.length > 0;
    const troops = kinds?.table.keys.find(({ words }) => /^troops?$/.test(words.key));
    if (troops && book.language > 1 && (book.everyTurn || book.resources.length > 0)) {
      throw mistake(troops.line, 'In an economy, "troops" are not a kind of unit. Rename this row, like: soldiers');
    }
    for (const { line, name } of book.resources) {
      if (this.own(name) || FACTS.has(name))
        throw mistake(line, `There is already something called ${quoted(name)}. Choose another name.`);
      if (this.resources.push(name) > MAX_KINDS)
        throw mistake(line, `A rulebook may have ${MAX_KINDS} resources at most.`);
    }
  }

  /** All that the rulebook itself defines. */
  get names(): string[] {
    return [...(this.fightsWithUnits ? [] : [TROOPS]), ...(this.#kinds?.keys ?? []), ...this.resources];
  }

  resource(typed: string): string | undefined {
    return this.resources.length > 0 ? findAmong(this.resources, typed) : undefined;
  }

  own(typed: string): string | undefined {
    if (/^troops?$/i.test(typed)) return TROOPS;
    const row = this.#kinds?.find(typed);
    return row === undefined ? this.resource(typed) : this.#kinds?.keys[row];
  }

  /** The same text must compile on any server, so whether another game has the unit is checked only when it is added. */
  ownOrBorrowed(typed: string, line: Line): string {
    const known = this.own(typed) ?? findAmong([...this.borrowed.keys()], typed);
    if (known) return known;
    if (this.borrowed.set(looseKey(typed), line).size > MAX_KINDS)
      throw new Fault(`A rulebook may name ${MAX_KINDS} units of other games at most.`);
    return looseKey(typed);
  }

  /** For what is added to a nation, which must be of one kind. */
  refuseMixed(kind: string): void {
    if (kind === TROOPS && this.fightsWithUnits)
      throw new Fault(
        `This game's forces are units, so name a kind in place of "troops", like ${quoted(this.#kinds?.names[0] ?? "")}.`,
      );
  }
}

export function compilePrices(lines: readonly PriceLine[], wares: Wares): Price[] {
  const prices = new Map<string, Price>();
  for (const line of lines) {
    const price = blaming(line.line, () => compilePrice(line, wares));
    if (prices.has(price.kind))
      throw mistake(
        line.line,
        `${quoted(price.kind)} has a price already. Put all its costs on one line, with commas between them.`,
      );
    prices.set(price.kind, price);
  }
  return [...prices.values()];
}

function compilePrice({ line, lot: { count: lot, kind: sold }, costs }: PriceLine, wares: Wares): Price {
  const kind = wares.ownOrBorrowed(sold, line);
  wares.refuseMixed(kind);
  if (typeof lot !== "number" || lot < 1 || lot > MAX_TROOPS)
    throw new Fault("What is sold needs a whole number, like: price 1,000 troops: 4 gold");
  const rates = costs.map(({ count, kind: typed }) => {
    const resource = wares.resource(typed);
    if (!resource)
      throw new Fault(
        `A price is paid in resources, and ${quoted(typed)} is not one${guess(typed, wares.resources, `Add the line: resource ${typed}`)}`,
      );
    if (resource === kind) throw new Fault(`${quoted(kind)} cannot be bought with itself. Take it out of the cost.`);
    if (count === 0 || compare(count, MAX_TROOPS) > 0)
      throw new Fault("A cost must be above 0, and a trillion at most.");
    return { resource, each: over(count, lot) };
  });
  if (new Set(rates.map(({ resource }) => resource)).size < rates.length)
    throw new Fault("A resource is listed twice. Add them up.");
  return {
    kind,
    lot,
    cost: (count) =>
      Object.fromEntries(rates.map(({ resource, each }) => [resource, ceil(times(each, count)).valueOf()])),
    affordable: (held) =>
      Math.min(MAX_TROOPS, ...rates.map(({ resource, each }) => floor(over(countOf(held, resource), each)).valueOf())),
  };
}
