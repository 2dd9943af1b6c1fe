import { describe, expect, test } from "vitest";
import { withRulebooks } from "../../src/engine/catalogue.ts";
import { checkBattle, checkSeal, Flaw } from "../../src/log/check/index.ts";
import { replay, restoreBattle } from "../../src/log/history.ts";
import { hash } from "../../src/rng/hash.ts";
import { deriveSeed } from "../../src/rng/seed.ts";
import { builtIn } from "../../src/rulesets/index.ts";
import { playEveryKind } from "./every-kind.ts";
import { bodyOf, edited, first, flawIn, forged, rechain } from "./forge.ts";

// Every forgery here has all its hashes recomputed, so only the rules between entries can catch it.

const log = await playEveryKind();
const OTHER = hash("another secret");

const roll = first(log, "step", ({ start }) => start?.ruleset === "kalranian");
const answer = first(log, "step", ({ step }) => step === 1);
const requested = first(log, "step", ({ start }) => start?.request);
const hidden = first(log, "step", (_, entry) => entry.hidden);
const correction = first(log, "amend", ({ proposal }) => !proposal);
const approval = first(log, "amend", ({ proposal }) => proposal);
const proposal = log[bodyOf(approval).proposal.seq];
const contested = first(log, "step", (_, { battle }) => battle === approval.battle);
const mustering = first(log, "campaign", ({ ledger }) => ledger.movements?.length);
const [voiding, reveal, decline] = ["void", "reveal", "decline"].map((kind) => first(log, kind));

const flip = ({ outcome }) =>
  Object.assign(outcome, { winner: outcome.winner === "attacker" ? "defender" : "attacker" });
const set = (fields) => (body) => Object.assign(body, fields);
const setIn = (key, fields) => (body) => Object.assign(body[key], fields);
const at = (seq, why) => ({ seq, why: expect.stringMatching(why) });

function reroll(body) {
  body.secret = OTHER;
  body.seed = deriveSeed(OTHER, body.interaction);
  const { rolls, outcome } = replay(restoreBattle(body.start, builtIn), [body]);
  Object.assign(body, { rolls, outcome });
}

const WITHIN_A_BATTLE = [
  ["a die", roll, ({ rolls }) => rolls[0].faces.splice(0, 1, (rolls[0].faces[0] % 10) + 1), /dice are not/],
  ["a winner", roll, flip, /outcome is not/],
  ["a secret, with the dice it would give", roll, reroll, /secret is not the one/],
  ["a seed", roll, set({ seed: OTHER }), /seed does not come/],
  ["an interaction id", roll, set({ interaction: "1" }), /seed does not come/],
  ["a question left open", roll, set({ outcome: null }), /outcome is not/],
  ["a first step's number", roll, set({ step: 1 }), /not a first step/],
  ["the names", roll, setIn("start", { names: { attacker: ["X"], defender: ["Y"] } }), /names it lists/],
  ["the players", contested, setIn("start", { players: { attacker: [], defender: [] } }), /leaves out a player/],
  ["an input that no rule takes", roll, setIn("start", { input: { attacker: [7] } }), /cannot be run again/],
  ["missing settings", roll, setIn("start", { settings: {} }), /cannot be run again/],
  ["a version", roll, setIn("start", { version: 99 }), /does not know the rule/],
  ["an answer", answer, set({ answer: "cheat" }), /not an answer here/],
  ["a later step's number", answer, set({ step: 2 }), /not step 1/],
  ["an amendment's winner", correction, flip, /outcome is not/],
  ["an amendment's seed", correction, setIn("before", { seed: OTHER }), /not what the log has/],
  ["an amendment's option", correction, set({ option: "title" }), /more than the one option/],
  ["an amendment with no proposal", approval, set({ proposal: undefined }), /second moderator/],
  ["an approval by the proposer", approval, set({ by: bodyOf(proposal).by }), /second moderator/],
  ["an approval by a player", approval, set({ by: bodyOf(contested).start.players.attacker[0] }), /took part/],
  ["a proposal's author", approval, setIn("proposal", { by: "9" }), /not what entry \d+ asked/],
  ["a proposal that was never made", approval, setIn("proposal", { seq: 0 }), /not an open request/],
];

const ACROSS_THE_LOG = [
  ["a request's author", requested, ({ start }) => Object.assign(start.request, { by: "1" }), /not what entry/],
  ["a request's title", requested, setIn("start", { title: "Another" }), /not what entry/],
  ["a request's input", requested, setIn("start", { declared: {} }), /not what entry/],
  ["a refusal of nothing", decline, set({ of: 0 }), /not an open request/],
  ["a repeated interaction", voiding, set({ interaction: bodyOf(roll).interaction }), /already used/],
  ["a total", mustering, ({ ledger }) => ledger.movements[0].total++, /do not add up/],
  ["a hidden change to the ledger", hidden, set({ ledger: {} }), /hidden entry may not/],
  ["a body of another kind", voiding, set({ reason: undefined }), /does not fit its kind/],
];

test.each([...WITHIN_A_BATTLE, ...ACROSS_THE_LOG])("forging %s fails", (_, entry, edit, why) => {
  expect(flawIn(forged(log, entry, edit))).toEqual(at(entry.seq, why));
});

test.each([
  ["a skipped battle number", roll, { battle: roll.battle + 1 }, /out of turn/],
  ["a battle number on a refusal", decline, { battle: 1 }, /its kind never has/],
  ["a void of no battle", voiding, { battle: 0 }, /out of turn/],
  ["a hidden void", voiding, { hidden: true, body: null }, /only a step or an order/],
  ["a hidden step in an open fight", answer, { hidden: true, body: null }, /unlike its battle/],
  ["a quiet change of secret", voiding, { next: OTHER }, /changes the commitment/],
  ["a secret kept for the next step", roll, { next: log[roll.seq - 1].next }, /new secret/],
  ["a secret brought back", answer, { next: log[0].next }, /used before/],
  ["an entry from another server", roll, { server: "1" }, /belongs to server 1/],
  ["a body that is not JSON", voiding, { body: "{" }, /not JSON/],
])("%s fails", (_, entry, fields, why) => {
  expect(flawIn(rechain(log.with(entry.seq, { ...entry, ...fields })))).toEqual(at(entry.seq, why));
});

/** The log with a copy of one of its entries added at the end. */
function adding(entry, fields = {}) {
  const copy = edited(entry, set({ interaction: "1", proposal: undefined, ledger: undefined }));
  return rechain([...log, { ...copy, next: log.at(-1).next, ...fields }]);
}

test.each([
  ["a second opening", log[0], {}, /already open/],
  ["a second void", voiding, {}, /already void/],
  ["a second reveal", reveal, {}, /not hidden/],
  ["a second answer to a request", decline, {}, /not an open request/],
  ["an amendment of what was since amended", correction, {}, /not what the log has/],
  ["an amendment of a void battle", correction, { battle: voiding.battle }, /already void/],
  ["an amendment of a longer fight", correction, { battle: answer.battle }, /did not finish in one step/],
  ["an amendment of a hidden battle", correction, { battle: log.findLast((e) => e.hidden).battle }, /still hidden/],
])("%s fails", (_, entry, fields, why) => {
  expect(flawIn(adding(entry, fields))).toEqual(at(log.length, why));
});

test.each([
  ["a finished battle", roll, /was over/],
  ["a void battle", voiding, /already void/],
])("a step added to %s fails, even with the right secret", (_, { battle }, why) => {
  const rotation = { ...first(log, "rotate"), next: hash(OTHER) };
  const step = edited(answer, set({ secret: OTHER, interaction: "1", seed: deriveSeed(OTHER, "1") }));
  expect(flawIn(rechain([...log, rotation, { ...step, battle, next: OTHER }]))).toEqual(at(log.length + 1, why));
});

test("a dropped roll leaves the next one without its commitment", () => {
  const next = first(log, "step", (_, { seq }) => seq > roll.seq);
  expect(flawIn(rechain(log.toSpliced(roll.seq, 1)))?.seq).toBeLessThan(next.seq);
});

test("the order of keys in a body means nothing", () => {
  const reversed = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
  const turned = log.map((entry, seq) =>
    seq % 2 ? entry : { ...entry, body: JSON.stringify(bodyOf(entry), reversed) },
  );
  expect(flawIn(rechain(turned))).toBeUndefined();
});

describe("one battle, without the rest of the log", () => {
  const linksOf = (entries, number) =>
    entries
      .filter(({ battle }) => battle === number)
      .map((entry) => ({ entry, previous: entries[entry.seq - 1], turn: turnOf(entries, entry) }));
  const turnOf = (entries, entry) => {
    const plan = entries[bodyOf(entry).start?.ordered?.plan];
    return plan && { plan, roll: entries.slice(plan.seq).find(({ kind }) => kind === "roll") };
  };

  test("every true battle passes", () => {
    const catalogue = withRulebooks(builtIn, log.filter(({ kind }) => kind === "rulebook").map(bodyOf));
    for (const number of new Set(log.flatMap(({ battle }) => battle || []))) {
      expect(checkBattle(linksOf(log, number), catalogue).join(" ")).toMatch(/hashes.*committed.*seed.*Run again/);
    }
  });

  test.each(WITHIN_A_BATTLE)("forging %s fails", (_, entry, edit, why) => {
    expect(() => checkBattle(linksOf(forged(log, entry, edit), entry.battle), builtIn)).toThrow(why);
  });

  test("the commitment is not taken from an altered entry", () => {
    const altered = forged(log, roll, reroll).with(roll.seq - 1, { ...log[roll.seq - 1], next: hash(OTHER) });
    expect(() => checkBattle(linksOf(altered, roll.battle), builtIn)).toThrow(/hash does not match/);
  });

  test("a lone entry is held to its digest and its link", () => {
    for (const entry of log) checkSeal(entry, log[entry.seq - 1]);
    expect(() => checkSeal(edited(decline, set({ by: "9" })), log[decline.seq - 1])).toThrow(Flaw);
    expect(() => checkSeal(decline, undefined)).toThrow(Flaw);
  });
});
