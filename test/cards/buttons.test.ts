import { expect, test } from "vitest";
import { battlePicture } from "../../src/charts/battle.ts";
import { payloadOf } from "../../src/discord/payload.ts";
import { kalranian } from "../../src/rulesets/kalranian/index.ts";
import { freshDatabase } from "../support/database.ts";
import { resolve } from "../support/rules.ts";
import { ANN, openTable } from "../support/table.ts";

const SIDES = { attacker: "Kest 120k", defender: "Pell 100k" };
const SEED = /Seed [\da-f]{64}/;
const sent = (reply) => JSON.stringify(payloadOf(reply, 2 ** 20).body);

test("the seed and the trail are off the card and behind Working, privately, after a restart too", async () => {
  const database = await freshDatabase();
  const card = await (await openTable({ database })).as().run("battle kalranian roll", SIDES);
  const working = await (await openTable({ database })).as(ANN).press(card, "Working");
  expect(sent(card)).not.toMatch(SEED);
  expect(sent(working)).toMatch(SEED);
  expect(Buffer.from(working.files[0].data).toString()).toMatch(SEED);
  expect(working.private).toBe(true);
});

test("Working shows the step that its card showed, and says that the battle has gone on", async () => {
  const moderator = (await openTable()).as();
  const first = await moderator.run("battle wardice fight", { attacker: "Kest 2,500", defender: "Pell 2,400" });
  expect(first.buttons.map(({ id }) => id.split(":")[0]).slice(-3)).toEqual(["step", "working", "picture"]);
  const second = await moderator.press(first, "assault");
  const { words, data } = await moderator.press(first, "Working");
  expect(data.code).toBe(first.data.code);
  expect(words).toContain(`Its latest step is ${second.data.code}`);
});

test.each(["Working", "Picture"])("%s keeps a hidden battle from a player", async (label) => {
  const table = await openTable();
  const hidden = await table.as().run("battle kalranian roll", { ...SIDES, hidden: true });
  expect(await table.as(ANN).press(hidden, label)).toMatchObject({
    refused: true,
    text: "#1 is hidden until it is revealed.",
  });
});

test("Picture gives a PNG of the pressed card, and says when it has been amended since", async () => {
  const moderator = (await openTable()).as();
  const card = await moderator.run("battle kalranian roll", SIDES);
  await moderator.run("log amend", { code: "1", option: "attacker", value: "Kest 121k", reason: "A slip" });
  const { files, words, data } = await moderator.press(card, "Picture");
  expect([files[0].name, Buffer.from(files[0].data).toString("latin1", 1, 4)]).toEqual(["battle-1.png", "PNG"]);
  expect(data.code).toBe(card.data.code);
  expect(words).toContain("changed since");
});

test("a picture has the dice, losses, marks and proof, a stand-in for a name it cannot draw, and no user's markup", () => {
  const played = resolve(kalranian, "roll", { attacker: "ᏣᎳᎩ 1000", defender: "Pell 1000" }, { dice: [9, 17, 42] });
  const frame = {
    heading: "Battle #1",
    title: "<image/>",
    tone: "muted",
    marks: ["Void"],
    rule: "",
    date: "",
    code: "3F9A",
  };
  const svg = battlePicture({ ...frame, battle: played.battle, played }).parts.join("");
  for (const words of ["VOID: Attacker wins", ">17<", "170 lost", "580 left", ">Void<", "Proof 3F9A"])
    expect(svg).toContain(words);
  expect(svg).not.toMatch(/<image|Ꮳ/);
});

test.each([
  ["wwi weather", {}, "Weather #1"],
  ["wwi search", { attacker: "Kest", defender: "Pell" }, "Search #1"],
  ["wardice sheet", { force: "Kest 500" }, "Sheet #1"],
])("%s is not titled Battle, and is found by its own title", async (action, options, title) => {
  const moderator = (await openTable()).as();
  expect((await moderator.run(`battle ${action}`, options)).card.title).toMatch(title);
  expect((await moderator.run("verify", { code: title })).data.verified).toBe(true);
});

test.each([
  [{ "attacker-modifiers": "surprise" }, "Odds 3:2, moved to 3:1 by surprise"],
  [{ "attacker-modifiers": "surprise", "defender-modifiers": "entrenched" }, "Odds 3:2, as the modifiers cancel out"],
  [{ attacker: "Kest 900k", "attacker-modifiers": "+1" }, "Odds 5:1, where the table ends"],
])("the working says what moved the odds: %j", async (options, line) => {
  const moderator = (await openTable()).as();
  expect((await moderator.run("battle wwi land", { ...SIDES, attacker: "Kest 150k", ...options })).words).toContain(
    line,
  );
});

const MARKED = "a\0working\0b";

test.each([
  ["battle kalranian roll", { ...SIDES, title: MARKED }],
  ["battle kalranian roll", { ...SIDES, attacker: `${MARKED}: 120k` }],
  ["roll", { dice: `900d6 # ${MARKED}` }],
  ["roll", { dice: "900d6", reason: MARKED }],
])("users' text cannot take the working's place in the trail file: %s %j", async (command, options) => {
  const moderator = (await openTable()).as();
  const { files } = await moderator.press(await moderator.run(command, options), "Working");
  const trail = Buffer.from(files[0].data).toString();
  expect(trail).toContain("a working b");
  expect(trail).not.toContain("\0");
  expect(trail).toMatch(SEED);
});
