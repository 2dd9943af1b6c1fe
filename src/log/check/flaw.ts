import { LongRun } from "../../engine/meter.ts";
import { Refusal } from "../../engine/refusal.ts";
import { UnknownRule } from "../history.ts";

/** The first entry at which a log cannot be true. The message says why, in a sentence about that entry. */
export class Flaw extends Error {
  readonly seq: number;
  /** The same reason in words that a player knows. */
  readonly plainly: string;

  constructor(seq: number, why: string, plainly = why) {
    super(why);
    this.name = "Flaw";
    this.seq = seq;
    this.plainly = plainly;
  }
}

/** No verdict on the log: the entry uses a format, a kind or a rule that came after this checker. */
export class TooOld extends Flaw {
  override name = "TooOld";
}

export function demand(holds: unknown, { seq }: { seq: number }, why: string, plainly?: string): asserts holds {
  if (!holds) throw new Flaw(seq, why, plainly);
}

/** Runs code that was written for honest input. Whatever a forgery makes it throw is a flaw of the entry. */
export function distrusting<T>(entry: { seq: number }, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof Flaw || error instanceof LongRun) throw error;
    if (error instanceof UnknownRule) throw new TooOld(entry.seq, error.message);
    const cause = error instanceof Refusal ? error.message : "Its input or settings are not ones that the rule takes.";
    throw new Flaw(entry.seq, `Its rule cannot be run again. ${cause}`);
  }
}
