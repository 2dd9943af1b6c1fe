import { describe, expect, test } from "vitest";
import { summaryOf } from "../log/forge.ts";
import { MOD, OTHER_MOD, openTable } from "../support/table.ts";
import { ANN, BOB, CAT, openFront, openGame } from "../turns/support.ts";

const THREE = {
  Ash: { troops: "100k", owner: ANN },
  Elm: { troops: "100k", owner: BOB },
  Oak: { troops: "100k", owner: CAT },
};
const openWars = async ({ mod }) => (await mod.must("war list")).data.wars.filter(({ ended }) => ended === null);

describe("a claim", () => {
  test("gives a nation with no owner to the member whom a moderator approves", async () => {
    const game = await openGame({ Ash: { troops: "100k" } });
    const [ann, bob] = [game.as(ANN), game.as(BOB)];
    expect(await ann.suggest("nation claim", "name", { name: "" })).toEqual([{ value: "Ash" }]);
    const [first, second] = [
      await ann.must("nation claim", { name: "ash" }),
      await bob.must("nation claim", { name: "Ash" }),
    ];
    expect((await game.mod.must("log pending")).data.petitions).toHaveLength(2);
    expect((await ann.press(first, "Approve")).words).toContain("waits for a moderator");

    expect((await game.mod.press(first, "Approve")).words).toContain("Ash is yours");
    expect((await game.nation("Ash")).owner).toBe(ANN);
    expect((await game.mod.press(second, "Approve")).words).toContain(`played by <@${ANN}>`);
    expect((await bob.run("nation claim", { name: "Ash" })).refused).toBe(true);
    expect((await bob.press(second, "Withdraw")).words).toContain("Withdrawn");
    expect((await game.mod.must("log pending")).words).toBe("Nothing is waiting.\n");
    expect(summaryOf(await game.exported(ANN)).entries).toBeGreaterThan(6);
  });

  test("cannot found a nation unless the season lets it", async () => {
    const game = await openGame({ Ash: { troops: "100k" } });
    expect((await game.as(ANN).run("nation claim", { name: "Atlantis" })).words).toContain("is not registered");
  });
});

describe("war", () => {
  test("is declared by an owner for their own nation only, and begins when the turn ends", async () => {
    const game = await openGame(THREE);
    const ann = game.as(ANN);
    expect((await ann.run("war declare", { attacker: "Elm", defender: "Oak" })).words).toContain("that you own");
    const declared = await ann.must("war declare", { attacker: "Ash", defender: "Elm" });
    expect([declared.ping.members, declared.buttons, await openWars(game)]).toEqual([[BOB], [], []]);
    expect((await game.roll()).report.treaties).toEqual(["War: Ash against Elm"]);
    expect(await openWars(game)).toHaveLength(1);
  });

  test("takes nobody along, and joins no side, unasked", async () => {
    const game = await openGame(THREE, { wars: [["Elm", "Oak"]] });
    const ann = game.as(ANN);
    const joining = await ann.must("war declare", { attacker: "Ash", defender: "Oak", war: "1" });
    expect(joining.words).toContain("Waits for Elm");
    expect((await game.roll()).report.treaties).toEqual([]);
    await game.as(BOB).press(joining, "Accept");
    await game.roll();
    expect((await game.mod.must("war show", { war: "1" })).data.war.belligerents).toHaveLength(3);
  });

  test("and peace take effect at once where there are no turns", async () => {
    const table = await openTable();
    for (const [name, given] of Object.entries(THREE)) await table.as().run("nation add", { name, ...given });
    expect((await table.as(ANN).run("war declare", { attacker: "Ash", defender: "Elm" })).words).toContain("In effect");
    await table.as(BOB).press(await table.as(ANN).run("war peace"), "Accept");
    expect((await table.as().run("war list")).words).toContain("(over)");
  });
});

describe("peace", () => {
  test("needs the enemy, binds once it is accepted, and dodges no sealed order", async () => {
    const game = await openFront();
    const [ann, bob] = [game.as(ANN), game.as(BOB)];
    await ann.must("move", { force: "Lions", to: "Crag" });
    const offer = await bob.must("war peace");
    expect((await bob.press(offer, "Accept")).words).toContain(`waits for <@${ANN}>`);
    expect((await game.mod.press(offer, "Accept")).refused).toBe(true);
    await ann.press(offer, "Accept");
    expect((await bob.press(offer, "Withdraw")).words).toContain("That is agreed");
    expect((await game.as(OTHER_MOD).press(offer, "Decline")).words).toContain("That is agreed");

    const { battles } = await game.roll();
    expect([battles.length, (await game.standing()).Crag, await openWars(game)]).toEqual([1, "Ash", []]);
  });

  test("by a moderator who plays is an offer like any other, and so is their alliance", async () => {
    const game = await openFront({ elm: { owner: MOD } });
    expect((await game.mod.must("war peace", { war: "1" })).words).toContain("Waits for Ash");
    expect(await openWars(game)).toHaveLength(1);
    await game.as(OTHER_MOD).must("nation edit", { name: "Ash", alliance: "Entente" });
    expect((await game.mod.run("nation edit", { name: "Elm", alliance: "Entente" })).words).toContain("/war ally");
  });

  test("can be declined by the enemy, and not by a bystander", async () => {
    const game = await openGame(THREE, { wars: [["Ash", "Elm"]] });
    const offer = await game.as(ANN).must("war peace");
    expect((await game.as(CAT).run("war peace", { war: "1" })).words).toContain("a war of your own");
    expect((await game.as(CAT).press(offer, "Decline")).refused).toBe(true);
    const bob = game.as(BOB);
    expect((await bob.submit(await bob.press(offer, "Decline"), { reason: "Never" })).words).toContain("Declined");
    await game.roll();
    expect(await openWars(game)).toHaveLength(1);
  });
});

describe("an alliance", () => {
  const alliances = async (game) =>
    Promise.all(["Ash", "Elm", "Oak"].map(async (name) => (await game.nation(name)).alliance));

  test("needs all its members to admit another, and can be left", async () => {
    const game = await openGame(THREE);
    const [ann, bob, cat] = [ANN, BOB, CAT].map(game.as);
    await bob.press(await ann.must("war ally", { with: "Elm", name: "Entente" }), "Accept");
    expect(await alliances(game)).toEqual([undefined, undefined, undefined]);
    await game.roll();

    const widening = await ann.must("war ally", { with: "Oak" });
    await cat.press(widening, "Accept");
    await game.mod.must("calendar advance");
    expect(await alliances(game)).toEqual(["Entente", "Entente", undefined]);
    await bob.press(widening, "Accept");
    await ann.must("war ally", { leave: true });
    await game.mod.must("calendar advance");
    expect(await alliances(game)).toEqual([undefined, "Entente", "Entente"]);
  });

  test("lapses if its members go to war in the same turn", async () => {
    const game = await openGame(THREE);
    await game.as(ANN).must("war declare", { attacker: "Ash", defender: "Elm" });
    await game.as(BOB).press(await game.as(ANN).must("war ally", { with: "Elm" }), "Accept");
    expect((await game.roll()).report.treaties[1]).toContain("it lapsed");
    expect(await alliances(game)).toEqual([undefined, undefined, undefined]);
  });
});
