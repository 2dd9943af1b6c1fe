import { describe, expect, test } from "vitest";
import { onPhone } from "../../../src/cards/layout/fold.ts";
import { writeCard } from "../../../src/cards/layout/plain.ts";
import { tableWith } from "../../commands/rulebook/support.ts";
import { FORCES, fight, review, trial } from "./support.ts";

const keyed = (...keys) => `table t\n| k | v |\n${keys.map((key) => `| ${key} | 1 |\n`).join("")}x = lookup(t, d6)`;

describe("a new text that would give wrong results", () => {
  test.each([
    ["x = min(attacker.troops, 2,500)", "write 2500"],
    ["x = max(1,250,attacker.troops)", "write 1250"],
    ["x = if(yes, 2,500, 0)", "write 2500"],
    [keyed("1-5", "6 or more"), "Write 6+"],
    [keyed("1-5", "≥6"), "Write 6+"],
    [keyed("6 and over", "1-5"), "Write 6+"],
    [keyed("1-5", "over 5"), "like 6+"],
    [keyed("≤2", "≤4"), "the number at which it starts"],
    ["table t\n| k | 1:1 | >2:1 |\n| 1 | 1 | 2 |", "like 2:1+"],
    ["x = count(5d6 + 1 >= 4)", "count(5d6 >= 4 - 1)"],
    ["pool = 5d6 + 1\nx = count(pool >= 4)", "only a number"],
    ["each pool = 5d6 + 1\nx = large(attacker.pool, 1)", "large(3d6, 1) + bonus"],
  ])("%j is refused with the text to write", (steps, fix) => expect(() => review(trial(steps))).toThrow(fix));

  test.each([
    "x = min(5,100) + dice(2,100) + if(yes,100,200)",
    keyed("2 or less", "3-5", "6+"),
    "input size: one of t\ntable t\n| k | v |\n| 5 or less | 1 |\n| 6 or more | 2 |\nx = lookup(t, size)",
    "pool = if(yes, 5d6, dice(2, 6))\nsame = pool\nx = count(4 <= same)",
  ])("%j is not", (steps) => expect(() => review(trial(steps))).not.toThrow());

  test("a stored one keeps its meaning", () => {
    expect(fight('say "{min(attacker.troops, 2,500)}"').trail[0].text).toBe("2");
  });

  test("a result that is read as dice is pointed out", () => {
    expect(review(trial("table t\n| r | x |\n| 1 | AE |\n| 2 | D1/2 |")).remarks.join()).toContain('"D1/2"');
  });

  test("dividing by a side that was wiped out is found before it is added", () => {
    const steps = "each loses d6% of enemy.troops\nif attacker.troops / defender.troops > 1\nattacker wins\nend";
    expect(review(trial(steps)).remarks[0]).toMatch(/Tried with Kest.*line 3.*divides by zero/);
  });
});

test.each([8, 900])("the card of a battle of %i rounds keeps what was said, and the scores", async (rounds) => {
  const { mod } = await tableWith();
  const text = trial(`each score = d20 + 3
repeat ${rounds} times
  each loses d2 - 1
  if round = ${rounds - 6}
    say "The general is captured"
  end
end
if attacker.score > defender.score + 20
  attacker wins
otherwise
  defender wins
end`);
  await mod.submit({ form: { id: "rulebook:add" } }, { text });
  const words = writeCard(onPhone(await mod.run("battle trial roll", FORCES)).card);
  for (const kept of ["The general is captured", "Attacker's score = d20", "Defender's score = d20", "+ 20: no"])
    expect(words).toContain(kept);
  expect(words).not.toContain("🎲");
});
