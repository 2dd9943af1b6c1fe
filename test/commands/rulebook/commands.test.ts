import { describe, expect, test } from "vitest";
import { serverOf } from "../../../src/commands/framework/server-setup.ts";
import { definitionsFor } from "../../../src/discord/definitions.ts";
import { checkExport, TooOld } from "../../../src/index.ts";
import { foundMessages } from "../../../src/page/found.ts";
import { lookUp } from "../../../src/page/look-up.ts";
import { rereading } from "../../../src/page/shelf.ts";
import { hash } from "../../../src/rng/hash.ts";
import { builtIn } from "../../../src/rulesets/index.ts";
import { first, flawIn, forged, jsonLines, summaryOf } from "../../log/forge.ts";
import { ANN, BOB, MOD, OTHER_MOD, openTable, wordsOf } from "../../support/table.ts";
import { openGame, TWO_NATIONS } from "../../turns/support.ts";
import { add, check, FORCES, tableWith, tiny } from "./support.ts";

const DUEL = "battle duel roll";
const ASKING = 'rulebook 1: Siege\nx = d6\nc = ask attacker "Go on?": stay, leave\nif c = "leave"\ndefender wins\nend';
const partOf = (entries) => ({ name: "log.jsonl", stream: () => new Blob([jsonLines(entries)]).stream() });

describe("adding a rulebook", () => {
  test("shows its options, odds and a sample in private, and adds nothing until Add is pressed", async () => {
    const { table, mod } = await tableWith();
    const preview = await check(mod, tiny());
    for (const words of ["edge 0 to 9", "1:1 attacker 50%", "2:1", "1:2", "A sample battle"])
      expect(preview.words).toContain(words);
    expect([preview, ...preview.followUps].map((message) => message.private)).toEqual([true, true]);
    expect((await mod.run(DUEL, FORCES)).refused).toBe(true);

    expect((await table.as(OTHER_MOD).press(preview, "Add")).refused).toBe(true);
    expect(await mod.press(preview, "Add")).toMatchObject({ reconfigures: true, announces: true });
    expect((await mod.press(preview, "Add")).refused).toBe(true);
    expect((await mod.run(DUEL, FORCES)).words).toContain("Duel v1 · this server's own rules");
  });

  test("needs Manage Server, at every button", async () => {
    const { table, mod } = await tableWith();
    const demoted = table.as(MOD, { manager: false });
    expect((await check(table.as(ANN), tiny())).refused).toBe(true);
    expect((await demoted.press(await check(mod, tiny()), "Add")).words).toContain("Manage Server");
  });

  test("from the form keeps the text through a mistake", async () => {
    const { mod } = await tableWith();
    const wrong = tiny().replace("otherwise", "else");
    const refused = await mod.submit(await mod.run("rulebook add"), { text: wrong });
    expect(refused.words).toContain("line 5");
    const again = await mod.press(refused, "Correct it");
    expect(again.form.fields[0].value).toBe(wrong);
    expect((await mod.press(await mod.submit(again, { text: tiny() }), "Add")).data.added).toBe(true);
  });

  test("points out a side that the dice never let win", async () => {
    const { mod } = await tableWith();
    expect((await check(mod, tiny().replace("> 3", "> 6"))).words).toContain("The attacker can never win");
  });

  test("again makes the next version, shows what changed, and changes no old battle", async () => {
    const { mod } = await tableWith(tiny());
    await mod.run(DUEL, FORCES);
    expect((await add(mod, tiny())).words).toContain("word for word");
    const { words } = await add(mod, tiny("Duel", 7));
    for (const change of ["version 2", "− line 8 attacker loses 1", "+ line 8 attacker loses 7"])
      expect(words).toContain(change);
    expect((await mod.run(DUEL, FORCES)).data.outcome.losses.attacker).toEqual([7]);
    expect((await mod.run("verify", { code: "1" })).data).toMatchObject({
      verified: true,
      outcome: { losses: { attacker: [1] } },
    });
    expect((await mod.run("rulebook show", { name: "Duel", version: 1 })).data.text).toBe(tiny());
  });

  test("offers it even where the server has chosen its games, and to no other server", async () => {
    const { table, mod } = await tableWith();
    await mod.run("setup rulesets", { rulesets: "kalranian" });
    await add(mod, tiny());
    const { catalogue, setup } = serverOf(await table.game(), builtIn);
    const battle = definitionsFor(catalogue, setup.games).find(({ name }) => name === "battle");
    expect(battle.options.map(({ name }) => name)).toEqual(["kalranian", "duel"]);
    expect(serverOf(await table.game(), builtIn).catalogue).toBe(catalogue);
    expect((await table.as(MOD, { server: "901" }).run(DUEL, FORCES)).refused).toBe(true);
  });

  test("says which unplayed games to turn off when /battle would be too long", async () => {
    const { mod } = await tableWith();
    await mod.run("battle wwi weather");
    const inputs = Array.from({ length: 18 }, (_, index) => `input n${index}: yes or no "${"help ".repeat(19)}"`).join(
      "\n",
    );
    const preview = await check(mod, `rulebook 1: Wordy\n${inputs}\naction a\naction b`);
    const { words } = await mod.press(preview, "Add");
    expect(words).toMatch(/8,000.*never played (?!.*wwi.*\. To).*To turn off/);
    await mod.run("setup rulesets", { rulesets: /rulesets:(.*) and then/.exec(words)[1] });
    expect((await mod.press(preview, "Add")).data.added).toBe(true);
  });

  test("stops at 20, though any of them may still be changed", async () => {
    const { mod } = await tableWith(tiny());
    await mod.run("setup rulesets", { rulesets: "duel" });
    const press = (text) => mod.submit({ form: { id: "rulebook:add" } }, { text });
    for (let number = 2; number <= 20; number++) await press(`rulebook 1: Game ${number}`);
    expect((await press("rulebook 1: Game 21")).words).toContain("limit is 20");
    expect((await press(tiny("Duel", 2))).data.added).toBe(true);
  });
});

test("a rulebook is a game like the others", async () => {
  const { table, mod } = await tableWith(`${tiny()}input constructor: one of Low, High, default low`);
  const ann = table.as(ANN);
  await mod.run("nation add", { name: "Kest", troops: "5,000" });
  const rolled = await mod.press(await ann.run("request duel roll", { ...FORCES, edge: 9 }), "Roll");
  expect(rolled.words).toContain("4,999");
  expect((await mod.run("log amend", { code: "1", option: "edge", value: "8", reason: "a slip" })).words).toContain(
    "Amended",
  );
  expect((await ann.run("odds duel roll", FORCES)).data.outcome).toMatchObject({ exact: true, attacker: 0.5 });
  expect((await ann.run("help", { topic: "duel" })).words).toContain("/request duel roll");
  await mod.run(DUEL, { ...FORCES, hidden: true });
  expect((await mod.run("log reveal", { code: "2" })).data.outcome.losses.attacker).toEqual([1]);
  expect((await ann.run("rulebook list")).data.rulebooks).toMatchObject([{ id: "duel", version: 1 }]);
  expect((await ann.run("rulebook show", { name: "duel" })).words).toContain("if d6 + edge > 3");
  expect(summaryOf(await table.entries()).battles).toBe(2);
});

test("the ledger holds a rulebook's units, and a battle takes its losses from them", async () => {
  const { mod } = await tableWith(
    "rulebook 1: Armour\nunits u\ntable u\n| kind |\n| Infantry |\n| Heavy Tanks |\nattacker loses 2 heavy tanks",
  );
  await mod.run("nation add", { name: "Kest", troops: "0", units: "9 infantry, 5 heavy tanks" });
  const { data } = await mod.run("battle armour roll", { attacker: "Kest", defender: "Yarrow: 1 infantry" });
  expect(data.outcome.unitsLost.attacker).toEqual({ "Heavy Tanks": 2 });
  expect((await mod.run("nation show", { name: "Kest" })).words).toMatch(/3 heavy tanks/i);
});

test("a rulebook's battle can be ordered in secret, and is rolled when the turn closes", async () => {
  const game = await openGame(TWO_NATIONS, { wars: [["Germany", "France"]] });
  await add(game.mod, tiny());
  await game.mod.must("nation edit", { name: "France", traits: "edge: 9" });
  await game.as(ANN).must("order duel roll", { attacker: "Germany", defender: "France" });
  const { battles } = await game.roll();
  expect(battles).toMatchObject([{ ruleset: "duel", digest: hash(tiny()), outcome: { winner: "attacker" } }]);
});

test("a removed rulebook is not offered, but its open fights go on and its battles verify", async () => {
  const { table, mod } = await tableWith(ASKING);
  const begun = await mod.run("battle siege roll", { attacker: `Kest <@${ANN}> 9`, defender: `Yarrow <@${BOB}> 9` });
  await mod.run("rulebook remove", { name: "siege" });
  expect((await mod.run("battle siege roll", FORCES)).refused).toBe(true);
  expect((await table.as(BOB).press(begun, "Leave")).refused).toBe(true);
  expect((await table.as(ANN).press(begun, "Leave")).data.outcome.winner).toBe("defender");
  expect((await mod.run("verify", { code: "1" })).data.verified).toBe(true);
  expect((await add(mod, ASKING)).data.rulebook.version).toBe(2);
});

test("a try plays a draft or an added rulebook, and records nothing", async () => {
  const { table, mod } = await tableWith(tiny());
  await check(mod, tiny("Duel", 5));
  const entries = (await table.entries()).length;
  const tried = async (options) => (await mod.run("rulebook try", options)).data.outcome;
  expect(await tried({ dice: "1", options: "edge: 3" })).toMatchObject({
    winner: "attacker",
    losses: { attacker: [5] },
  });
  expect(await tried({ dice: "1", name: "duel" })).toMatchObject({ winner: "defender", losses: { attacker: [1] } });

  await check(mod, ASKING);
  const asking = await mod.run("rulebook try");
  const { data } = await mod.press(asking, "Leave");
  expect([data.trail[0], data.outcome.winner]).toEqual([asking.data.trail[0], "defender"]);
  expect(await table.entries()).toHaveLength(entries);
});

test("a starter opens in the form, ready to change", async () => {
  const { mod } = await tableWith();
  const example = await mod.run("rulebook example", { name: "dice-pool" });
  expect((await mod.press(example, "Make it mine")).form.fields[0].value).toBe(example.data.text);
});

describe("a log with a rulebook", async () => {
  const table = await openTable({ closeWithTest: false });
  const mod = table.as(MOD);
  await add(mod, tiny());
  await mod.run(DUEL, FORCES);
  await add(mod, tiny("Duel", 2));
  const log = await table.entries();
  await table.store.close();
  const rewritten = (text) => (body) => Object.assign(body, { text, digest: hash(text) });

  test("verifies, and shows its cards, with no other file", async () => {
    expect((await checkExport([partOf(log)], builtIn)).battles).toBe(1);
    const found = await lookUp(rereading([partOf(log)]), { number: 1 });
    expect((await foundMessages({ number: 1 }, found, builtIn)).map(wordsOf).join()).toContain("Duel v1");
  });

  test("gives its rulebooks back when it is restored", async () => {
    const copy = await openTable();
    await copy.restore(log);
    expect((await copy.as(ANN).run("rulebook list")).data.rulebooks).toMatchObject([{ id: "duel", version: 2 }]);
  });

  test.each([
    ["its text is changed", "rulebook", (body) => Object.assign(body, { text: tiny("Duel", 9) }), "digest"],
    ["its text and digest are changed", "rulebook", rewritten(tiny("Duel", 9)), "No rulebook in the log"],
    ["a version is skipped", "rulebook", (body) => Object.assign(body, { version: 2 }), "next version"],
    [
      "a battle names a later version",
      "step",
      ({ start }) => Object.assign(start, { version: 2, digest: hash(tiny("Duel", 2)) }),
      "No rulebook",
    ],
    ["a battle names no digest", "step", ({ start }) => Object.assign(start, { digest: undefined }), "No rulebook"],
  ])("fails if %s", (_, kind, edit, why) => expect(flawIn(forged(log, first(log, kind), edit)).why).toContain(why));

  test("in a newer language is too new to check, and no forgery", () => {
    expect(() => summaryOf(forged(log, first(log, "rulebook"), rewritten("rulebook 3: Duel")))).toThrow(TooOld);
  });
});
