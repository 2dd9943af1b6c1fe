import { oneLine } from "../../../engine/words.ts";
import type { Line } from "../mistake.ts";
import { decimalOf, type Exact, over } from "../run/exact.ts";
import { Words } from "../run/values.ts";
import { type Formula, readFormula } from "./formula.ts";
import { DICE, Tokens } from "./tokens.ts";

export interface Cell {
  line: Line;
  /** As typed, without quotation marks. A key or a heading is found by these words, whatever else they could be. */
  words: Words;
  /** What looking it up gives. */
  formula: Formula;
}

const AMOUNT = String.raw`(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?|\.\d+`;
const NUMBER = `([+-]?)(${AMOUNT})(?: ?: ?(${AMOUNT}))?( ?%)?`;
const NUMBER_OR_RANGE = new RegExp(String.raw`^${NUMBER}(?: ?\+| ?(?:-|to) ?${NUMBER})?$`, "i");
const TERM = String.raw`(?:${DICE}|\d+(?:\.\d+)?)%?`;
const SUM_WITH_DICE = new RegExp(`^(?=.*d)[+-]?${TERM}(?: ?[-+*/×÷] ?${TERM})*$`, "i");

const plain = (text: string): string => text.replace(/[−–]/g, "-");

/** A range counts as its lower end, and in "26-50%" the sign belongs to both. */
export function numberIn(text: string): Exact | undefined {
  const [, sign, above, below = "1", percent, , , , laterPercent] = NUMBER_OR_RANGE.exec(plain(text)) ?? [];
  if (above === undefined) return undefined;
  const divisor = decimalOf(below.replaceAll(",", ""));
  if (divisor === 0) return undefined;
  return over(over(decimalOf(`${sign}${above.replaceAll(",", "")}`), divisor), (percent ?? laterPercent) ? 100 : 1);
}

/** A `label` is a key or a heading, and is never rolled. */
export function readCell(line: Line, raw: string, label: boolean): Cell {
  const typed = oneLine(raw);
  const [, inside] = /^"([^"]*)"$/.exec(typed) ?? [];
  const words = inside === undefined ? new Words(typed, numberIn(typed)) : new Words(inside);
  const rolls = !label && SUM_WITH_DICE.test(plain(typed));
  // "10%" and "3:2" are numbers that the working should show as they were typed.
  const value = /^[\d.:]+%?$/.test(typed) && /[%:]/.test(typed) ? words : (words.number ?? words);
  return {
    line,
    words,
    formula: rolls ? readFormula(new Tokens(line, 1, typed)) : { type: "value", value, typed },
  };
}
