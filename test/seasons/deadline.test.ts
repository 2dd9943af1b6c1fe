import { describe, expect, test } from "vitest";
import { keepDeadline } from "../../src/commands/season/deadline.ts";
import { builtIn } from "../../src/rulesets/index.ts";
import { summaryOf } from "../log/forge.ts";
import { MOD, openTable, wordsOf } from "../support/table.ts";
import { ANN, BOB, openFront } from "../turns/support.ts";

const HOUR = 3_600_000;
const DAY = 24 * HOUR;

/** The table's clock starts on Thursday 1 January 2026, at 12:00 UTC. */
async function openClock(deadline) {
  const game = await openFront();
  const { table } = game;
  const mod = table.as(MOD, { channel: "77" });
  /** By key, as Discord keeps one message for each nonce. */
  const posts = new Map();
  const post = async (_, message, key) => {
    if (!posts.has(key)) posts.set(key, { id: String(5000 + posts.size), ...message });
    return posts.get(key).id;
  };
  const tick = (send = post, store = table.store) =>
    keepDeadline({ store, builtIn, clock: () => table.clock }, table.server, send);
  const turn = async () => (await game.mod.must("calendar show")).data.calendar.turn;
  const due = async () => (await game.as(ANN).must("turn show")).card.lead.flat().find((span) => span.time)?.time;
  if (deadline) expect((await mod.run("turn deadline", deadline)).refused).toBeUndefined();
  return { game, table, mod, posts, post, tick, turn, due };
}

describe("reading a deadline", async () => {
  test.each([
    ["Friday 20:00", "Berlin", "2026-01-02T19:00Z"],
    ["thursday 9:30am", "new york", "2026-01-01T14:30Z"],
    ["Thursday 08:00", "UTC", "2026-01-08T08:00Z"],
    ["on 8 July at 18:30", "Europe/London", "2026-07-08T17:30Z"],
    ["2026-03-29 09:00", "Berlin", "2026-03-29T07:00Z"],
    ["25/12/2026 20:00", "Kolkata", "2026-12-25T14:30Z"],
    ["Friday 20:00 UTC", undefined, "2026-01-02T20:00Z"],
    ["in 2 hours", undefined, "2026-01-01T14:00Z"],
    ["<t:1767400000:F>", undefined, "2026-01-03T00:26:40Z"],
  ])("%s in %s is %s", async (at, zone, expected) => {
    const { mod } = await openClock();
    expect((await mod.run("turn deadline", { at, zone })).data.deadline.at).toBe(Date.parse(expected));
  });

  test("what is doubtful is asked about, and what is not understood is refused", async () => {
    const { mod } = await openClock();
    const half = await mod.press(await mod.run("turn deadline", { at: "Friday at 8" }), "Berlin");
    expect((await mod.press(half, "8 pm")).data.deadline.at).toBe(Date.parse("2026-01-02T19:00Z"));
    expect((await mod.run("turn deadline", { at: "Saturday 20:00" })).data.zone).toBe("Europe/Berlin");

    const refusals = [
      [{ at: "Friday" }, "time of day"],
      [{ at: "03/04/2026 20:00" }, "two things"],
      [{ at: "Friday 20:00 unless it rains" }, "not a time"],
      [{ at: "2025-12-01 20:00" }, "has passed"],
      [{ at: "in 2 hours", zone: "EST" }, "city"],
      [{ at: "in 2 hours", every: "5 minutes" }, "12 hours"],
    ];
    for (const [options, words] of refusals) expect((await mod.run("turn deadline", options)).words).toContain(words);
  });

  test("it is refused where the bot cannot post", async () => {
    const { table } = await openClock();
    const reply = await table.as(MOD, { channel: "77", repliesOnly: true }).run("turn deadline", { at: "in 2 hours" });
    expect(reply.words).toContain("cannot post in this channel");
  });
});

test("those who are not done get one reminder, and at the deadline the plan is posted once", async () => {
  const { game, table, posts, tick, turn } = await openClock({ at: "in 4 days" });
  await game.as(ANN).press(await game.as(ANN).must("turn show"), "Done");
  const sent = [];
  const counting = async (_, message) => String(sent.push(message));
  for (const hours of [1, 72, 1, 1, 22, 1]) {
    table.clock += hours * HOUR;
    await tick(counting);
  }
  expect(sent.map(({ ping }) => ping.members)).toEqual([[BOB], undefined]);
  expect(wordsOf(sent[1])).toContain("Turn 1 is closed");
  expect(await turn()).toBe(1);

  await game.roll(sent[1]);
  table.clock += 30 * DAY;
  await tick();
  expect([posts.size, await turn()]).toEqual([0, 2]);
});

test("a weekly deadline keeps its hour across summer time, and one that was missed fires once", async () => {
  const { table, tick, turn, due } = await openClock({
    at: "Friday 20:00",
    zone: "Berlin",
    every: "1 week",
    roll: true,
  });
  table.clock = Date.parse("2026-03-28T10:00Z");
  await tick();
  await tick();
  expect([await turn(), await due()]).toEqual([2, Date.parse("2026-04-03T18:00Z")]);
});

test("a turn that begins just before a deadline is given until the next", async () => {
  const { game, table, due } = await openClock({ at: "in 2 days", every: "2 days", roll: true });
  const first = await due();
  table.clock = first - HOUR;
  await game.roll();
  expect(await due()).toBe(first + 2 * DAY);
});

test("a turn that begins long before the first deadline keeps it", async () => {
  const { game, table, due } = await openClock({ at: "in 2 days", every: "2 days", roll: true });
  const first = await due();
  table.clock += HOUR;
  await game.roll();
  expect(await due()).toBe(first);
});

test("nothing is rolled until the plan is posted, and then its message's id is in the dice", async () => {
  const { game, table, posts, tick, turn } = await openClock({ at: "in 1 hour", roll: true });
  await game.as(ANN).must("move", { force: "Lions", to: "Crag" });
  table.clock += HOUR;
  await expect(tick(() => Promise.reject(new Error("No access")))).rejects.toThrow("No access");
  expect(await turn()).toBe(1);

  await tick();
  const log = await game.exported(ANN);
  const roll = JSON.parse(log.find(({ kind }) => kind === "roll").body);
  expect([roll.interaction, await turn(), summaryOf(log).battles]).toEqual([[...posts.values()][0].id, 2, 1]);
});

test("two processes give one turn", async () => {
  const { table, posts, post, tick, turn } = await openClock({ at: "in 1 hour", every: "1 hour", roll: true });
  const other = await openTable({ database: table.database });
  table.clock += HOUR;
  await Promise.all([tick(), tick(post, other.store), tick(), tick(post, other.store)]);
  expect([posts.size, await turn()]).toEqual([1, 2]);
});

test("off takes the deadline away", async () => {
  const { table, mod, posts, tick } = await openClock({ at: "in 1 hour", roll: true });
  await mod.run("turn deadline", { at: "off" });
  table.clock += DAY;
  await tick();
  expect([posts.size, (await mod.run("turn deadline", { at: "off" })).refused]).toEqual([0, true]);
});
