// Where seasons, turns and the economy meet.
import { expect, test } from "vitest";
import { writeCard } from "../../src/cards/layout/plain.ts";
import { parseReference } from "../../src/log/code.ts";
import { foundMessages } from "../../src/page/found.ts";
import { lookUp } from "../../src/page/look-up.ts";
import { boxing } from "../../src/page/shelf.ts";
import { builtIn } from "../../src/rulesets/index.ts";
import { summaryOf } from "../log/forge.ts";
import { fileOf, MOD, OTHER_MOD, openTable } from "../support/table.ts";
import { ANN, BOB, CAT, openFront } from "../turns/support.ts";

const EUROPE = { game: "realms", map: "countries", only: "Europe", nations: "countries", "turn-length": "1 month" };

/** Ann plays France, and Bob Spain. */
async function startSeason(table, forces) {
  const mod = table.as();
  await mod.press(await mod.run("season start", { ...EUROPE, forces, deadline: "none" }), "Start");
  await mod.press(await table.as(ANN).run("nation claim", { name: "France" }), "Approve");
  await mod.press(await table.as(BOB).run("nation claim", { name: "Spain" }), "Approve");
  return { mod, ann: table.as(ANN), roll: async () => mod.press(await mod.run("turn close"), "Roll all") };
}

test("a second season on the same map owes nothing to the first, and the log verifies", {
  timeout: 60_000,
}, async () => {
  const table = await openTable();
  const attack = async (ann, to) => ann.press(await ann.run("move", { force: "France 5k", to }), "Declare war");
  const { mod, ann, roll } = await startSeason(table, "reserves");
  await attack(ann, "Belgium");
  await roll();
  await ann.run("buy", { what: "1,000 troops" });
  await attack(ann, "Spain");
  await ann.run("war ally", { with: "Italy" });
  await mod.press(await mod.run("season end"), "End");

  await startSeason(table, "reserves");
  expect((await roll()).data.report).toMatchObject({ turn: 1, battles: [], treaties: [] });
  expect((await mod.run("nation show", { name: "France" })).data.nation).toMatchObject({
    troops: 10_000,
    units: { gold: 15 },
  });
  expect(summaryOf(await table.entries()).battles).toBe(1);
});

test("a rulebook that is added during a season leaves its turns in their game", { timeout: 60_000 }, async () => {
  const table = await openTable();
  const { mod, ann } = await startSeason(table, "reserves");
  const file = fileOf("rulebook 2: Duel\nif d6 > d6\n  attacker wins\notherwise\n  defender wins\nend\n", "duel.txt");
  expect((await mod.press(await mod.run("rulebook add", { file }), "Add")).refused).toBeUndefined();
  expect((await ann.run("move", { force: "France 5k", to: "Belgium" })).words).toContain("This order declares war");
});

test("armies that are raised in one turn share neither a name nor their troops", async () => {
  const game = await openFront();
  const ann = game.as(ANN);
  await game.roll();
  const form = async () => ann.press(await ann.must("turn show"), "Raise an army");
  const raise = async (name, holds) => ann.submit(await form(), { name, holds, place: "Brook" });
  const offered = async () => (await form()).form.fields.map(({ value }) => value);

  expect(await offered()).toEqual(["Army A", "50,000", "Brook"]);
  await raise("Army A", "30,000");
  expect(await offered()).toEqual(["Army B", "20,000", "Brook"]);
  expect((await raise("army a", "5,000")).words).toContain("already forming Army A");
  expect((await raise("Army B", "25,000")).words).toContain("has 20,000 troops left");
  await raise("Army B", "20,000");
  expect((await game.roll()).report.lapsed).toEqual([]);
});

test("a player who claims a nation after the first turn can defend it in their own first", async () => {
  const game = await openFront({ elm: { owner: undefined } });
  const bob = game.as(BOB);
  await game.roll();
  await game.mod.press(await bob.must("nation claim", { name: "Elm" }), "Approve");
  await bob.must("army add", { nation: "Elm", name: "Guards", holds: "10k", place: "Dale" });
  expect((await game.standing()).Guards).toBe("Dale");

  await game.roll();
  await game.mod.must("nation edit", { name: "Elm", clear: "owner" });
  await game.mod.must("nation edit", { name: "Elm", owner: BOB });
  const later = await bob.must("army add", { nation: "Elm", name: "Wolves", holds: "10k", place: "Dale" });
  expect(later.words).toContain("takes effect when the turn ends");
});

test("a player cannot make two other nations allies by declaring one war on both", async () => {
  const game = await openFront({ wars: [] });
  await game.mod.must("nation add", { name: "Oak", troops: "100k", owner: CAT });
  const declare = () => game.as(CAT).run("war declare", { attacker: "Oak", defender: "Ash; Elm" });
  expect((await declare()).words).toContain("Ash and Elm are not allies");

  for (const name of ["Ash", "Elm"]) await game.mod.must("nation edit", { name, alliance: "Entente" });
  expect((await declare()).refused).toBeUndefined();
});

test.each([
  ["a common war", false, [["war declare", { attacker: "Oak", defender: "Ash; Elm" }]]],
  ["retiring the attacker", false, [["nation retire", { name: "Ash" }]]],
  [
    "retiring their own nation for a moment",
    true,
    [
      ["nation retire", { name: "Elm" }],
      ["nation add", { name: "Elm" }],
    ],
  ],
  [
    "making peace while it has no owner",
    true,
    [
      ["nation edit", { name: "Elm", clear: "owner" }],
      ["war peace", { war: "1" }],
      ["nation edit", { name: "Elm", owner: OTHER_MOD }],
    ],
  ],
])("a moderator who plays dodges no sealed order by %s", async (_, atWar, decrees) => {
  const game = await openFront({ elm: { owner: OTHER_MOD }, ...(!atWar && { wars: [] }) });
  await game.mod.must("nation add", { name: "Oak", troops: "100k" });
  const ann = game.as(ANN);
  const order = await ann.run("move", { force: "Lions", to: "Crag" });
  if (!atWar) await ann.press(order, "Declare war");

  for (const [command, options] of decrees) await game.as(OTHER_MOD).run(command, options);
  await game.roll();
  expect((await game.standing()).Crag).toBe("Ash");
});

test("no offer is accepted by someone who has read the plan", async () => {
  const game = await openFront();
  const offer = await game.as(ANN).must("war peace");
  const plan = await game.mod.must("turn close");
  expect((await game.as(BOB).press(offer, "Accept")).words).toContain("Turn 1 is closed");
  expect((await game.roll(plan)).report.treaties).toEqual([]);
  expect((await game.as(BOB).press(offer, "Accept")).words).toContain("takes effect when the turn ends");
});

test("a nation's new owner is not held to the last one's open offer, and can answer one made to it", async () => {
  const game = await openFront();
  const [fromAsh, fromElm] = [await game.as(ANN).must("war peace"), await game.as(BOB).must("war peace")];
  await game.mod.must("nation edit", { name: "Ash", owner: CAT });
  expect((await game.as(BOB).press(fromAsh, "Accept")).words).toContain("Lapsed: a nation in it changed hands");
  await game.as(CAT).press(fromElm, "Accept");
  expect((await game.roll()).report.treaties).toHaveLength(1);
});

test("a log entry names a place's owner as it was then called, in Discord and on the page", async () => {
  const { mod, table, exported } = await openFront();
  const { code } = (await mod.must("place edit", { name: "Dale", owner: "Ash" })).data;
  await mod.must("nation edit", { name: "Ash", rename: "Alder" });
  await mod.press(await mod.run("season end"), "End");
  expect((await table.as(MOD).run("verify", { code })).words).toContain("Dale: held by Ash");

  const { keep, shelf } = boxing();
  for (const entry of await exported()) keep(entry);
  const reference = parseReference(code);
  const [, { card }] = await foundMessages(reference, await lookUp(shelf, reference), builtIn);
  expect(writeCard(card)).toContain("Dale: held by Ash");
});
