import { expect, test } from "vitest";
import { definitionsFor } from "../../src/discord/definitions.ts";
import { builtIn } from "../../src/rulesets/index.ts";
import { summaryOf } from "../log/forge.ts";
import { ANN, BOB, MOD, openTable } from "../support/table.ts";
import { openFront } from "../turns/support.ts";

/** Presses the first button until the member is no longer being asked anything. */
async function byDefault(member, asked) {
  let reply = asked;
  while (reply.buttons?.[0] && reply.private && !reply.data?.code)
    reply = await member.press(reply, reply.buttons[0].label);
  return reply;
}

test.each(["realms", "marshals", "kalranian", "wardice", "wwi", "1965"])(
  "a season of %s is played by buttons alone, with nations that its players name",
  async (game) => {
    const table = await openTable();
    const [mod, ann, bob] = [MOD, ANN, BOB].map((member) => table.as(member));
    const started = await byDefault(mod, await mod.run("season start", { game, map: "none" }));
    expect(started.words).toContain("Season 1 begins");
    await mod.press(await ann.run("nation claim", { name: "Ash" }), "Approve");
    await mod.press(await bob.run("nation claim", { name: "Elm" }), "Approve");

    const aims = await ann.press(await ann.run("turn show"), "Give an order");
    const order = await byDefault(
      ann,
      await ann.press(aims, aims.buttons.find(({ label }) => label.includes("Elm")).label),
    );
    expect(order.words).toContain("sealed");
    const { report } = (await mod.press(await mod.run("turn close"), "Roll all")).data;
    expect([report.lapsed, report.battles.length]).toEqual([[], 1]);

    await mod.press(await mod.run("season end"), "End");
    await byDefault(mod, await mod.run("season start", { map: "none", nations: "Ash; Oak" }));
    await mod.press(await mod.run("turn close"), "Roll all");
    expect((await mod.run("season show")).data.standings).toHaveLength(2);
    expect(summaryOf(await table.entries()).battles).toBeGreaterThan(0);
  },
);

test("a list of nations and their troops can be typed, and nothing changes until Start", async () => {
  const table = await openTable();
  const mod = table.as();
  const asked = await mod.run("season start", { game: "kalranian", map: "none" });
  const length = await mod.submit(await mod.press(asked, "Type a list"), { nations: "Ash\nElm\n" });
  const review = await mod.press(await mod.press(length, "1 week"), "No deadline");
  const changed = await mod.submit(await mod.press(review, "Change troops or date"), {
    holds: "2m",
    date: "1914-08-04",
  });
  expect(await table.entries()).toEqual([]);

  await mod.press(changed, "Start");
  expect((await mod.run("nation list")).data.nations).toMatchObject([{ troops: 2e6 }, { troops: 2e6 }]);
  expect((await mod.run("calendar show")).data.calendar).toEqual({
    date: "1914-08-04",
    turn: 1,
    length: { months: 0, days: 7 },
  });
  expect((await mod.press(changed, "Start")).refused).toBe(true);
  expect((await mod.run("season start")).words).toContain("Season 1 is being played");
  expect((await table.as(ANN).run("season start")).words).toContain("Only moderators");
});

test("a game that is switched off takes its traits and commands with it", () => {
  const offered = (id) =>
    JSON.stringify(
      definitionsFor(
        builtIn,
        builtIn.games.filter((game) => game.id === id),
      ),
    );
  expect(offered("1965")).toContain('"name":"tier"');
  expect(offered("kalranian")).not.toMatch(/"name":"(tier|1965|level|entrenched)"/);
});

test("an army is raised and reinforced from /turn show", async () => {
  const game = await openFront();
  const ann = game.as(ANN);
  const raise = async (fields) => ann.submit(await ann.press(await ann.must("turn show"), "Raise an army"), fields);
  await raise({ name: "Guards", holds: "10,000", place: "Brook" });
  await raise({ name: "guards", holds: "5,000", place: "Brook" });
  expect(await game.army("Guards")).toMatchObject({ troops: 15_000, place: "Brook" });
});

test("nothing of an ended season reaches the next, and it can still be read and verified", async () => {
  const game = await openFront();
  const { mod, table } = game;
  const ann = game.as(ANN);
  await ann.must("move", { force: "Lions", to: "Crag" });
  await game.roll();
  await ann.must("move", { force: "Lions", to: "Dale" });
  const request = await ann.must("request kalranian roll", { attacker: "Ash 5k", defender: "Elm 5k" });
  const fight = await mod.must("battle wardice fight", { attacker: "Ash 2,500", defender: "Elm 2,400" });
  await mod.must("battle kalranian roll", { attacker: "Ash 5k", defender: "Elm 5k", hidden: true });

  const asked = await mod.run("season end");
  expect(asked.words).toContain("2 nations, 2 armies, 4 places, 1 war, 1 pending item, 1 unfinished fight");
  const ended = await mod.press(asked, "End");
  expect(ended.data.standings).toMatchObject([
    { name: "Ash", places: 2 },
    { name: "Elm", places: 1 },
  ]);
  expect(ended.files.map(({ name }) => name)).toEqual(["map.png"]);
  expect((await mod.must("nation list")).data.nations).toEqual([]);

  await mod.must("nation add", { name: "Ash", troops: "7,000", owner: ANN });
  await mod.must("calendar set", { date: "1939-09-01", "turn-length": "1 month" });
  const late = [
    await mod.run("log void", { code: "1", reason: "late" }),
    await mod.press(request, "Roll"),
    await mod.press(fight, "Assault"),
  ];
  for (const { words } of late) expect(words).toMatch(/season that is over|the season ended/);
  await mod.must("log reveal", { code: "3" });
  expect((await ann.must("turn show")).data.orders).toEqual([]);
  expect((await game.roll()).battles).toEqual([]);
  expect(await game.nation("Ash")).toMatchObject({ id: 3, troops: 7000 });
  expect((await mod.must("log pending")).data).toMatchObject({ petitions: [], unfinished: [] });

  expect((await ann.must("season show", { season: 1 })).data.standings).toEqual(ended.data.standings);
  expect((await ann.must("turn report", { season: 1 })).words).toContain("Crag");
  expect((await ann.must("verify", { code: "1" })).data.verified).toBe(true);
  const copy = await openTable();
  await copy.restore(await table.entries());
  expect((await copy.game()).nations).toEqual((await table.game()).nations);
});

test("/help gives each member their own next step", async () => {
  const table = await openTable();
  const next = async (member) =>
    (await table.as(member).run("help")).card.sections[0].lines
      .flat()
      .flatMap((span) => span.command ?? span.code ?? []);
  expect(await next(MOD)).toEqual([expect.stringMatching(/^\/battle /), "season start"]);
  expect(await next(ANN)).toEqual(["attack", expect.stringMatching(/^\/request /)]);
  expect((await table.as(ANN).run("help")).words).not.toMatch(/\/(battle|setup)\b/);

  const mod = table.as();
  await byDefault(mod, await mod.run("season start", { game: "kalranian", map: "none" }));
  expect((await next(ANN))[0]).toBe("nation claim");
  const claim = await table.as(ANN).run("nation claim", { name: "Ash" });
  expect((await next(MOD))[0]).toBe("log pending");
  await mod.press(claim, "Approve");
  expect(await next(ANN)).toEqual(["turn show"]);
  for (const topic of ["start", "campaign"])
    expect((await table.as(ANN).run("help", { topic })).words).toContain("/turn show");
});

test("the report and the standings list the players, and not every country of the map", async () => {
  const table = await openTable();
  const mod = table.as();
  await byDefault(mod, await mod.run("season start", { game: "realms", map: "none", nations: "Ash; Elm; Oak" }));
  await mod.press(await table.as(ANN).run("nation claim", { name: "Elm" }), "Approve");
  await mod.press(await mod.run("turn close"), "Roll all");

  const report = await mod.run("turn report");
  expect(report.words.match(/\w+(?=: income)/g)).toEqual(["Elm"]);
  expect((await mod.press(report, "Income")).data.accounts).toHaveLength(3);
  expect((await mod.run("season show")).words).toContain("1. Elm");
});
