import type { BySide, Side } from "./sides.ts";

/** What the ledger tells a ruleset about a registered nation that is about to fight. */
export interface Standing {
  name: string;
  troops: number;
  /** What it would have with all its battle losses made good. */
  fullStrength: number;
  /** As typed, by the names in `Ruleset.traits`. */
  traits: Readonly<Record<string, string>>;
  /** Its finished battles under this ruleset in the current turn. Empty while there is no calendar. */
  thisTurn: { side: Side; verdict: string | null }[];
  /** It declared war in the current turn on a nation that it now faces. */
  declaredWar: boolean;
}

export interface Muster<Input> {
  /** The input with the ledger's part filled in. What the moderator typed always stands. */
  input: Input;
  /** A sentence for each thing filled in and each warning. */
  notes: string[];
}

export interface Returning {
  months: number;
  troops: BySide<number[]>;
}

export interface Peace {
  atWar: boolean;
  /** When its last war ended, in milliseconds; null if it has never been in one. */
  since: number | null;
}
