import { describe, expect, test } from "vitest";
import { ANN, BOB, MOD, openTable } from "../support/table.ts";
import { starter, tableWith } from "./rulebook/support.ts";

const NOTICE = "Attacker: Norvane 50k\nDefender: Eskar 42k";
const labels = (reply) => reply.buttons.map(({ label }) => label);

async function tableOf(rulesets, nations = []) {
  const table = await openTable();
  const mod = table.as(MOD);
  expect((await mod.run("setup rulesets", { rulesets })).refused).toBeFalsy();
  for (const nation of nations) expect((await mod.run("nation add", { troops: "1m", ...nation })).refused).toBeFalsy();
  return table;
}

describe("a notice serves the game that the server plays", () => {
  test("with several it asks which, and the request is for that game", async () => {
    const ann = (await tableOf("kalranian, wwi")).as(ANN);
    const asked = await ann.run("read", { text: `${NOTICE}\nGas: Eskar` });
    expect(labels(asked)).toEqual(["Kalranian", "WWI"]);
    const request = await ann.press(await ann.press(asked, "WWI"), "Send the request");
    expect(request.data.input).toMatchObject({ gas: "defender", attacker: [{ troops: 50_000 }] });
  });

  test("with none chosen it shows the Kalranian reading, and offers the others", async () => {
    const ann = (await openTable()).as(ANN);
    const shown = await ann.run("read", { text: NOTICE });
    expect(labels(shown).slice(0, 5)).toEqual(["Send the request", "Correct it", "War Dice", "WWI", "1965"]);
    expect(shown.words).toContain("Kalranian · Nothing has been sent yet");
    expect((await ann.press(shown, "WWI")).words).toContain("WWI · Nothing has been sent yet");
  });

  test("the terminal is not asked", async () => {
    const reply = await (await openTable({ server: "local" })).as(MOD).run("read", { text: NOTICE });
    expect(reply.words).toContain("Kalranian · Nothing has been sent yet");
  });

  test.each([
    [
      "wwi",
      "Germany launches a surprise attack on France with 200k and gas in the rain. France has 150k, entrenched",
      { "attacker-modifiers": ["surprise"], "defender-modifiers": ["entrenched"], gas: "attacker", weather: "rain" },
    ],
    [
      "1965",
      "Attacker: Iraq 8,000 [tier 4]\nDefender: Israel 9k\nTerrain: Jungle and river\nMorale: homes\nAttacker fatigue: 2",
      {
        attacker: [{ notes: ["tier 4"] }],
        terrain: ["jungle", "river"],
        "defender-morale": ["homes"],
        "attacker-fatigue": 2,
      },
    ],
    [
      "wardice",
      "quick roll pls: Iron Host attacks Night Court with 2,500 immortals, Night Court has 2,400\nDefender level: 30",
      { "attacker-kind": "immortal", "defender-level": 30, quick: false, decide: "damage" },
    ],
    [
      "magnitude",
      "Armada (magnitude 3) attacks Picket (magnitude 1)",
      { attacker: { name: "Armada" }, "attacker-magnitude": 3, "defender-magnitude": 1 },
    ],
  ])("%s has its own words picked up", async (game, text, input) => {
    const ann = (await tableOf(game)).as(ANN);
    const reply = await ann.run("read", { text });
    expect((game === "magnitude" ? await ann.press(reply, "Magnitudes: roll") : reply).data.input).toMatchObject(input);
  });

  test("a word that is denied or that the game refuses sets nothing, and one that was picked up can be taken out", async () => {
    const ann = (await tableOf("wwi")).as(ANN);
    const reading = await ann.run("read", { text: `${NOTICE} (entrenched)\nno gas\nWeather: hail` });
    expect(Object.keys(reading.data.input).sort()).toEqual(["attacker", "defender", "defender-modifiers", "meeting"]);
    expect(reading.words).toContain("weather: hail is left out");
    const request = await ann.submit(await ann.press(reading, "Correct it"), { "defender-modifiers": "" });
    expect(request.data.input["defender-modifiers"]).toBeUndefined();
  });

  test("a server's own rulebook is read by its kinds of unit", async () => {
    const { mod } = await tableWith(starter("unit-types"));
    const text = "Kest attacks Yarrow with 10 infantry and 4 tanks\nDefender: Yarrow\nInfantry: 8\nArtillery: 2";
    expect((await mod.run("read", { text, game: "combined-arms" })).data.input).toMatchObject({
      attacker: [{ name: "Kest", units: { infantry: 10, tanks: 4 } }],
      defender: [{ name: "Yarrow", units: { infantry: 8, artillery: 2 } }],
    });
  });
});

test("a share of a force by kind is not read as the whole", async () => {
  const { mod } = await tableWith(starter("unit-types"));
  const attacker = "Kest half of its 10 infantry";
  const { words } = await mod.run("battle combined-arms roll", { attacker, defender: "Elm 5 infantry" });
  expect(words).toContain('does not understand "Kest half of its"');
});

describe("on a server with nations", () => {
  const nations = [
    { name: "Norvane", owner: ANN, aliases: "NV" },
    { name: "Hope for All", owner: BOB },
    { name: "Destroyers" },
  ];
  const sides = ({ data }) =>
    [data.input.attacker, data.input.defender].flat().map(({ name, troops }) => [name, troops]);

  test("names, aliases and the writer are found in prose", async () => {
    const mod = (await tableOf("kalranian", nations)).as(MOD);
    for (const text of [
      "Today mighty NV attacks hope for all with 50k, and Hope for All bravely defends with 42k",
      "We are invading Hope for All with 50k. Hope for All has 42k. Could you roll for us?",
      "Hope for All (42k) is being attacked by my army of 50k",
    ]) {
      expect(sides(await mod.run("read", { text, author: ANN })), text).toEqual([
        ["Norvane", 50_000],
        ["Hope for All", 42_000],
      ]);
    }
    const stranger = await mod.run("read", { text: "I attack NV with 5k, NV has 4k", author: MOD });
    expect(stranger.words).toContain("whose troops");
  });

  test("a registered name is read at once, whatever its words", async () => {
    const mod = (await tableOf("kalranian", [...nations, { name: "Land under Waves" }])).as(MOD);
    const battle = (attacker) => mod.run("battle kalranian roll", { attacker, defender: "Eskar 5k" });
    expect(sides(await battle("Land under Waves 3,500, hope for all 200")).slice(0, 2)).toEqual([
      ["Land under Waves", 3500],
      ["hope for all", 200],
    ]);
    expect(sides(await battle("Pell 5,500, Norvane")).slice(0, 2)).toEqual([
      ["Pell", 5500],
      ["Norvane", 1_000_000],
    ]);
    expect((await battle("Destroyers; sparing 2,000")).refused).toBe(true);
  });

  test("a notice with words that are not understood is shown, and can be sent as read", async () => {
    const ann = (await tableOf("kalranian", nations)).as(ANN);
    const asked = await ann.run("read", { text: "NV attacks Eskar with 9,000, leaving 2,000 behind. Eskar has 5k." });
    expect(asked.words).toContain('"leaving 2,000 behind"');
    expect(asked.words).toContain("Attacker: Norvane: 9,000\nDefender: Eskar: 5,000");
    expect(sides(await ann.press(asked, "Send it as read"))).toEqual([
      ["Norvane", 9000],
      ["Eskar", 5000],
    ]);
  });

  test("equipment or a total is an ally only if it is registered", async () => {
    const mod = (await tableOf("kalranian", nations)).as(MOD);
    const battle = (attacker) => mod.run("battle kalranian roll", { attacker, defender: "Hope for All 5k" });
    expect((await battle("Norvane 30k; tanks 300")).words).toContain("not a nation");
    expect((await battle("Norvane 30k; Eskar 20k; Total 60k")).words).toContain("not the total");
    const allies = [
      ["Norvane", 30_000],
      ["Destroyers", 300],
      ["Hope for All", 5000],
    ];
    expect(sides(await battle("Norvane 30k; Destroyers 300"))).toEqual(allies);
    const text = "Attackers: Norvane 30k, Destroyers 300\nDefender: Hope for All 5k";
    expect(sides(await mod.run("read", { text }))).toEqual(allies);
  });
});

test.each([
  ["pt-BR", "Lusa 80 mil", "Thousand", 80_000],
  ["es-419", "Lusa 80 mil", "Million", 80_000_000],
  ["en-GB", "Reino de Lusa 80 mil", "Thousand", 80_000],
  ["es-ES", "Lusa 80 mil soldados", undefined, 80_000],
  ["en-GB", "Lusa 80 mil", undefined, 80_000_000],
])("in %s, %j is asked about only if it could be either", async (locale, attacker, answer, troops) => {
  const mod = (await openTable()).as(MOD, { locale });
  const reply = await mod.run("battle kalranian roll", { attacker, defender: "Eskar 5k" });
  expect((answer ? await mod.press(reply, answer) : reply).data.input.attacker[0].troops).toBe(troops);
});

test("a pasted notice is asked about mil too", async () => {
  const ann = (await tableOf("kalranian")).as(ANN, { locale: "es-ES" });
  const asked = await ann.submit(await ann.run("paste"), { text: NOTICE.replaceAll("k\n", " mil\n") });
  expect((await ann.press(asked, "Thousand")).data.input.attacker[0].troops).toBe(50_000);
});
