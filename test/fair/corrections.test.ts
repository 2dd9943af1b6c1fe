import { describe, expect, test } from "vitest";
import { edited, first, flawIn, forged, rechain, withHiddenLeftOut } from "../log/forge.ts";
import { ANN, BOB, MOD } from "../support/table.ts";
import { CARL, DAY, DEFEAT, openWar, pingedBy } from "./war.ts";

const ENGAGE = "battle 1965 engage";
const VOID = { code: "1", reason: "a slip" };
const FEWER = { code: "1", option: "attacker", value: "Norvane 200", reason: "a slip" };

async function defeated(owners?, forces = DEFEAT) {
  const war = await openWar(owners);
  expect((await war.mod.run(ENGAGE, forces)).data.outcome.winner).toBe("defender");
  return { ...war, stands: async () => (await war.ann.run("verify", { code: "1" })).data };
}

describe.each([
  ["a void", "log void", VOID, "void"],
  ["an amendment that keeps the winner", "log amend", FEWER, "amended"],
])("%s", (_, command, options, mark) => {
  test("by a moderator who took part waits for the other side's player, and pings both sides each time", async () => {
    const { mod, ann, bob, stands, expectTrueLog } = await defeated();
    const proposal = await mod.run(command, options);
    expect(pingedBy(proposal)).toEqual([MOD, BOB]);
    for (const member of [mod, ann]) expect((await member.press(proposal, "Approve")).refused).toBe(true);
    expect((await stands())[mark]).toBe(false);
    expect((await ann.run("log pending")).data.petitions).toEqual([proposal.data.code]);

    const approved = await bob.press(proposal, "Approve");
    expect(approved.words).toContain(`by <@${MOD}> (took part), approved by <@${BOB}>`);
    expect(pingedBy(approved)).toEqual([MOD, BOB]);
    expect((await stands())[mark]).toBe(true);
    expect((await ann.run("verify", { code: proposal.data.code })).words).toContain(`Approved by <@${BOB}>`);
    await expectTrueLog();
  });

  test("may be approved by a moderator who took no part, or declined by the other side", async () => {
    const { mod, outsider, bob, stands, expectTrueLog } = await defeated();
    await bob.submit(await bob.press(await mod.run(command, options), "Decline"), { reason: "You lost" });
    expect((await stands())[mark]).toBe(false);
    await outsider.press(await mod.run(command, options), "Approve");
    expect((await stands())[mark]).toBe(true);
    await expectTrueLog();
  });

  test("goes through, marked, where the other side has no player", async () => {
    const { mod, expectTrueLog } = await defeated({ Norvane: MOD, Eskar: undefined });
    const { words } = await mod.run(command, options);
    expect(words).toContain(`by <@${MOD}> (took part)`);
    expect(words).toContain("Not approved: the other side has no player");
    await expectTrueLog();
  });

  test("by a moderator who took no part is made at once, and pings both sides", async () => {
    const { outsider, stands } = await defeated();
    const reply = await outsider.run(command, options);
    expect(reply.words).not.toContain("Not approved");
    expect(pingedBy(reply)).toEqual([MOD, BOB]);
    expect((await stands())[mark]).toBe(true);
  });

  test("that was forged fails the checker: unapproved, self-approved, with a player left out, or under the old rule", async () => {
    const { table, outsider } = await defeated();
    await outsider.run(command, options);
    const log = await table.entries();
    const why = (edit) => flawIn(forged(log, log.at(-1), edit))?.why;
    expect(why((body) => Object.assign(body, { by: MOD }))).toContain("nobody's approval");
    expect(why((body) => Object.assign(body, { by: MOD, stakes: undefined }))).toContain("does not say who took part");
    const stakes = { players: { attacker: [MOD], defender: [] } };
    expect(why((body) => Object.assign(body, { by: MOD, stakes }))).toContain("leaves out someone");

    const other = await defeated();
    await other.bob.press(await other.mod.run(command, options), "Approve");
    const approved = await other.table.entries();
    const selfApproved = forged(approved, approved.at(-1), (body) => Object.assign(body, { by: MOD }));
    expect(flawIn(selfApproved)?.why).toContain("neither an outsider nor the other side");
  });
});

describe("a moderator does not get round approval", () => {
  const waits = async (mod) => expect((await mod.run("log void", VOID)).data.waiting).toBe(true);

  test("by giving their nation away just before the battle, though a week ends their stake", async () => {
    const { table, mod, handOver } = await openWar();
    await handOver("Norvane", ANN);
    expect((await mod.run(ENGAGE, DEFEAT)).words).toContain(`Rolled by <@${MOD}> (took part)`);
    await waits(mod);
    table.clock += 8 * DAY;
    await mod.run(ENGAGE, DEFEAT);
    expect((await mod.run("log void", { ...VOID, code: "2" })).words).toContain("#2 is void");
  });

  test("by taking the enemy's nation from its player, or retiring it", async () => {
    const { mod, bob, handOver } = await openWar();
    await handOver("Eskar", MOD);
    await mod.run(ENGAGE, DEFEAT);
    await mod.run("nation retire", { name: "Eskar" });
    const proposal = await mod.run("log void", VOID);
    expect((await bob.press(proposal, "Approve")).words).toContain("#1 is void");
  });

  test("by handing the enemy's nation to a friend afterwards", async () => {
    const { mod, carl, handOver } = await defeated();
    await handOver("Eskar", CARL);
    expect((await carl.press(await mod.run("log void", VOID), "Approve")).refused).toBe(true);
  });

  test("by an ally's approval, even with a foot on each side", async () => {
    const forces = { attacker: `Norvane 20,000; Mali <@${ANN}> 1`, defender: `Eskar 90,000; Chad <@${MOD}> 1` };
    const { mod, ann, outsider, expectTrueLog } = await defeated(undefined, forces);
    const proposal = await mod.run("log void", VOID);
    expect((await ann.press(proposal, "Approve")).refused).toBe(true);
    expect((await outsider.press(proposal, "Approve")).refused).toBeUndefined();
    await expectTrueLog();
  });

  test("by fighting under no name of their own, if they asked for the battle", async () => {
    const { mod, outsider } = await openWar({ Norvane: undefined, Eskar: BOB });
    await outsider.press(await mod.run("request 1965 engage", DEFEAT), "Roll");
    await waits(mod);
  });

  test("by the other side's word, where an amendment changes the winner", async () => {
    const { mod, bob, outsider } = await defeated();
    const proposal = await mod.run("log amend", { ...FEWER, value: "Norvane 900,000" });
    expect((await bob.press(proposal, "Approve")).refused).toBe(true);
    expect((await outsider.press(proposal, "Approve")).data.outcome.winner).toBe("attacker");
  });
});

test("a moderator who voids their own plain roll is marked", async () => {
  const { mod, expectTrueLog } = await openWar({});
  await mod.run("roll", { dice: "d20" });
  expect((await mod.run("log void", VOID)).words).toContain(`by <@${MOD}> (took part)`);
  await expectTrueLog();
});

test("a log from before the approval rule verifies without it", async () => {
  const { table, outsider } = await defeated();
  await outsider.run("log void", VOID);
  const released = (await table.entries()).map((entry) =>
    edited(entry, (body) => {
      delete body.start?.edition;
      if (body.stakes) Object.assign(body, { by: MOD, stakes: undefined });
    }),
  );
  expect(flawIn(rechain(released))).toBeUndefined();
});

describe("a hidden battle", () => {
  test("is named by /log pending and by later cards between the same sides, until it is revealed", async () => {
    const { table, mod, bob } = await openWar();
    await mod.run(ENGAGE, { ...DEFEAT, hidden: true });
    await mod.run("roll", { dice: "d20", hidden: true });
    table.clock += 30 * DAY;
    const rematch = () => mod.run(ENGAGE, { attacker: "Eskar 500", defender: "Norvane 500" });
    expect((await bob.run("log pending")).data.hidden).toEqual([1]);
    expect((await rematch()).words).toContain("not yet revealed: #1");
    expect((await mod.run(ENGAGE, { ...DEFEAT, defender: "Togo 5" })).words).not.toContain("not yet revealed");

    await mod.run("log reveal", { code: "1" });
    expect((await bob.run("log pending")).data.hidden).toEqual([]);
    expect((await rematch()).words).not.toContain("not yet revealed");
  });

  test("is revealed by its void, to members and to the checker", async () => {
    const { table, mod, bob } = await openWar();
    await mod.run(ENGAGE, { ...DEFEAT, hidden: true });
    const proposal = await mod.run("log void", VOID);
    expect(proposal.words).not.toContain("20,000");
    expect(flawIn(withHiddenLeftOut(await table.entries()))).toBeUndefined();
    expect((await bob.press(proposal, "Approve")).words).toContain("20,000");
    expect((await bob.run("log show", { code: "1" })).words).toContain("20,000");

    const log = await table.entries();
    const sealed = log.map((entry) => (entry.hidden ? { ...entry, body: null } : entry));
    expect(flawIn(log)).toBeUndefined();
    expect(flawIn(sealed)?.why).toContain("reveals it");
    expect(flawIn(forged(log, first(log, "void"), (body) => delete body.reveals))?.why).toContain("without revealing");
  });
});
