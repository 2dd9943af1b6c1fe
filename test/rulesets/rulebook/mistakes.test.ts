import { expect, test } from "vitest";
import { language } from "../../../src/rulesets/rulebook/index.ts";
import { review, trial } from "./support.ts";

/** Model-written, as someone who has never programmed might: the steps, the line at fault, and the way to the fix. */
const MISTAKES = [
  ["if d6 > 3\nattacker wins\nelse\ndefender wins\nend", 4, '"otherwise"'],
  ["if d6 > 3 then attacker wins", 2, 'Leave out "then"'],
  ["if d6 > 3:\nattacker wins\nend", 2, "Leave out the colon"],
  ["if d6 == 3\nend", 2, 'one "="'],
  ["if d6 => 3\nend", 2, ">="],
  ["if d6 is higher than 3\nend", 2, "To compare"],
  ["if 2 < d6 < 5\nend", 2, "two things at a time"],
  ["if attacker > defender\nend", 2, "attacker.troops"],
  ["if attacker wins\nend", 2, "if winner = attacker"],
  ["attacker wins if d6 > 3", 2, "The test comes first"],
  ["attacker win", 2, 'did you mean "wins"'],
  ["attacker wins the battle", 2, "quotation marks"],
  ["The attacker rolls a d20", 2, "Begin a note with #"],
  ['input t: one of a, b\nif t = "a" or "b"\nend', 3, "a whole test"],
  ["attacker wins.", 2, "full stop"],
  ["x = random(1, 6)", 2, "write dice"],
  ["x = 10 — 3", 2, "short dash"],
  ["attacker loses 10% of their troops", 2, "attacker.troops"],
  ["both lose 10", 2, "each loses"],
  ["roll d20", 2, "score = d20"],
  ["attack bonus = 2", 2, "attack_bonus"],
  ["x = attacker's troops", 2, "attacker.troops"],
  ["x = troops / 100", 2, 'begin the line with "each"'],
  ["x = enemy.troops", 2, '"each"'],
  ["x = attacker.trops", 2, 'did you mean "troops"'],
  ["x = d20 x 2", 2, "write *"],
  ["x = d20 +", 2, 'missing after "+"'],
  ["x = max(2d20)", 2, "large("],
  ["x = flor(2.5)", 2, 'did you mean "floor"'],
  ["x = min(1,000, attacker.troops)", 2, "like 1000"],
  ["x = 1\nx += 1", 3, "x = x + 1"],
  ["d6 = 3", 2, "means dice"],
  ["end = 3", 2, "Choose another name"],
  ["attacker.troops = attacker.troops - 100", 2, "attacker loses 100"],
  ["defender loses 20 percent", 2, "% sign"],
  ["say The fog lifts", 2, "quotation marks"],
  ['say "The fog lifts', 2, "closing quotation mark"],
  ["repeat 3\nend", 2, "repeat 3 times"],
  ["if d6 > 3\nattacker wins\nend\notherwise\ndefender wins\nend", 5, "take that out"],
  ["input terrain: plains, hills", 2, "one of"],
  ["input morale: number 1-5", 2, '"to"'],
  ["input title: yes or no", 2, "Choose another name"],
  ["input plan: one of hold, charge\nif plan = charge\nend", 3, '"charge"'],
  ["| roll | toll |\n| 1 | 5% |", 2, "table ground"],
  ["table t\n| roll | toll |\n| 1 5% |", 4, "one cell under each"],
  ["table t\n| roll | 1-3 | 1-2 | 1-1 |\n| 1 | a | b | c |", 3, "like 1:2"],
  ["table t\n| roll | toll |\n| 1 | 5% |\nx = t(d6)", 5, "lookup(t"],
  ["table t\n| roll | toll |\n| 1 | 5% |\nx = lookup(t, d6, toll)", 5, '"toll"'],
  ['table t\n| roll | toll |\n| 1 | 5% |\nx = lookup(t, d6, "tol")', 5, 'did you mean "toll"'],
  ["x = 1\naction raid: Raid", 2, "above the first"],
  [Array.from({ length: 11 }, (_, index) => `input each n${index}: yes or no`).join("\n"), 12, "25 options"],
  [`${"if yes\n".repeat(31)}${"end\n".repeat(31)}`, 32, "30 deep"],
  [
    "defender loses d6\ntable examples\n| attacker | defender | dice | defender loses |\n| 9 | 9 | 4 | 5 |",
    5,
    "loses 4, not 5",
  ],
];

test.each(MISTAKES)("%j names its line, quotes it and leads to the fix", (steps, number, fix) => {
  const text = trial(steps);
  expect(() => review(text)).toThrow(`On line ${number}: ${text.split("\n")[number - 1]}\n`);
  expect(() => review(text)).toThrow(fix);
});

test.each([
  ["Border Wars\nattacker wins", "rulebook 2: "],
  ["rulebook 3: Border Wars", "not your game's version"],
  ["rulebook 1: Kalranian", "already uses"],
  ["```text\n\nrulebook 1: Fenced\nwhat\n```", "line 4"],
  [trial("#".repeat(20_000)), "20,000"],
  ["", "empty"],
])("a text that is wrong as a whole says why (%#)", (text, why) => expect(() => review(text)).toThrow(why));

test.each(language.starters)("the starter $id has nothing to point out", ({ text }) => {
  expect(review(text).remarks).toEqual([]);
});
