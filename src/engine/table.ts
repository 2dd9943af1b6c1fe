import type { Setting } from "./settings.ts";
import type { BySide, Side } from "./sides.ts";

/** Odds run a rule many thousands of times and read none of its words, so costly text goes in a function. */
export type Wording = string | (() => string);

/** `ruling`: the source is broken or unclear and this is our reading. `house`: the source has no such rule or table. */
export type Basis = "ruling" | "house";

/** The log records all of a step's `gathered` dice of one size as a single list. */
export type Bulk = boolean | "gathered";

/** A rule's only way to the world. Playing, replaying and working out odds differ only in the table they pass. */
export interface Table {
  /** Draws one die. `reads` says what the face means, beside what it needed. */
  roll(sides: number, reads: (face: number) => string): number;
  /** Draws a handful. With `bulk` the faces stay off the card and go only in the attached trail. */
  rollMany(count: number, sides: number, reads: (faces: number[]) => string, bulk?: Bulk): number[];
  /** As `rollMany` in bulk, where order means nothing. Odds can then count a face without drawing each die. */
  rollPool(count: number, sides: number, reads: () => string, tally: (face: number, times: number) => void): void;
  /** Reports work other than dice, counted in small additions. Only a rule that can do a great deal of it needs to. */
  work?(amount: number): void;
  /** Writes a line of working. One with a basis is shown among the card's rulings. */
  note(text: Wording, basis?: Basis): void;
  /** Writes a line that a long battle's card must keep. Of those with one `topic`, it keeps the latest. */
  highlight?(text: Wording, topic: string): void;
  /** Returns the answer, or throws to end the step until there is one. A rule must not catch that. */
  choose<Id extends string>(question: Question<Id>): Id;
  /** The value in force for this battle. The action must list the setting. */
  setting<T>(setting: Setting<T>): T;
}

export interface Question<Id extends string = string> {
  prompt: string;
  options: readonly Choice<Id>[];
  /** The answer that odds assume. */
  default: Id;
  /** How things stand, for the card that asks. */
  report(): Report;
}

export interface Choice<Id extends string = string> {
  id: Id;
  label: string;
  side: Side | "both";
  /** Choosing it loses the battle, so the player is asked to confirm. */
  grave?: true;
  /** Why it can no longer be chosen. A record that chose it still replays. */
  closed?: string;
}

/** What a card says besides the trail. All of it is plain text, escaped wherever it is shown. */
export interface Report {
  /** One short line. */
  verdict: string;
  /** What each side's bar measures, where that is not the troops of `outcome.losses`. */
  gauges?: Partial<BySide<Gauge>>;
  /** Lines that describe each side, such as its level. */
  sides?: Partial<BySide<string[]>>;
  /** Lines under each side's losses. The card itself lists `outcome.losses` and what is left. */
  losses?: Partial<BySide<string[]>>;
  sections?: { title: string; lines: string[] }[];
  /** Another action that this result leads on to. A form asks for its other required options, five at most. */
  next?: { action: string; label: string; options: Record<string, unknown> };
}

export interface Gauge {
  had: number;
  left: number;
  /** A plural, such as "ships". */
  unit: string;
}

export interface Roll {
  sides: number;
  faces: number[];
}

export type TrailLine =
  | ({ type: "roll"; text: string; bulk?: true } & Roll)
  | { type: "note"; text: string; basis?: Basis; topic?: string }
  | { type: "answer"; text: string; answer: string };
