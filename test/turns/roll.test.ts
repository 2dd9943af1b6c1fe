import { expect, test } from "vitest";
import { parseTurnLength, writeTurnLength } from "../../src/campaign/time/turn-length.ts";
import { gathered } from "../../src/discord/gather.ts";
import { payloadOf } from "../../src/discord/payload.ts";
import { hash } from "../../src/rng/hash.ts";
import { deriveSeed } from "../../src/rng/seed.ts";
import { bodyOf, edited, first, flawIn, forged, rechain } from "../log/forge.ts";
import { checked, messageBody } from "../support/discord/limits.ts";
import { OTHER_MOD } from "../support/table.ts";
import { ANN, AT_WAR, BOB, fixWeather, openGame, TWO_NATIONS } from "./support.ts";

const FORCES = { attacker: "Germany 100k", defender: "France 100k" };

async function withOrders(count) {
  const armies = (name) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, index) => [`${name} ${"abcdefghijklmnop"[index]}`, { holds: "9k" }]),
    );
  const game = await openGame(
    {
      Germany: { ...TWO_NATIONS.Germany, armies: armies("Guard") },
      France: { ...TWO_NATIONS.France, armies: armies("Corps") },
    },
    AT_WAR,
  );
  for (const attacker of Object.keys(armies("Guard"))) {
    await game.as(ANN).must("order kalranian roll", { attacker, defender: attacker.replace("Guard", "Corps") });
  }
  return { ...game, plan: await game.mod.must("turn close") };
}

const kindsIn = async ({ table }, ...kinds) => (await table.entries()).filter(({ kind }) => kinds.includes(kind));

test.each([
  ["1 week", "1 week"],
  ["3 Months", "3 months"],
  ["a year", "1 year"],
  ["two weeks", "2 weeks"],
  ["fortnight", "2 weeks"],
  ["10d", "10 days"],
  ["1 month and 2 weeks", "1 month and 2 weeks"],
])("a turn of %s lasts %s", (typed, written) => {
  expect(writeTurnLength(parseTurnLength(typed))).toBe(written);
});

test.each(["7", "1.5 months", "3 hours", "101 years"])("a turn cannot last %s", (typed) => {
  expect(() => parseTurnLength(typed)).toThrow(/length of time|whole number|100 years/);
});

test("two moderators who press Roll all at once give one turn", async () => {
  const game = await withOrders(14);
  const replies = await Promise.all([
    game.mod.press(game.plan, "Roll all"),
    game.as(OTHER_MOD).press(game.plan, "Roll all"),
  ]);
  expect(replies.filter(({ refused }) => refused).map(({ text }) => text)).toEqual([
    expect.stringContaining("rolled already"),
  ]);
  expect(await kindsIn(game, "report")).toHaveLength(1);
  expect(await kindsIn(game, "step")).toHaveLength(14);
  expect((await game.mod.must("calendar show")).data.calendar).toMatchObject({ turn: 2, date: "1914-09-01" });
});

test("a turn's cards are gathered into few messages, and its report pings each owner once", async () => {
  const game = await withOrders(14);
  const reply = await game.roll(game.plan);
  const numbers = Array.from({ length: 14 }, (_, place) => place + 1);
  expect(reply.followUps.flatMap(({ shows }) => shows ?? [])).toEqual(numbers);
  expect(reply.report.battles.map(({ number }) => number)).toEqual(numbers);
  expect(reply.followUps.flatMap(({ ping }) => ping?.members ?? []).sort()).toEqual([ANN, BOB]);

  const messages = (await gathered(reply.followUps, (message) => payloadOf(message, 2 ** 20))).map(
    (message) => payloadOf(message, 2 ** 20).body,
  );
  for (const body of messages) checked(messageBody, body);
  expect(messages.flatMap(({ embeds }) => embeds)).toHaveLength(15);
  expect(messages.length).toBeLessThan(6);
});

test("a turn that is too long for the main thread is rolled on another, and checks out", async () => {
  const game = await openGame(
    { Ash: { troops: "200k", owner: ANN }, Elm: { troops: "150k", owner: BOB } },
    { wars: [["Ash", "Elm"]] },
  );
  await game.as(ANN).must("order wardice fight", { attacker: "Ash", defender: "Elm" });
  const { battles } = await game.roll();
  expect((await game.nation("Elm")).troops).toBe(150_000 - battles[0].outcome.losses.defender[0]);
  expect((await game.mod.must("verify", { code: "1" })).data.verified).toBe(true);
});

test("dice rolled by hand between the close and the roll do not touch the turn's secret", async () => {
  const game = await withOrders(2);
  await game.mod.must("roll", { dice: "1d20" });
  const secretsOf = async (kind) => (await kindsIn(game, kind)).map((entry) => bodyOf(entry).secret);
  const [byHand] = await secretsOf("step");
  expect(JSON.stringify(await game.exported())).not.toContain((await game.table.game()).closed.secret);
  await game.roll(game.plan);
  const [secret] = await secretsOf("roll");
  expect(await secretsOf("step")).toEqual([byHand, secret, secret]);
  expect(secret).not.toBe(byHand);
  expect((await game.as(ANN).must("verify", { code: "3" })).words).toContain("the turn's id");
});

test("the weather stands for battles typed by hand, and a second roll is marked", async () => {
  const game = await openGame(TWO_NATIONS);
  const { mod } = game;
  await fixWeather(game, "rain,100,-1,yes,0,0,0,0\nclear,0,0,yes,0,0,0,0");
  await mod.must("battle wwi weather");
  expect((await mod.must("battle wwi weather")).words).toContain("A reroll. This turn's weather is rain (#1)");
  expect((await mod.must("battle wwi land", FORCES)).data.input.weather).toBe("rain");
  const asked = await mod.run("battle wwi land", { ...FORCES, weather: "clear" });
  expect((await mod.press(asked, "Roll anyway")).card.lead).toContain("⚠️ This turn's weather is rain (#1), not clear.");

  expect((await game.roll()).report.opening.number).toBe(1);
  expect((await mod.must("battle wwi land", FORCES)).data.input.weather).toBeUndefined();
});

test.each(["surprise", "observers"])(
  "typing %s where it was not earned asks first, and shows on the card",
  async (modifier) => {
    const { mod } = await openGame(TWO_NATIONS);
    const asked = await mod.run("battle wwi land", { ...FORCES, "attacker-modifiers": modifier });
    expect((await mod.press(asked, "Roll anyway")).card.lead.join()).toMatch(
      new RegExp(`${modifier} w\\w+ not earned`),
    );
  },
);

test("the checker holds a turn to its orders, its one secret and its lots", async () => {
  const game = await withOrders(3);
  await game.roll(game.plan);
  const log = await game.exported(ANN);
  const [order, plan, roll, step, result, report] = ["sealed", "plan", "roll", "step", "result", "report"].map((kind) =>
    first(log, kind),
  );
  const why = (entries) => flawIn(entries)?.why;
  const reseeded = (body, changes) =>
    Object.assign(Object.assign(body, changes), { seed: deriveSeed(body.secret, body.interaction) });

  expect(why(log.with(order.seq, { ...order, body: null }))).toMatch(/left out, though entry \d+ opens it/);
  expect(why(forged(log, order, ({ content }) => (content.army += 1)))).toMatch(/not the battle that was ordered/);
  expect(why(forged(log, plan, ({ orders }) => orders.pop()))).toMatch(/passes over order/);
  expect(why(forged(log, plan, ({ orders, unopened }) => unopened.push(orders.pop())))).toMatch(/no cause/);
  expect(why(forged(log, roll, (body) => reseeded(body, { secret: hash("chosen") })))).toMatch(
    /not the one that the close committed to/,
  );
  // A secret or an id of its own, chosen once the press was known, as each battle once had.
  expect(why(forged(log, step, (body) => reseeded(body, { secret: hash("chosen") })))).toMatch(/turn's secret and id/);
  expect(why(forged(log, step, (body) => reseeded(body, { interaction: `${body.interaction}0` })))).toMatch(
    /turn's secret and id/,
  );
  expect(why(forged(log, step, ({ start }) => delete start.ordered))).toMatch(
    /not the one that the log had committed to/,
  );
  expect(why(forged(log, result, ({ orders }) => orders.pop()))).toMatch(/not those that were fought/);
  expect(why(rechain([...log.slice(0, report.seq - 2), { ...report, next: log[report.seq - 3].next }]))).toMatch(
    /neither played/,
  );

  // The first two attacks change places, each with its own dice.
  const [a, b, c, d] = log.slice(step.seq, step.seq + 4);
  const renumbered = (battle, itsResult, number) => [
    { ...edited(battle, (body) => delete body.ledger), battle: number },
    edited(itsResult, (body) => Object.assign(body, { battles: [number], ledger: undefined })),
  ];
  expect(why(rechain([...log.slice(0, step.seq), ...renumbered(c, d, 1), ...renumbered(a, b, 2)]))).toMatch(
    /order that was drawn/,
  );
  const meddling = {
    ...first(log, "campaign"),
    next: plan.next,
    body: JSON.stringify({ ...bodyOf(first(log, "campaign")), interaction: "late" }),
  };
  expect(why(rechain([...log.slice(0, plan.seq + 1), meddling]))).toMatch(/between a turn's close and its roll/);
});
