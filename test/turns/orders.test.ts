import { expect, test } from "vitest";
import { proofCode } from "../../src/log/code.ts";
import { MOD, OTHER_MOD } from "../support/table.ts";
import { ANN, BOB, CAT, fixWeather, openGame, TWO_NATIONS } from "./support.ts";

const LAND = "order wwi land";
const ASSAULT = { attacker: "First Army", defender: "Verdun Corps" };

test("an order that cannot be played is refused when it is given, with the cause", async () => {
  const { as, table } = await openGame(TWO_NATIONS);
  const before = await table.entries();
  for (const [given, why] of [
    [{ attacker: "Verdun Corps", defender: "First Army" }, "Only France's owner"],
    [{ defender: "Verdun Corps 10" }, "come from the ledger"],
    [{ defender: "Atlantis 10" }, "not registered"],
    [{ attacker: "First Army 500k" }, "has 400,000 free"],
    [{ "defender-modifiers": "-5" }, "no option"],
    [{ meeting: true }, "no option"],
    [{ weather: "fog" }, "no option"],
    [{ gas: "defender" }, "only the attacker's gas"],
    [{ "attacker-modifiers": "surprise" }, "if it has been earned"],
    [{ "attacker-modifiers": "fortress" }, "only for the defender"],
  ]) {
    expect(await as(ANN).run(LAND, { ...ASSAULT, ...given })).toMatchObject({
      refused: true,
      words: expect.stringContaining(why),
    });
  }
  expect(await table.entries()).toEqual(before);
});

test("the same troops cannot be ordered to attack twice, until the first order is withdrawn", async () => {
  const { as, roll } = await openGame(TWO_NATIONS);
  const ann = as(ANN);
  const order = await ann.must(LAND, ASSAULT);
  expect((await ann.run(LAND, { ...ASSAULT, defender: "France" })).words).toContain("attack once a turn");
  expect((await as(MOD).press(order, "Withdraw")).refused).toBe(true);
  await ann.press(order, "Withdraw");
  await ann.must(LAND, { ...ASSAULT, defender: "France" });
  const { battles } = await roll();
  expect(battles.at(-1).input.defender).toMatchObject([{ name: "France", troops: 500_000 }]);
});

test("a sealed order changes nothing that anyone else can see, moderators included", async () => {
  const { as, table, exported } = await openGame(TWO_NATIONS);
  const look = async (member) => {
    const { run, suggest } = as(member);
    const replies = [];
    for (const command of ["log list", "log pending", "log stats", "turn show", "army list", "nation list"])
      replies.push(await run(command));
    replies.push(await run("army show", { name: "First Army" }), await run("nation show", { name: "Germany" }));
    replies.push(await run("army edit", { name: "First Army" }), await run("army edit", { name: "Verdun Corps" }));
    return JSON.stringify([
      replies,
      await suggest(LAND, "attacker", { attacker: "" }),
      await suggest("verify", "code", { code: "" }),
    ]);
  };
  const before = [await look(MOD), await look(BOB)];
  const order = await as(ANN).must(LAND, { ...ASSAULT, title: "Schlieffen", gas: "attacker" });
  expect(order.private).toBe(true);
  expect([await look(MOD), await look(BOB)]).toEqual(before);
  expect((await as(ANN).must("turn show")).words).toContain(
    "First Army (Germany) → Verdun Corps (France) · gas: attacker",
  );

  const hides = async () => {
    const code = order.data.code;
    const seen = JSON.stringify([
      await exported(MOD),
      await as(MOD).run("verify", { code }),
      await as(MOD).run("log show", { code }),
    ]);
    expect(seen).toContain("sealed order");
    expect(seen).not.toMatch(/Schlieffen|"salt/);
  };
  await hides();
  expect(proofCode((await table.entries()).at(-1).hash)).toBe(order.data.code);
  // A moderator's order for the same army is not refused, which would give the first away.
  await as(MOD).press(await as(MOD).must(LAND, ASSAULT), "Withdraw");

  await as(ANN).press(order, "Withdraw");
  await as(MOD).press(await as(MOD).must("turn close"), "Roll all");
  await hides();
});

test("an order is refused once its turn is closed, and can no longer be withdrawn", async () => {
  const { as, mod } = await openGame(TWO_NATIONS);
  const order = await as(ANN).must(LAND, ASSAULT);
  await mod.must("turn close");
  for (const reply of [
    await as(BOB).run(LAND, { attacker: "Verdun Corps", defender: "First Army" }),
    await as(ANN).press(order, "Withdraw"),
    await mod.run("calendar advance"),
  ]) {
    expect(reply.words).toContain("Turn 1 is closed");
  }
});

test("an army with an order, or the target of an opened one, is closed to its owner", async () => {
  const { as, mod } = await openGame(TWO_NATIONS);
  await as(ANN).must(LAND, ASSAULT);
  await as(ANN).must(LAND, { attacker: "Germany", defender: "France" });
  expect((await as(ANN).run("army disband", { name: "First Army" })).words).toContain("has an order");
  await as(BOB).must("army edit", { name: "Verdun Corps", holds: "+1k" });
  await mod.must("turn close");
  expect((await as(BOB).run("army edit", { name: "Verdun Corps", holds: "+1k" })).words).toContain(
    "target of an opened order",
  );
  expect((await as(BOB).run("army add", { nation: "France", name: "Runaways", holds: "499k" })).words).toContain(
    "outside its armies",
  );
});

test.each([
  ["nation retire", { name: "Germany" }],
  ["nation edit", { name: "Germany", owner: CAT }],
])("/%s withdraws a nation's orders, which stay sealed", async (command, options) => {
  const { as, mod, roll, exported } = await openGame(TWO_NATIONS);
  await as(ANN).must(LAND, ASSAULT);
  expect((await mod.must(command, options)).words).not.toMatch(/\border/i);
  expect((await roll()).report).toMatchObject({ battles: [], unopened: 1 });
  expect((await exported()).find(({ kind }) => kind === "order").body).toBeNull();
});

test("leaving a turn by hand asks first, and its orders lapse", async () => {
  const { as, mod, roll } = await openGame(TWO_NATIONS, { length: "2 weeks" });
  await as(ANN).must(LAND, ASSAULT);
  const moved = await mod.press(await mod.run("calendar advance"), "Move on anyway");
  expect(moved.words).toContain("15 August 1914, turn 2");
  expect((await roll()).report).toMatchObject({ battles: [], unopened: 1 });
});

test("Done says that a nation has finished, with or without orders, until the next turn", async () => {
  const { as, mod, roll } = await openGame(TWO_NATIONS);
  await as(ANN).must(LAND, ASSAULT);
  await as(BOB).press(await as(BOB).must("turn show"), "Done");
  expect((await mod.must("turn show")).data).toMatchObject({ done: ["France"], waiting: ["Germany"], orders: [] });
  const shown = await as(ANN).must("turn show");
  expect((await as(ANN).press(shown, "Done")).words).toContain("Every nation is done");
  await roll();
  expect((await mod.must("turn show")).data.done).toEqual([]);
  expect((await as(ANN).press(shown, "Done")).words).toContain("Turn 1 is over");
});

test("a moderator who declines an order against their own nation is marked, in the report too", async () => {
  const game = await openGame({ ...TWO_NATIONS, France: { ...TWO_NATIONS.France, owner: OTHER_MOD } });
  await game.as(ANN).must(LAND, ASSAULT);
  const plan = await game.mod.must("turn close");
  expect((await game.as(ANN).press(plan, "Decline 2")).words).toContain("Only moderators");
  const rival = game.as(OTHER_MOD);
  const declined = await rival.submit(await rival.press(plan, "Decline 2"), { reason: "Too far" });
  expect(declined).toMatchObject({
    followUps: [{ ping: { members: [ANN] } }],
    words: expect.stringContaining("against their own nation"),
  });
  const { report } = await game.roll(plan);
  expect(report).toMatchObject({ battles: [], lapsed: [{ why: expect.stringMatching(/took part.*Too far/) }] });
});

test("the plan marks an order that a moderator gave to another player's nation", async () => {
  const { mod } = await openGame(TWO_NATIONS);
  await mod.must(LAND, ASSAULT);
  expect((await mod.must("turn close")).words).toContain(`ordered by <@${MOD}>, not its owner`);
});

test("an order outlives a renaming, and an army that has lost troops attacks with what it has", async () => {
  const game = await openGame(TWO_NATIONS);
  await fixWeather(game);
  await game.as(ANN).must(LAND, { attacker: "Germany 500k", defender: "France" });
  await game.mod.must("nation edit", { name: "France", rename: "Gaul" });
  await game.mod.must("nation adjust", { name: "Germany", troops: "-100k", reason: "Influenza" });
  const { battles } = await game.roll();
  expect(battles.at(-1).input).toMatchObject({ attacker: [{ troops: 400_000 }], defender: [{ name: "Gaul" }] });
});

test("an order lapses, with the cause, if its target is gone, a peace is made or the weather forbids it", async () => {
  const game = await openGame({
    Germany: { troops: "900k", owner: ANN, units: "30 zeppelins", armies: TWO_NATIONS.Germany.armies },
    France: TWO_NATIONS.France,
    Russia: { troops: "1m", owner: CAT },
  });
  await fixWeather(game, "fog,100,1,yes,-15,-2,no,no");
  await game.mod.must("war declare", { attacker: "Russia", defender: "Germany" });
  await game.as(ANN).must(LAND, ASSAULT);
  await game.as(ANN).must("order wwi bomb", { attacker: "Germany", defender: "France" });
  await game.as(CAT).must(LAND, { attacker: "Russia", defender: "Germany" });
  await game.as(BOB).must("army disband", { name: "Verdun Corps" });
  game.table.clock += 1000;
  await game.mod.must("war peace", { nation: "Russia" });
  const { report } = await game.roll();
  expect(report.battles).toEqual([]);
  const reasons = report.lapsed.map(({ why }) => why).join("\n");
  for (const cause of ["allows no bombing", "disbanded", "before the peace"]) expect(reasons).toContain(cause);
});

test("a player's 51st order of a turn is refused, naming the limit", async () => {
  const ann = (await openGame(TWO_NATIONS)).as(ANN);
  const order = () => ann.run("order kalranian roll", { attacker: "Germany 5", defender: "France" });
  const replies = await Promise.all(Array.from({ length: 51 }, order));
  expect(replies.filter(({ refused }) => refused).map(({ text }) => text)).toEqual([
    expect.stringContaining("limit is 50 orders"),
  ]);
});
