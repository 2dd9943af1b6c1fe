import { expect, onTestFinished, test } from "vitest";
import { append } from "../../src/campaign/chain.ts";
import { seedSecrets } from "../support/secrets.ts";
import { fileOf, MOD, openTable } from "../support/table.ts";
import { ANN, BOB, CAT, fixWeather, openFront, openGame } from "../turns/support.ts";

const altOf = (reply) =>
  [reply, ...(reply.followUps ?? [])].flatMap(({ files = [] }) => files.flatMap(({ alt }) => alt ?? [])).join("\n");

test("three turns of the Great War in Europe, then a backup that draws the same picture", async () => {
  onTestFinished(seedSecrets());
  const game = await openGame(
    {
      Germany: { troops: "2m", owner: ANN },
      France: { troops: "2m", owner: BOB, alliance: "Entente" },
      "United Kingdom": { troops: "1m", units: "20 battleships", owner: CAT, alliance: "Entente" },
    },
    {
      game: "wwi",
      wars: [
        ["Germany", "France"],
        ["Germany", "United Kingdom"],
      ],
    },
  );
  const { mod, table } = game;
  const [germany, france, britain] = [ANN, BOB, CAT].map(game.as);
  await fixWeather(game);
  await mod.press(await mod.run("map load", { map: "provinces", only: "Europe" }), "Load");
  await mod.must("place edit", { name: "Belgium", owner: "Germany" });
  for (const [nation, name, holds, place] of [
    ["Germany", "First Army", "900k", "Rhineland"],
    ["Germany", "Alsace Guard", "20k", "Baden-Württemberg"],
    ["France", "Verdun Corps", "20k", "Lorraine"],
    ["France", "Fifth Army", "500k", "Picardy"],
    ["United Kingdom", "BEF", "400k", "London"],
    ["United Kingdom", "Channel Fleet", "20 battleships", "North Sea"],
  ]) {
    await mod.must("army add", { nation, name, holds, place });
  }

  // Lorraine is overrun, and the British land in Flanders.
  await germany.must("move", { force: "First Army", to: "Lorraine" });
  await britain.must("move", { force: "BEF", to: "Flanders" });
  const own = await britain.must("turn show");
  expect(own.private).toBe(true);
  expect(altOf(own)).toContain("United Kingdom attacks Flanders from London");
  expect(altOf(own)).not.toContain("Germany attacks");
  expect(altOf(await mod.must("turn show")) + altOf(await mod.must("map show"))).not.toContain("attacks");
  const plan = await mod.must("turn close");
  expect(altOf(plan)).toContain("Germany attacks Lorraine from Rhineland");
  const first = altOf(await game.roll(plan));
  expect(first).toContain("Germany took Lorraine from France");
  expect(first).toContain("United Kingdom took Flanders from Germany");
  expect(first).toContain("France retreats to Alsace from Lorraine");

  // The allies attack Wallonia together, where the Germans have just arrived.
  await germany.must("move", { force: "First Army", to: "Wallonia" });
  await france.must("move", { force: "Fifth Army", to: "Wallonia" });
  await britain.must("move", { force: "BEF", to: "Wallonia" });
  const second = await game.roll();
  const joint = second.battles.find(({ action }) => action === "land");
  expect(joint.input.attacker.map(({ name }) => name).sort()).toEqual(["France", "United Kingdom"]);
  expect(altOf(second)).toContain("Germany moves to Wallonia from Lorraine");
  expect(altOf(second)).toMatch(/France attacks Wallonia from Picardy.*United Kingdom attacks Wallonia from Flanders/);

  await france.must("move", { force: "Verdun Corps", to: "Franche-Comté" });
  expect(altOf(await game.roll())).toContain("France moves to Franche-Comté from Alsace");
  expect(altOf(await mod.must("turn report", { turn: 1 }))).toBe(first);
  expect(altOf(await mod.must("war show", { war: "1" }))).toContain("Germany holds");

  const restored = await openTable();
  await restored.restore(await table.entries());
  for (const options of [{ around: "Wallonia" }, { turn: 1 }]) {
    const [before, after] = await Promise.all([mod, restored.as(MOD)].map((who) => who.run("map show", options)));
    expect(Buffer.from(after.files[0].data).equals(before.files[0].data)).toBe(true);
  }
}, 180_000);

test("a picture that fails does not hold up the result", async () => {
  const game = await openFront();
  await game.table.store.write(game.table.server, (log) => {
    const ledger = { map: { source: "painting", firstPlace: 1, shapes: "{" }, places: [...log.game.places.values()] };
    append(log, { kind: "campaign", body: { by: MOD, at: "2026-01-01T12:00:00.000Z", interaction: "spoilt", ledger } });
  });
  await game.as(ANN).must("move", { force: "Lions", to: "Crag" });
  const { words } = await game.roll();
  expect(words).toContain("The map could not be drawn");
  expect((await game.standing()).Crag).toBe("Ash");
});

test("a trait that its game cannot read is refused, in a sheet as in a command", async () => {
  const { mod } = await openFront();
  expect((await mod.run("map load", { file: fileOf("name,terrain\nCrag,custard\n") })).words).toContain(
    '"Crag" has the terrain "custard"',
  );
  expect((await mod.run("place edit", { name: "Crag", traits: "terrain: custard" })).refused).toBe(true);
  expect((await mod.must("place edit", { name: "Crag", traits: "terrain: jungle" })).words).toContain(
    "Terrain: jungle",
  );
});

test.each([
  ["is merged away", ({ must }) => must("place edit", { name: "Dale", merge: "Crag" })],
  [
    "goes with its map",
    async ({ run, press }) =>
      press(await run("map load", { file: fileOf("name,neighbours\nFir,Gum\nGum,\n") }), "Load"),
  ],
])("a sealed move to a place that %s lapses, and the turn is still rolled", async (_, change) => {
  const game = await openFront();
  await game.as(ANN).must("move", { force: "Lions", to: "Crag" });
  await change(game.mod);
  await game.as(ANN).must("turn show");
  const { report, words } = await game.roll();
  expect(report.lapsed).toHaveLength(1);
  expect(words).not.toContain("could not be drawn");
});
