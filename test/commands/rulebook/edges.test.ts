import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { openShell } from "../../cli/run.ts";
import { expectPrivate, expectPublic, openStage, test } from "../../flows/stage.ts";
import { freshDatabase } from "../../support/database.ts";
import { FORCES, starter, tiny } from "./support.ts";

const stage = openStage();

test("in Discord, a pasted rulebook is registered and played", async () => {
  const { server, mod } = await stage.scene();
  const preview = await mod.send((await mod.command("rulebook add")).modal, { text: starter("opposed-d20") });
  expectPrivate(preview, "Nothing is added until");
  expectPublic(await mod.click(preview, "Add"), "version 1");
  const games = () => server.commands.find(({ name }) => name === "battle").options.map(({ name }) => name);
  await stage.discord.until(() => games().includes("border-wars"));
  expectPublic(await mod.run("battle border-wars roll", { ...FORCES, terrain: "hills" }), "own rules");
  expectPrivate(await mod.run("rulebook show", { name: "border-wars" }), "table ground");
});

test("in a terminal, a file is played as it is, or added and then played by its name", async () => {
  const { umpire, folder } = openShell({ DATABASE_URL: await freshDatabase() });
  const path = join(folder, "duel.txt");
  writeFileSync(path, `${tiny()}input seed: number 0 to 9\ninput no_fog: yes or no\ndefender loses seed + no_fog`);
  const json = async (...args) => JSON.parse((await umpire([...args, "--json"])).out);
  const battle = ["battle", "duel", "roll", "--attacker", "9", "--defender", "9", "--input-seed", "3", "--no-fog"];

  expect(await json(...battle, "--rulebook", path, "--dice", "6")).toMatchObject({
    practice: true,
    outcome: { winner: "attacker", losses: { defender: [4] } },
  });
  const { buttons } = await json("rulebook", "add", "--file", path);
  await json("press", buttons[0].id);
  expect(await json(...battle)).toMatchObject({ battle: 1, outcome: { losses: { defender: [4] } } });
});
