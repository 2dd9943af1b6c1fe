import { expect, test } from "vitest";
import { append } from "../../../src/campaign/chain.ts";
import { stats } from "../../../src/commands/log/stats.ts";
import { openTable } from "../../support/table.ts";

async function statsAfter(countsByDie, input = {}) {
  const rolls = countsByDie.map((counts) => ({
    sides: counts.length,
    faces: counts.flatMap((count, index) => new Array(count).fill(index + 1)),
  }));
  const { store, server, records, game } = await openTable();
  const [secret, at] = ["0".repeat(64), "2026-01-01T00:00:00Z"];
  const body = { by: "1", at, interaction: "1", secret, seed: secret, step: 1, rolls, outcome: null };
  await store.write(server, (log) => append(log, { kind: "step", body }, { battle: 1 }));
  return stats.run(input, { records, game: await game() });
}

test.each([
  [[1, 0, 2, 0], "Too few rolls to judge."],
  [[22, 28, 24, 26], "Chance explains these rolls."],
  [[15, 25, 22, 38], "The d4 is uneven, but chance can explain it."],
  [[10, 10, 10, 70], "Chance hardly explains the d4."],
])("faces of %j read: %s", async (counts, verdict) => {
  const { card, files } = await statsAfter([counts]);
  expect(card.lead[0]).toEqual([{ strong: verdict }]);
  expect(files[0].name).toBe(card.image);
});

test("each die's mean stands beside a fair one, the most rolled first", async () => {
  const { card, data } = await statsAfter([
    [1, 3],
    [5, 5, 10],
  ]);
  expect(card.sections[0].lines).toEqual([
    [{ strong: "d3" }, " 20 rolls: 2.25 (2)"],
    [{ strong: "d2" }, " 4 rolls: 1.75 (1.5)"],
  ]);
  expect(data.dice[1]).toMatchObject({ sides: 2, counts: [1, 3], chance: null });
});

test("a server with no rolls is told so, and a die never rolled is refused", async () => {
  expect((await statsAfter([])).card.lead[0]).toMatch(/No dice/);
  await expect(statsAfter([[1, 1]], { sides: 20 })).rejects.toThrow(/No d20 .* Try 2\./);
});
