import { sql } from "kysely";
import { expect, test } from "vitest";
import { compiledOnce, MOST_LISTED } from "../../src/store/compiled.ts";
import { openTable } from "../support/table.ts";

test("a query that is compiled once binds each call's own server and values, in lists of any length", async () => {
  const { store } = await openTable();
  let builds = 0;
  const echo = compiledOnce(({ server }, { word }, first, second) => {
    builds++;
    const values = [server, ...second, "constant", word, ...first, word].map((value) => sql`cast(${value} as text)`);
    return sql`select ${sql.join(values, sql` || ' ' || `)} as said`;
  });
  const said = async (server, ...given) => (await echo(store.records(server), ...given))[0].said;

  expect(await said("1", { word: "a" }, ["b"], ["c", "d"])).toBe("1 c d constant a b a");
  expect(await said("2", { other: 1, word: "e" }, ["f"], ["g", "h"])).toBe("2 g h constant e f e");
  expect(builds).toBe(1);
  expect(await said("3", { word: "a" }, ["b", "c"], ["d"])).toBe("3 d constant a b c a");
  const long = Array.from({ length: MOST_LISTED + 1 }, (_, place) => `x${place}`);
  expect(await said("4", { word: "a" }, long, [])).toBe(`4 constant a ${long.join(" ")} a`);
});

test("a query that reads a value while it is compiled fails, and does not keep the first call's", async () => {
  const { records } = await openTable();
  await expect(compiledOnce((_, number) => sql`select ${number + 1}`)(records, 1)).rejects.toThrow("not read them");
});
