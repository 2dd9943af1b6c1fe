import { shareOut, sum } from "../../../engine/arithmetic.ts";
import { countOf } from "../../../engine/holding.ts";
import type { Force } from "../../../engine/sides.ts";

/** What one side has left, for each nation and each kind. A game with no `units` has one kind. */
export class Army {
  readonly start: number;
  troops: number;
  readonly #first: number[][];
  readonly #now: number[][];

  constructor(force: Force, kinds: readonly string[] | undefined) {
    this.#first = force.map(({ troops, units = {} }) => (kinds ? kinds.map((kind) => countOf(units, kind)) : [troops]));
    this.#now = this.#first.map((held) => held.slice());
    this.start = sum(this.#first.map(sum));
    this.troops = this.start;
  }

  get nations(): number {
    return this.#now.length;
  }

  /** How many numbers one loss has to be shared among. */
  get size(): number {
    return this.nations * (this.#now[0]?.length ?? 1);
  }

  has(kind: number): number {
    return sum(column(this.#now, kind));
  }

  /** Each of these takes as many as there are, up to `wanted`. */
  lose(wanted: number): void {
    const lost = Math.min(wanted, this.troops);
    const shares = shareOut(lost, this.#now.map(sum));
    this.#now.forEach((held, nation) => {
      shareOut(shares[nation] ?? 0, held).forEach((share, kind) => {
        held[kind] = (held[kind] ?? 0) - share;
      });
    });
    this.troops -= lost;
  }

  /** Gives how many that was. */
  loseKind(wanted: number, kind: number): number {
    const lost = Math.min(wanted, this.has(kind));
    const shares = shareOut(lost, column(this.#now, kind));
    this.#now.forEach((held, nation) => {
      held[kind] = (held[kind] ?? 0) - (shares[nation] ?? 0);
    });
    this.troops -= lost;
    return lost;
  }

  loseInOrder(wanted: number): void {
    let lost = 0;
    for (let kind = 0; lost < wanted && this.troops > 0; kind++) lost += this.loseKind(wanted - lost, kind);
  }

  /** Each nation's weight in what the side gains: what it has now or, if the side is wiped out, what it brought. */
  weights(): number[] {
    return (this.troops > 0 ? this.#now : this.#first).map(sum);
  }

  /** By nation, and then by kind. */
  losses(): number[][] {
    return this.#first.map((held, nation) => held.map((had, kind) => had - (this.#now[nation]?.[kind] ?? 0)));
  }
}

export function column(rows: readonly number[][], index: number): number[] {
  return rows.map((row) => row[index] ?? 0);
}
