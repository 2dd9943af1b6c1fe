import { join } from "node:path";
import { openUmpire } from "../src/cli/local.ts";
import { type Entry, LOCAL_SERVER } from "../src/log/entry.ts";
import { builtIn } from "../src/rulesets/index.ts";
import { entryPages, lastSeq } from "../src/store/entries.ts";
import { restoreChain } from "../src/store/restore.ts";
import { openStore } from "../src/store/store.ts";
import { built } from "./built.ts";
import { run, times } from "./games.ts";
import { type Figure, millisecondsOf } from "./report.ts";

const PLAYED = 500;
const FORCES = { attacker: "North 1,200", defender: "South 1,000" };

/** Playing five years takes too long, so some battles are played and then copied under new numbers. */
async function longLog(path: string, length: number): Promise<void> {
  const umpire = await openUmpire(":memory:", builtIn);
  for (const name of ["North", "South"]) await run(umpire, "nation add", { name, troops: "1,000,000,000" });
  for (const _ of times(PLAYED, String)) await run(umpire, "battle kalranian roll", FORCES);
  const records = umpire.store.records(LOCAL_SERVER);
  const played: Entry[] = [];
  for await (const page of entryPages(records, await lastSeq(records))) played.push(...page);
  await umpire.store.close();

  const setUp = played.length - PLAYED;
  const copies = times(length - setUp, (index) => {
    const entry = played[setUp + (index % PLAYED)];
    const body = entry.body
      ?.replace(/"battle":\d+/g, `"battle":${index + 1}`)
      .replace('"interaction":"', `$&${index}-`);
    return { ...entry, seq: setUp + index, battle: index + 1, body: body ?? null };
  });
  const store = await openStore(path);
  const entries = [...played.slice(0, setUp), ...copies];
  await restoreChain(store, LOCAL_SERVER, entries, new Date().toISOString());
  await store.close();
}

export async function benchRestart(folder: string): Promise<Figure[]> {
  const packaged = await import(built("cli/local").href);
  const rulesets = await import(built("rulesets/index").href);
  const figures: Figure[] = [];
  for (const length of [9000, 90_000]) {
    const path = join(folder, `restart-${length}.db`);
    await longLog(path, length);
    const umpire = await packaged.openUmpire(path, rulesets.builtIn);
    const battle = () => packaged.runLocally(umpire, { command: "battle kalranian roll", options: FORCES }, () => {});
    const [first, second] = [await millisecondsOf(battle), await millisecondsOf(battle)];
    await umpire.store.close();
    figures.push({
      name: `The first command after a restart, with ${length.toLocaleString("en")} entries`,
      measured: `${(first / 1000).toFixed(1)} s; the next takes ${second.toFixed(0)} ms`,
    });
  }
  return figures;
}
