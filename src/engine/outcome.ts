// What goes into a rule, and what comes out.
import type { BySide, Side } from "./sides.ts";

/** Options once parsed: plain JSON, which parses to itself. */
export type Input = Record<string, unknown>;

/** Plain JSON, recorded in the log and compared on replay, so it holds facts and no sentences. */
export interface Outcome {
  winner?: Side | null;
  verdict?: string;
  /** Troops lost by each nation, in the order given. */
  losses?: BySide<number[]>;
  [field: string]: unknown;
}
