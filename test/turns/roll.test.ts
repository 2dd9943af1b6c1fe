import { expect, test } from "vitest";
import { parseTurnLength, writeTurnLength } from "../../src/campaign/time/turn-length.ts";
import { gathered } from "../../src/discord/gather.ts";
import { payloadOf } from "../../src/discord/payload.ts";
import { bodyOf, first, flawIn, forged, rechain } from "../log/forge.ts";
import { checked, messageBody } from "../support/discord/limits.ts";
import { OTHER_MOD } from "../support/table.ts";
import { ANN, BOB, fixWeather, openGame, TWO_NATIONS } from "./support.ts";

const FORCES = { attacker: "Germany 100k", defender: "France 100k" };

async function withOrders(count) {
  // 1965 rolls no dice, so the target outlasts every order.
  const game = await openGame({ Germany: { ...TWO_NATIONS.Germany, tier: 2 }, France: TWO_NATIONS.France });
  for (let order = 1; order <= count; order++) {
    await game.as(ANN).must("order 1965 engage", { attacker: `Germany ${order}`, defender: "Verdun Corps" });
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
  const ordered = (await kindsIn(game, "step", "lapse")).flatMap(
    (entry) => (bodyOf(entry).start?.turn ?? bodyOf(entry)).orders,
  );
  expect(ordered).toEqual(game.plan.data.plan.flatMap(({ orders }) => orders));
  expect((await game.mod.must("calendar show")).data.calendar).toMatchObject({ turn: 2, date: "1914-09-01" });
});

test("after a failure, Roll all goes on with what is left, and posts every card once", async () => {
  const game = await withOrders(14);
  const { store } = game.table;
  const { write } = store;
  let writes = 0;
  store.write = (...given) => (++writes > 6 ? Promise.reject(new Error("Killed")) : write(...given));
  await expect(game.mod.press(game.plan, "Roll all")).rejects.toThrow("Killed");
  store.write = write;
  expect(await kindsIn(game, "step")).toHaveLength(6);

  const reply = await game.roll(game.plan);
  const numbers = Array.from({ length: 14 }, (_, place) => place + 1);
  expect(reply.followUps.flatMap(({ shows }) => shows ?? [])).toEqual(numbers);
  expect(reply.report.battles.map(({ number }) => number)).toEqual(numbers);
  expect(reply.followUps.flatMap(({ ping }) => ping?.members ?? []).sort()).toEqual([ANN, BOB]);

  const messages = (await gathered(reply.followUps)).map((message) => payloadOf(message, 2 ** 20).body);
  for (const body of messages) checked(messageBody, body);
  expect(messages.flatMap(({ embeds }) => embeds)).toHaveLength(15);
  expect(messages.length).toBeLessThan(6);
});

test("a battle with buttons is opened, and listed as waiting", async () => {
  const game = await openGame({ Ash: { troops: 2500, owner: ANN }, Elm: { troops: 2400, owner: BOB } });
  await game.as(ANN).must("order wardice fight", { attacker: "Ash", defender: "Elm" });
  const reply = await game.roll();
  expect(reply.report.battles).toMatchObject([{ number: 1, state: "waiting" }]);
  expect((await game.as(BOB).press(reply, "defender-retreats")).data.outcome.winner).toBe("attacker");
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

test("the checker holds a turn to its orders, its lots and its plan", async () => {
  const game = await withOrders(3);
  await game.roll(game.plan);
  const log = await game.exported(ANN);
  const [order, close, step, report] = ["order", "close", "step", "report"].map((kind) => first(log, kind));
  const last = log[report.seq - 1];
  const why = (entries) => flawIn(entries)?.why;

  expect(why(log.with(order.seq, { ...order, body: order.body.replace("Germany", "Austria") }))).toMatch(/digest/);
  expect(why(log.with(order.seq, { ...order, body: null }))).toMatch(/left out, though entry \d+ opens it/);
  expect(why(forged(log, order, ({ input }) => Object.assign(input.defender[0], { army: undefined })))).toMatch(
    /not the battle that was ordered/,
  );
  expect(why(forged(log, close, ({ lots }) => lots.reverse()))).toMatch(/lots are not/);
  expect(why(forged(log, close, ({ plan }) => plan.reverse()))).toMatch(/order of its lots/);
  expect(why(forged(log, close, ({ plan }) => plan.pop()))).toMatch(/each opened order once/);
  expect(why(forged(log, close, ({ orders }) => orders.pop()))).toMatch(/passes over order/);
  expect(why(forged(log, close, ({ orders, unopened }) => unopened.push(orders.pop())))).toMatch(/no cause/);
  expect(why(forged(log, step, ({ start }) => start.turn.item++))).toMatch(/not those that the plan/);
  expect(why(rechain([...log.slice(0, last.seq), { ...report, next: log[last.seq - 1].next }]))).toMatch(
    /neither rolled/,
  );
});
