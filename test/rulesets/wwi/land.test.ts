import fc from "fast-check";
import { expect, test } from "vitest";
import { sum } from "../../../src/engine/arithmetic.ts";
import { SIDES } from "../../../src/engine/sides.ts";
import { optionsOf, readInput } from "../../../src/reading/input.ts";
import { wwi } from "../../../src/rulesets/wwi/index.ts";
import { testCases } from "../../support/rules.ts";
import { actionOf, fight, tableOf } from "./support.ts";

testCases(wwi, "wwi");

const land = actionOf("land");
const EVEN = { attacker: "Germany 100k", defender: "France 100k" };
const lost = (options, dice, settings?) => fight("land", { ...EVEN, ...options }, dice, settings).outcome.losses;

test("a ratio must be reached, not rounded to", () => {
  expect(lost({ attacker: "Germany 200,000" }, [10, 1]).attacker).toEqual([20_000]);
  expect(lost({ attacker: "Germany 199,999" }, [10, 1]).attacker).toEqual([21_000]);
});

test("equal losses leave the defender holding, and a meeting drawn", () => {
  expect(fight("land", EVEN, [2, 4]).outcome).toMatchObject({
    winner: "defender",
    losses: { attacker: [7000], defender: [7000] },
  });
  expect(fight("land", { ...EVEN, meeting: true }, [4, 4]).outcome.winner).toBeNull();
});

test("weather shifts the column as a modifier does, and for both sides in a meeting", () => {
  expect(lost({ weather: "Snow" }, [8, 8])).toEqual(lost({ "attacker-modifiers": "−2" }, [8, 8]));
  expect(lost({ weather: "snow", meeting: true }, [10, 10])).toEqual({ attacker: [10_000], defender: [10_000] });
});

test.each([
  [{ "attacker-modifiers": "suprise" }, 'Did you mean "surprise"'],
  [{ "attacker-modifiers": "artillery, Artillery" }, "listed twice"],
  [{ "attacker-modifiers": "entrenched" }, "only for the defender"],
  [{ "defender-modifiers": "tanks" }, "only for the attacker"],
  [{ "defender-modifiers": "entrenched", meeting: true }, "a meeting has none"],
  [{ "attacker-modifiers": "1,5" }, "whole number"],
  [{ "attacker-modifiers": "surprise +2" }, "Put a comma between"],
  [{ "attacker-modifiers": "+99" }, "from −20 to +20"],
  [{ "attacker-modifiers": "constructor" }, "not on the modifier table"],
  [{ weather: "hail" }, "not on the weather table"],
  [{ weather: "storm", gas: "both" }, "allows no gas"],
])("%j is refused before any die", (options, cause) => {
  expect(() => lost(options, [])).toThrow(cause);
});

test("a server's own modifiers are used, offered and credited", () => {
  const settings = { "wwi.modifiers": "modifier,shift\nsurprise,0\nCreeping Barrage,2" };
  const options = { ...EVEN, "attacker-modifiers": "creeping barrage" };
  const { outcome, rulings } = fight("land", options, [5, 5], settings);
  expect(outcome.losses).toEqual(lost({ "attacker-modifiers": "+2" }, [5, 5]));
  expect(rulings).toEqual(["House tables: land-attacker, land-defender.", "This server's own table: modifiers."]);
  const { suggest } = optionsOf(land.input).find(({ name }) => name === "attacker-modifiers");
  expect(suggest("+1, cre", ({ key, read }) => read(settings[key]))).toEqual([
    { value: "+1, creeping-barrage", meaning: "+2" },
  ]);
});

test("each land table goes by its own columns", () => {
  const flat = `roll,1:1\n${Array.from({ length: 10 }, (_, index) => `${index + 1},"2,5%"`).join("\n")}`;
  const settings = { "wwi.land-attacker": tableOf("land-attacker").tidy(flat) };
  expect(lost({ attacker: "Germany 300k" }, [9, 9], settings)).toEqual({ attacker: [17_000], defender: [7500] });
});

const declarer = (name) => ({ name, declaredWar: true });
const mustered = (options, nations) => land.muster(readInput(land.input, { ...EVEN, ...options }), nations);

test("an attacker that declared war this turn gains surprise, once", () => {
  const nations = { attacker: [undefined, declarer("Austria")], defender: [declarer("France")] };
  const { input, notes } = mustered({ attacker: "Bavaria 10k; Austria 90k", "attacker-modifiers": "+1" }, nations);
  expect([input["attacker-modifiers"], input["defender-modifiers"]]).toEqual([[1, "surprise"], undefined]);
  expect(notes).toEqual(["Austria declared war this turn, so its side has surprise."]);
  expect(land.muster(readInput(land.input, input), nations)).toEqual({ input, notes: [] });
});

test("in a meeting either side may gain surprise", () => {
  const { input } = mustered({ meeting: true }, { attacker: [{ declaredWar: false }], defender: [declarer("France")] });
  expect([input["attacker-modifiers"], input["defender-modifiers"]]).toEqual([undefined, ["surprise"]]);
});

test("the wounded who return are shared among allies, and none gets back more than it lost", () => {
  const force = (prefix) =>
    fc
      .array(fc.oneof(fc.integer({ min: 1, max: 40 }), fc.integer({ min: 1, max: 1e12 })), {
        minLength: 1,
        maxLength: 5,
      })
      .map((sizes) => sizes.map((troops, index) => ({ name: `${prefix}${index}`, troops })));
  fc.assert(
    fc.property(force("A"), force("D"), (attacker, defender) => {
      const { battle, outcome } = fight("land", { attacker, defender }, [10, 10]);
      const { months, troops } = land.returning(battle.input, outcome);
      expect(months).toBe(6);
      for (const side of SIDES) {
        expect(sum(troops[side])).toBe(outcome.returning[side]);
        expect(troops[side].every((back, index) => back <= outcome.losses[side][index])).toBe(true);
      }
    }),
  );
});
