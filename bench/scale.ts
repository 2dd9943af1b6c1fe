import { join } from "node:path";
import { sql } from "kysely";
import { openUmpire } from "../src/cli/local.ts";
import type { Umpire } from "../src/commands/framework/command.ts";
import { builtIn } from "../src/rulesets/index.ts";
import { inFlight, run } from "./games.ts";
import { type Figure, median, millisecondsOf } from "./report.ts";

const ENTRIES = 1000;
const FORCES = { attacker: "North 1,200", defender: "South 1,000" };
const GROWING = ["entries", "battles", "tags", "movements", "engagements"];

/** A thousand entries, nearly all of them battles between two registered nations. */
async function campaign(path: string): Promise<Umpire> {
  const umpire = await openUmpire(path, builtIn);
  for (const name of ["North", "South"]) await run(umpire, "nation add", { name, troops: "1,000,000,000" });
  await inFlight(32, ENTRIES - 3, () => run(umpire, "battle kalranian roll", FORCES));
  return umpire;
}

/** Playing a million battles takes too long, so the thousand are copied in SQL under new numbers, codes and ids. */
async function multiply({ store }: Umpire, times: number): Promise<void> {
  const offset = `copies.n * ${ENTRIES}`;
  const fresh: Record<string, string> = {
    code: "lower(hex(randomblob(8)))",
    interaction: "hex(randomblob(16))",
    battle: `case when battle > 0 then battle + ${offset} else battle end`,
    ...Object.fromEntries(["seq", "number", "line"].map((column) => [column, `${column} + ${offset}`])),
  };
  const copies = `with recursive copies(n) as (select 1 union all select n + 1 from copies where n < ${times - 1})`;
  const { db } = store;
  await sql`pragma synchronous = off`.execute(db);
  await sql`pragma cache_size = -500000`.execute(db);
  for (const { name, columns } of (await db.introspection.getTables()).filter(({ name }) => GROWING.includes(name))) {
    const names = columns.map((column) => `"${column.name}"`);
    const values = columns.map((column) => fresh[column.name] ?? `"${column.name}"`);
    await sql
      .raw(`insert into ${name} (${names}) ${copies} select ${values} from copies cross join ${name}`)
      .execute(db);
  }
  const added = (times - 1) * ENTRIES;
  await sql`update servers set seq = seq + ${added}, battles = battles + ${added}`.execute(db);
  await sql`update nations set lines = lines + ${added}`.execute(db);
  await store.close();
}

export async function benchScale(folder: string): Promise<Figure[]> {
  await multiply(await campaign(join(folder, "large.db")), 1000);
  const logs = [await campaign(join(folder, "small.db")), await openUmpire(join(folder, "large.db"), builtIn)];
  const codes = [];
  for (const umpire of logs) {
    // The second, since /verify also checks the entry before, and a copy's hash is wrong.
    await run(umpire, "battle kalranian roll", FORCES);
    codes.push((await run(umpire, "battle kalranian roll", FORCES)).data?.code);
  }

  const asked: [string, string, (log: number) => object][] = [
    ["A battle", "battle kalranian roll", () => FORCES],
    ["`/verify`", "verify", (log) => ({ code: codes[log] })],
    ["`/log list`", "log list", () => ({})],
    ["`/log list` for one nation", "log list", () => ({ nation: "North" })],
    ["`/nation show`", "nation show", () => ({ name: "North" })],
  ];
  const figures: Figure[] = [];
  for (const [name, command, options] of asked) {
    const times: number[][] = [[], []];
    for (let round = 0; round < 200; round++) {
      for (const log of [0, 1])
        times[log].push(await millisecondsOf(() => run(logs[log], command, { ...options(log) })));
    }
    const [small, large] = times.map(median);
    const measured = `${(large / small).toFixed(2)}× (${large.toFixed(2)} ms against ${small.toFixed(2)})`;
    figures.push({
      name: `${name}, 1,000,000 entries against 1,000`,
      measured,
    });
  }
  for (const { store } of logs) await store.close();
  return figures;
}
