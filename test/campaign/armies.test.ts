import { describe, expect, test } from "vitest";
import { add, starter } from "../commands/rulebook/support.ts";
import { summaryOf } from "../log/forge.ts";
import { ANN, BOB, fileOf, OTHER_MOD } from "../support/table.ts";
import { lossesOf, openCampaign } from "./campaign.ts";

/** Ann's Germany and Bob's France, with these armies. */
async function atWar(armies = {}, units = "12 battleships, 20 cruisers, 60 fighters, 40 zeppelins, 500 economy, 9 hp") {
  const campaign = await openCampaign();
  const { run, table } = campaign;
  await run("nation add", { name: "Germany", troops: "1m", owner: ANN, units });
  await run("nation add", { name: "France", troops: "1m", owner: BOB, units });
  for (const [name, [nation, holds, more]] of Object.entries(armies))
    await run("army add", { nation, name, holds, ...more });
  const army = async (name) => (await run("army show", { name })).data.army;
  return { ...campaign, ann: table.as(ANN), bob: table.as(BOB), army };
}

const LAND = { "First Army": ["Germany", "200k"], "Second Army": ["Germany", "100k"], Garde: ["France", "150k"] };
const FLEETS = { "High Seas": ["Germany", "8 battleships, 6 cruisers"], "Task Force 58": ["France", "8 battleships"] };
const strike = (run, code = "1") => run("log void", { code, reason: "mistake" });

describe("a nation's units", () => {
  test("are adjusted by signed counts, and a bare count of a kind that it has is refused", async () => {
    const { run, refusal, nation } = await atWar({}, "12 battleships, 30 fighters");
    await run("nation adjust", {
      name: "Germany",
      units: "+2 cruisers, -1 battleship, =5 fighters, 10 Paris guns",
      reason: "built",
    });
    expect((await nation("Germany")).units).toEqual({ battleships: 11, fighters: 5, cruisers: 2, "paris-guns": 10 });
    const refused = async (units) =>
      (await refusal("nation adjust", { name: "Germany", units, reason: "built" })).words;
    expect(await refused("2 cruisers")).toContain("could mean two things");
    expect(await refused("-3 cruisers")).toContain("cannot lose 3");
    expect(await refused("+3 crusers")).toContain('Did you mean "cruisers"?');
  });

  test("have a column each, with aliases, which an import reads back", async () => {
    const { run } = await atWar({}, "12 battleships");
    await run("nation edit", { name: "France", aliases: "Gaul, FR" });
    const sheet = Buffer.from((await run("nation export")).files[0].data).toString();
    const copy = await openCampaign();
    await copy.run("nation import", { file: fileOf(sheet) });
    expect(await copy.nation("Gaul")).toMatchObject({
      name: "France",
      aliases: ["Gaul", "FR"],
      units: { battleships: 12 },
    });
  });

  test("come off in the air and in a raid, economy included, and a void puts them back", async () => {
    const { run, nation } = await atWar();
    const before = (await nation("France")).units;
    const { outcome } = (await run("battle wwi air", { attacker: "Germany", defender: "France" })).data;
    const raid = (await run("battle wwi bomb", { attacker: "Germany", defender: "France", battleships: 12 })).data
      .outcome;
    expect((await nation("France")).units).toMatchObject({
      fighters: 60 - outcome.lost.defender.fighters,
      economy: 500 - outcome.damage.attacker - raid.damage,
    });
    for (const code of ["1", "2"]) await strike(run, code);
    expect((await nation("France")).units).toEqual(before);
  });

  test("limit what it commits, but a server with none on file is not asked and gets no war", async () => {
    const ships = {
      attacker: "Germany",
      defender: "France",
      "attacker-ships": "13 battleships",
      "defender-ships": "1 cruiser",
    };
    expect((await (await atWar()).refusal("battle wwi naval", ships)).words).toContain(
      "1 battleship more than it has free",
    );
    const { run, wars } = await openCampaign({ Germany: 5, France: 5 });
    await run("battle wwi naval", ships);
    expect(await wars()).toEqual([]);
  });
});

describe("an army", () => {
  test("is formed, reinforced, moved and disbanded by its owner, from what the nation has free", async () => {
    const { ann, bob, army, run } = await atWar();
    const form = (member, holds, more = {}) =>
      member.run("army add", { nation: "Germany", name: "First Army", holds, ...more });
    expect((await form(bob, "1k")).words).toContain("Only Germany's owner");
    expect((await form(ann, "1.1m")).words).toContain("lacks 100,000 troops");
    expect((await form(ann, "1k", { tier: 1 })).words).toContain("Only a moderator can set");
    await form(ann, "200k, 4 fighters", { place: "Marne", entrenched: true });
    await ann.run("army edit", { name: "first army", holds: "+50k, -1 fighter", place: "Somme" });
    expect(await army("First Army")).toEqual(
      expect.objectContaining({
        nation: "Germany",
        troops: 250_000,
        units: { fighters: 3 },
        place: "Somme",
        traits: {},
      }),
    );
    expect((await run("nation show", { name: "Germany" })).words).toMatch(
      /First Army: 250,000 troops, 3 fighters · Somme\s+In no army: 750,000/,
    );
    await ann.run("army disband", { name: "First Army" });
    expect((await run("army list")).data.armies).toEqual([]);
  });

  test("stands for all it holds, loses with its nation, and is put back by an amendment and a void", async () => {
    const { run, army, nation, table } = await atWar(LAND);
    await run("nation edit", { name: "Germany", tier: 1 });
    const reply = await run("battle 1965 engage", {
      attacker: "First Army; Second Army 50k [unsure]; Germany 9k",
      defender: "Garde",
    });
    expect(reply.words).toContain("First Army (Germany)");
    const [first, second, rest] = lossesOf(reply).attacker;
    expect([(await army("First Army")).troops, (await army("Second Army")).troops]).toEqual([
      200_000 - first,
      100_000 - second,
    ]);
    expect((await nation("Germany")).lost).toBe(first + second + rest);

    const amended = await run("log amend", { code: "1", option: "defender", value: "Garde 149k", reason: "typo" });
    expect((await army("Garde")).troops).toBe(150_000 - lossesOf(amended).defender[0]);
    await strike(run);
    expect((await run("army list")).data.armies.map(({ troops }) => troops)).toEqual([150_000, 200_000, 100_000]);
    expect(summaryOf(await table.entries()).battles).toBe(1);
  });

  test("of a name that two nations use is asked about, unless its nation comes first", async () => {
    const { run, refusal, mod } = await atWar(LAND);
    await run("army add", { nation: "France", name: "First Army", holds: "7k" });
    const asked = await refusal("odds kalranian roll", { attacker: "First Army", defender: "Rebels 5k" });
    expect((await mod.press(asked, "France First Army")).data.input.attacker[0].troops).toBe(7000);
    const { input } = (await run("odds kalranian roll", { attacker: "Germany's First Army", defender: "France" })).data;
    expect([input.attacker[0].troops, input.defender[0].troops]).toEqual([200_000, 843_000]);
  });

  test("in a request fights as it stands when that is rolled, or not at all once disbanded", async () => {
    const { ann, mod, table } = await atWar(LAND);
    const ask = (attacker) => ann.run("request wwi land", { attacker, defender: "Garde" });
    const [first, second] = [await ask("First Army"), await ask("Second Army")];
    await ann.run("army edit", { name: "First Army", holds: "180k", rename: "Ostheer" });
    await ann.run("army disband", { name: "Second Army" });
    const rolled = await mod.press(first, "Roll");
    expect(rolled.words).toContain("Ostheer had 200,000 when this was asked for");
    expect(rolled.data.input.attacker[0]).toMatchObject({
      troops: 180_000,
      army: { name: "Ostheer" },
    });
    expect((await mod.press(second, "Roll")).words).toContain("Second Army has been disbanded");
    expect(summaryOf(await table.entries()).battles).toBe(1);
  });

  test("in an unfinished fight is closed to its owner, and another moderator is asked first", async () => {
    const { skirmish, ann, table } = await atWar({ Host: ["Germany", "2500"] });
    await skirmish("Host", "Rebels 2500");
    const refused = await ann.run("army disband", { name: "Host" });
    expect([refused.text, refused.buttons]).toEqual([expect.stringContaining("unfinished fight, #1"), undefined]);
    expect((await table.as(OTHER_MOD).run("army edit", { name: "Host", place: "Rear" })).buttons[0].label).toBe(
      "Change it anyway",
    );
  });

  test("may be listed with commas, but cannot hide in a longer name", async () => {
    const { run, refusal } = await atWar(LAND);
    const odds = (attacker) => ["odds kalranian roll", { attacker, defender: "Garde" }];
    expect(
      (await run(...odds("First Army, Second Army and Germany"))).data.input.attacker.map(({ troops }) => troops),
    ).toEqual([200_000, 100_000, 700_000]);
    expect((await refusal(...odds("Glorious First Army 9m"))).words).toContain('Did you mean "Germany First Army"?');
  });

  test("is not looked for after a name that is like nothing, since each costs a pass over the ledger", async () => {
    const { refusal } = await atWar(LAND);
    const words = async (attacker) => (await refusal("odds kalranian roll", { attacker, defender: "Garde" })).words;
    expect(await words("Frist Army; Atlantis")).toContain('Did you mean "Germany First Army"?');
    expect(await words("Atlantis; Frist Army")).toMatch(/"Atlantis" has no/);
  });

  test("may answer a challenge to its nation", async () => {
    const { ann, bob } = await atWar({ ...LAND, ...FLEETS });
    const answer = async (action, attacker, defender) => {
      const challenge = await ann.run(`request wwi ${action}`, { attacker, defender: "France" });
      expect(challenge.data.blanks).toHaveLength(1);
      return (await bob.submit(await bob.press(challenge, "Change my side"), { defender })).data;
    };
    expect(await answer("land", "First Army", "Garde")).toMatchObject({
      agreed: BOB,
      input: { defender: [{ troops: 150_000 }] },
    });
    expect(await answer("naval", "High Seas", "Task Force 58")).toMatchObject({ agreed: BOB, blanks: [] });
  });

  test("shares what its nation loses beyond the troops in no army", async () => {
    const { run, army } = await atWar(LAND);
    await run("nation adjust", { name: "Germany", troops: "=150k", reason: "plague" });
    expect([(await army("First Army")).troops, (await army("Second Army")).troops]).toEqual([100_000, 50_000]);
  });
});

describe("what an army remembers", () => {
  test("WWI: its ships, which sink with its nation's", async () => {
    const { run, army, nation } = await atWar(FLEETS);
    const { input, outcome } = (await run("battle wwi naval", { attacker: "High Seas", defender: "Task Force 58" }))
      .data;
    expect(input["attacker-ships"]).toEqual({ battleships: 8, cruisers: 6 });
    const sunk = outcome.sunk.defender.battleships;
    expect([(await army("Task Force 58")).units.battleships, (await nation("France")).units.battleships]).toEqual([
      8 - sunk,
      12 - sunk,
    ]);
  });

  test("WWI: its trenches, and that it has attacked this turn", async () => {
    const { run, refusal, ann } = await atWar({ ...LAND, Garde: ["France", "150k", { entrenched: true }] });
    await run("calendar set", { date: "1914-08-04" });
    const attack = ["battle wwi land", { attacker: "First Army", defender: "Garde" }];
    expect((await run(...attack)).data.input["defender-modifiers"]).toEqual(["entrenched"]);
    expect((await refusal(...attack)).words).toContain("has 0 free: the rest have attacked this turn");
    expect((await ann.run("army disband", { name: "First Army" })).words).toContain("has fought this turn");
    await run("battle wwi land", { attacker: "Second Army", defender: "France 9k" });
    await run("calendar advance");
    await run(...attack);
  });

  test("1965: its own tier, fatigue, strength and being broken", async () => {
    const { run, engage } = await atWar({
      Levy: ["Germany", "1000", { tier: 5 }],
      Guard: ["Germany", "1000", { tier: 1 }],
    });
    await run("calendar set", { date: "1965-01-01" });
    await engage("Levy", "France 9000");
    const odds = (attacker) => run("odds 1965 engage", { attacker, defender: "Italy 1000" });
    const levy = await odds("Levy");
    expect(levy.data.input).toMatchObject({ attacker: [{ troops: 400, notes: ["tier 5"] }], "attacker-fatigue": 1 });
    expect(levy.words).toMatch(/Levy is under half of its strength \(400 of 1,000\).*Levy was broken/s);
    expect((await odds("Guard")).data.input["attacker-fatigue"]).toBeUndefined();
  });

  test("War Dice: its sheet, which anyone may see without a battle", async () => {
    const { bob, table, run } = await atWar({ Host: ["Germany", "2500", { kind: "immortal", level: 30 }] });
    const entries = (await table.entries()).length;
    expect((await bob.run("army show", { name: "Host" })).words).toContain("Immortal, level 30, power 750, 25,000 HP");
    expect(await table.entries()).toHaveLength(entries);
    const { outcome } = (await run("battle wardice fight", { attacker: "Host", defender: "Rebels 500", quick: true }))
      .data;
    expect(outcome.sheets.attacker).toMatchObject({ level: 30, hp: 25_000 });
  });

  test("Magnitudes: a hit divides it into armies that cannot rejoin during the war, unless that is voided", async () => {
    const { run, refusal, mod, army } = await atWar({
      Armada: ["Germany", "3 hp", { magnitude: 1 }],
      Picket: ["France", "1 hp", { magnitude: 2 }],
    });
    const hit = await run("battle magnitude attack", { attacker: "Picket", defender: "Armada", degree: 5 });
    await mod.press(await mod.press(hit, "Divide the fleet"), "Roll");
    expect([await army("Armada"), await army("Armada 2")]).toMatchObject([
      { units: { hp: 2 } },
      { units: { hp: 1 }, traits: { magnitude: "1" } },
    ]);
    expect((await refusal("army disband", { name: "Armada 2" })).words).toContain("cannot rejoin");
    await strike(run, "2");
    expect((await run("army list", { nation: "Germany" })).data.armies).toMatchObject([
      { units: { hp: 3 }, apart: [] },
    ]);

    await run("battle magnitude fleet", { fleet: "Armada" });
    await run("war peace", { war: "1" });
    await run("army disband", { name: "Armada 2" });
  });

  test("a rulebook: its own kinds, which cost no troops", async () => {
    const { mod, run, nation, army } = await atWar();
    await add(mod, starter("unit-types"));
    for (const name of ["Germany", "France"])
      await run("nation adjust", { name, units: "+50 infantry, +20 tanks", reason: "set-up" });
    await run("army add", { nation: "Germany", name: "Panzer 4", holds: "30 infantry, 20 tanks" });
    const { input, outcome } = (await run("battle combined-arms roll", { attacker: "Panzer 4", defender: "France" }))
      .data;
    expect(input.defender[0].units).toEqual({ infantry: 50, tanks: 20 });
    const { infantry = 0, tanks = 0 } = outcome.unitsLost.attacker;
    expect((await army("Panzer 4")).units).toEqual({ infantry: 30 - infantry, tanks: 20 - tanks });
    expect(await nation("Germany")).toMatchObject({ troops: 1_000_000, units: { infantry: 50 - infantry } });
  });
});
