import { describe, expect, test } from "vitest";
import { writeReply } from "../../src/cli/terminal.ts";
import { attacksIn, nameOfRule } from "../../src/commands/attack/plan.ts";
import { modalOf } from "../../src/discord/components.ts";
import { payloadOf } from "../../src/discord/payload.ts";
import { builtIn } from "../../src/rulesets/index.ts";
import { messageBody, modalBody } from "../support/discord/limits.ts";
import { ANN, BOB, MOD, openTable } from "../support/table.ts";
import { add, starter, tableWith, tiny } from "./rulebook/support.ts";

const labels = (reply) => reply.buttons.map(({ label }) => label);
const sent = (reply) => reply.followUps[0];
const requests = async (table) => (await table.entries()).filter(({ kind }) => kind === "request");

/** Presses each label in turn. An object fills in the form that has just opened. */
async function walk(member, from, ...taps) {
  let reply = await from;
  for (const tap of taps)
    reply = await (typeof tap === "string" ? member.press(reply, tap) : member.submit(reply, tap));
  return reply;
}
const attack = (member, ...taps) => walk(member, member.run("attack"), ...taps);

/** Opens every form of a last step. Discord must take each, and one sent back untouched must change nothing. */
async function expectFormsToFit(member, last) {
  messageBody.parse(payloadOf(last, 1).body);
  const offered = [];
  for (const { label } of last.buttons.filter(({ id }) => id.includes(":form:"))) {
    const opened = await member.press(last, label);
    modalBody.parse(modalOf(opened.form));
    const untouched = Object.fromEntries(opened.form.fields.map(({ name, value }) => [name, value]));
    expect((await member.submit(opened, untouched)).buttons).toEqual(last.buttons);
    offered.push(...Object.keys(untouched));
  }
  return offered;
}

async function must(member, command, options) {
  const reply = await member.run(command, options);
  if (reply.refused) throw new Error(reply.words);
}

/** Ann's Kest has two armies and a fleet, and is at war with Bob's Yarrow. */
async function campaign(table?) {
  table ??= await openTable();
  const mod = table.as(MOD);
  await must(mod, "nation add", { name: "Kest", troops: "500k", units: "8 cruisers", owner: ANN });
  await must(mod, "nation add", { name: "Yarrow", troops: "400k", units: "6 cruisers", owner: BOB });
  await must(mod, "nation add", { name: "Aster", troops: "100k" });
  await must(mod, "army add", { nation: "Kest", name: "First Army", holds: "300k", place: "Tarn" });
  await must(mod, "army add", { nation: "Kest", name: "Corps 58", holds: "200k" });
  await must(mod, "army add", { nation: "Kest", name: "Home Fleet", holds: "8 cruisers" });
  await must(mod, "army add", { nation: "Yarrow", name: "Reserve", holds: "100k" });
  await must(mod, "army add", { nation: "Yarrow", name: "Guard", holds: "250k", place: "Tarn" });
  await must(mod, "army add", { nation: "Yarrow", name: "Grand Fleet", holds: "6 cruisers" });
  await must(mod, "war declare", { attacker: "Kest", defender: "Yarrow" });
  return { table, mod, ann: table.as(ANN), bob: table.as(BOB) };
}

const LAND = ["WWI land", "First Army", "Yarrow Guard"];
const TYPED = ["Fill it in", { attacker: "Kest 1,000", defender: "Yarrow 800" }];

describe("with a ledger", () => {
  test("a player leads their own forces, and finds the enemy in the same place first", async () => {
    const { ann } = await campaign();
    const armies = await attack(ann, "WWI land");
    expect(labels(armies)).toEqual(["First Army", "Corps 58", "Type it", "Back"]);
    const targets = await ann.press(armies, "First Army");
    expect(labels(targets)).toEqual(["Yarrow Guard", "Yarrow Reserve", "Yarrow", "Aster", "Type it", "Back"]);
    expect(labels(await ann.press(targets, "Back"))).toEqual(labels(armies));
    expect(labels(await attack(ann, "WWI naval"))[0]).toBe("Home Fleet");
  });

  test("it ends in the request that could have been typed, at the odds that it showed", async () => {
    const { ann } = await campaign();
    const given = { "attacker-modifiers": "artillery", meeting: "true", weather: "rain" };
    const last = await attack(ann, ...LAND, "Options", given);
    const typed = { attacker: "First Army", defender: "Guard", ...given };
    expect(last.data.odds).toEqual((await ann.run("odds wwi land", typed)).data.outcome);
    expect(labels(last)).toEqual(["Request", "Options", "Forces", "Back"]);

    const done = await ann.press(last, "Request");
    expect(done.data.input).toEqual((await ann.run("request wwi land", typed)).data.input);
    expect(done).toMatchObject({ private: true, replaces: true });
    expect(sent(done)).toMatchObject({ ping: { members: [BOB] }, announces: true });
    expect(sent(done).private).toBeUndefined();
  });

  test("one game, one action and one force are not asked about", async () => {
    const table = await openTable();
    await must(table.as(MOD), "setup rulesets", { rulesets: "kalranian" });
    await must(table.as(MOD), "nation add", { name: "District 9", troops: "500k", owner: ANN });
    await must(table.as(MOD), "nation add", { name: "Yarrow", troops: "400k" });
    const done = await attack(table.as(ANN), "Yarrow", "Request");
    expect(done.data.input).toMatchObject({
      attacker: [{ name: "District 9", troops: 500_000 }],
      defender: [{ troops: 400_000 }],
    });
  });

  test("a moderator may lead anyone and roll, and that game then comes first", async () => {
    const { mod, ann } = await campaign();
    const done = await attack(mod, "WWI naval", "Kest Home Fleet", "Yarrow Grand Fleet", "Roll");
    expect(done.data).toMatchObject({ battle: 1, input: { "attacker-ships": { cruisers: 8 } } });
    expect(labels(await attack(ann))[0]).toBe("WWI naval");
  });

  test("a roll that would ask first still asks, and then spends the plan", async () => {
    const { mod } = await campaign();
    const last = await attack(mod, "Kalranian", "Aster", "Yarrow", "Forces", { attacker: "900k" });
    expect((await walk(mod, last, "Roll", "Roll anyway")).data.battle).toBe(1);
    expect((await mod.press(last, "Request")).words).toContain("used already");
  });

  test("a count alone sends that much of the army", async () => {
    const { ann } = await campaign();
    const last = await attack(ann, "Kalranian", "Corps 58", "Yarrow Guard", "Forces", { attacker: "50k" });
    expect(last.data.input.attacker).toMatchObject([{ name: "Kest", army: { name: "Corps 58" }, troops: 50_000 }]);
    const again = await walk(ann, last, "Forces", { attacker: "60k" });
    expect(again.data.input.attacker).toMatchObject([{ army: { name: "Corps 58" }, troops: 60_000 }]);
  });

  test("a nation typed with no count is requested as it was shown", async () => {
    const { ann } = await campaign();
    const done = await attack(ann, "Kalranian", "First Army", "Type it", { defender: "Aster" }, "Request");
    expect(done.data).toMatchObject({ blanks: [], input: { defender: [{ troops: 100_000 }] } });
  });

  test("a doubtful name is asked about once", async () => {
    const { ann } = await campaign();
    const typed = ["Type it", { defender: "Yarow 10k" }];
    const done = await attack(ann, "Kalranian", "First Army", ...typed, "Yarrow", "Request");
    expect(done.data.input.defender).toMatchObject([{ name: "Yarrow", troops: 10_000 }]);
  });

  test("every target of a large world is on some page, and no menu holds more than 25", async () => {
    const { mod, ann } = await campaign();
    for (const first of "abcdef")
      for (const second of "qrstuvwxyz")
        await must(mod, "nation add", { name: `Land ${first}${second}`, troops: "1000" });
    const seen = new Set();
    for (
      let page = await attack(ann, "WWI land", "First Army");
      page;
      page = labels(page).includes("Next") && (await ann.press(page, "Next"))
    ) {
      expect(page.buttons.filter(({ menu }) => menu).length).toBeLessThanOrEqual(25);
      for (const { id, label } of page.buttons) if (id.includes(":pick:")) seen.add(label);
    }
    expect(seen.size).toBe(64);
  });

  test("a required number is a tap, and is not asked where the army has it on file", async () => {
    const { mod, ann } = await campaign();
    await must(mod, "army edit", { name: "Home Fleet", magnitude: 3 });
    await must(mod, "army edit", { name: "Grand Fleet", magnitude: 1 });
    const done = await attack(ann, "Magnitudes attack", "Home Fleet", "Yarrow Grand Fleet", "5", "Request");
    expect(done.data).toMatchObject({ input: { degree: 5 }, blanks: [] });
    expect((await attack(ann, "Magnitudes roll", "First Army", "Yarrow Grand Fleet")).words).toContain(
      "Attacker magnitude",
    );
  });

  test("every option of every attack is on a form that Discord takes", async () => {
    const { ann } = await campaign();
    for (const rule of attacksIn(builtIn.games)) {
      let step = await attack(ann, nameOfRule(rule));
      while (step.data?.prompt) {
        messageBody.parse(payloadOf(step, 1).body);
        const [first] = labels(step);
        step = await ann.press(step, first);
      }
      expect((await expectFormsToFit(ann, step)).sort()).toEqual(Object.keys(rule.action.input.shape).sort());
    }
  });

  test("an army that is disbanded meanwhile is not sent", async () => {
    const { table, mod, ann } = await campaign();
    const last = await attack(ann, ...LAND);
    await must(mod, "army disband", { name: "Guard" });
    expect((await ann.press(last, "Request")).words).toContain("disbanded");
    expect(await requests(table)).toEqual([]);
  });
});

describe("where there are turns", () => {
  async function turns() {
    const game = await campaign();
    await must(game.mod, "calendar set", { date: "1914-08-04", "turn-length": "1 week" });
    return game;
  }

  test("it ends in a sealed order, which changes nothing that anyone else is shown", async () => {
    const { table, mod, ann, bob } = await turns();
    const othersSee = async () => [
      (await attack(bob, "WWI", "Guard")).words,
      (await attack(bob, "WWI", "Guard", "Kest First Army")).words,
      (await attack(mod, "A battle outside the turn", "WWI land", "Kest First Army", "Yarrow Guard")).words,
    ];
    const before = await othersSee();
    expect((await attack(ann, "WWI", "First Army", "Yarrow Guard", "Order")).private).toBe(true);
    expect((await table.entries()).at(-1).kind).toBe("sealed");
    expect(await othersSee()).toEqual(before);
  });

  test("a request can still be made", async () => {
    const { table, ann } = await turns();
    await attack(ann, "A battle outside the turn", ...LAND, "Request");
    expect(await requests(table)).toHaveLength(1);
  });
});

describe("presses", () => {
  test("two presses of Request make one request", async () => {
    const table = await openTable();
    const ann = table.as(ANN);
    const last = await attack(ann, "Kalranian", ...TYPED);
    await Promise.all([ann.press(last, "Request"), ann.press(last, "Request")]);
    expect(await requests(table)).toHaveLength(1);
  });

  test("a stale screen sends nothing, and gives way to the present one", async () => {
    const table = await openTable();
    const ann = table.as(ANN);
    const stale = await attack(ann, "Kalranian", ...TYPED);
    await walk(ann, stale, "Forces", { attacker: "Kest 2,000" });
    expect((await ann.press(stale, "Request")).words).toMatch(/earlier step.*2,000/s);
    expect(await requests(table)).toEqual([]);
  });

  test("another member cannot press, and a moderator who has stood down cannot roll", async () => {
    const table = await openTable();
    const last = await attack(table.as(MOD), "Kalranian", ...TYPED);
    expect((await table.as(BOB).press(last, "Request")).words).toContain("member whose command it was");
    expect((await table.as(MOD, { manager: false }).press(last, "Roll")).words).toContain("Only moderators");
    expect(await table.entries()).toEqual([]);
  });

  test("it goes on after a restart", async () => {
    const table = await openTable();
    const asking = await attack(table.as(ANN), "Kalranian");
    const restarted = await openTable({ database: table.database });
    await walk(restarted.as(ANN), asking, ...TYPED, "Request");
    expect(await requests(restarted)).toHaveLength(1);
  });
});

describe("with no ledger", () => {
  test("a slip is explained, and the form opens again with all that was typed", async () => {
    const ann = (await openTable()).as(ANN);
    const wrong = await attack(ann, "Kalranian", "Fill it in", { attacker: "Kest 12x0", defender: "Yarrow 800" });
    expect(writeReply(wrong, undefined)).toContain('⚠️ attacker "Kest 12x0"');
    expect(labels(wrong)).not.toContain("Request");
    expect((await ann.press(wrong, "Forces")).form.fields.map(({ value }) => value)).toEqual([
      "Kest 12x0",
      "Yarrow 800",
    ]);
  });

  test("what the defender has to give is left to them, as a challenge", async () => {
    const ann = (await openTable()).as(ANN);
    const names = ["Fill it in", { attacker: "Kest", defender: "Yarrow" }];
    const done = await attack(ann, "WWI naval", ...names, "Fill it in", { "attacker-ships": "4 cruisers" }, "Request");
    expect(done.data.blanks).toEqual(["defender-ships"]);
    const countless = ["Fill it in", { attacker: "Kest 9k", defender: "Yarrow" }];
    expect((await attack(ann, "Kalranian", ...countless, "Request")).data.blanks).toEqual(["defender"]);
  });

  test("options that overflow a form are sorted by side, and a list takes several", async () => {
    const ann = (await openTable()).as(ANN);
    const last = await attack(ann, "1965", "Fill it in", { attacker: "France 9k", defender: "Canada 8k" });
    expect(labels(last)).toEqual(["Request", "Options", "Attacker's options", "Defender's options", "Forces", "Back"]);
    const { fields } = (await ann.press(last, "Defender's options")).form;
    expect(fields.filter(({ several }) => several).map(({ name }) => name)).toEqual(["defender-morale"]);
  });
});

describe("a rulebook", () => {
  test("has its required choices asked in turn, and Back takes them away again", async () => {
    const { table } = await tableWith(
      tiny().replace("input", "input flank: one of left, right\ninput reach: number 0 to 500\ninput"),
    );
    const ann = table.as(ANN);
    const last = await attack(
      ann,
      "Duel",
      "Fill it in",
      { attacker: "Kest 9", defender: "Yarrow 8" },
      "right",
      "Fill it in",
      { reach: "300" },
    );
    expect(last.data.input).toMatchObject({ flank: "right", reach: 300 });
    expect(labels(await walk(ann, last, "Back", "Back"))).toEqual(["left", "right", "Type it", "Back"]);
  });

  test("is played with the units that an army holds", async () => {
    const { table, mod } = await tableWith(starter("unit-types"));
    await must(mod, "nation add", { name: "Kest", troops: "0", units: "30 tanks", owner: ANN });
    await must(mod, "nation add", { name: "Yarrow", troops: "0", units: "20 tanks" });
    const done = await attack(table.as(ANN), "Combined Arms", "Yarrow", "Request");
    expect(done.data.input).toMatchObject({
      attacker: [{ units: { tanks: 30 } }],
      defender: [{ units: { tanks: 20 } }],
    });
  });

  test("with a long list has it in several selects, of which the last used counts", async () => {
    const grounds = Array.from({ length: 30 }, (_, index) => `ground${index}`);
    const { table } = await tableWith(
      tiny().replace("input", `input ground: one of ${grounds.join(", ")}, default ground0\ninput`),
    );
    const ann = table.as(ANN);
    const form = await attack(ann, "Duel", ...TYPED, "Options");
    expect(form.form.fields.map(({ choices }) => choices.length)).toEqual([25, 5, 10]);
    expect((await ann.submit(form, { ground: "ground0", "ground 2": "ground28" })).data.input.ground).toBe("ground28");
  });

  test("with more forms than there is room for buttons has them in a menu", async () => {
    const choices = Array.from({ length: 60 }, (_, index) => `c${index}`).join(", ");
    const inputs = [..."abcdefgh"].map((letter) => `input pick${letter}: one of ${choices}, default c0\n`);
    const { table } = await tableWith(tiny().replace("input", `${inputs.join("")}input`));
    const last = await attack(table.as(ANN), "Duel", ...TYPED);
    expect(last.buttons.filter(({ menu }) => menu)).toHaveLength(9);
    expect(await expectFormsToFit(table.as(ANN), last)).toHaveLength(8 * 3 + 3);
  });

  test("that changes meanwhile sends nothing, and keeps the answers that still fit", async () => {
    const { table, mod } = await tableWith(tiny());
    const ann = table.as(ANN);
    const last = await attack(ann, "Duel", ...TYPED, "Options", { edge: "8" });
    await add(mod, tiny().replace("0 to 9", "0 to 3"));
    const told = await ann.press(last, "Request");
    expect(told.words).toContain("version 2");
    expect(await requests(table)).toEqual([]);
    expect((await ann.press(told, "Request")).data.input).toMatchObject({ edge: 0, attacker: [{ troops: 1000 }] });
  });

  test("that is removed meanwhile leads back to the first question", async () => {
    const { table, mod } = await tableWith(tiny());
    const last = await attack(table.as(ANN), "Duel", ...TYPED);
    await must(mod, "rulebook remove", { name: "duel" });
    expect((await table.as(ANN).press(last, "Request")).words).toMatch(/no longer plays duel.*What kind of attack/s);
  });
});
