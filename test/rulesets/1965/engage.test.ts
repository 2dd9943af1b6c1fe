import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { reportOf } from "../../../src/engine/play.ts";
import { optionsOf } from "../../../src/reading/input.ts";
import { nineteen65 } from "../../../src/rulesets/1965/index.ts";
import { testCases } from "../../support/rules.ts";
import { engage } from "./support.ts";

testCases(nineteen65, "1965");

// Multipliers and edges are in hundredths.
// biome-ignore format: laid out as a table
const LISTS = {
  terrain: {
    rainforest: 300, "great-mountains": 260, jungle: 250, "dense-urban": 250, landing: 240, "steep-slope": 230,
    swamp: 230, "great-river": 210, "high-mountains": 210, "thick-forest": 210, urban: 200, river: 190, hills: 170,
    woods: 160, slope: 160, "sparse-urban": 150, stream: 140, open: 100,
  },
  fortification: {
    "deep-bunkers-obstacles": 300, "bunkers-obstacles": 250, "deep-bunkers": 200, "heavy-obstacles": 200,
    bunkers: 175, obstacles: 175, entrenched: 150,
  },
  "defender-morale": {
    revered: 160, popular: 150, neutral: 100, unpopular: 75, rebellion: 40, "homes-hated-enemy": 170, homes: 140,
    cause: 110, unsure: 90, "unwilling-volunteer": 70, "unwilling-conscript": 50, gunpoint: 30,
  },
};
const EDGES = {
  "defender-destroys": 0,
  "defender-halts": 50,
  "defender-repels": 70,
  "defender-marginal": 90,
  "attacker-marginal": 100,
  "attacker-objective": 120,
  "attacker-strong": 150,
  "attacker-decisive": 200,
};
const VERDICTS = Object.keys(EDGES);

const wordOf = (option) => fc.constantFrom(...Object.keys(LISTS[option]));
const rankOf = (options) => VERDICTS.indexOf(engage(options).outcome.verdict);

test.each(Object.keys(LISTS))("every %s multiplies the defender as the rules list it", (option) => {
  for (const [word, hundredths] of Object.entries(LISTS[option])) {
    expect(engage({ [option]: word }).working).toContain(`(${word}) = ${hundredths}\n`);
  }
});

test("a ratio exactly on a band's edge falls in that band, and one man fewer does not", () => {
  const factors = fc.record(Object.fromEntries(Object.keys(LISTS).map((option) => [option, wordOf(option)])));
  fc.assert(
    fc.property(factors, fc.integer({ min: 1, max: 7 }), fc.integer({ min: 1, max: 300 }), (words, rank, size) => {
      const onEdge = Object.keys(LISTS).reduce(
        (men, option) => men * LISTS[option][words[option]],
        size * EDGES[VERDICTS[rank]],
      );
      const rankWith = (men) => rankOf({ ...words, attacker: `Mali: ${men}`, defender: `Chad: ${size * 100 ** 4}` });
      expect([rankWith(onEdge), rankWith(onEdge - 1)]).toEqual([rank, rank - 1]);
    }),
  );
});

describe("the working", () => {
  test("reads as the calculation, factor by factor", () => {
    const { working } = engage({
      attacker: "Israel: 10,000; Iraq: 8,000 [tier 4, cause]",
      defender: "Peru: 20,000",
      terrain: "hills",
      "attacker-morale": "popular",
      "attacker-fatigue": 2,
      "defender-factor": 1.25,
    });
    expect(working.split("\n")).toEqual([
      "Israel 10,000 × 6 (tier 1) × 1.5 (popular) = 90,000",
      "Iraq 8,000 × 1.5 (tier 4) × 1.1 (cause) = 13,200",
      "Attack strength 83,592",
      "103,200 × 0.81 (fatigue 2) = 83,592",
      "Defence strength 106,250",
      "20,000 × 2.5 (tier 3) = 50,000",
      "× 1.7 (hills) = 85,000",
      "× 1.25 (moderator's factor) = 106,250",
      "Attack ÷ defence = 0.786…",
      "From 0.7 to under 0.9: attack repelled",
      "With 1,651 more attackers from Israel: marginal defence",
    ]);
  });

  test("comes with what the verdict means for ground, casualties and cohesion", () => {
    const played = engage({ attacker: "Mali: 80" });
    expect(reportOf(played.battle, played).sections[0].lines).toEqual([
      "Ground: the attacker takes none",
      "Casualties: higher for the attacker",
      "Cohesion: both units hold together",
    ]);
  });

  test("cuts the ratio rather than round it into the next band", () => {
    expect(engage({ attacker: "Mali: 199,999", defender: "Chad: 100,000" }).working).toContain("= 1.999…\n");
  });

  test("says why a fortification did not count", () => {
    expect(engage({ fortification: "bunkers", "fort-capacity": "99" }).working).toContain("holds 99 of the 100");
  });
});

describe("the men who would have reached the next band", () => {
  const troops = fc.array(fc.integer({ min: 1, max: 5000 }), { minLength: 1, maxLength: 2 });
  const NATIONS = { attacker: ["Mali", "France"], defender: ["Peru", "Chad"] };
  const conditions = fc.record({
    terrain: wordOf("terrain"),
    fortification: wordOf("fortification"),
    "fort-capacity": fc.integer({ min: 0, max: 10_000 }),
    "attacker-morale": wordOf("defender-morale"),
    "defender-fatigue": fc.nat(4),
  });

  test.each(["attacker", "defender"])("are exactly enough for the %s", (side) => {
    fc.assert(
      fc.property(fc.record({ attacker: troops, defender: troops }), conditions, (men, options) => {
        const forceOf = (of, joined?, more = 0) =>
          men[of]
            .map((count, at) => `${NATIONS[of][at]}: ${count + (NATIONS[of][at] === joined ? more : 0)}`)
            .join("; ");
        const asFought = { ...options, attacker: forceOf("attacker"), defender: forceOf("defender") };
        const { working, outcome } = engage(asFought);
        const said = new RegExp(`With ([\\d,]+) more ${side}s?(?: from (\\w+))?`).exec(working);
        const isDue = side === "attacker" ? outcome.verdict !== "attacker-decisive" : outcome.winner === "attacker";
        expect(said !== null).toBe(isDue);
        if (!said) return;

        const [, figure, joined = NATIONS[side][0]] = said;
        const needed = Number(figure.replaceAll(",", ""));
        const gain = (more) =>
          (rankOf({ ...asFought, [side]: forceOf(side, joined, more) }) - rankOf(asFought)) *
          (side === "attacker" ? 1 : -1);
        expect(gain(needed)).toBeGreaterThan(0);
        expect(gain(needed - 1)).toBeLessThanOrEqual(0);
      }),
      { numRuns: 500 },
    );
  });

  test("do without a fortification that they would not fit", () => {
    const withRoomFor = (capacity) =>
      engage({ attacker: "Mali: 220", fortification: "deep-bunkers", "fort-capacity": capacity }).working;
    expect(withRoomFor(111)).toContain("With 11 more defenders: marginal defence");
    expect(withRoomFor(110)).toContain("With 121 more defenders (too many for the fortification): marginal defence");
  });
});

describe("morale", () => {
  test.each([
    ["revered, rebellion", "contradict"],
    ["homes, homes-hated-enemy", "contradict"],
    ["gunpoint, unwilling-conscript", "contradict"],
    ["cause, cause", "twice"],
    ["populr", 'Did you mean "popular"'],
  ])("of %j is refused, for a side or in brackets", (morale, reason) => {
    expect(() => engage({ "attacker-morale": morale })).toThrow(reason);
    expect(() => engage({ attacker: `Mali: 100 [${morale}]` })).toThrow(reason);
  });

  test("is suggested with its multiplier, and never in contradiction", () => {
    const { suggest } = optionsOf(nineteen65.actions[0].input).find(({ name }) => name === "attacker-morale");
    expect(suggest("popular, hom")).toContainEqual({ value: "popular, homes", meaning: "×1.4, defending their homes" });
    expect(suggest("popular,").map(({ value }) => value)).not.toContain("popular, unpopular");
  });
});

test("a capacity with no fortification is refused", () => {
  expect(() => engage({ "fort-capacity": "500" })).toThrow("needs a fortification");
});

describe("settings", () => {
  const ownTable = (verdicts) => ({
    "1965.casualty-table": ["Verdict;Attacker;Defender", ...verdicts.map((verdict) => `${verdict};2,5%;100`)].join(
      "\n",
    ),
  });

  test("fatigue multiplies by the server's figure", () => {
    expect(engage({ "attacker-fatigue": 2 }, { "1965.fatigue": "0.5" }).working).toContain("(fatigue 2) = 25\n");
  });

  test.each(["0", "1.1", "90%", "0.9999", ""])("a fatigue of %j is refused", (text) => {
    expect(() => engage({ "attacker-fatigue": 1 }, { "1965.fatigue": text })).toThrow("above 0 and at most 1");
  });

  test("the shipped casualty figures are marked as a house table", () => {
    expect(engage({})).toMatchObject({
      outcome: { losses: { attacker: [12], defender: [12] } },
      house: [expect.stringContaining("House table")],
    });
  });

  test("a server's own casualty figures are marked as its own", () => {
    expect(engage({}, ownTable(VERDICTS))).toMatchObject({
      outcome: { losses: { attacker: [3], defender: [100] } },
      working: expect.stringContaining("this server's table: attacker 2.5%, defender 100%"),
      house: [],
    });
  });

  test("a casualty table needs every verdict once", () => {
    expect(() => engage({}, ownTable(VERDICTS.slice(1)))).toThrow('no row for "defender-destroys"');
    expect(() => engage({}, ownTable([...VERDICTS, "Defender Halts"]))).toThrow("already in row 3");
  });

  test("casualties in words give no figures", () => {
    const played = engage({}, { "1965.casualties": "words" });
    expect(played.outcome).toEqual({ winner: "attacker", verdict: "attacker-marginal" });
    expect(reportOf(played.battle, played).sections[0].lines).toContain("Casualties: about even");
  });
});
