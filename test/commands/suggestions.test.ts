import { beforeAll, describe, expect, test } from "vitest";
import { withoutMeanings } from "../../src/commands/framework/autocomplete.ts";
import type { Call } from "../../src/commands/framework/command.ts";
import { findCommand } from "../../src/commands/framework/command.ts";
import { openCall } from "../../src/commands/framework/dispatch.ts";
import { shownAs } from "../../src/commands/framework/meanings.ts";
import { createRateLimit } from "../../src/commands/framework/rate-limit.ts";
import { commandsOf } from "../../src/commands/index.ts";
import { optionsOf } from "../../src/reading/input.ts";
import { builtIn } from "../../src/rulesets/index.ts";
import { fileOf, MOD, openTable } from "../support/table.ts";
import { add, tiny } from "./rulebook/support.ts";

const KALRANIAN = "battle kalranian roll";
const NATIONS = [
  "Norvane",
  "Norvane · North",
  "District 9",
  "<:flag:123456789012345678> Osk",
  "Trinidad and Tobago",
  "Évora, Upper",
  "北方联盟",
  "Long ".repeat(12).trim(),
];
/** For options whose suggestions depend on another, which was itself picked. */
const BESIDE = {
  code: "1 · Tarn · again · Norvane v Eskar",
  setting: builtIn.settings.find(({ choices }) => choices).key,
};

let mod: ReturnType<Awaited<ReturnType<typeof openTable>>["as"]>;
let call: Call;
beforeAll(async () => {
  const { store, server, as } = await openTable({ closeWithTest: false });
  mod = as();
  await mod.run(KALRANIAN, { attacker: "Norvane 500", defender: "Eskar 500", title: "Tarn · again" });
  await mod.run(KALRANIAN, { attacker: "Osk 500", defender: "Ulm 500", title: "2nd of a hundred ".repeat(5) });
  for (const name of NATIONS) await mod.run("nation add", { name, troops: "400k" });
  for (const nation of ["Norvane", "Trinidad and Tobago"])
    await mod.run("army add", { nation, name: "First Army", holds: "1k" });
  await mod.run("army add", { nation: "Norvane", name: "Task Force 58", holds: "1k" });
  await mod.run("war declare", { attacker: "Norvane", defender: "District 9", name: "The War of 1812" });
  await add(mod, tiny());
  await add(mod, "rulebook 2: Budget\nresource gold\nprice 100 troops: 1 gold");
  const file = fileOf("place,owner,borders\nMoor,Norvane,Fen 2\nFen 2,District 9,Moor\n");
  await mod.press(await mod.run("map load", { file }), "Load");
  const umpire = { store, builtIn, clock: Date.now, rateLimit: createRateLimit(0) };
  call = await openCall(umpire, { server, member: MOD, roles: [], manager: true, interaction: "1", uploadLimit: 0 });
  return () => store.close();
});

const completed = commandsOf(builtIn).flatMap((command) =>
  optionsOf(command.input)
    .filter(({ name, suggest, nations }) => suggest ?? nations ?? command.suggest?.[name])
    .map((option) => ({ command, option })),
);

// /battle, /request and /odds share their fields.
const isSame = (a, b) =>
  a.command.input.shape[a.option.name] === b.command.input.shape[b.option.name] &&
  a.command.suggest?.[a.option.name] === b.command.suggest?.[b.option.name];

test.each(completed.filter((one) => completed.find((other) => isSame(one, other)) === one))(
  "/$command.name $option.name: a suggestion's name counts as its value",
  async ({ command: { name: called }, option }) => {
    const command = call.commands.find(({ name }) => name === called);
    const beside = Object.fromEntries(Object.entries(BESIDE).filter(([name]) => name in command.input.shape));
    const offered = (typed) => mod.suggest(command.name, option.name, { ...beside, [option.name]: typed });
    const sent = async (typed) =>
      (await withoutMeanings(call, command, { ...beside, [option.name]: typed }))[option.name];
    const parses = (typed) => command.input.shape[option.name].safeParse(typed).success;

    const first = (await offered("")).slice(0, 25);
    expect(first, "the campaign above needs something for this option to suggest").not.toEqual([]);
    // An option that takes one name reads "A 5" as that name, and has no second item.
    const isSingle = command.input.shape[option.name].safeParse("A 5").data?.name === "A 5";
    const second = first[0] && !isSingle ? await offered(`${shownAs(first[0])}${option.nations ? " 50k;" : ","} `) : [];
    for (const suggestion of [...first, ...second.slice(0, 3)]) {
      const { value } = suggestion;
      const name = shownAs(suggestion);
      for (const more of ["", option.nations ? " 50k; Eskar 9" : ", x"])
        expect(await sent(name + more)).toBe(value + more);
      expect(parses(value) || parses(`${value} 50k`), name).toBe(true);
      expect(await offered(name), name).toContainEqual(suggestion);
    }
  },
);

describe("a picked suggestion", () => {
  const attackerOf = async (attacker) =>
    (await mod.run("odds kalranian roll", { attacker, defender: "Eskar 100" })).data?.input.attacker;

  test.each([
    ["with a count typed after it", "Norvane · 400,000 free 50k", "Norvane"],
    ["pasted from a day when it had other troops", "Norvane · 12 free 50k", "Norvane"],
    ["with its meaning rubbed out", "Norvane · 50k", "Norvane"],
    ["with an emoji", "<:flag:123456789012345678> Osk · 400,000 free 50k", "<:flag:123456789012345678> Osk"],
    ["with a dot of its own", "Norvane · North · 400,000 free 50k", "Norvane · North"],
  ])("%s", async (_, typed, name) => {
    expect(await attackerOf(typed)).toEqual([{ name, troops: 50_000 }]);
  });

  test("is not confused with a name that has a dot", async () => {
    const typed = { attacker: "Norvane · 1st Army 50k" };
    expect(await withoutMeanings(call, findCommand(call.commands, KALRANIAN), typed)).toEqual(typed);
  });

  test("that is half rubbed out never becomes another battle's number", async () => {
    const sent = await withoutMeanings(call, findCommand(call.commands, "verify"), { code: "2 · 2" });
    expect(sent).toEqual({ code: "2" });
  });

  test("can be built into a list an item at a time", async () => {
    const pick = async (terrain) => shownAs((await mod.suggest("odds 1965 engage", "terrain", { terrain }))[0]);
    const terrain = await pick(`${await pick("jun")}, riv`);
    const reply = await mod.run("odds 1965 engage", { attacker: "France 900", defender: "Canada 100", terrain });
    expect(reply.data.input.terrain).toEqual(["jungle", "river"]);
  });
});

test("a picked battle is still understood when more than a list of newer ones match its number", async () => {
  const mod = (await openTable()).as();
  await mod.run(KALRANIAN, { attacker: "Norvane 500", defender: "Eskar 500" });
  for (let newer = 0; newer < 30; newer++) await mod.run("roll", { dice: "d6", reason: "1st Front" });
  const [picked] = await mod.suggest("verify", "code", { code: "norvane" });
  expect((await mod.run("verify", { code: shownAs(picked) })).words).toMatch(/Verified[\s\S]*Norvane/);
});
