import type { Holding, Units } from "./holding.ts";
import type { Mark } from "./marks.ts";
import type { BySide, Side } from "./sides.ts";

/** What the ledger tells a ruleset about a registered nation, or the one of its armies, that is about to fight. */
export interface Standing {
  /** If the party is an army, this and every field below describe the army and not its nation. */
  name: string;
  isArmy: boolean;
  troops: number;
  /** What it would have with all its battle losses made good. */
  fullStrength: number;
  /** What is in no unfinished fight and, for a nation, in no army. */
  free: Holding;
  /** All the units and resources of its nation. Unknown for a battle that is being amended. */
  treasury?: Units | undefined;
  /** The traits of the place that is fought over, on a map. */
  ground?: Readonly<Record<string, string>> | undefined;
  /** Of its free troops, those that have not attacked under this ruleset in the current turn. */
  rested: number;
  /** As typed, by the names in `Ruleset.traits` and `armyTraits`. An army has its nation's, except where it has its own. */
  traits: Readonly<Record<string, string>>;
  /** Its finished battles under this ruleset in the current turn, with each side's troops. Empty with no calendar. */
  thisTurn: { side: Side; verdict: string | null; troops?: BySide<number> | undefined }[];
  /** It declared war in the current turn on a nation that it now faces. */
  declaredWar: boolean;
}

/** What one party puts into a battle besides its troops, and what the outcome does to that. */
export interface Commitment {
  brings?: Units;
  /** The units that it loses, which need not be ones that it brought: a raid costs its target `economy`. */
  loses?: Units;
  /** It attacks, although it is the defender. */
  attacks?: boolean;
  /** What each of the armies that split off from it takes along. */
  splits?: Units[];
}

export interface Muster<Input> {
  /** The input with the ledger's part filled in. What the moderator typed always stands. */
  input: Input;
  /** A sentence for each thing filled in and each warning. */
  notes: string[];
  /** What a moderator must confirm before the roll. */
  concerns?: string[];
  /** What the card must show, whatever else gives way. */
  marks?: Mark[];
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
