import { expect, test } from "vitest";
import { spawnUmpire, startBot } from "../support/bot.ts";
import { shardOf } from "../support/discord/servers.ts";
import { codeOn, discordForTest, eventually, joinServer, lock, openScene, seatsAt } from "./scene.ts";

test("after kill -9 under load, every posted battle is in the log and every other is pending", async () => {
  const discord = await discordForTest({ deadline: 30_000 });
  const scene = await openScene(discord);
  const { server, mod, battle, posted, codes, pending } = await joinServer(scene);
  const cards = () => posted.flatMap((message) => codeOn(message) ?? []);
  const stuck = discord.hold("/callback", { times: 2 });
  battle();
  battle();
  await stuck.struck();
  await eventually(codes).toHaveLength(2);
  for (let count = 0; count < 30; count++) battle();
  await discord.until(() => cards().length >= 1);
  await scene.bot.kill();

  const next = await startBot(discord, { env: { DATABASE_URL: scene.bot.database } });
  expect(scene.bot.output).toMatch(/Using the .*umpire.*, which is new/);
  expect(next.output).toMatch(/Using the .*umpire.*, which holds \d server/);
  const recorded = await codes();
  expect(recorded).toEqual(expect.arrayContaining(cards()));
  expect(recorded.length).toBeGreaterThanOrEqual(cards().length + 2);

  const shown = new Set();
  for (let list = await pending(); list.buttons.length > 0; list = await pending()) {
    const numbers = list.buttons.map(({ label }) => label.slice(1)).filter((number) => !shown.has(number));
    for (const number of numbers) shown.add(number);
    await Promise.all(numbers.map((code) => mod.command("log show", { code })));
  }
  expect(new Set(cards())).toEqual(new Set(recorded));
  expect((await battle()).message.text).toContain(`#${recorded.length + 1}`);
  expect(server.registrations, "commands are registered on joining, and not again on a restart").toBe(1);
});

test.each(["SIGTERM", "SIGINT"])("%s finishes the work in hand, though it comes twice as under npm", async (signal) => {
  // This is no test of speed, and a busy machine can take over 3 seconds for a first command.
  const discord = await discordForTest({ deadline: 30_000 });
  const { bot, store } = await openScene(discord);
  const { battle, posted, codes } = seatsAt(discord.servers[0], store);
  const release = await lock(bot.database);
  battle();
  await discord.until(() => posted.length > 0, "the deferral");
  process.kill(bot.pid, signal);
  await bot.logged("Stopping");
  process.kill(bot.pid, signal);
  await release();
  expect(await bot.exited).toBe(0);
  expect(posted.map(codeOn)).toEqual(await codes());
  expect(await store.db.selectFrom("unshown").selectAll().execute()).toEqual([]);
});

test.each([
  ["no token", undefined, "DISCORD_TOKEN is not set"],
  ["a bad token", "not.the.token", "Discord refused DISCORD_TOKEN"],
])("umpire start with %s fails and says what to fix", async (_, token, advice) => {
  const bot = await spawnUmpire(await discordForTest(), ["start"], { env: { DISCORD_TOKEN: token } });
  expect(await bot.exited).toBe(1);
  expect(bot.output).toContain(advice);
  expect(bot.output).not.toContain("not.the.token");
});

test("a process serves only its own shards' servers, even after its session is lost", async () => {
  const discord = await discordForTest({ servers: 4 });
  const { store } = await openScene(discord, { SHARD_IDS: "1", SHARD_COUNT: "2" });
  const ours = discord.servers.filter(({ id }) => shardOf(id, 2) === 1);
  await discord.gateway.drop({ resumable: false });
  const { battle, codes } = seatsAt(ours[0], store);
  await eventually(() => battle().then(() => "answered")).toBe("answered");
  expect(await codes()).not.toEqual([]);
  expect(ours.length).toBeLessThan(4);
  expect(discord.servers.map(({ registrations }) => registrations)).toEqual(
    discord.servers.map((server) => (ours.includes(server) ? 1 : 0)),
  );
});

/** A closed turn of 30 battles and the weather, and the check that it has been posted whole and once. */
async function closedTurn() {
  const discord = await discordForTest({ deadline: 30_000 });
  const scene = await openScene(discord);
  const { mod, posted, codes } = await joinServer(scene);
  await mod.command("calendar set", { date: "1914-08-01", "turn-length": "1 week" });
  for (const name of ["Ash", "Elm"]) await mod.command("nation add", { name, troops: "1m" });
  await mod.command("war declare", { attacker: "Ash", defender: "Elm" });
  for (let army = 1; army <= 30; army++) {
    await mod.command("army add", { nation: "Elm", name: `Guard${army}`, holds: "9k" });
    await mod.command("order wwi land", { attacker: "Ash 9k", defender: `Guard${army}` });
  }
  const plan = (await mod.command("turn close")).message;
  const expectPostedOnce = async () => {
    const reports = () => posted.filter(({ content }) => content.includes("It is now 8 August 1914, turn 2"));
    await eventually(reports).toHaveLength(1);
    await eventually(() => scene.store.db.selectFrom("owed").selectAll().execute()).toEqual([]);
    const recorded = await codes();
    expect(recorded).toHaveLength(31);
    const shown = posted.flatMap(({ text }) => text.match(/[0-9A-F]{4}(-[0-9A-F]{4}){3}/g) ?? []);
    expect(shown.filter((code) => recorded.includes(code))).toEqual(recorded);
    expect(reports()).toHaveLength(1);
  };
  return { discord, scene, mod, plan, expectPostedOnce };
}

test("after kill -9 while a turn is posted, two new processes finish it with no press, and once", async () => {
  const { discord, scene, mod, plan, expectPostedOnce } = await closedTurn();
  const stuck = discord.hold(/POST .*\/channels\/\d+\/messages/);
  await mod.press(plan, "Roll all");
  await stuck.struck();
  await scene.bot.kill();
  stuck.release();
  await Promise.all([1, 2].map(() => startBot(discord, { env: { DATABASE_URL: scene.bot.database } })));
  await expectPostedOnce();
}, 90_000);

test("after kill -9 in the middle of a turn's income, each nation is paid once", async () => {
  const discord = await discordForTest({ deadline: 60_000 });
  const scene = await openScene(discord);
  const { server, mod, codes } = await joinServer(scene);
  const text =
    "rulebook 2: Mint\nresource gold\nprice 100 troops: 1 gold\nevery turn\nrepeat 999 times\nrepeat 9 times\nx = sqrt(round)\nend\nend\nnation gains 7 gold\nend";
  await mod.press(
    (await mod.command("rulebook add", { file: { name: "mint.txt", bytes: Buffer.from(text) } })).message,
    "Add",
  );
  await mod.command("calendar set", { date: "1914-08-01", "turn-length": "1 week" });
  for (const name of ["Ash", "Elm", "Oak"])
    await mod.command("nation add", { name, troops: "1,000", units: "10 gold" });
  await mod.command("buy", { what: "200 troops", nation: "Ash" });
  const plan = (await mod.command("turn close")).message;
  const balances = async () =>
    [...(await scene.store.game(server.id)).nations.values()].map(({ troops, units }) => [troops, units.gold]);

  // The lock keeps the turn from being stored, however fast it is played.
  const release = await lock(scene.bot.database);
  const deferral = discord.hold("/callback");
  mod.press(plan, "Roll all").catch(() => {});
  await deferral.struck();
  await scene.bot.kill();
  deferral.release();
  await release();
  expect(await balances()).toEqual([
    [1000, 8],
    [1000, 10],
    [1000, 10],
  ]);

  await startBot(discord, { env: { DATABASE_URL: scene.bot.database } });
  await mod.press(plan, "Roll all");
  await mod.press(plan, "Roll all");
  expect([await balances(), await codes()]).toEqual([
    [
      [1200, 15],
      [1000, 17],
      [1000, 17],
    ],
    [],
  ]);
}, 120_000);

test("a turn that Discord would not take is posted once it will", async () => {
  const { discord, mod, plan, expectPostedOnce } = await closedTurn();
  const outage = discord.fail(/POST .*\/channels\/\d+\/messages/, 50013);
  await mod.press(plan, "Roll all");
  await outage.struck();
  await expectPostedOnce();
}, 90_000);

test.runIf(process.platform === "linux")("the first chart does not wait for the names of open sockets", async () => {
  // A report looks each one up, which blocks the process for as long as the resolver takes.
  const spy = `const { getReport } = process.report;
    process.report.getReport = () => {
      const report = getReport();
      console.log("sockets:" + report.libuv.filter(({ type }) => type === "tcp").length);
      return report;
    };`;
  const discord = await discordForTest();
  const bot = await startBot(discord, {
    env: { NODE_OPTIONS: `--import=data:text/javascript,${encodeURIComponent(spy)}` },
  });
  const { message } = await discord.servers[0]
    .member()
    .command("odds kalranian roll", { attacker: "5", defender: "4" });
  expect(message.text).toContain("Odds");
  await bot.logged("sockets:");
  expect(bot.output.match(/sockets:\d+/g)).toEqual(["sockets:0"]);
});
