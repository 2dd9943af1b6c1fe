import { beforeAll, describe, expect, test } from "vitest";
import { commandsOf } from "../../src/commands/index.ts";
import { withRulebooks } from "../../src/engine/catalogue.ts";
import { proofCode } from "../../src/log/code.ts";
import { KINDS } from "../../src/log/events.ts";
import { optionsOf } from "../../src/reading/input.ts";
import { builtIn } from "../../src/rulesets/index.ts";
import { playEveryKind } from "../log/every-kind.ts";
import { freshDatabase } from "../support/database.ts";
import { ANN, BOB, fileOf, MOD, openTable } from "../support/table.ts";
import { add, starter, tiny } from "./rulebook/support.ts";

/** Owns nothing and may change nothing, so any button is safe for them to press. */
const ONLOOKER = "100000000000000099";
/** A command whose last word is one of these only shows things, and must not refuse what it suggested itself. */
const VIEW = /\b(list|show|export|pending|stats|report|verifier|verify|example|help)$/;
/** How a button turns away someone who may not press it. */
const NOT_THEIRS = /\b(only|moderator|their own|no force to order)\b/i;
/** How it turns away all but the member who was shown it. */
const PRIVATE = /hidden until|is for the member/;
const GARBLED = /undefined|NaN|\[object |\bnull\b/;
const SLOW = 120_000;

let table: Awaited<ReturnType<typeof openTable>>;
let commands: ReturnType<typeof commandsOf>;

beforeAll(async () => {
  const database = await freshDatabase();
  await playEveryKind({ database });
  table = await openTable({ database, closeWithTest: false });
  table.clock += 86_400_000;
  await playOwnGames();
  const rulebooks = (await table.entries()).filter(({ kind }) => kind === "rulebook");
  commands = commandsOf(
    withRulebooks(
      builtIn,
      rulebooks.map(({ body }) => JSON.parse(body)),
    ),
  );
  return () => table.store.close();
}, SLOW);

/** A rulebook of troops and one of units, each with battles that are done, hidden and asked for, in two versions. */
async function playOwnGames() {
  const must = async (member, command, options) => {
    const reply = await table.as(member).run(command, options);
    expect(reply.refused, reply.words).toBeUndefined();
  };
  const games = [
    ["press-the-attack", starter("rounds"), { attacker: "Aurelia 1,000", defender: "Brenmark 1,000" }],
    ["combined-arms", starter("unit-types"), { attacker: "Kest: 9 infantry, 2 tanks", defender: "Guards: 8 infantry" }],
  ];
  for (const [, text] of games) await add(table.as(MOD), text);
  await add(table.as(MOD), tiny("Joust"));
  await must(MOD, "nation add", { name: "Kest", units: "90 infantry, 20 tanks", owner: ANN });
  await must(MOD, "nation add", { name: "Yarrow", units: "90 infantry, 9 artillery", owner: BOB });
  await must(BOB, "army add", { nation: "Yarrow", name: "Guards", holds: "60 infantry" });
  for (const [id, text, forces] of games) {
    await must(MOD, `battle ${id} roll`, forces);
    await must(MOD, `battle ${id} roll`, { ...forces, hidden: true });
    await add(table.as(MOD), `${text}# Second thoughts\n`);
    await must(MOD, `battle ${id} roll`, forces);
    await must(ANN, `request ${id} roll`, forces);
  }
  await must(MOD, "battle joust roll", { attacker: "Osk 50", defender: "Ulm 50", hidden: true });
  await must(MOD, "rulebook remove", { name: "joust" });
  const file = fileOf("place,owner,borders\nMoor,Kest,Fen\nFen,Yarrow,Moor\n");
  await table.as(MOD).press(await table.as(MOD).run("map load", { file }), "Load");
}

const valuesOf = async (member, command, option, others = {}) => {
  const offered = await table.as(member).suggest(command.name, option.name, { ...others, [option.name]: "" });
  return [...offered.map(({ value }) => value), ...(option.choices ?? [])];
};

/** The command with its required options, and then with each value that it offers for each option. */
async function usesOf(member, command) {
  const options = optionsOf(command.input);
  const base = {};
  for (const option of options.filter(({ required }) => required)) {
    base[option.name] = (await valuesOf(member, command, option, base))[0] ?? option.example;
  }
  const uses = [base];
  for (const option of options) {
    const values = option.type === "boolean" ? [true] : await valuesOf(member, command, option, base);
    uses.push(...values.map((value) => ({ ...base, [option.name]: value })));
  }
  return uses;
}

const pressed = new Set<string>();

/** Checks a reply and its text files, then presses each button that is new, and so on down. */
async function explore(member, reply, what) {
  expect.soft(reply.refused, `${what}: ${reply.words}`).toBeUndefined();
  expect.soft(reply.words, what).not.toMatch(GARBLED);
  for (const message of [reply, ...(reply.followUps ?? [])]) {
    for (const { name, data } of (message.files ?? []).filter(({ name }) => /\.(csv|txt)$/.test(name))) {
      expect.soft(Buffer.from(data).toString(), `${what}: ${name}`).not.toMatch(GARBLED);
    }
    for (const { id, label } of message.buttons ?? []) {
      if (pressed.has(id)) continue;
      pressed.add(id);
      let next = await table.as(ONLOOKER).press({ buttons: [{ id, label }] }, label);
      if (next.refused && PRIVATE.test(next.words))
        next = await table.as(member).press({ buttons: [{ id, label }] }, label);
      if (!(next.refused && NOT_THEIRS.test(next.words))) await explore(member, next, `${what}, then ${label}`);
    }
  }
}

test("the server holds every kind of entry", async () => {
  expect(new Set((await table.entries()).map(({ kind }) => kind))).toEqual(new Set(KINDS));
});

describe.each([
  ["a player", ONLOOKER],
  ["a moderator", MOD],
])("for %s", (_, member) => {
  test("every option of every command makes its suggestions", { timeout: SLOW }, async () => {
    const offered = [];
    for (const command of commands) {
      for (const option of optionsOf(command.input)) {
        offered.push(...(await table.as(member).suggest(command.name, option.name, { [option.name]: "" })));
      }
    }
    expect(offered).toContainEqual({ value: expect.any(String), meaning: "Kest v Yarrow" });
    expect(offered.map(({ value, meaning = "" }) => `${value} ${meaning}`).join("\n")).not.toMatch(GARBLED);
  });

  test("every command that shows something does, and so do its buttons", { timeout: SLOW }, async () => {
    const views = commands.filter(({ name, who }) => VIEW.test(name) && (member === MOD || who === "anyone"));
    expect(views.map(({ name }) => name)).toEqual(expect.arrayContaining(["log list", "log export", "verify"]));
    for (const command of views) {
      for (const options of await usesOf(member, command)) {
        await explore(
          member,
          await table.as(member).run(command.name, options),
          `/${command.name} ${JSON.stringify(options)}`,
        );
      }
    }
  });
});

test("every entry can be verified by its code", { timeout: SLOW }, async () => {
  for (const { kind, seq, hash } of await table.entries()) {
    await explore(ONLOOKER, await table.as(ONLOOKER).run("verify", { code: proofCode(hash) }), `entry ${seq}, ${kind}`);
  }
});

test("the list of battles has a row for each, with its rulebook's sides and result", async () => {
  const { files } = await table.as(ONLOOKER).run("log export", { format: "csv" });
  const csv = Buffer.from(files[0].data).toString();
  const battles = Math.max(...(await table.entries()).map(({ battle }) => battle));
  expect(csv.match(/^\d+,\d{4}-/gm)).toHaveLength(battles);
  expect(csv).toMatch(/,combined-arms,roll,,,(attacker|defender),.*Kest/);
});

// Last, since some of these write.
test("no other command that anyone may use trips over what the server holds", { timeout: SLOW }, async () => {
  for (const command of commands.filter(({ name, who }) => who === "anyone" && !VIEW.test(name))) {
    // A built-in game's odds take a while, and read nothing that its requests do not.
    if (command.name.startsWith("odds") && !command.ruleset.rulebook) continue;
    const [options] = await usesOf(ONLOOKER, command);
    const { words } = await table.as(ONLOOKER).run(command.name, options);
    expect.soft(words, command.name).not.toMatch(/No rulebook in the log|does not know the rule/);
    expect.soft(words, command.name).not.toMatch(GARBLED);
  }
});
