import type { z } from "zod";
import type { Muster } from "./campaign.ts";
import type { Units } from "./holding.ts";
import type { Input, Outcome } from "./outcome.ts";
import type { SettingReader } from "./settings.ts";
import type { BySide, Side } from "./sides.ts";
import type { Question } from "./table.ts";

/** What a commander has decided, as typed, by the names in `TurnRules.choices`. */
export type Choices = Readonly<Record<string, string>>;

/** How a game is played in turns. One that says nothing plays its actions as they are listed, and remembers nothing. */
export interface TurnRules {
  /** Its actions, in the order of play. */
  sequence: readonly string[];
  /** Rolled once a turn, with no options, before anything else. */
  opening?: string;
  /** The action that takes land. If left out it is the first, and null means that there is none. */
  ground?: string | null;
  /** The default of the setting `turn.steps`, if not 1. */
  steps?: number;
  /**
   * What a commander decides. The choice `x` fills the option `attacker-x` or `defender-x`, or else the attacker's
   * fills `x`. Every other option is a trait on file.
   */
  choices?: Readonly<Record<string, z.ZodType>>;
  /** What a season puts on file for a new nation of this name, so that it can fight with no help from a moderator. */
  startingTraits?(name: string, setting: SettingReader): Record<string, string>;
  /** Options that the turn decides, so that neither a choice nor a trait fills them. */
  reserved?: readonly string[];
  /** Adds what follows from how the sides have met, and takes out what cannot apply there. */
  terms?(action: string, input: Input, situation: Situation): Input;
  /** A better measure of one side in the ground action than its troops. */
  strength?(input: Input, side: Side, setting: SettingReader): number;
  /** The fewest troops that can fight, if not 1. */
  minTroops?: number;
  /** The most troops that a side brings against so many. */
  maxTroops?(enemies: number): number;
  /** The most of one kind of unit that a side brings. */
  maxUnits?: number;
  /** Whether a win for the attacker takes the land, if not every one does. */
  takesLand?(outcome: Outcome): boolean;
  /** Answers a battle's question for its players. If left out, the first answer is taken. */
  answer?(question: Question, choices: BySide<Choices>): string;
  navy?: Navy;
  /** By action: the orders that strike at a whole nation and not at one of its forces. */
  raids?: Readonly<Record<string, Raid>>;
  /** By action: how an earlier release made one battle of two opposed orders. The checker needs it for stored turns. */
  meetings?: Readonly<Record<string, (joint: Input, orders: BySide<Input>) => Input>>;
  /** The action whose earlier battles between the same nations `recall` is told of. */
  remembers?: string;
  /** Fills in what has been settled earlier in the turn. */
  recall?(action: string, input: Input, turn: Memory): Muster<Input>;
}

export interface Situation {
  choices: BySide<Choices>;
  /** Most of the defenders were turned back from attacking these attackers. */
  meeting: boolean;
  /** Most of the attackers cross a sea. */
  landing: boolean;
  /** The outcome of the turn's opening, once it has been rolled. */
  opening: Outcome | undefined;
  setting: SettingReader;
}

/** Fleets stand in seas, and fight only if they find each other. */
export interface Navy {
  ships: readonly string[];
  /** The actions that set one fleet on another. */
  orders: readonly string[];
  /** What enemy fleets roll when they share a sea for so many days, given the actions that they were ordered to. */
  search(days: number, ordered: readonly string[]): { action: string; options: Input };
}

export interface Raid {
  /** The kinds of unit that can be sent. */
  units: readonly string[];
  /** The battles that it stands for. `theirs` is all that the target's nation has. */
  strikes(ours: Units, theirs: Units, opening: Outcome | undefined): Strike[];
}

export interface Strike {
  action: string;
  /** The kinds of unit that each side brings. */
  units: BySide<readonly string[]>;
  /** The target must have land in reach. */
  needsReach?: true;
}

export interface Memory {
  opening: Recalled | undefined;
  earlier: Recalled[];
  /** Undefined for a side that has nobody on the ledger. */
  declaredWar: BySide<boolean | undefined>;
  names: BySide<string[]>;
}

/** A battle of the present turn that is neither hidden nor void. */
export interface Recalled {
  number: number;
  names: BySide<string[]>;
  outcome: Outcome;
}
