import type { Muster } from "./campaign.ts";
import type { Action, Input, Outcome, Ruleset } from "./ruleset.ts";
import type { BySide } from "./sides.ts";

/** How a game is played in turns. One that says nothing plays its actions as they are listed, and remembers nothing. */
export interface TurnRules {
  /** Its actions, in the order of play. */
  sequence: readonly string[];
  /** Rolled once a turn, with no options, before anything else. */
  opening?: string;
  /** Options that the turn decides, so that an order cannot give them. */
  reserved?: readonly string[];
  /** Actions in which the same troops attack once a turn. */
  once?: readonly string[];
  /** Refuses an order that claims what is not its author's to claim. */
  vet?(input: Input): void;
  /** By action: two armies ordered against each other fight one battle. `joint` has each one's attacking side. */
  meetings?: Readonly<Record<string, (joint: Input, orders: BySide<Input>) => Input>>;
  /** Armies at war that hold any of these units and share a place play this action unordered. */
  patrols?: {
    units: readonly string[];
    action: string;
    options(days: number): Input;
    /** Whether such an order between the two takes its place. */
    givesWayTo(action: string, input: Input): boolean;
  };
  /** What a result leads on to is played at once, by the same armies. */
  followsOn?: true;
  /** The action whose earlier battles between the same nations `recall` is told of. */
  remembers?: string;
  /** Fills in what has been settled earlier in the turn. */
  recall?(action: string, input: Input, turn: Memory): Muster<Input>;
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

export function sequenceOf({ turn, actions }: Ruleset): readonly string[] {
  return turn?.sequence ?? actions.map(({ id }) => id);
}

export function canBeOrdered({ turn }: Ruleset, { id, input }: Action): boolean {
  return id !== turn?.opening && "attacker" in input.shape && "defender" in input.shape;
}
