import { expect, test } from "vitest";
import { muster } from "../../../src/rulesets/1965/campaign.ts";
import { engage } from "./support.ts";

const standing = (more) => ({ name: "Mali", troops: 600, fullStrength: 600, traits: {}, thisTurn: [], ...more });
const fought = (side, verdict = "attacker-marginal") => ({ side, verdict });
const mustered = (options, attacker, defender = [undefined]) =>
  muster(engage(options).battle.input, { attacker, defender });

const ON_FILE = [standing({ traits: { tier: "2", morale: "Popular, cause" } })];

test.each([
  [{}, ["tier 2", "popular", "cause"]],
  [{ attacker: "Mali: 100 [tier 1]" }, ["tier 1", "popular", "cause"]],
  [{ attacker: "Mali: 100 [unsure]" }, ["unsure", "tier 2"]],
  [{ "attacker-morale": "unsure" }, ["tier 2"]],
])("traits fill in only what %j leaves out", (options, notes) => {
  expect(mustered(options, ON_FILE).input.attacker[0].notes).toEqual(notes);
});

test("what was filled in is said, and replays without the ledger", () => {
  const { input, notes } = mustered({}, ON_FILE);
  expect(notes).toEqual(["Mali: tier 2, popular, cause, as on file."]);
  expect(engage(JSON.parse(JSON.stringify(input))).working).toContain("(cause) = 660");
});

test("a coalition is as tired as its most tired nation", () => {
  const allies = [
    standing({ thisTurn: [fought("attacker")] }),
    standing({ name: "Togo", thisTurn: [fought("attacker"), fought("defender")] }),
  ];
  const { input, notes } = mustered({ attacker: "Mali: 100; Togo: 100" }, allies);
  expect(input["attacker-fatigue"]).toBe(2);
  expect(notes).toEqual(["Togo has fought 2 engagements this turn, the most of its side: attacker fatigue 2."]);
});

test("a typed fatigue stands, even zero", () => {
  const { input } = mustered({ "attacker-fatigue": 0 }, [standing({ thisTurn: [fought("attacker")] })]);
  expect(input["attacker-fatigue"]).toBe(0);
});

test.each([
  [{ troops: 300 }, []],
  [{ troops: 299 }, ["under half"]],
  [{ troops: 200 }, ["under half"]],
  [{ troops: 199 }, ["under a third"]],
  [{ thisTurn: [fought("attacker", "defender-halts")] }, ["halted"]],
  [{ thisTurn: [fought("attacker", "defender-destroys")] }, ["broken"]],
  [{ thisTurn: [fought("defender", "attacker-decisive")] }, ["broken"]],
  [{ thisTurn: [fought("defender", "defender-halts"), fought("attacker", "attacker-decisive")] }, []],
])("of 600 men, an attacker with %j is warned %j, and a defender never", (state, warnings) => {
  const { notes } = mustered({ "attacker-fatigue": 0, "defender-fatigue": 0 }, [standing(state)], [standing(state)]);
  expect(notes).toEqual(warnings.map((warning) => expect.stringContaining(warning)));
});
