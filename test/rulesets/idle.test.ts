import { expect, test } from "vitest";
import { idleLines } from "../../src/cards/idle.ts";
import { games } from "../../src/rulesets/index.ts";
import { resolve } from "../support/rules.ts";
import { MOD, openTable } from "../support/table.ts";

const HOSTS = { attacker: "Host 500", defender: "Court 500" };
const POWERS = { attacker: "Chad 1,000 [popular]", defender: "Mali 1,000" };

test.each([
  ["wardice fight", { ...HOSTS, quick: true }, "safe-retreat", "both"],
  ["wardice fight", { ...HOSTS, quick: true }, "defender-kind", "immortal"],
  ["wardice fight", HOSTS, "attacker-spends", "rate"],
  ["wardice fight", { ...HOSTS, attacker: "Host 500 [level 30]" }, "attacker-level", 90],
  ["wardice sheet", { force: "Host 500 [level 30]" }, "level", 90],
  ["1965 engage", POWERS, "attacker-morale", "revered"],
  ["1965 engage", POWERS, "defender-fatigue", 3],
  ["wwi gas", { attacker: "Germany", defender: "France" }, "weather", "rain"],
])("%s says that an option is idle, and it changes no roll or winner: %j, %s", (command, options, option, value) => {
  const [id, action] = command.split(" ");
  const game = games.find((candidate) => candidate.id === id);
  const play = (given) => resolve(game, action, given, { settings: { "1965.fatigue": "1" } });
  const [without, given] = [play(options), play({ ...options, [option]: value })];
  expect(idleLines(without.battle)).toEqual([]);
  expect(idleLines(given.battle)).toEqual([expect.stringContaining(`${option} has no effect`)]);
  expect([given.rolls, given.outcome?.winner]).toEqual([without.rolls, without.outcome?.winner]);
});

test.each(["battle", "request", "odds"])("the card of /%s says so", async (verb) => {
  const mod = (await openTable()).as(MOD);
  const { words } = await mod.run(`${verb} wardice fight`, { ...HOSTS, quick: true, "safe-retreat": "both" });
  expect(words).toContain("safe-retreat has no effect");
});
