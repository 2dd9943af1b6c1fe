import type { Units } from "./holding.ts";
export const SIDES = ["attacker", "defender"] as const;

export type Side = (typeof SIDES)[number];
export type BySide<T> = Record<Side, T>;

/** Someone named in a battle. `player` is the id of a member mentioned beside the name. */
export interface Party {
  name: string;
  player?: string;
  troops?: number;
  /**
   * Given in a game whose forces are kinds of unit. `troops` is then their sum, and the ledger keeps only the units.
   */
  units?: Units;
  /** The part of the nation that fights. */
  army?: { id: number; name: string };
  /** It was named with no count, so it fights with all that it has when the battle is rolled. */
  all?: true;
}

/** One nation's part of a force. `notes` are the items typed after it in square brackets. */
export interface Contingent extends Party {
  troops: number;
  notes?: string[];
}

export type Force = Contingent[];

export function enemyOf(side: Side): Side {
  return side === "attacker" ? "defender" : "attacker";
}

/** Calls `make` for the attacker first, which is also the order in which every game rolls. */
export function bySide<T>(make: (side: Side) => T): BySide<T> {
  return { attacker: make("attacker"), defender: make("defender") };
}

/** The attacker's items, then the defender's. */
export function bothSides<T>({ attacker, defender }: BySide<readonly T[]>): T[] {
  return [...attacker, ...defender];
}

/** The side with the greater score, given as the attacker's less the defender's. */
export function ahead(lead: number): Side | null {
  if (lead === 0) return null;
  return lead > 0 ? "attacker" : "defender";
}

export function troopsOf(parties: readonly Party[]): number {
  return parties.reduce((total, { troops = 0 }) => total + troops, 0);
}

/** A side in a few words, for a line of working or a verdict. */
export function nameOf(parties: readonly Party[]): string {
  const names = [...new Set(parties.map(({ name }) => name))];
  return names.length > 2 ? `${names[0]} and ${names.length - 1} allies` : names.join(" and ");
}

/** "Eskar wins", but "Eskar and Pell win", and "Attackers win" for a force given as a bare number. */
export function does(parties: readonly Party[], singular: string, plural: string): string {
  const name = nameOf(parties);
  return `${name} ${parties.some((party) => party.name !== name) || name === "Attackers" || name === "Defenders" ? plural : singular}`;
}
