// What to say where a formula stops making sense. The author has never programmed, so each names the fix.
import type { Refusal } from "../../../engine/refusal.ts";
import { quoted } from "../../../engine/words.ts";
import type { Tokens } from "./tokens.ts";

const TESTS = "To compare, use = for is, <> for is not, or one of < <= > >=.";
const OWN_LINE = 'Put each step on a line of its own, and close an "if" with a line that says "end".';
const ROUND_BRACKETS = "Use round brackets in a formula: ( and ).";
const QUOTES = 'Put words between double quotation marks, like "hills".';

const FIXES: ReadonlyMap<string, string> = new Map([
  ["==", 'Write one "=", not two.'],
  ["!=", 'For "is not", write <>.'],
  ["=>", 'For "at least", write >=.'],
  ["=<", 'For "at most", write <=.'],
  ["&&", 'Write the word "and".'],
  ["&", 'Write the word "and".'],
  ["||", 'Write the word "or".'],
  ["x", "To multiply, write * or ×."],
  ["times", "To multiply, write * or ×."],
  ["plus", "To add, write +."],
  ["minus", "To take away, write -."],
  ["—", "To take away, write the short dash: -"],
  ["divided", "To divide, write / or ÷."],
  ["percent", "Write the % sign, as in 20% of loser.troops."],
  ["then", `Leave out "then". ${OWN_LINE}`],
  [":", `Leave out the colon. ${OWN_LINE}`],
  [";", "Between the parts of a function, write a comma. Each step has a line of its own."],
  [",", `A comma belongs only inside a function, like min(5, bonus). Write decimals with a point. ${OWN_LINE}`],
  [".", "Leave out the full stop."],
  [")", "It closes a bracket that was never opened. Take it out, or add a ( before it."],
  ["!", "Only dice can explode, as in 3d6!."],
  ["'", QUOTES],
  ["[", ROUND_BRACKETS],
  ["{", ROUND_BRACKETS],
  ["wins", "To test who has won, write: if winner = attacker"],
  ...["is", "equals", "beats", "greater", "less", "more"].map((word) => [word, TESTS] as const),
  ...["attacker", "defender", "winner", "loser"].map((word) => [word, OWN_LINE] as const),
]);

/** The formula was whole, and then came this. */
export function stray(tokens: Tokens): Refusal {
  const { key, typed, type } = tokens.peek();
  const sign = `Put a sign such as + or * before it. If it is part of a name, join the words with _.`;
  const fix = FIXES.get(key) ?? (type === "sign" && key !== "(" ? "Take it out." : sign);
  return tokens.wrong(`${quoted(typed.replaceAll('"', ""))} does not fit here. ${fix}`);
}

/** A number, a name or dice should have come next. */
export function gap(tokens: Tokens): Refusal {
  const { key, typed } = tokens.peek();
  const before = quoted(tokens.peek(-1).typed);
  if (tokens.done) return tokens.wrong(`Something is missing after ${before}. Put a number, a name or dice there.`);
  if (["'", "[", "{"].includes(key)) return stray(tokens);
  return tokens.wrong(`A number, a name or dice should come between ${before} and ${quoted(typed)}.`);
}

export function finish(tokens: Tokens): void {
  if (!tokens.done) throw stray(tokens);
}
