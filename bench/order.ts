import { join } from "node:path";
import type { Umpire } from "../src/commands/framework/command.ts";
import { built } from "./built.ts";
import { times } from "./games.ts";
import { type Figure, median, millisecondsOf } from "./report.ts";
import { sender } from "./sender.ts";

const { openUmpire } = await import(built("cli/local").href);
const { builtIn } = await import(built("rulesets/index").href);

/** A member who plays no nation. */
const MODERATOR = 5000;

/** Twenty players each attack the next one's nation, ten times over. */
async function millisecondsAmong(umpire: Umpire, nations: number): Promise<number> {
  const send = sender(umpire, String(nations));
  const rows = times(nations, (index) => `Land${index}x,1000000,<@${1e6 + index}>`);
  const file = { name: "nations.csv", read: async () => Buffer.from(["name,troops,owner", ...rows].join("\n")) };
  await send(MODERATOR, { command: "nation import", options: { file } });
  await send(MODERATOR, { command: "calendar set", options: { date: "1 August 1914", "turn-length": "1 month" } });
  const sides = [0, 1].map((side) => times(10, (index) => `Land${2 * index + side}x`).join("; "));
  await send(MODERATOR, { command: "war declare", options: { attacker: sides[0], defender: sides[1] } });

  const taken: number[] = [];
  for (const index of times(200, (order) => order % 20)) {
    const options = { attacker: `Land${index}x: 1,000`, defender: `Land${(index + 1) % 20}x` };
    taken.push(await millisecondsOf(() => send(index, { command: "order kalranian roll", options })));
  }
  return median(taken);
}

export async function benchOrder(folder: string): Promise<Figure[]> {
  const umpire = await openUmpire(join(folder, "order.db"), builtIn);
  const [few, many] = [await millisecondsAmong(umpire, 20), await millisecondsAmong(umpire, 2000)];
  await umpire.store.close();
  const measured = `${many.toFixed(1)} ms, ${(many / few).toFixed(1)}× as long as among 20`;
  return [{ name: "Giving an order among 2,000 nations", measured }];
}
