import { afterAll, beforeAll, expect, test } from "vitest";
import { openStore, type Store } from "../../src/store/store.ts";
import { startBot } from "../support/bot.ts";
import { freshDatabase } from "../support/database.ts";
import { type Discord, startDiscord } from "../support/discord/index.ts";
import { codeOn, eventually, lock, RESULT, seatsAt } from "./scene.ts";

let discord: Discord;
let database: string;
let store: Store;

// Both start at once, on an empty database.
beforeAll(async () => {
  discord = await startDiscord({ servers: 5 });
  database = await freshDatabase();
  await Promise.all([1, 2].map(() => startBot(discord, { env: { DATABASE_URL: database } })));
  store = await openStore(database);
  discord.onClose(() => store.close());
});
afterAll(() => discord.close());

const seconds = () => discord.refusals.filter(({ code }) => code === 40060).length;

test("two processes that both get every event keep one chain and post each battle once", async () => {
  const { battle, posted, codes, shown } = seatsAt(discord.servers[0], store);
  await Promise.all(Array.from({ length: 20 }, (_, index) => battle({ hidden: index % 4 === 0 })));
  await discord.until(() => seconds() >= 20, "both processes to answer");
  await eventually(codes).toHaveLength(20);
  await shown();
  expect(discord.gateway.connections).toBe(2);
  expect(posted.map(codeOn).sort()).toEqual((await codes()).sort());
  expect(posted.filter(({ text }) => RESULT.test(text))).toHaveLength(15);
});

test.each([
  [1, false],
  [2, true],
])("when both defer, the channel gets one message (%i, hidden: %s)", async (index, hidden) => {
  const { battle, posted, codes, shown } = seatsAt(discord.servers[index], store);
  const before = seconds();
  const release = await lock(database);
  const sent = battle({ hidden });
  await discord.until(() => seconds() > before, "both processes to defer");
  await release();
  const seen = await sent;
  expect(seen.message).toMatchObject({ ephemeral: hidden, text: expect.stringMatching(RESULT) });
  await shown();
  expect(posted.map(codeOn)).toEqual(await codes());
  expect(posted.map(({ text }) => RESULT.test(text))).toEqual([!hidden]);
});

test.each([
  [3, false],
  [4, true],
])(
  "when the process that did not roll answers first, the channel gets one message (%i, hidden: %s)",
  async (index, hidden) => {
    const { battle, posted, codes, shown } = seatsAt(discord.servers[index], store);
    const first = discord.hold("/callback");
    await battle({ hidden });
    first.release();
    await shown();
    expect(posted.map(codeOn)).toEqual(await codes());
    expect(posted.map(({ text }) => RESULT.test(text))).toEqual([!hidden]);
  },
);
