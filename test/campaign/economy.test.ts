import { describe, expect, test } from "vitest";
import { append } from "../../src/campaign/chain.ts";
import { add, check, starter } from "../commands/rulebook/support.ts";
import { first, flawIn, forged, summaryOf } from "../log/forge.ts";
import { fileOf, MOD, OTHER_MOD, openTable } from "../support/table.ts";
import { ANN, BOB, CAT, MAP, openGame } from "../turns/support.ts";

/** It has no dice, so a test can do its sums. */
const REALMS = `rulebook 2: Realms
resource gold
price 1,000 troops: 4 gold
choice each tactic: one of steady, charge, default steady
keep each morale: number 0 to 12, default 9, recovers 1
keep siege: number 0 to 10, default 0
keep income: number 0 to 100, default 0

each score = troops / 1000 + morale + if(tactic = "charge", 2, 0)
if attacker.score + 5 * siege > defender.score
  attacker wins
  siege = 0
  defender.morale = defender.morale - 3
  plunder = min(20, defender.gold)
  defender loses plunder gold
  attacker gains plunder gold
else
  defender wins
  siege = siege + 1
end
each loses 10% of troops

every turn
  nation gains 10 * places + places(income) gold
  upkeep = nation.troops / 1000
  if upkeep > nation.gold
    nation loses (10% of nation.troops) troops
  end
  nation loses upkeep gold
end`;

async function openRealms({
  text = REALMS,
  places = { ...MAP, Crag: { ...MAP.Crag, traits: { income: "7" } } },
  ...options
} = {}) {
  const nations = {
    Ash: { troops: "20k", owner: ANN, armies: { Lions: { holds: "10k", place: "Brook" } } },
    Elm: { troops: "15k", owner: BOB, armies: { Bears: { holds: "14k", place: "Crag" } } },
  };
  const game = await openGame(nations, { places, wars: [["Ash", "Elm"]], ...options });
  const added = await add(game.mod, text);
  expect(added.refused, added.words).toBeUndefined();
  const { id } = added.data.rulebook;
  if (text.includes(" wins")) await game.mod.must("setup rule", { setting: "turn.game", value: id });
  for (const name of ["Ash", "Elm"])
    await game.mod.must("nation adjust", { name, units: "+100 gold", reason: "Start" });
  const gold = async (name) => (await game.nation(name)).units.gold;
  const siege = async () =>
    [...(await game.table.game()).places.values()].find(({ name }) => name === "Crag").traits.siege;
  return { ...game, gold, siege, ann: game.as(ANN), bob: game.as(BOB) };
}

/** A server with a calendar and no turns. */
const withoutTurns = (text) => openRealms({ text, places: null, length: null });
const economy = (steps, above = "") => `rulebook 2: Budget\nresource gold\n${above}\nevery turn\n${steps}\nend`;

test("five turns run themselves, and each treasury is what its own sums give", async () => {
  const { ann, bob, roll, gold, nation, army, siege, standing, exported } = await openRealms();
  const books = { Ash: { gold: 100, troops: 20_000, income: 10 }, Elm: { gold: 100, troops: 15_000, income: 27 } };
  const { Ash, Elm } = books;
  const endTurn = async () => {
    const rolled = await roll();
    for (const [name, book] of Object.entries(books)) {
      book.gold += book.income - Math.round(book.troops / 1000);
      expect([name, await gold(name), (await nation(name)).troops]).toEqual([name, book.gold, book.troops]);
    }
    return rolled;
  };

  // Turn 1: 10 + 9 against 14 + 9 fails, and the siege begins.
  await ann.must("buy", { what: "2,500 troops" });
  expect([await gold("Ash"), (await nation("Ash")).troops]).toEqual([90, 20_000]);
  await ann.must("move", { force: "Lions", to: "Crag" });
  Object.assign(Ash, { gold: 90, troops: 20_000 + 2500 - 1000 });
  Elm.troops -= 1400;
  const report = await endTurn();
  expect(report.words).toContain("Ash: income 10 gold · spending 32 gold · 2,500 troops arrived");
  expect(await siege()).toBe("1");

  // Turn 2: 9 + 9 + 5 against 12.6 + 9 takes Crag, and plunders.
  await ann.must("move", { force: "Lions", to: "Crag" });
  Object.assign(Ash, { gold: Ash.gold + 20, troops: Ash.troops - 900, income: 27 });
  Object.assign(Elm, { gold: Elm.gold - 20, troops: Elm.troops - 1260, income: 10 });
  expect((await endTurn()).report.nations).toMatchObject([
    { lost: { troops: 900, units: { gold: 0 } } },
    { name: "Elm" },
  ]);
  expect([await siege(), (await standing()).Crag, (await army("Bears")).traits.morale]).toEqual(["0", "Ash", "7"]);

  // Turn 3: gold changes hands at once, and troops when the turn ends.
  await ann.must("give", { to: "Elm", what: "15 gold, 3,000 troops" });
  expect([await gold("Elm"), (await nation("Elm")).troops]).toEqual([Elm.gold + 15, Elm.troops]);
  Object.assign(Ash, { gold: Ash.gold - 15, troops: Ash.troops - 3000 });
  Object.assign(Elm, { gold: Elm.gold + 15, troops: Elm.troops + 3000 });
  await endTurn();

  await bob.must("buy", { what: "1 troop" });
  Object.assign(Elm, { gold: Elm.gold - 1, troops: Elm.troops + 1 });
  await endTurn();
  await endTurn();
  expect((await army("Bears")).traits.morale).toBe("9");

  const log = await exported();
  const restored = await openTable({ server: log[0].server });
  await restored.restore(log);
  expect((await restored.as(MOD).run("nation show", { name: "Ash" })).data.nation.units).toEqual({ gold: Ash.gold });
});

describe("buying and giving", () => {
  test("suggest what is for sale, and say how many can be afforded", async () => {
    const { ann } = await openRealms();
    expect(await ann.suggest("buy", "what", { what: "" })).toEqual([
      { value: "1,000 troops", meaning: "4 gold; you can afford 25,000" },
      { value: "25,000 troops", meaning: "100 gold, the most you can afford" },
    ]);
    expect((await ann.suggest("buy", "what", { what: "5k tr" }))[0].value).toBe("5,000 troops");
    expect((await ann.run("buy", { what: "25,001 troops" })).words).toContain("can afford 25,000 troops");
    expect((await ann.run("buy", { what: "3 cruisers" })).words).toContain("For sale: 1,000 troops for 4 gold");
  });

  test("two purchases at once cannot spend the same gold", async () => {
    const { ann, gold } = await openRealms();
    const replies = await Promise.all([1, 2].map(() => ann.run("buy", { what: "20,000 troops" })));
    expect([replies.filter(({ refused }) => refused).length, await gold("Ash")]).toEqual([1, 20]);
  });

  test("are for a nation's owner, of what it has free, while the turn is open", async () => {
    const { ann, bob, mod, as } = await openRealms();
    const refusal = async (who, command, options) => {
      const reply = await who.run(command, options);
      return reply.refused && reply.words;
    };
    expect(await refusal(bob, "buy", { what: "10", nation: "Ash" })).toContain("Only Ash's owner");
    expect(await refusal(mod, "give", { to: "Elm", what: "5 gold", nation: "Ash" })).toContain("Only Ash's owner");
    expect(await refusal(as(CAT), "buy", { what: "10" })).toContain("do not play");
    expect(await refusal(ann, "give", { to: "Elm", what: "-5 gold" })).toContain("no sign");
    expect(await refusal(ann, "army edit", { name: "Lions", holds: "+5 gold" })).toContain("cannot hold gold");
    await ann.must("give", { to: "Elm", what: "8,000" });
    expect(await refusal(ann, "give", { to: "Elm", what: "2,001" })).toContain("2,000 troops free");
    await mod.must("turn close");
    expect(await refusal(ann, "buy", { what: "10" })).toContain("is closed");
  });

  test("arrive at once where there are no turns", async () => {
    const { ann, nation } = await withoutTurns(REALMS);
    await ann.must("buy", { what: "1k" });
    await ann.must("give", { to: "Elm", what: "500 troops" });
    expect([(await nation("Ash")).troops, (await nation("Elm")).troops]).toEqual([20_500, 15_500]);
  });

  test("cannot spend gold that an unfinished battle may take", async () => {
    const { mod, bob } = await withoutTurns(
      REALMS.replace("each score", 'go = ask attacker "Go?": now, later\neach score'),
    );
    const open = await mod.must("battle realms roll", { attacker: "Lions", defender: "Bears" });
    expect((await bob.run("give", { to: "Ash", what: "100 gold" })).words).toContain("at stake in #1");
    await mod.press(open, "Now");
    await bob.must("give", { to: "Ash", what: "100 gold" });
  });
});

describe("a correction", () => {
  async function conquered() {
    const game = await openRealms();
    await game.mod.must("place edit", { name: "Crag", traits: "siege: 2" });
    await game.ann.must("move", { force: "Lions", to: "Crag" });
    await game.roll();
    return game;
  }
  const VOID = { code: "1", reason: "A mistake" };

  test("that voids takes back the plunder, the siege and the morale, allowing for what has recovered", async () => {
    const { mod, gold, siege, army, standing, exported } = await conquered();
    const before = [await gold("Ash"), await gold("Elm")];
    await mod.must("log void", VOID);
    expect([await gold("Ash"), await gold("Elm")]).toEqual([before[0] - 20, before[1] + 20]);
    expect([await siege(), (await standing()).Crag, (await army("Bears")).traits.morale]).toEqual(["2", "Elm", "9"]);
    expect(summaryOf(await exported()).battles).toBe(1);
  });

  test("names what is in the way", async () => {
    const { mod, ann, gold } = await conquered();
    await ann.must("give", { to: "Elm", what: `${(await gold("Ash")) - 5} gold` });
    await mod.must("nation adjust", { name: "Elm", units: "=500 gold", reason: "Counted" });
    await mod.must("place edit", { name: "Crag", traits: "siege: 4" });
    const asked = await mod.run("log void", VOID);
    for (const words of [
      "Ash would have to give up 20 gold",
      "Elm has been given a new total of gold",
      "Crag's siege went from 2 to 0",
    ])
      expect(asked.words).toContain(words);
    await mod.press(asked, "Void anyway");
    expect([await gold("Ash"), await gold("Elm")]).toEqual([5, 500]);
  });

  test("that amends moves only the difference", async () => {
    const { as, mod, gold, army, exported } = await withoutTurns(REALMS);
    await mod.must("battle realms roll", { attacker: "Lions", defender: "Bears" });
    expect((await army("Bears")).traits).toEqual({ siege: "1" });
    const amend = (option, value) => mod.must("log amend", { code: "1", option, value, reason: "Wrong" });
    await amend("attacker-tactic", "charge");
    expect([await gold("Ash"), (await army("Bears")).traits]).toEqual([100, { siege: "1" }]);
    await as(OTHER_MOD).press(await amend("siege", "2"), "Approve");
    expect([await gold("Ash"), await gold("Elm"), (await army("Bears")).traits]).toEqual([
      120,
      80,
      { siege: "0", morale: "6" },
    ]);
    expect(summaryOf(await exported()).battles).toBe(1);
  });
});

test("an army that never fought keeps its morale when its nation's reserve is beaten", async () => {
  const { mod, nation, army } = await withoutTurns(REALMS);
  const { data } = await mod.must("battle realms roll", {
    attacker: "Lions",
    defender: "Elm 1,000",
    "defender-gold": "9999",
  });
  expect(data.input["defender-gold"]).toEqual([100]);
  expect([(await nation("Elm")).traits.morale, (await army("Bears")).traits.morale]).toEqual(["6", "9"]);
});

test("a kept value that shares its name with a built-in game's trait is no decree, and survives an export", async () => {
  const { mod, bob, nation } = await withoutTurns(REALMS);
  await mod.must("battle realms roll", { attacker: "Lions", defender: "Elm 1,000" });
  await bob.must("army edit", { name: "Bears", holds: "-500" });
  const [file] = (await mod.must("nation export")).files;
  await mod.must("nation edit", { name: "Elm", traits: "morale: 2" });
  await mod.must("nation import", { file: fileOf(Buffer.from(file.data).toString()) });
  expect((await nation("Elm")).traits.morale).toBe("6");
});

test("a hidden battle's winner gets no more plunder than the loser still has", async () => {
  const { mod, bob, gold } = await withoutTurns(REALMS);
  await mod.must("battle realms roll", { attacker: "Lions", defender: "Elm 1,000", hidden: true });
  await bob.must("buy", { what: "23,750 troops" });
  await mod.must("log reveal", { code: "1" });
  expect([await gold("Ash"), await gold("Elm")]).toEqual([105, 0]);
});

describe("every turn", () => {
  test("runs for each turn that the calendar passes, and shows its working", async () => {
    const { mod, ann, gold, exported } = await withoutTurns(
      economy('nation gains 100 * turn + d1 gold\nsay "{nation} is paid"'),
    );
    const advanced = await mod.must("calendar advance", { turns: 3 });
    expect([await gold("Ash"), advanced.words]).toEqual([703, expect.stringContaining("Ash: income 301 gold")]);
    expect((await ann.press(advanced, "Income")).words).toContain("Gains 100 × turn 3 + d1 1 = 301 gold");
    const shown = await ann.must("nation show", { name: "Elm" });
    expect(shown.words).toContain("Turn 3: income 301 gold");
    expect((await ann.press(shown, "Income")).words).toContain("Elm is paid");
    expect(summaryOf(await exported(ANN)).battles).toBe(0);
  });

  test("takes from the reserve first, and a later gain does not refill the armies", async () => {
    const { mod, nation, army } = await withoutTurns(economy("nation loses 12,000 troops\nnation gains 5,000 troops"));
    await mod.must("calendar advance");
    expect([(await nation("Ash")).troops, (await army("Lions")).troops]).toEqual([13_000, 8000]);
  });

  test("a fault leaves one nation as it was, and is named", async () => {
    const { mod, gold } = await withoutTurns(economy("nation gains 5 gold\nx = d6 / (nation.troops - 20000)"));
    expect((await mod.must("calendar advance")).words).toContain("Ash: ⚠️ the rulebook broke down on line 6");
    expect([await gold("Ash"), await gold("Elm")]).toEqual([100, 105]);
  });

  test("counts only the places of the present map, as the checker does", async () => {
    const { mod, gold, table, exported } = await openRealms({ text: economy("nation gains places gold") });
    const places = [{ id: 9, name: "Isle", sea: false, owner: 2, neighbours: [], traits: {} }];
    const body = {
      by: MOD,
      at: "2026-01-01T12:00:00.000Z",
      interaction: "new map",
      ledger: { map: { source: "sheet", firstPlace: 9 }, places },
    };
    await table.store.write(table.server, (log) => append(log, { kind: "campaign", body }));
    await mod.must("calendar advance");
    expect([await gold("Ash"), await gold("Elm"), flawIn(await exported())]).toEqual([100, 101, undefined]);
  });

  test("that runs long is done on a thread", async () => {
    const { mod, ann, gold, exported } = await withoutTurns(
      economy("repeat 1000 times\nrepeat 5 times\nnation gains d1 gold\nend\nend"),
    );
    const working = await ann.press(await mod.must("calendar advance"), "Income");
    expect([await gold("Ash"), working.files[0].name]).toEqual([5100, "income-1.txt"]);
    expect(summaryOf(await exported()).battles).toBe(0);
  });

  test("stands beside a built-in game, and reads and sells its units", async () => {
    const text = economy("nation gains nation.economy / 2 gold", "price 1 battleship: 80 gold");
    const { mod, ann, nation, gold, roll } = await openRealms({ text, game: "wwi" });
    await mod.must("nation adjust", { name: "Elm", units: "+500 economy", reason: "Start" });
    await mod.must("nation adjust", { name: "Ash", units: "+200 bombers", reason: "Start" });
    await ann.must("buy", { what: "1 battleship" });
    await mod.must("battle wwi bomb", { attacker: "Ash", defender: "Elm", bombers: 200 });
    const { economy: left } = (await nation("Elm")).units;
    await roll();
    expect(left).toBeLessThan(500);
    expect([await gold("Elm"), (await nation("Ash")).units.battleships]).toEqual([100 + Math.round(left / 2), 1]);
  });

  test.each([
    ["its outcome", (body) => Object.assign(body.runs[0].outcome.gained, { gold: 99 }), "not what the rule gives"],
    ["its dice", (body) => body.runs[0].dice[0].faces.fill(0), "not the ones that its seed gives"],
    ["what a nation had", (body) => Object.assign(body.runs[0].input, { atWar: false }), "not those on the ledger"],
    ["a nation left out", (body) => body.runs.pop(), "not those on the ledger"],
    ["its ledger", (body) => body.ledger.unitMovements.pop(), "not what its outcomes come to"],
    ["its turn", (body) => Object.assign(body, { turn: 2 }), "not part of the end of a turn"],
  ])("the checker catches a change to %s", async (_, change, flaw) => {
    const { mod, exported } = await withoutTurns(economy("nation gains d6 gold"));
    await mod.must("calendar advance");
    const log = await exported();
    expect(flawIn(forged(log, first(log, "economy"), (body) => void change(body))).why).toContain(flaw);
  });
});

test("in a game of units, what is bought, captured and scrapped is counted by kind", async () => {
  const { mod, as, roll, nation, army } = await openGame({}, { length: "1 week" });
  const text = `rulebook 2: Steel
resource oil
price 1 tank: 10 oil
units army
table army
| kind | fuel |
| infantry | 0 |
| tanks | 2 |
attacker wins
defender loses 1 tank
attacker gains 1 tank
every turn
  if units(number * fuel) > nation.oil
    nation loses 3 tanks
  end
  nation loses units(number * fuel) oil
end`;
  await add(mod, text);
  await mod.must("setup rule", { setting: "turn.game", value: "steel" });
  await mod.must("nation add", { name: "Ash", units: "9 infantry, 4 tanks, 15 oil", owner: ANN });
  await mod.must("nation add", { name: "Elm", units: "5 infantry, 2 tanks, 50 oil", owner: BOB });
  await mod.must("army add", { nation: "Ash", name: "Lions", holds: "9 infantry, 4 tanks" });
  await mod.must("war declare", { attacker: "Ash", defender: "Elm" });
  expect((await as(ANN).must("buy", { what: "1 tank" })).text).toBe("Ash buys 1 tank for 10 oil");
  await as(ANN).must("order steel roll", { attacker: "Lions", defender: "Elm" });
  expect((await roll()).battles[0].input.defender).toMatchObject([{ troops: 7 }]);
  expect([(await nation("Ash")).units, (await army("Lions")).units.tanks, (await nation("Elm")).units]).toEqual([
    { infantry: 9, tanks: 3, oil: 0 },
    3,
    { infantry: 5, tanks: 1, oil: 48 },
  ]);
});

test("a second rulebook that would pay the same gold is pointed out", async () => {
  const { mod } = await withoutTurns(REALMS);
  expect((await check(mod, economy("nation gains 5 gold"))).words).toContain("Realms also runs every turn");
});

test("the wounded are back before upkeep is counted", async () => {
  const { mod, roll, nation, gold } = await openRealms({
    text: economy("nation gains nation.troops gold"),
    game: "wwi",
    length: "1 year",
  });
  await mod.must("battle wwi land", { attacker: "Lions", defender: "Bears" });
  const { troops, wounded } = await nation("Elm");
  expect((await roll()).words).toContain("Wounded return");
  expect([wounded > 0, await gold("Elm")]).toEqual([true, 100 + troops + wounded]);
});

test.each(["realms", "marshals"])("a season can be played from the starter %s with no edits", async (name) => {
  const { mod, ann, roll, gold } = await openRealms({ text: starter(name) });
  expect((await check(mod, starter(name))).words).toContain("After turn 5");
  await ann.must("buy", { what: "2,000 troops" });
  await ann.must("move", { force: "Lions", to: "Crag", choices: name === "realms" ? "tactic: charge" : "assault" });
  const { battles, report } = await roll();
  expect(battles).toMatchObject([{ input: name === "realms" ? { "attacker-tactic": "charge" } : { assault: true } }]);
  expect([report.accounts.length, battles[0].outcome.fault]).toEqual([2, undefined]);
  expect(await gold("Ash")).toBeGreaterThan(0);
});

test("after a map is replaced, only the new one's places earn, and the log still verifies", async () => {
  const { mod, roll, gold } = await openRealms();
  const preview = await mod.run("map load", {
    file: fileOf("name,owner,neighbours,income\nFir,Ash,Gum,5\nGum,Elm,,\n"),
  });
  expect(preview.words).not.toContain("no rule reads");
  await mod.press(preview, "Load");
  await roll();
  expect([await gold("Ash"), await gold("Elm")]).toEqual([95, 95]);
});
