import { randomUUID } from "node:crypto";
import { join } from "node:path";
import type { Umpire } from "../src/commands/framework/command.ts";
import { built } from "./built.ts";
import { type Figure, median, millisecondsOf } from "./report.ts";
import { sender } from "./sender.ts";

const { openUmpire } = await import(built("cli/local").href);
const { builtIn } = await import(built("rulesets/index").href);
const { append } = await import(built("campaign/chain").href);

const PLACES = 2500;
const ROUNDS = 5;

/** Milliseconds for `/calendar advance` under the starter `realms`, commit and reply included. */
async function oneTurn(umpire: Umpire, nations: number): Promise<number> {
  const server = randomUUID().replaceAll("-", "");
  const send = sender(umpire, server);
  const { text } = builtIn.language.starters.find(({ id }: { id: string }) => id === "realms");
  await send(0, { button: "rulebook:add", fields: { text } });
  await send(0, { command: "calendar set", options: { date: "1 August 1914" } });

  const named = (length: number, prefix: string) =>
    Array.from({ length }, (_, index) => ({ id: index + 1, name: `${prefix}${index}` }));
  const ledger = {
    nations: named(nations, "Land").map((nation) => ({ ...nation, owner: null, traits: {}, retired: false })),
    movements: named(nations, "Land").map(({ id, name }) => ({
      nation: id,
      name,
      amount: 30_000,
      total: 30_000,
      cause: "add",
    })),
    places: named(PLACES, "Place").map((place) => ({
      ...place,
      sea: false,
      owner: 1 + (place.id % nations),
      neighbours: [],
      traits: { income: `${place.id % 97}` },
    })),
  };
  const body = { by: "0", at: new Date().toISOString(), interaction: server, ledger };
  await umpire.store.write(server, (log) => append(log, { kind: "campaign", body }));

  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    times.push(await millisecondsOf(() => send(0, { command: "calendar advance", options: {} })));
  }
  if ((await umpire.store.game(server)).accounts.size !== nations) throw new Error("Not every nation was paid");
  return median(times);
}

export async function benchEconomy(folder: string): Promise<Figure[]> {
  const umpire = await openUmpire(join(folder, "economy.db"), builtIn);
  const [usual, tenfold] = [await oneTurn(umpire, 200), await oneTurn(umpire, 2000)];
  await umpire.store.close();
  return [
    { name: "`every turn` for 200 nations on 2,500 places", measured: `${usual.toFixed(0)} ms` },
    {
      name: "The same for 2,000 nations",
      measured: `${(tenfold / usual).toFixed(1)}× as long (${tenfold.toFixed(0)} ms)`,
    },
  ];
}
