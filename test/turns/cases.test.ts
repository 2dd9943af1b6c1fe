import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { giveOrder } from "../../src/turns/orders.ts";
import { summaryOf } from "../log/forge.ts";
import { seedSecrets } from "../support/secrets.ts";
import { openPosition, standingIn } from "./position.ts";

const read = (path) => readFileSync(new URL(`../fixtures/cases/${path}`, import.meta.url), "utf8");
const CASES = read("turns.jsonl")
  .trim()
  .split("\n")
  .map((line, index) => ({ line: index + 1, ...JSON.parse(line) }));

const ROUNDING = 3;
const ROLLS = { min: 6, max: 300 };

function isNear(got, wanted) {
  if (typeof wanted === "number") return Math.abs(got - wanted) <= ROUNDING;
  if (typeof wanted !== "object" || wanted === null || got === null) return got === wanted;
  return Object.keys({ ...got, ...wanted }).every((key) => isNear(got[key], wanted[key]));
}

test.each(CASES)("line $line: $about", ({ orders, outcomes, ...given }) => {
  onTestFinished(seedSecrets());
  const { chain, ruleset, ids, author, roll } = openPosition({ ...given, rulebook: read("rulebooks/weight.txt") });
  for (const { force, troops, to } of orders) {
    const nation = given.armies[force]?.nation ?? force;
    giveOrder(chain, author(nation), ruleset, {
      ...{ type: "move", ruleset: ruleset.id, choices: {}, to: ids.places[to] },
      ...{ nation: ids.nations[nation], army: ids.armies[force] ?? null, sends: troops && { troops, units: {} } },
    });
  }

  const unseen = new Set(outcomes);
  for (let seed = 0; seed < ROLLS.min || (unseen.size > 0 && seed < ROLLS.max); seed++) {
    const { game, added } = roll(seed);
    const standing = standingIn(game);
    const endings = outcomes.filter((outcome) => isNear(standing, outcome));
    if (endings.length === 0) expect(outcomes).toContainEqual(standing);
    for (const ending of endings) unseen.delete(ending);
    if (seed === 0) expect(summaryOf(added).entries).toBe(added.length);
  }
  expect([...unseen]).toEqual([]);
});
