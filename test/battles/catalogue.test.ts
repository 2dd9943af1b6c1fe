import { expect, test } from "vitest";
import { begin } from "../../src/battles/begin.ts";
import { definitionsFor } from "../../src/discord/definitions.ts";
import { catalogueOf } from "../../src/engine/catalogue.ts";
import { createChecker } from "../../src/log/check/index.ts";
import { declareBattle } from "../../src/reading/input.ts";
import { builtIn } from "../../src/rulesets/index.ts";
import { kalranian } from "../../src/rulesets/kalranian/index.ts";
import { ANN, MOD, openTable } from "../support/table.ts";

const FORCES = { attacker: "Iron Host 2,500", defender: "Night Court 2,400" };

const startsIn = async (table) => (await table.entries()).flatMap(({ body }) => JSON.parse(body).start ?? []);

test("a server can have a ruleset that another lacks", async () => {
  const catalogue = catalogueOf([...builtIn.rulesets, { ...kalranian, id: "feud", name: "Feud" }]);
  const ours = await openTable({ catalogue });
  const theirs = await openTable({ server: "901", database: ours.database });

  expect((await ours.as().run("battle feud roll", FORCES)).data.battle).toBe(1);
  expect((await ours.as().run("verify", { code: "1" })).data.verified).toBe(true);
  expect((await ours.as().run("help")).words).toContain("feud");
  expect(JSON.stringify(definitionsFor(catalogue, catalogue.games))).toContain('"feud"');

  expect((await theirs.as().run("battle feud roll", FORCES)).words).toContain("There is no command");
  expect((await theirs.as().run("help")).words).not.toContain("feud");
  expect(JSON.stringify(definitionsFor(builtIn, builtIn.games))).not.toContain("feud");
});

test("under a new version, old battles, unfinished fights and open requests go on under the old", async () => {
  const before = await openTable();
  await before.as().run("battle kalranian roll", FORCES);
  const fight = await before.as().run("battle wardice fight", FORCES);
  const request = await before.as(ANN).run("request kalranian roll", FORCES);
  const versions = (await startsIn(before)).map(({ version }) => version);

  const walkover = () => ({ winner: "attacker", bonus: 0, losses: { attacker: [0], defender: [0] } });
  const later = builtIn.games.map((game) => ({
    ...game,
    version: 50,
    actions: game.actions.map((action) => ({ ...action, resolve: walkover })),
  }));
  const catalogue = catalogueOf([...later, ...builtIn.rulesets]);
  const after = await openTable({ catalogue, database: before.database });
  const mod = after.as();

  expect((await mod.run("verify", { code: "1" })).data.verified).toBe(true);
  expect((await mod.press(fight, "assault")).data.question).not.toBeNull();
  expect((await mod.press(request, "Roll")).data.outcome).not.toEqual(walkover());
  expect((await mod.run("battle kalranian roll", FORCES)).data.outcome).toEqual(walkover());
  expect((await startsIn(after)).map(({ version }) => version)).toEqual([...versions, 1, 50]);

  const checker = createChecker(catalogue);
  for (const entry of await after.entries()) checker.add(entry);
  expect(checker.summary().battles).toBe(4);
});

test("a battle can begin with no command", async () => {
  const table = await openTable();
  const actor = { member: MOD, moderator: true, interaction: "7", now: table.clock, catalogue: builtIn };
  const battle = declareBattle(kalranian, kalranian.actions[0], FORCES);
  await table.store.write(table.server, (chain) => begin(chain, actor, { battle }));
  expect((await table.as().run("verify", { code: "1" })).data.verified).toBe(true);
});
