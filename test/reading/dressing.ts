// Model-written ways to dress a nation and its count, for tests that know the answer.

import fc from "fast-check";
import { grouped } from "../../src/engine/words.ts";

const NAMES = [
  ...["Norvane", "Eskar", "Isle of Tarn", "Red Army", "Côte d'Azurie", "2nd Republic", "Trinidad and Tobago"],
  ...["Over Norvane", "Total War Empire", "Seven Kingdoms", "Ten Thousand Islands", "Royal Marines", "Eastern Marches"],
];

const IN_WORDS = [
  [500_000, "half a million"],
  [25_000, "twenty-five thousand"],
  [250_000, "two hundred and fifty thousand"],
  [1_500_000, "a million and a half"],
  [1200, "twelve hundred"],
];

const thousands = fc.integer({ min: 3, max: 999 });

/** The troops, and one way to write them. */
const count = fc.oneof(
  fc
    .tuple(thousands, fc.constantFrom("k", "K", ",000", "000", ".000", " thousand"))
    .map(([many, rest]) => [many * 1000, many + rest]),
  fc
    .tuple(thousands, fc.constantFrom(" mil soldados", "mil homens", ",000-strong", "k men", "k infantry", "k or so"))
    .map(([many, rest]) => [many * 1000, many + rest]),
  fc
    .tuple(thousands, thousands, fc.constantFrom(", ", " and ", " + "))
    .map(([foot, horse, and]) => [(foot + horse) * 1000, `${foot}k infantry${and}${grouped(horse * 1000)} cavalry`]),
  fc.constantFrom(...IN_WORDS),
);

const hedge = fc.constantFrom("", "", "over ", "at least ", "about ", "~", "nearly ", "just over ", "an army of ");
const gap = fc.constantFrom(" ", " ", ": ", " - ", " sends ", " has ", " with ", " is sending ", " <:flag:1234> ");
const extra = fc.constantFrom("", "", "", "", ", tanks 300", ", 1,200 tanks", ", morale 80", "\nArtillery: 40");

const nation = fc
  .record({ name: fc.constantFrom(...NAMES), count, hedge, gap, extra })
  .map(({ name, count: [troops, typed], hedge, gap, extra }) => ({
    name,
    troops,
    count: hedge + typed,
    text: name + gap + hedge + typed + extra,
  }));

export const nations = (minLength, maxLength) =>
  fc.uniqueArray(nation, { minLength, maxLength, selector: ({ name }) => name });

export const answerOf = (force) => force.map(({ name, troops }) => ({ name, troops }));

export const totalOf = (force) => grouped(force.reduce((total, { troops }) => total + troops, 0));
