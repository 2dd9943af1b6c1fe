import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sum } from "../../../src/engine/arithmetic.ts";
import { openingOf, play, reportOf } from "../../../src/engine/play.ts";
import { playSeeded } from "../../../src/engine/practice.ts";
import { SIDES, troopsOf } from "../../../src/engine/sides.ts";
import { declareBattle } from "../../../src/reading/input.ts";
import { hash } from "../../../src/rng/hash.ts";
import { wardice, wardiceV1 } from "../../../src/rulesets/wardice/index.ts";
import { resolve, testCases } from "../../support/rules.ts";

testCases(wardice, "wardice");

const action = wardice.actions.find(({ id }) => id === "fight");
const EVEN = { attacker: "A: 100", defender: "D: 100" };

const declare = (options, settings?) => declareBattle(wardice, action, { ...EVEN, ...options }, settings);
const fight = (options, dice, answers?) => resolve(wardice, "fight", { ...EVEN, ...options }, { dice, answers });
const working = ({ trail }) => trail.filter(({ type, basis }) => type === "note" && !basis).map(({ text }) => text);
const report = (played) => reportOf(played.battle, played);

describe("an assault", () => {
  test.each([
    [{}, [5, 2], "Assault 1: defender loses 12 HP\nAttacker 5 × 2 + 2 = 12\nDefender 2 × 2 + 2 = 6"],
    [{}, [3, 3], "Assault 1: a tie\nAttacker 3 × 2 + 2 = 8\nDefender 3 × 2 + 2 = 8"],
    [
      { decide: "roll", "attacker-leadership": -6 },
      [5, 1],
      "Assault 1: attacker loses 4 HP\nAttacker (5 − 6) × 2 = −2\nDefender 1 × 2 = 2\nDamage 1 × 2 + 2 = 4",
    ],
    [
      { decide: "aces", "defender-leadership": 2 },
      [5, 1],
      "Assault 1: attacker loses 4 HP\nAttacker 0 aces, 1 success\nDefender 0 aces, 0 successes + 2 = 2\nDamage 1 × 2 + 2 = 4",
    ],
    [
      { decide: "successes", initiative: "attacker", quick: true },
      [4, 6],
      "Assault 1: attacker wins\nAttacker 1 success\nDefender 1 success\nA tie: the attacker has the initiative",
    ],
  ])("with %j and dice %j is worked in one note", (options, dice, note) => {
    expect(working(fight(options, dice))).toEqual([note]);
  });

  test("Attack Rate keeps the first of equal sums", () => {
    const options = { attacker: "200", "attacker-level": 10, "attacker-spends": "rate", decide: "aces", quick: true };
    expect(fight(options, [6, 1, 4, 3, 5]).outcome.winner).toBe("attacker");
    expect(fight(options, [4, 3, 6, 1, 6]).outcome.winner).toBe("defender");
  });

  test("pools stay off the card, labelled with their assault and side", () => {
    const { trail } = fight({ "attacker-level": 10, "attacker-spends": "rate" }, [1, 2, 3]);
    expect(trail.filter(({ bulk }) => bulk).map(({ text }) => text)).toEqual([
      "assault 1, attacker, roll 1 of 2",
      "assault 1, attacker, roll 2 of 2",
      "assault 1, defender",
    ]);
  });

  test("house rules are noted only where they have an effect", () => {
    const noted = (options, dice) => fight(options, dice).trail.filter(({ basis }) => basis).length;
    expect(noted({ initiative: "attacker", "attacker-spends": "rate" }, [2, 1])).toBe(0);
    expect(noted({ initiative: "attacker" }, [1, 1])).toBe(1);
  });
});

describe("the end of a fight", () => {
  test("a safe retreat rolls nothing more", () => {
    const { outcome } = fight({ "safe-retreat": "both" }, [3, 3], ["attacker-retreats"]);
    expect(outcome).toMatchObject({ winner: "defender", verdict: "retreat", hp: { attacker: 220 } });
  });

  test("a parting blow can crush, and is not counted as an assault", () => {
    const played = fight({ "attacker-level": 73 }, [2, 1, 1], ["defender-retreats"]);
    expect(played.outcome).toMatchObject({ verdict: "crushed", assaults: 1, losses: { defender: [100] } });
    expect(report(played)).toMatchObject({
      verdict: "A crushes D after 1 assault",
      losses: { attacker: ["All 100 unhurt"], defender: ["No survivors"] },
    });
  });

  test("survivors are reported with their health", () => {
    expect(report(fight({}, [6, 1, 40], ["defender-surrenders"])).losses.defender).toEqual([
      "93 survivors at 40% health",
    ]);
  });

  test("each side's bar measures its HP", () => {
    expect(report(fight({}, [2, 1])).gauges.defender).toEqual({ had: 220, left: 214, unit: "HP" });
  });
});

describe("endless ties", () => {
  const ones = () => 1;

  test("end a quick fight without a winner", () => {
    const battle = declare({ attacker: "A: 600", defender: "D: 600", quick: true });
    expect(play(battle, [{ dice: ones }]).outcome).toMatchObject({ winner: null, verdict: "quick", assaults: 100 });
    expect(openingOf(battle)).toEqual([]);
  });

  test.each([false, true])("never draw more than three million dice in all (quick: %s)", (quick) => {
    const rates = { "attacker-spends": "rate", "defender-spends": "rate" };
    const battle = declare({ attacker: "A: 1m", defender: "D: 1m", ...rates, quick });
    const { rolls } = play(battle, [{ dice: ones }, ...(quick ? [] : [{ answer: "fight-on", dice: ones }])]);
    expect(sum(rolls.map(({ faces }) => faces.length))).toBe((quick ? 15 : 14) * 199_800);
  });
});

describe("any fight", () => {
  const force = (side) =>
    fc
      .array(fc.integer({ min: 100, max: 900 }), { minLength: 1, maxLength: 4 })
      .map((troops) => troops.map((arms, index) => `${side}${"abcd"[index]}: ${arms}`).join("; "));
  const ofSide = (side) => ({
    [side]: force(side),
    [`${side}-kind`]: fc.constantFrom("mortal", "mixed", "immortal"),
    [`${side}-level`]: fc.integer({ min: 2, max: 40 }),
    [`${side}-spends`]: fc.constantFrom("hit", "rate"),
    [`${side}-leadership`]: fc.integer({ min: -20, max: 20 }),
  });
  const options = fc.record(
    { ...ofSide("attacker"), ...ofSide("defender"), decide: fc.constantFrom("damage", "roll", "successes", "aces") },
    { requiredKeys: [...SIDES] },
  );
  const wishes = fc.tuple(
    fc.array(fc.constantFrom("assault", "fight-on"), { maxLength: 3 }),
    fc.constantFrom("attacker-retreats", "defender-retreats", "attacker-surrenders", "defender-surrenders"),
  );
  const fights = fc.tuple(options, fc.string().map(hash), wishes).map(([typed, seed, [presses, last]]) => {
    const battle = declare(typed);
    const answers = [];
    for (const answer of [...presses, last]) if (playSeeded(battle, seed, answers).question) answers.push(answer);
    return { battle, seed, answers, played: playSeeded(battle, seed, answers) };
  });

  test("costs each ally its share of the fallen, and never more than it brought", () => {
    fc.assert(
      fc.property(fights, ({ battle: { input }, played: { outcome } }) => {
        for (const side of SIDES) {
          const arms = troopsOf(input[side]);
          const fallen = arms - outcome.survivors[side];
          expect(sum(outcome.losses[side])).toBe(fallen);
          expect(outcome.survivors[side] === 0).toBe(outcome.hp[side] === 0);
          for (const [index, { troops }] of input[side].entries()) {
            const lost = outcome.losses[side][index];
            expect(lost >= 0 && lost <= troops).toBe(true);
            expect(Math.abs(lost * arms - fallen * troops)).toBeLessThan(arms);
          }
        }
      }),
    );
  });

  test("replays identically from its recorded input", () => {
    fc.assert(
      fc.property(fights, ({ battle, seed, answers, played }) => {
        const recorded = declare(JSON.parse(JSON.stringify(battle.input)), battle.settings);
        expect(JSON.stringify(playSeeded(recorded, seed, answers))).toBe(JSON.stringify(played));
      }),
    );
  });
});

describe("in a campaign", () => {
  const mustered = (kinds, typed = {}) => {
    const { input } = declare({ attacker: kinds.map((_, index) => `${"AB"[index]}: 100`).join("; "), ...typed });
    const attacker = kinds.map((kind) => kind && { traits: { kind } });
    return action.muster(input, { attacker, defender: [undefined] });
  };

  test.each([
    [["Immortal"], "immortal"],
    [["immortal", "immortal"], "immortal"],
    [["immortal", "mortal"], "mixed"],
    [["immortal", undefined], "mixed"],
    [[undefined], undefined],
  ])("nations on file as %j fight as %s", (kinds, kind) => {
    const { input, notes } = mustered(kinds);
    expect(input["attacker-kind"]).toBe(kind);
    expect(notes).toHaveLength(kind ? 1 : 0);
  });

  test("a typed kind stands", () => {
    const { input, notes } = mustered(["immortal"], { "attacker-kind": "mortal" });
    expect([input["attacker-kind"], notes]).toEqual(["mortal", []]);
  });
});

test("a fight that cannot end is called off after 1,000 assaults, except under version 1", () => {
  const options = {
    attacker: "Host 100",
    "attacker-leadership": 20,
    defender: "Horde 1,000",
    "defender-level": 1000,
    "defender-leadership": -20,
    decide: "successes",
  };
  const answers = Array(10).fill("fight-on");
  const { outcome } = resolve(wardice, "fight", options, { answers });
  expect(outcome).toMatchObject({ winner: null, verdict: "called-off", assaults: 1000 });
  expect(outcome.losses.defender[0]).toBeGreaterThan(0);
  expect(resolve(wardiceV1, "fight", options, { answers }).question).not.toBeNull();
});
