import { beforeAll, expect, test } from "vitest";
import { battleIndex } from "../../src/page/search.ts";
import { openTable } from "../support/table.ts";

const index = battleIndex();

beforeAll(async () => {
  const table = await openTable({ closeWithTest: false });
  const run = async (command, options) => {
    const reply = await table.as().run(command, options);
    expect(reply.refused, reply.words).toBeUndefined();
  };
  const fight = (attacker, defender, title?) => run("battle kalranian roll", { attacker, defender, title });
  await fight("Muscovy 100", "Sweden 100");
  for (const name of ["Muscovy", "Prussia", "Sweden"]) await run("nation add", { name, troops: "1m" });
  await run("army add", { nation: "Prussia", name: "Guards", holds: "5,000" });
  await fight("Muscovy 100", "Sweden 100", "Poltava, 1709");
  await fight("Guards", "Sweden 100");
  await run("nation edit", { name: "Muscovy", rename: "Russia", aliases: "Tsardom" });
  await run("army edit", { name: "Guards", rename: "Old Guard" });
  await fight("Russia 100", "Prussia 100");
  await fight("Côte d'Ivoire 100", "北方帝国 100");
  for (const entry of await table.entries()) index.keep(entry);
  await table.store.close();
});

test.each([
  ["", [5, 4, 3, 2, 1]],
  ["Russia", [4, 2, 1]],
  ["russ", [4, 2, 1]],
  ["Muscovy", [4, 2, 1]],
  ["Tsardom", [4, 2, 1]],
  ["Prussia", [4, 3]],
  ["Guards", [3]],
  ["old guard", [3]],
  ["Russia v Sweden", [2, 1]],
  ["prussia russia", [4]],
  ["1709", [2]],
  ["#3", [3]],
  ["cote d’ivoire", [5]],
  ["帝国", [5]],
  ["ussia", []],
])("%j finds the battles %j", (typed, numbers) => {
  expect(index.search(typed)).toEqual(numbers);
});

test("a slip is offered the nearest name", () => {
  expect([index.search("Swedn"), index.suggest("Swedn")]).toEqual([[], ["Sweden"]]);
});
