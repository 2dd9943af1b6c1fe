import { expect, test } from "vitest";
import { fight } from "./support.ts";

test("each weather comes up as often as its chance", () => {
  const tally = {};
  for (let face = 1; face <= 100; face++) {
    const { weather } = fight("weather", {}, [face]).outcome;
    tally[weather] = (tally[weather] ?? 0) + 1;
  }
  expect(tally).toEqual({ clear: 40, overcast: 20, rain: 15, fog: 10, snow: 5, storm: 10 });
});

test("the weather says which actions it allows", () => {
  const { outcome, report } = fight("weather", { attacker: undefined, defender: undefined }, [76]);
  expect(outcome.effects).toEqual({ land: 1, gas: 0, search: -15, naval: -2, air: null, bombing: null });
  expect(report.verdict).toBe("Fog: no air or bombing");
});

test.each([
  ["gas", {}],
  ["search", {}],
  ["blockade", {}],
  ["naval", { "attacker-ships": "1 cruiser", "defender-ships": "1 cruiser" }],
  ["air", { "attacker-aircraft": "1 fighter", "defender-aircraft": "none" }],
  ["bomb", { zeppelins: 10 }],
])("a storm forbids %s before any die", (id, options) => {
  expect(() => fight(id, { ...options, weather: "storm" }, [])).toThrow("That weather allows no");
});

test("a server's own weather is rolled, and may ground the bombing alone", () => {
  const settings = {
    "wwi.weather":
      "weather,chance,land,gas,search,naval,air,bombing\nnever,0,0,no,0,0,0,0\nLow Cloud,100%,yes,yes,0,0,0,no",
  };
  expect(fight("weather", {}, [1], settings).outcome.weather).toBe("low-cloud");
  const raid = { "attacker-aircraft": "50 bombers", "defender-aircraft": "none", weather: "low cloud" };
  expect(fight("air", raid, [], settings).outcome.damage.attacker).toBe(0);
});
