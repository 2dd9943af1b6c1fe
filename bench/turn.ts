import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { Reply, Umpire } from "../src/commands/framework/command.ts";
import { built } from "./built.ts";
import { inFlight } from "./games.ts";
import { type Figure, median, millisecondsOf } from "./report.ts";
import { sender } from "./sender.ts";

const { openUmpire } = await import(built("cli/local").href);
const { builtIn } = await import(built("rulesets/index").href);

/** How many other nations each one attacks, in rotation. */
const NEIGHBOURS = 4;

/** Milliseconds from `/turn close` until every card and the report are ready to post. */
async function oneTurn(umpire: Umpire, orders: number, nations: number): Promise<number> {
  const send = sender(umpire, randomUUID().replaceAll("-", ""));
  const run = (member: number, command: string, options = {}): Promise<Reply> => send(member, { command, options });

  await run(0, "calendar set", { date: "1 August 1914", "turn-length": "1 month" });
  const armies: object[] = [];
  for (let nation = 0; nation < nations; nation++) {
    const [name, army] = [`Land${nation}`, { id: nation + 1, name: `Corps${nation}` }];
    await run(0, "nation add", { name, troops: "4m", owner: `${1e6 + nation}` });
    await run(0, "army add", { nation: name, name: army.name, holds: "4m" });
    armies.push({ name, army });
  }
  await inFlight(32, orders, (order) => {
    const [nation, nth] = [order % nations, Math.floor(order / nations)];
    const attacker = [{ ...armies[nation], troops: 50_000 }];
    const defender = [{ ...armies[(nation + 1 + (nth % NEIGHBOURS)) % nations], troops: 1, all: true }];
    return run(nation, "order wwi land", { attacker, defender });
  });

  return millisecondsOf(async () => {
    const { buttons = [] } = await run(0, "turn close");
    const { followUps = [] } = await send(0, { button: buttons[0].id });
    const cards = followUps.filter(({ shows }) => shows !== undefined).length;
    if (cards <= orders) throw new Error(`${orders} orders and the weather gave only ${cards} cards`);
  });
}

export async function benchTurn(folder: string): Promise<Figure[]> {
  const umpire = await openUmpire(join(folder, "turn.db"), builtIn);
  const times = [];
  for (let round = 0; round < 3; round++) times.push(await oneTurn(umpire, 200, 60));
  const usual = median(times);
  const against = (took: number): string => `${(took / usual).toFixed(1)}× as long (${took.toFixed(0)} ms)`;
  const figures = [
    { name: "A turn of 200 WWI orders among 60 nations", measured: `${usual.toFixed(0)} ms` },
    { name: "2,000 orders among the same nations", measured: against(await oneTurn(umpire, 2000, 60)) },
    { name: "2,000 orders among 600 nations", measured: against(await oneTurn(umpire, 2000, 600)) },
  ];
  await umpire.store.close();
  return figures;
}
