import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { sum } from "../../../src/engine/arithmetic.ts";
import { settingsOf } from "../../../src/engine/ruleset.ts";
import { wwi } from "../../../src/rulesets/wwi/index.ts";
import { everyOutcome, FACES, fight, percentWon } from "./support.ts";

const RANK = { defender: 0, null: 1, attacker: 2 };
const SIZES = [1, 2, 3, 5, 7, 8, 11, 12, 13, 17, 18, 23, 24, 36, 48, 60, 500];

const land = (attacker, defender, more = {}) =>
  everyOutcome("land", { attacker: `A ${attacker}`, defender: `D ${defender}`, ...more });
const naval = (attacker, defender, more = {}) =>
  everyOutcome("naval", { "attacker-ships": attacker, "defender-ships": defender, ...more });
const air = (attacker, defender) =>
  everyOutcome("air", { "attacker-aircraft": `${attacker} fighters`, "defender-aircraft": `${defender} fighters` });

const STRONGER = {
  "more troops": (size) => land(size * 100, 1200),
  "fewer enemy troops": (size) => land(1200, Math.round(14_400 / size)),
  "more troops in a meeting": (size) => land(size * 100, 1200, { meeting: true }),
  "more modifiers": (size) => land(1200, 1200, { "attacker-modifiers": [Math.min(size - 8, 20)] }),
  "more battleships": (size) => naval(`${size} battleships, 3 destroyers`, "9 battleships, 10 cruisers"),
  "more cruisers": (size) => naval(`${size} cruisers`, "1 battleship"),
  "more destroyers by night": (size) =>
    naval(`1 cruiser, ${size} destroyers`, "2 battleships, 1 destroyer", { light: "night" }),
  "more fighters": (size) => air(size, 12),
  "fewer enemy fighters": (size) => air(12, Math.ceil(144 / size)),
};

test.each(Object.keys(STRONGER))("with %s the attacker never does worse on the same dice", (change) => {
  const ladder = SIZES.map((size) => STRONGER[change](size).map(({ winner }) => RANK[winner]));
  for (const pair of ladder[0].keys()) {
    const ranks = ladder.map((rung) => rung[pair]);
    expect(ranks).toEqual(ranks.toSorted());
  }
  expect(sum(ladder.at(-1))).toBeGreaterThan(sum(ladder[0]));
});

test("the attacker wins 20%, 49%, 74% and 92% of land battles at 1:1, 3:2, 2:1 and 3:1", () => {
  expect([100, 150, 200, 300].map((size) => percentWon(land(size * 1000, 100_000), "attacker"))).toEqual([
    20, 49, 74, 92,
  ]);
});

test.each([
  ["fleets", naval("20 cruisers", "20 cruisers")],
  ["air forces", air(40, 40)],
])("equal %s have equal chances", (_, outcomes) => {
  expect(["attacker", "defender"].map((side) => percentWon(outcomes, side))).toEqual([45, 45]);
});

const page = readFileSync(new URL("../../../docs/rulesets/wwi.md", import.meta.url), "utf8");
const rowOf = (cells) => `| ${cells.join(" | ")} |`;

test.each(settingsOf(wwi))("the docs show $key as it is shipped", (table) => {
  const [header, ...rows] = table.default
    .trim()
    .split("\n")
    .map((line) => rowOf(line.split(",")));
  expect(page.replace(/^\|-.*\n/gm, "")).toContain([header, ...rows].join("\n"));
});

const LAND = [3, 4, 6, 12, 18, 24, 36, 48, 60];
const SEA_AND_AIR = [3, 4, 6, 8, 12, 18, 24, 36, 48];
const fleet = (size) => `${size} battleships, ${size * 2} cruisers, ${size * 4} destroyers`;
const won = (outcomes) => `${percentWon(outcomes, "attacker")}%`;
const meanShare = (outcomes, lost, had) => `${Math.round(sum(outcomes.map(lost)) / had)}%`;
const onLand = (figure, more?) => () => LAND.map((size) => figure(land(size * 10_000, 120_000, more), size * 10_000));
const atSea = (figure, more?) => () => SEA_AND_AIR.map((size) => figure(naval(fleet(size), fleet(12), more), size * 7));
const inAir = (figure) => () => SEA_AND_AIR.map((size) => figure(air(size * 5, 60), size * 5));
const meanDamage = (units) => sum(FACES.map((face) => fight("bomb", units, [face]).outcome.damage)) / 10;

const FIGURES = {
  "Attacker wins on land": onLand(won),
  "…against `entrenched`": onLand(won, { "defender-modifiers": "entrenched" }),
  "…in a meeting": onLand(won, { meeting: true }),
  "Either side is routed": onLand((outcomes) => `${outcomes.filter(({ rout }) => rout).length}%`),
  "Attacker's troops lost": onLand((outcomes, had) => meanShare(outcomes, ({ losses }) => losses.attacker[0], had)),
  "Defender's troops lost": onLand((outcomes) => meanShare(outcomes, ({ losses }) => losses.defender[0], 120_000)),
  "Attacker wins at sea": atSea(won),
  "…with the advantage": atSea(won, { advantage: "attacker" }),
  "Attacker's ships sunk": atSea((outcomes, had) =>
    meanShare(outcomes, ({ sunk }) => sum(Object.values(sunk.attacker)), had),
  ),
  "Attacker wins in the air": inAir(won),
  "Attacker's fighters lost": inAir((outcomes, had) => meanShare(outcomes, ({ lost }) => lost.attacker.fighters, had)),
  "Mean damage of a roll": () => [{ zeppelins: 10 }, { cruisers: 10 }, { destroyers: 20 }].map(meanDamage),
};

test.each(Object.keys(FIGURES))("the docs give the enumerated figures for: %s", (label) => {
  const documented = page.split("\n").find((line) => line.startsWith(`| ${label} |`));
  expect(documented).toBe(rowOf([label, ...FIGURES[label]()]));
});
