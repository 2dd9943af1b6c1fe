import { expect, test } from "vitest";
import { proofCode } from "../../src/log/code.ts";
import { MOD, OTHER_MOD } from "../support/table.ts";
import { ANN, AT_WAR, BOB, CAT, fixWeather, openFront, openGame, TWO_NATIONS } from "./support.ts";

const LAND = "order wwi land";
const ASSAULT = { attacker: "First Army", defender: "Verdun Corps" };

test("an order that cannot be played is refused when it is given, with the cause", async () => {
  const { as, table } = await openGame(TWO_NATIONS, { ...AT_WAR, game: "wwi" });
  const before = await table.entries();
  for (const [command, given, why] of [
    [LAND, { attacker: "Verdun Corps", defender: "First Army" }, "Only France's owner"],
    [LAND, { defender: "Verdun Corps 10" }, "come from the ledger"],
    [LAND, { defender: "Atlantis" }, "not registered"],
    [LAND, { defender: "Verdun Corp" }, 'Did you mean "Verdun Corps"'],
    [LAND, { attacker: "Germany: lots" }, '"lots" is not a count'],
    [LAND, { defender: "Germany" }, "cannot attack itself"],
    [LAND, { attacker: "First Army 100k" }, "An army goes whole"],
    [LAND, { attacker: "Germany 501k" }, "has 500,000 troops outside its armies"],
    [LAND, { gas: "defender" }, "not on the list"],
    ["order wwi air", {}, "has no fighters"],
    ["order wwi naval", {}, "First Army is not a fleet"],
    ["order kalranian roll", {}, "played in WWI"],
  ]) {
    expect(await as(ANN).run(command, { ...ASSAULT, ...given })).toMatchObject({
      refused: true,
      words: expect.stringContaining(why),
    });
  }
  expect((await as(ANN).run("move", { force: "First Army", to: "Paris" })).words).toContain("has no map");
  expect((await as(ANN).run("hold", { force: "First Army", choices: "gass" })).words).toContain('Did you mean "gas"');
  expect(await table.entries()).toEqual(before);
});

test("an army has one order a step, and one more asks which to replace", async () => {
  const { as, roll } = await openGame(TWO_NATIONS, AT_WAR);
  const ann = as(ANN);
  const first = await ann.must(LAND, ASSAULT);
  expect((await as(MOD).press(first, "Withdraw")).refused).toBe(true);
  const asked = await ann.run(LAND, { ...ASSAULT, defender: "France" });
  expect(asked.words).toContain("First Army already has an order");
  expect((await ann.press(asked, "Replace it")).words).toContain("replaces its earlier order");
  const { battles } = await roll();
  expect(battles.map(({ input }) => input.defender)).toMatchObject([undefined, [{ name: "France", troops: 500_000 }]]);
});

test("each step sets out from where the last ends, and withdrawing one takes the later ones too", async () => {
  const { as } = await openFront({
    places: { Brook: { owner: "Ash" }, Crag: { owner: "Elm", beside: ["Brook"] }, Dale: { beside: ["Crag"] } },
  });
  const ann = as(ANN);
  expect((await ann.run("move", { force: "Lions", to: "Dale" })).words).toBe(
    "Dale is out of reach. From Brook, it can reach Crag.\n",
  );
  const first = await ann.must("move", { force: "Lions", to: "crag" });
  expect((await ann.suggest("move", "to", { force: "Lions", to: "" })).map(({ value }) => value)).toEqual([
    "Brook",
    "Dale",
  ]);
  expect((await ann.must("move", { force: "Lions", to: "Dale" })).words).toContain("Lions (Ash) → Dale, step 2");
  expect((await ann.press(first, "Withdraw")).data.orders).toEqual([]);
});

test("a reserve's orders together send no more than it holds", async () => {
  const { as } = await openGame(TWO_NATIONS, AT_WAR);
  await as(ANN).must(LAND, { attacker: "Germany 300k", defender: "France" });
  expect((await as(ANN).run(LAND, { ...ASSAULT, attacker: "Germany 300k" })).words).toContain(
    "has 200,000 troops outside its armies that your other orders do not send",
  );
  expect((await as(ANN).must(LAND, { ...ASSAULT, attacker: "Germany" })).data.order.sends.troops).toBe(200_000);
  expect((await as(ANN).run(LAND, { ...ASSAULT, attacker: "Germany" })).refused).toBe(true);
});

test("a sealed order changes nothing that anyone else can see, moderators included", async () => {
  const { as, table, exported } = await openGame(TWO_NATIONS, AT_WAR);
  const look = async (member) => {
    const { run, suggest } = as(member);
    const replies = [];
    for (const command of ["log list", "log pending", "log stats", "turn show", "army list", "nation list", "attack"])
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
  expect((await as(ANN).must("turn show")).words).toContain("First Army (Germany) [gas: yes] → Verdun Corps (France)");

  const hides = async () => {
    const { code } = order.data;
    const seen = JSON.stringify([
      await exported(MOD),
      await as(MOD).run("verify", { code }),
      await as(MOD).run("log show", { code }),
    ]);
    expect(seen).toContain("It is sealed");
    expect(seen).not.toMatch(/Schlieffen|"gas/);
  };
  await hides();
  expect(proofCode((await table.entries()).at(-1).hash)).toBe(order.data.code);
  await as(ANN).press(order, "Withdraw");
  await as(MOD).press(await as(MOD).must("turn close"), "Roll all");
  await hides();
});

test("an order, its withdrawal and Done all look alike in the log, so none hints at whose another was", async () => {
  const { as, exported } = await openGame(TWO_NATIONS, AT_WAR);
  const order = await as(ANN).must(LAND, ASSAULT);
  await as(ANN).press(order, "Done");
  await as(ANN).press(order, "Withdraw");
  expect((await exported(BOB)).slice(-3)).toMatchObject(Array(3).fill({ kind: "sealed", hidden: true, body: null }));
});

test("an order against a nation at peace asks first, and declares war unless it is declined", async () => {
  const nations = { ...TWO_NATIONS, Italy: { troops: "300k", owner: CAT, alliance: "axis" } };
  const { as, mod, roll } = await openGame({ ...nations, Germany: { ...nations.Germany, alliance: "Axis" } });
  const wars = async () => (await mod.must("war list")).data.wars;
  const attack = async (member, attacker) =>
    as(member).press(await as(member).run(LAND, { ...ASSAULT, attacker }), "Declare war");
  const { data } = await attack(ANN, "First Army");
  const plan = await mod.must("turn close");
  expect(plan.words).toContain("Germany on France");
  await mod.submit(await mod.press(plan, String(plan.data.plan[0].seq)), { reason: "A truce" });
  expect((await roll(plan)).report.lapsed).toMatchObject([{ why: expect.stringContaining("A truce") }]);
  expect([data.order.declares, await wars()]).toEqual([2, []]);

  await attack(ANN, "First Army");
  await attack(CAT, "Italy");
  expect((await roll()).battles.at(-1).input["attacker-modifiers"]).toEqual(["surprise"]);
  expect(await wars()).toMatchObject([{ name: "Germany and Italy v France" }]);
});

test("a close that finds orders in several games asks which", async () => {
  const { as, mod, roll } = await openGame(TWO_NATIONS, AT_WAR);
  await as(ANN).must(LAND, ASSAULT);
  await as(BOB).must("order kalranian roll", { attacker: "France", defender: "Germany" });
  const { report, battles } = await roll(await mod.press(await mod.run("turn close"), "Kalranian"));
  expect(battles).toMatchObject([{ ruleset: "kalranian" }]);
  expect(report.lapsed).toMatchObject([{ why: "the turn was played in another game" }]);
});

test("a moderator orders only a nation that has no owner, and in the open if they play", async () => {
  const { as, exported } = await openGame(
    { ...TWO_NATIONS, Spain: { troops: "90k" }, Italy: { troops: 9, owner: OTHER_MOD } },
    { wars: [["Spain", "France"]] },
  );
  expect((await as(MOD).run(LAND, ASSAULT)).words).toContain("Only Germany's owner");
  const spanish = { attacker: "Spain 40k", defender: "Verdun Corps" };
  expect((await as(ANN).run(LAND, spanish)).words).toContain("only a moderator");
  expect((await as(MOD).must(LAND, spanish)).private).toBe(true);
  expect((await as(OTHER_MOD).must(LAND, spanish)).private).toBeUndefined();
  expect((await exported(BOB)).slice(-2).map(({ body }) => body !== null)).toEqual([false, true]);
});

test.each([
  ["nation retire", { name: "Germany" }],
  ["nation edit", { name: "Germany", owner: CAT }],
])("/%s withdraws a nation's orders, which stay sealed", async (command, options) => {
  const { as, mod, roll, exported } = await openGame(TWO_NATIONS, AT_WAR);
  await as(ANN).must(LAND, ASSAULT);
  expect((await mod.must(command, options)).words).not.toMatch(/\border/i);
  expect((await roll()).report).toMatchObject({ battles: [], unopened: 1 });
  expect((await exported()).find(({ kind }) => kind === "sealed").body).toBeNull();
});

test("leaving a turn by hand asks first, and its orders lapse", async () => {
  const { as, mod, roll } = await openGame(TWO_NATIONS, { ...AT_WAR, length: "2 weeks" });
  await as(ANN).must(LAND, ASSAULT);
  const moved = await mod.press(await mod.run("calendar advance"), "Move on anyway");
  expect(moved.words).toContain("15 August 1914, turn 2");
  expect((await roll()).report).toMatchObject({ battles: [], unopened: 1 });
});

test("Done says that a nation has finished, with or without orders, until the next turn", async () => {
  const { as, mod, roll } = await openGame(TWO_NATIONS, AT_WAR);
  await as(ANN).must(LAND, ASSAULT);
  await as(BOB).press(await as(BOB).must("turn show"), "Done");
  expect((await mod.must("turn show")).data).toMatchObject({ done: ["France"], waiting: ["Germany"], orders: [] });
  const shown = await as(ANN).must("turn show");
  expect((await as(ANN).press(shown, "Done")).words).toContain("Every nation is done");
  await roll();
  expect((await mod.must("turn show")).data.done).toEqual([]);
  expect((await as(ANN).press(shown, "Done")).words).toContain("Turn 1 is over");
});

test("the plan and the report have one line a battle, by place, with present names", async () => {
  const { as, mod, roll } = await openFront();
  await as(ANN).must("move", { force: "Lions", to: "Crag" });
  await mod.must("nation edit", { name: "Ash", rename: "Ashland" });
  const plan = await mod.must("turn close");
  expect(plan.words).toContain("Crag (Elm), by Lions (Ashland)");
  const { words } = await roll(plan);
  for (const line of ["Crag: Ashland takes it from Elm · #1", "Ashland gains Crag", "Bears: Crag → Dale"])
    expect(words).toContain(line);
  await mod.must("nation edit", { name: "Elm", rename: "Elmsted" });
  expect((await mod.must("turn report")).words).not.toMatch(/Elm\b/);
});

test("an order lapses, with the cause, if its target is gone, a peace is made or the weather forbids it", async () => {
  const why = async (change, command = LAND, options = ASSAULT) => {
    const game = await openGame({ ...TWO_NATIONS, Germany: { ...TWO_NATIONS.Germany, units: "9 fighters" } }, AT_WAR);
    await game.as(ANN).must(command, options);
    await change(game);
    return (await game.roll()).report.lapsed.map((lapse) => lapse.why).join();
  };
  expect(await why(({ mod }) => mod.must("army disband", { name: "Verdun Corps" }))).toBe(
    "there was nothing left to attack",
  );
  expect(await why(({ mod }) => mod.must("war peace", { war: "1" }))).toBe("not at war with France");
  const storm = (game) => fixWeather(game, "storm,100,-3,no,no,no,no,no");
  expect(await why(storm, "order wwi air", { attacker: "Germany", defender: "France" })).toContain(
    "allows no air battles",
  );
  // The gas stays in its shells, and the attack goes ahead.
  expect(await why(storm, LAND, { ...ASSAULT, gas: "yes" })).toBe("");
});

test("/attack leads from a force to a sealed order in three taps, with the odds", async () => {
  const { as, roll, standing } = await openFront({ ash: { armies: { Hawks: { holds: "9k", place: "Brook" } } } });
  const ann = as(ANN);
  const forces = await ann.must("attack");
  expect(forces.buttons.map(({ label }) => label)).toEqual(["Lions", "Hawks", "A battle outside the turn"]);
  const aims = await ann.press(forces, "Lions");
  expect(aims.buttons.map(({ label }) => label)).toEqual(["Crag", "Dale", "Hold", "Back"]);
  const review = await ann.press(aims, "Crag");
  expect(review.words).toContain("Ash 100%");
  expect((await ann.press(review, "Order")).words).toContain("is sealed");
  await roll();
  expect(await standing()).toMatchObject({ Crag: "Ash", Lions: "Crag" });
});

test("/attack offers raids, a reserve's count, choices and a hold", async () => {
  const { as } = await openGame(
    { ...TWO_NATIONS, Germany: { ...TWO_NATIONS.Germany, units: "20 zeppelins" } },
    { game: "wwi" },
  );
  const ann = as(ANN);
  const forces = await ann.must("attack");
  const aims = await ann.press(forces, "Germany");
  const raid = await ann.press(await ann.press(aims, "Bomb: France"), "Order, and declare war");
  expect(raid.data.order).toMatchObject({ action: "bomb", sends: { units: { zeppelins: 20 } }, declares: 2 });

  const form = await ann.press(await ann.press(aims, "France Verdun Corps"), "Count and choices");
  const land = await ann.press(await ann.submit(form, { count: "200k", gas: "yes" }), "Order, and declare war");
  expect(land.data.order).toMatchObject({ action: "land", sends: { troops: 200_000 }, choices: { gas: "yes" } });

  const holding = await ann.press(await ann.press(await ann.press(forces, "First Army"), "Hold"), "Choices");
  const hold = await ann.press(await ann.submit(holding, { entrenched: "true" }), "Order");
  expect(hold.data.order).toMatchObject({ type: "hold", choices: { entrenched: "true" } });
});

test("/attack asks for a choice that has no default", async () => {
  const fleet = (owner, name) => ({ units: "3 hp", owner, armies: { [name]: { holds: "3 hp", magnitude: 2 } } });
  const { as, roll } = await openGame(
    { Ash: fleet(ANN, "Armada"), Elm: fleet(BOB, "Picket") },
    { game: "magnitude", wars: [["Ash", "Elm"]] },
  );
  const form = await as(ANN).press(await as(ANN).must("attack"), "Attack: Elm Picket");
  await as(ANN).press(await as(ANN).submit(form, { degree: "7", op: "2" }), "Order");
  expect((await roll()).battles).toMatchObject([{ input: { degree: 7, op: 2, "defender-magnitude": 2 } }]);
});
