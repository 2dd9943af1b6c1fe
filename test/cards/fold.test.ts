import { expect, test } from "vitest";
import { sideSections } from "../../src/cards/forces.ts";
import { folded } from "../../src/cards/layout/fold.ts";
import { plainLine, writeCard } from "../../src/cards/layout/plain.ts";
import { trailLine } from "../../src/cards/working.ts";
import { payloadOf } from "../../src/discord/payload.ts";
import { kalranian } from "../../src/rulesets/kalranian/index.ts";
import { resolve } from "../support/rules.ts";
import { openTable } from "../support/table.ts";

const note = (text) => trailLine({ type: "note", text });
const die = (face) => trailLine({ type: "roll", sides: 10, faces: [face], text: "needed 4" });
const CARD = {
  title: "Battle #1",
  tone: "neutral",
  folds: true,
  lead: [[{ strong: "Kest wins" }], "A mark"],
  sections: [
    { title: "Kest", fold: "tail", lines: ["Kest's toll", "Kest's ally"] },
    { title: "Pell", fold: "tail", lines: ["Pell's toll", "Pell's ally"] },
    { title: "Working", fold: "trim", lines: [die(1), note("Heading\nDetail"), note("Words"), die(2), die(3)] },
    { title: "Rulings", fold: "small", lines: ["First ruling", "Second ruling"] },
    { title: "On record", fold: "away", lines: ["Seed"] },
  ],
  footer: ["Proof"],
};

test("as room runs out, details go first and dice last, and the verdict, marks, tolls and proof never", () => {
  const lasts = (phrase) => {
    let room = 700;
    while (room > 0 && writeCard(folded(CARD, room)).includes(phrase)) room -= 2;
    return room;
  };
  const order = ["Seed", "Detail", "Second ruling", "Kest's ally", "Words", "d10 = 1", "d10 = 2", "d10 = 3"].map(lasts);
  expect(order).toEqual([...new Set(order)].sort((a, b) => b - a));
  expect(lasts("Pell's ally")).toBe(lasts("Kest's ally"));
  for (const phrase of ["Kest wins", "A mark", "Kest's toll", "Pell's toll", "Proof"]) expect(lasts(phrase)).toBe(0);
});

test("a working that has lost anything says so", () => {
  const titleIn = (room) => folded(CARD, room).sections.at(-1).title;
  expect([titleIn(700), titleIn(300)]).toEqual(["Working", "Working, in short"]);
});

test("the verdict is said once: in the text of a lone card, and in an embed that has no text", async () => {
  const moderator = (await openTable()).as();
  const reply = await moderator.run("battle 1965 engage", { attacker: "Mali 300", defender: "Chad 100" });
  const said = (message) => {
    const { content, embeds } = payloadOf(message, 2 ** 20).body;
    return [content, JSON.stringify(embeds)].map((words) => words.includes("Mali wins"));
  };
  expect(said(reply)).toEqual([true, false]);
  expect(said({ card: reply.card })).toEqual([false, true]);
});

test.each([
  [0, "▰▰▰▰▰▰▰▰▰▰"],
  [1, "▰▰▰▰▰▰▰▰▰▱"],
  [999, "▰▱▱▱▱▱▱▱▱▱"],
  [1000, "▱▱▱▱▱▱▱▱▱▱"],
])("a bar is full only when unhurt and empty only when destroyed: %i of 1,000 lost", (lost, bar) => {
  const { battle } = resolve(kalranian, "roll", { attacker: "Kest 1000", defender: "Pell 1000" });
  const [kest] = sideSections(battle, 6, {}, { losses: { attacker: [lost], defender: [0] } });
  expect(plainLine(kest.lines[0])).toContain(bar);
});
