import { shareOut, sum } from "../../../engine/arithmetic.ts";
import type { Goods } from "../../../engine/economy.ts";
import { MAX_TROOPS } from "../../../reading/count.ts";

/** One kind of goods, with a count for each nation of a side. */
interface Account {
  now: number[];
  gained: number[];
  lost: number[];
  least: number[];
}

/** What one side holds outside the fight: its resources, and what it gains. In `every turn` it is all that a nation has. */
export class Stock {
  readonly #nations: number;
  readonly #accounts = new Map<string, Account>();

  constructor(nations: number) {
    this.#nations = nations;
  }

  open(kind: string, held: readonly number[] = []): Account {
    const each = (counts: readonly number[]): number[] =>
      Array.from({ length: this.#nations }, (_, nation) => counts[nation] ?? 0);
    const account = this.#accounts.get(kind) ?? {
      now: each(held),
      least: each(held),
      gained: each([]),
      lost: each([]),
    };
    this.#accounts.set(kind, account);
    return account;
  }

  has(kind: string): number {
    return sum(this.open(kind).now);
  }

  /** Shared by what each nation has of it, and never more than that. */
  lose(kind: string, wanted: number): void {
    const account = this.open(kind);
    const shares = shareOut(Math.min(wanted, this.has(kind)), account.now);
    account.now = added(account.now, shares, -1);
    account.lost = added(account.lost, shares);
    account.least = account.least.map((least, nation) => Math.min(least, account.now[nation] ?? 0));
  }

  /** How much more the ledger could hold. */
  room(kind: string): number {
    return Math.max(0, MAX_TROOPS - this.has(kind));
  }

  gain(kind: string, amount: number, weights: readonly number[]): void {
    const account = this.open(kind);
    const shares = shareOut(amount, weights);
    account.now = added(account.now, shares);
    account.gained = added(account.gained, shares);
  }

  /** One nation's count of each kind that it has gained, or lost. */
  total(which: "gained" | "lost", nation: number): Goods {
    const counts = [...this.#accounts].map(([kind, account]) => [kind, account[which][nation] ?? 0] as const);
    return Object.fromEntries(counts.filter(([, count]) => count > 0));
  }
}

function added(counts: readonly number[], shares: readonly number[], sign = 1): number[] {
  return counts.map((count, nation) => count + sign * (shares[nation] ?? 0));
}
