import { expect } from "vitest";
import { games } from "../../src/rulesets/index.ts";
import {
  codeOn,
  ENGAGE,
  expectPrivate,
  expectPublic,
  KALRANIAN,
  openStage,
  ROUT,
  SIDES,
  test,
  textOf,
  words,
} from "./stage.ts";

const stage = openStage();

const valuesOf = (choices) => choices.map(({ value }) => value);
const csv = (text) => ({ name: "table.csv", bytes: Buffer.from(text) });
const TIERS = { table: "1965.tiers" };

function charactersIn({ name, description = "", value = "", options = [], choices = [] }) {
  return [...options, ...choices].reduce(
    (sum, part) => sum + charactersIn(part),
    `${name}${description}${value}`.length,
  );
}

test("/battle holds every ruleset in under 8,000 characters, and then only those that the server plays", async () => {
  const { server, mod } = await stage.scene();
  const command = (wanted) => server.commands.find(({ name }) => name === wanted);
  const played = (name) => command(name).options.map((option) => option.name);
  expect(played("battle")).toEqual(games.map(({ id }) => id));
  expect(charactersIn(command("battle"))).toBeLessThan(8000);

  expectPrivate(await mod.run("setup rulesets", { rulesets: "kalranain" }), "kalranian");
  expectPublic(await mod.run("setup rulesets", { rulesets: "1965, kalranian" }), "now plays Kalranian and 1965");
  await stage.discord.until(() => played("battle").length === 2);
  for (const name of ["battle", "request", "odds"]) expect(played(name)).toEqual(["kalranian", "1965"]);

  await mod.run("setup rulesets", { rulesets: "all" });
  await stage.discord.until(() => played("battle").length === games.length);
});

test("a role makes its members moderators until it is removed, but never lets them change the set-up", async () => {
  const { server, mod, join } = await stage.scene();
  const role = server.addRole();
  const umpire = join({ roles: [role.id] });
  expectPrivate(await umpire.run(KALRANIAN, SIDES), "Only moderators");
  expectPublic(await mod.run("setup role", { role }), "now moderates");
  expectPublic(await umpire.run(KALRANIAN, SIDES), "Battle #1");
  await expect(async () => umpire.run("setup role", { role, remove: true })).rejects.toThrow("hidden from");
  await mod.run("setup role", { role, remove: true });
  expectPrivate(await umpire.run(KALRANIAN, SIDES), "Only moderators");
  expectPrivate(await mod.run("setup role", { role: server.roles[0] }), "@everyone cannot");
});

test("a rule's change is a log entry, and /setup show tells how things stand", async () => {
  const { server, mod } = await stage.scene();
  const setting = "kalranian.defender-bonus";
  expectPrivate(await mod.run("setup rule", { setting: "kalranian.defender-bonos", value: "shifted" }), setting);
  expectPrivate(await mod.run("setup rule", { setting, value: "sideways" }), "sideways", "shifted");
  const change = await mod.run("setup rule", { setting, value: "shifted" });
  expectPublic(change, `${setting} is now shifted`, "It was mirror");
  expectPrivate(await mod.run("setup rule", { setting, value: "shifted" }), "nothing was changed");
  expectPublic(await mod.run("verify", { code: codeOn(change) }), "✅ Verified", setting, "shifted");

  const [role, channel] = [server.addRole(), server.addChannel()];
  await mod.run("setup role", { role });
  await mod.run("setup channel", { channel });
  expectPrivate(
    await mod.run("setup show"),
    `${setting}: shifted`,
    `<@&${role.id}>`,
    `<#${channel.id}>`,
    "cumulative (default)",
  );
  expectPublic(await mod.run("setup rule", { setting, value: "default" }), "is now mirror");
});

test("a table is handed out, replaced and reset, and a battle keeps the table it used", async () => {
  const { mod } = await stage.scene();
  const handed = await mod.run("setup table", TIERS);
  expectPrivate(handed, "1965.tiers");
  const table = textOf(handed.files[0]);
  expectPrivate(await mod.run("setup table", { ...TIERS, file: csv(table) }), "nothing was changed");

  const edited = table.replace("France,1", "France,3").replaceAll(",", ";");
  expectPublic(await mod.run("setup table", { ...TIERS, file: csv(edited) }), "this server's own table", "France");
  expect(textOf((await mod.run("setup table", TIERS)).files[0])).toContain("France,3");
  expectPublic(await mod.run(ENGAGE, ROUT), "(tier 3)");

  expectPublic(await mod.run("setup table", { ...TIERS, reset: true }), "Umpire's table again");
  expect(words(await mod.run(ENGAGE, ROUT))).not.toContain("(tier 3)");
  expectPublic(await mod.run("verify", { code: "1" }), "✅ Verified", "(tier 3)");
});

test("a bad cell or an oversized file is refused, and the old table stays", async () => {
  const { mod } = await stage.scene();
  const upload = (text) => mod.run("setup table", { ...TIERS, file: csv(text) });
  await upload("nation,tier\nFrance,3\nCanada,1\n");
  expectPrivate(await upload("nation,tier\nFrance,2\nCanada,best\n"), /row 3/i, /column/i, '"best"', "stays as it was");
  expectPrivate(await upload("x".repeat(2 ** 20 + 1)), "1 MB", "stays as it was");
  expectPublic(await mod.run(ENGAGE, ROUT), "(tier 3)");
});

test("the log channel gets a copy of each public card, without pings or buttons", async () => {
  const { server, mod, ann, posted, pings } = await stage.scene();
  const channel = server.addChannel();
  await mod.run("setup channel", { channel });
  await mod.run("setup role", { role: server.addRole() });
  await ann.run("odds kalranian roll", SIDES);
  const request = await ann.run("request kalranian roll", SIDES);
  expect((await posted(codeOn(request), channel)).buttons).toEqual([]);
  await mod.click(request, "Roll");
  expectPublic(await posted("Battle #1", channel), codeOn(await posted("Battle #1")), /Seed [\da-f]{64}/);
  expect(pings(channel)).toEqual([]);
  expect(channel.messages.map(words).join()).not.toContain("Odds ·");
});

test.each([
  ["a missing permission", (channel) => channel.deny("SendMessages"), "Send Messages", 50013],
  ["a deleted channel", (channel) => channel.delete(), "deleted", 10003],
])("%s is reported, and loses no battle", async (_, spoil, cause, code) => {
  const { server, mod, posted } = await stage.scene();
  const channel = server.addChannel();
  await mod.run("setup channel", { channel });
  await posted("Set-up changed", channel);
  spoil(channel);
  const seen = await mod.command(KALRANIAN, SIDES);
  expectPublic(seen.message, "Battle #1");
  expectPrivate(await seen.followUp(), "got no copy", cause);
  expect(stage.discord.refusals.splice(0)).toMatchObject([{ code }]);
});

test("autocomplete offers 1965 nations with their tiers, keeping the allies already typed", async () => {
  const { mod } = await stage.scene();
  expect(await mod.offers(ENGAGE, "attacker", { attacker: "north v" })).toContainEqual({
    value: "North Vietnam",
    name: expect.stringMatching(/tier 2/i),
  });
  expect(valuesOf(await mod.offers(ENGAGE, "defender", { defender: "Egypt 60,000; isr" }))).toContain(
    "Egypt 60,000; Israel",
  );
  expectPrivate(await mod.run(ENGAGE, { ...ROUT, attacker: "Frnace 9,000" }), "France");
});

test("autocomplete builds terrain and morale lists, with each item's multiplier", async () => {
  const { mod } = await stage.scene();
  expect(await mod.offers(ENGAGE, "terrain", { terrain: "jun" })).toContainEqual({
    value: "jungle",
    name: expect.stringContaining("2.5"),
  });
  expect(await mod.offers(ENGAGE, "defender-morale", { "defender-morale": "popular, hom" })).toContainEqual({
    value: "popular, homes",
    name: expect.stringContaining("1.4"),
  });
});

test("past 100 characters autocomplete stops suggesting, and never cuts a value", async () => {
  const { mod } = await stage.scene();
  const allies = "United States 30,000; United Kingdom 20,000; West Germany 10,000; South Africa 5,000; ";
  expect(valuesOf(await mod.offers(ENGAGE, "attacker", { attacker: `${allies}Austral` }))).toContain(
    `${allies}Australia`,
  );
  expect(await mod.offers(ENGAGE, "attacker", { attacker: `${allies}Canada 500; Austral` })).toEqual([]);
});

test("autocomplete offers each setting and its values, with their meanings", async () => {
  const { mod } = await stage.scene();
  const setting = "kalranian.defender-bonus";
  expect(valuesOf(await mod.offers("setup rule", "setting", { setting: "bonus" }))).toContain(setting);
  const values = await mod.offers("setup rule", "value", { setting });
  expect(valuesOf(values)).toEqual(["mirror", "shifted", "printed", "default"]);
  for (const { name } of values) expect(name).toContain(" · ");
  expect(valuesOf(await mod.offers("setup table", "table", { table: "wwi" }))).toContain("wwi.land-attacker");
});
