import fc from "fast-check";
import { expect, test } from "vitest";
import { TONE_COLOURS } from "../../src/cards/message.ts";
import { facesChart } from "../../src/charts/faces.ts";
import { caption, isDrawable } from "../../src/charts/labels.ts";
import { lineChart } from "../../src/charts/lines.ts";
import { oddsChart } from "../../src/charts/odds.ts";
import { COLOURS, text } from "../../src/charts/svg.ts";
import { oddsOfToy } from "../engine/odds/toy.ts";

const isPng = (bytes) => Buffer.from(bytes).toString("latin1", 1, 4) === "PNG";
const same = (a, b) => Buffer.compare(a, b) === 0;
const chartOf = (name, title = "War") =>
  lineChart({ title, xLabel: "Battle", series: [{ name, standIn: "Attacker", points: [] }] });

// Dropped text, and the boxes drawn for missing letters, would both make the two pictures alike.
test.each([
  ["Kest", "Pell"],
  ["Русь", "Киев"],
  ["Ρώμη", "Θήβα"],
  ["日本", "中国"],
  ["한국", "조선"],
  ["مصر", "قطر"],
  ["אדום", "מואב"],
  ["ไทย", "ลาว"],
  ["<b>&", "<i>&"],
])("%s and %s are really drawn", async (one, other) => {
  expect(same(await chartOf(one), await chartOf(other))).toBe(false);
});

test("the odds chart draws its labels", async () => {
  const [rain, snow] = await Promise.all(["Rain", "Snow"].map((verdict) => oddsChart(oddsOfToy(() => ({ verdict })))));
  expect(same(rain, snow)).toBe(false);
});

test.each(["ᏣᎳᎩ", "<@284019337712345678>", "🐉", "Kest ᏣᎳᎩ"])("%s cannot be drawn, and needs a stand-in", (name) => {
  expect(isDrawable(name)).toBe(false);
});

test("each script is a chunk of its own, since resvg draws boxes where a ligature meets a second font", () => {
  expect(text("Kest routs بلاد السلام 9", 0, 5).match(/(?<=<tspan y="5">)[^<]*/g)).toEqual([
    "Kest routs ",
    "بلاد السلام",
    " 9",
  ]);
});

test("a name loses its flag, a long one is cut, and a title shows its gaps", () => {
  expect(caption("Ελλάδα 🇬🇷", 13, 150)).toBe("Ελλάδα");
  expect(caption("W".repeat(80), 13, 150)).toMatch(/^W{8,11}…$/);
  expect(caption("War of ᏣᎳᎩ", 16, 300)).toBe("War of […]");
});

test("a sign that the fonts lack is spelt with ones that they have", () => {
  expect(caption("−2 ≥ 5", 13, 150)).toBe("–2 >= 5");
});

test("any text can be charted", async () => {
  const charts = async (words) => isPng(await chartOf(words, `${words}\uffff\u0000\ud800`));
  await fc.assert(fc.asyncProperty(fc.string({ unit: "binary" }), charts), { numRuns: 15 });
});

test("faces are charted from one roll to a great many", async () => {
  expect(isPng(await facesChart([0, 1]))).toBe(true);
  expect(isPng(await facesChart(new Array(100).fill(10 ** 9)))).toBe(true);
});

test.each(["attacker", "defender", "neutral"])("the %s colour is the card's", (tone) => {
  expect(COLOURS[tone]).toBe(`#${TONE_COLOURS[tone].toString(16)}`);
});
