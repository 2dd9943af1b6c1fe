import { describe, expect, test } from "vitest";
import { ANN, BOB, fileOf } from "../support/table.ts";
import { lossesOf, openCampaign } from "./campaign.ts";

const ROLL = "kalranian roll";
const labelsOf = ({ buttons }) => buttons.map(({ label }) => label);

async function withNorvane() {
  const campaign = await openCampaign({ Eskar: 100_000 });
  await campaign.run("nation add", { name: "Norvane", troops: "100k", owner: ANN, aliases: "NRV, The North" });
  return campaign;
}

describe("a name that holds or resembles a registered one", () => {
  test.each(["Norvane 1st Army", "Kingdom of Norvane", "Norvanian Guard", "Norvain", `Volunteers <@${ANN}>`])(
    "%s is asked about, and then fights within the nation's limit",
    async (name) => {
      const { refusal, mod, nation } = await withNorvane();
      const asked = await refusal(`battle ${ROLL}`, { attacker: `${name} 9m`, defender: "Eskar 50k" });
      expect(labelsOf(asked)).toEqual(["Norvane", "Not on the ledger"]);
      const warned = await mod.press(asked, "Norvane");
      expect(warned.words).toContain("Norvane commits 9,000,000 but has 100,000 free");
      const rolled = await mod.press(warned, "Roll anyway");
      expect((await nation("Norvane")).lost).toBe(Math.min(100_000, lossesOf(rolled).attacker[0]));
    },
  );

  test("may stay off the ledger, which the card marks, and which waves no other warning through", async () => {
    const { refusal, mod, nation } = await withNorvane();
    const asked = await refusal(`battle ${ROLL}`, { attacker: "Norvane Rebels 9m", defender: "Eskar 200k" });
    const warned = await mod.press(asked, "Not on the ledger");
    expect(warned.words).toContain("Eskar commits 200,000");
    expect((await mod.press(warned, "Roll anyway")).words).toContain("Not on the ledger: Norvane Rebels");
    expect((await nation("Norvane")).lost).toBe(0);
  });

  test("is asked about in odds, in a request, and again when a request that kept it off the ledger is rolled", async () => {
    const { table, mod, nation } = await withNorvane();
    const bob = table.as(BOB);
    const options = { attacker: "Eskar 50k", defender: "Kingdom of Norvane 50k" };
    expect((await bob.press(await bob.run(`odds ${ROLL}`, options), "Norvane")).data.input.defender[0].name).toBe(
      "Norvane",
    );
    expect((await bob.press(await bob.run(`request ${ROLL}`, options), "Norvane")).ping.members).toEqual([ANN]);

    const request = await bob.press(await bob.run(`request ${ROLL}`, options), "Not on the ledger");
    expect(request.words).toContain("Not on the ledger: Kingdom of Norvane");
    const rolled = await mod.press(await mod.press(request, "Roll"), "Norvane");
    expect((await nation("Norvane")).lost).toBe(lossesOf(rolled).defender[0]);
    expect((await mod.run("verify", { code: "1" })).data.verified).toBe(true);
  });
});

test("a warning that arises after another was confirmed is shown too", async () => {
  const { refusal, run, mod } = await withNorvane();
  const warned = await refusal(`battle ${ROLL}`, { attacker: "Norvane 200k", defender: "Eskar 50k" });
  await run("nation retire", { name: "Eskar" });
  expect(await mod.press(warned, "Roll anyway")).toMatchObject({
    refused: true,
    text: expect.stringContaining("Eskar is retired"),
  });
});

test.each([`<@${ANN}>`, "nrv", "the north"])("%s is the nation, wherever one is named", async (name) => {
  const { fight, nation, run } = await withNorvane();
  await run("war declare", { attacker: name, defender: "Eskar" });
  const [lost] = lossesOf(await fight(`${name} 50k`, "Eskar 50k")).attacker;
  expect(await nation(name)).toMatchObject({ name: "Norvane", lost });
  expect((await run("log list", { nation: name })).words).toContain("#1");
  expect((await run("war peace", { nation: name })).words).toContain("War 1 is over");
});

test.each([
  ["nation add", { name: "NRV", troops: "1" }],
  ["nation add", { name: "Pell", troops: "1", aliases: "norvane" }],
  ["nation edit", { name: "Eskar", aliases: "Esk, nrv" }],
  ["nation edit", { name: "Eskar", rename: "The North" }],
  ["nation import", { file: fileOf("name,troops,aliases\nPell,5,NRV") }],
])("a name that two nations would share is refused: %s %j", async (command, options) => {
  const { refusal } = await withNorvane();
  expect((await refusal(command, options)).words).toContain("Norvane is already registered");
});

describe("a reroll", () => {
  const isMarked = ({ words }) => words.includes("also met");

  test.each([
    ["Norvain 500", "Eskarr 500", true],
    ["E.s.k.a.r 500", "Norvane 500", true],
    [`Host <@${ANN}> 500`, `Horde <@${BOB}> 500`, true],
    ["Norvane 500", "Pell 500", false],
  ])("as %s against %s is marked: %s", async (attacker, defender, marked) => {
    const { fight } = await openCampaign();
    await fight(`Norvane <@${ANN}> 500`, `Eskar <@${BOB}> 500`);
    expect(isMarked(await fight(attacker, defender))).toBe(marked);
  });

  test("is not marked between two registered nations that are spelt alike", async () => {
    const { fight } = await openCampaign({ Russia: 9000, Prussia: 9000, France: 9000 });
    await fight("France 500", "Russia 500");
    expect(isMarked(await fight("France 500", "Prussia 500"))).toBe(false);
  });

  test("of a bare weather is marked, until the turn ends", async () => {
    const { run } = await openCampaign();
    await run("calendar set", { date: "1914-08-04" });
    expect(isMarked(await run("battle wwi weather"))).toBe(false);
    expect((await run("battle wwi weather")).words).toContain("#1");
    await run("calendar advance");
    expect((await run("battle wwi weather")).words).not.toContain("#2");
  });

  test("is not what a land battle is to an air battle, or a naval battle to its search", async () => {
    const { run } = await openCampaign();
    const sides = { attacker: "Germany", defender: "France" };
    await run("battle wwi air", { ...sides, "attacker-aircraft": "9 fighters", "defender-aircraft": "none" });
    await run("battle wwi search", sides);
    expect(isMarked(await run("battle wwi land", { attacker: "Germany 9k", defender: "France 9k" }))).toBe(false);
    expect(
      isMarked(
        await run("battle wwi naval", { ...sides, "attacker-ships": "2 cruisers", "defender-ships": "2 cruisers" }),
      ),
    ).toBe(false);
    expect(isMarked(await run("battle wwi search", sides))).toBe(true);
  });
});
