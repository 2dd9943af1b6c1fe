import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { Reply, Umpire } from "../src/commands/framework/command.ts";
import { built } from "./built.ts";
import { type Figure, median, millisecondsOf } from "./report.ts";
import { sender } from "./sender.ts";

const { openUmpire } = await import(built("cli/local").href);
const { append } = await import(built("campaign/chain").href);
const { loadingOf } = await import(built("maps/loading").href);
const { builtIn } = await import(built("rulesets/index").href);

/** Each pair of nations has a front of its own, this many places wide. */
const WIDTH = 5;

/**
 * Milliseconds from `/turn close` until every card and the report are ready to post. On each front one side's armies
 * attack and then press on, while the other's hold and then attack, so that each army has two orders.
 */
async function oneTurn(umpire: Umpire, orders: number): Promise<number> {
  const server = randomUUID().replaceAll("-", "");
  const send = sender(umpire, server);
  const run = (member: number, command: string, options = {}): Promise<Reply> => send(member, { command, options });
  await run(0, "calendar set", { date: "1 August 1914", "turn-length": "1 month" });
  await run(0, "setup rule", { setting: "turn.game", value: "wwi" });
  await run(0, "setup rule", { setting: "turn.steps", value: "2" });

  const nations = Array.from({ length: orders / 2 / WIDTH }, (_, nation) => nation);
  const columns = Array.from({ length: WIDTH }, (_, column) => column);
  const places = nations.flatMap((nation) =>
    columns.flatMap((column) => {
      const land = { owner: `Land${nation}`, sea: false };
      return [
        { ...land, name: `Front${nation}x${column}`, neighbours: [`Front${nation ^ 1}x${column}`] },
        { ...land, name: `Rear${nation}x${column}`, neighbours: [`Front${nation}x${column}`] },
      ];
    }),
  );
  for (const nation of nations) {
    await run(0, "nation add", { name: `Land${nation}`, troops: "1m", owner: `${1e6 + nation}` });
    if (nation % 2) await run(0, "war declare", { attacker: `Land${nation}`, defender: `Land${nation ^ 1}` });
  }
  await umpire.store.write(server, (log) => {
    const { ledger } = loadingOf(log.game, { source: "sheet", places }, false);
    append(log, { kind: "campaign", body: { by: "1", at: new Date().toISOString(), interaction: "map", ledger } });
  });

  for (const nation of nations) {
    for (const column of columns) {
      const [force, place] = [`Corps${nation}x${column}`, `Front${nation}x${column}`];
      await run(0, "army add", { nation: `Land${nation}`, name: force, holds: "100k", place });
      if (nation % 2) await run(nation, "hold", { force, choices: "gas" });
      await run(nation, "move", { force, to: `Front${nation ^ 1}x${column}` });
      if (nation % 2 === 0) await run(nation, "move", { force, to: `Rear${nation ^ 1}x${column}` });
    }
  }

  return millisecondsOf(async () => {
    const { buttons = [] } = await run(0, "turn close");
    const { followUps = [] } = await send(0, { button: buttons[0].id });
    const cards = followUps.filter(({ shows }) => shows !== undefined).length;
    if (cards <= orders / 4) throw new Error(`${orders} orders gave only ${cards} cards`);
  });
}

export async function benchTurn(folder: string): Promise<Figure[]> {
  const umpire = await openUmpire(join(folder, "turn.db"), builtIn);
  const times = [];
  for (let round = 0; round < 3; round++) times.push(await oneTurn(umpire, 200));
  const usual = median(times);
  const large = await oneTurn(umpire, 2000);
  await umpire.store.close();
  return [
    { name: "A turn of 200 WWI orders, for 100 armies on 200 places", measured: `${usual.toFixed(0)} ms` },
    { name: "Ten times as many of each", measured: `${(large / usual).toFixed(1)}× as long (${large.toFixed(0)} ms)` },
  ];
}
