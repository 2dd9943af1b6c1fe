import type { TurnInput } from "../../../engine/economy.ts";
import { drawHandful, type Handful, readTotal, type Tray } from "../../../engine/handful.ts";
import { type BySide, bySide, type Force, type Side } from "../../../engine/sides.ts";
import type { Bulk, Choice, Report, Table } from "../../../engine/table.ts";
import { grouped, shortened } from "../../../engine/words.ts";
import { MOST } from "../limits.ts";
import { Fault, type Line } from "../mistake.ts";
import { Army } from "./army.ts";
import { type Exact, weightOf } from "./exact.ts";
import { Stock } from "./stock.ts";
import { Rolled, type Value } from "./values.ts";

export const LONGEST_NOTE = 300;
const MAX_NOTES = 2000;
const NOTES_AFTER_AN_ANSWER = 40;
const DICE_ON_CARD = 50;
/** Later dice are recorded as one list for each size of die, which keeps the log entry of a long battle small. */
const HANDFULS_RECORDED_APART = 1000;

const overLimit = (limit: number, what: string, fix: string): Fault =>
  new Fault(`This passed the limit of ${grouped(limit)} ${what}. ${fix}`);

const readFaces = (faces: number[]): string => (faces.length > 1 ? readTotal(faces) : "");

/** One run of an action or of `every turn`: all that its steps can change, and the one place where its limits are kept. */
export class Fight {
  readonly forces: BySide<Force>;
  readonly armies: BySide<Army>;
  readonly stocks: BySide<Stock>;
  /** In `every turn`, whose nation stands as the attacker, with nobody against it. */
  readonly nation: TurnInput | undefined;
  /** The value of each name, in the slot that the compiler gave it. */
  readonly values: (Value | undefined)[] = [];
  /** What dice, lookups and choices last came to, so that the working can be written without doing them again. */
  readonly seen: (Value | undefined)[] = [];
  /** The step being run. */
  line: Line;
  winner: Side | null = null;
  verdict: string | undefined;
  round = 0;
  /** The row that `units(…)` has reached. */
  kind = 0;
  dice = 0;

  readonly #table: Table;
  readonly #tray: Tray;
  readonly #maxWork: number;
  readonly #sizes = new Set<number>();
  readonly #lateHighlights = new Map<string, string>();
  /** Odds never read the working, and so need not pay for writing it. */
  #isRead = false;
  #handfuls = 0;
  #steps = 0;
  #work = 0;
  #notesLeft = MAX_NOTES;

  constructor(
    forces: BySide<Force>,
    kinds: readonly string[] | undefined,
    table: Table,
    line: Line,
    nation?: TurnInput,
  ) {
    this.forces = forces;
    this.nation = nation;
    this.stocks = bySide((side) => new Stock(forces[side].length));
    this.#maxWork = Math.min(MOST.work, Math.floor(MOST.workOfATurn / (nation?.nations ?? 1)));
    this.armies = bySide((side) => new Army(forces[side], kinds));
    this.line = line;
    this.#table = table;
    this.#tray = { table: this, bulk: false, spare: Number.POSITIVE_INFINITY, ranOut: false };
  }

  step(line: Line, work: number): void {
    this.line = line;
    if (++this.#steps > MOST.steps) throw overLimit(MOST.steps, "steps", "Repeat fewer times.");
    this.work(work);
  }

  /** A unit is about one sum of small whole numbers. */
  work(amount: number): void {
    this.#work += amount;
    if (this.#work > this.#maxWork)
      throw overLimit(this.#maxWork, "sums", "Repeat fewer times, or round(…) long fractions.");
    this.#table.work?.(amount);
  }

  /** Fractions are slower than whole numbers, and long ones much slower, so they are charged for. */
  sum<Result extends Exact>(apply: (a: Exact, b: Exact) => Result, a: Exact, b: Exact): Result {
    const result = apply(a, b);
    const weight = Math.max(weightOf(a), weightOf(b), weightOf(result));
    if (weight > 0) this.work(weight);
    return result;
  }

  roll(handful: Handful): Rolled {
    this.#tray.bulk = handful.count > DICE_ON_CARD;
    return new Rolled(drawHandful(handful, this.#tray, readFaces));
  }

  /** For the tray. */
  rollMany(count: number, sides: number, reads: (faces: number[]) => string, bulk?: Bulk): number[] {
    if (this.dice + count > MOST.dice)
      throw overLimit(MOST.dice, "dice", "Roll fewer, such as one for each 1,000 troops.");
    if (this.#sizes.add(sides).size > MOST.sizesOfDice)
      throw overLimit(MOST.sizesOfDice, "sizes of dice", "Use fewer.");
    this.work(10 + 5 * count);
    this.dice += count;
    return this.#table.rollMany(count, sides, reads, ++this.#handfuls > HANDFULS_RECORDED_APART ? "gathered" : bulk);
  }

  /** A line with a `topic` is a highlight. Once the working is too long, only the latest on each topic is written. */
  note(words: () => string, topic?: string): void {
    const line = (): string => {
      this.#isRead = true;
      return shortened(words(), LONGEST_NOTE);
    };
    this.#notesLeft -= 1;
    if (this.#notesLeft === -1) this.#table.note("The working is too long to write out from here on.");
    if (this.#notesLeft >= 0) {
      if (topic) this.#table.highlight?.(line, topic);
      else this.#table.note(line);
    } else if (topic && this.#isRead) {
      this.#lateHighlights.delete(topic);
      this.#lateHighlights.set(topic, line());
    }
  }

  writeLateHighlights(): void {
    for (const [topic, line] of this.#lateHighlights) this.#table.highlight?.(line, topic);
    this.#lateHighlights.clear();
  }

  ask(prompt: string, options: readonly Choice[], report: () => Report): string {
    this.writeLateHighlights();
    const answer = this.#table.choose({ prompt, options, default: options[0]?.id ?? "", report });
    this.#notesLeft = Math.max(this.#notesLeft, NOTES_AFTER_AN_ANSWER);
    return answer;
  }
}
