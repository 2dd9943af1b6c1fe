// Whatever Umpire does not understand must end in the right reading or a question, and never in another reading.

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Refusal } from "../../src/engine/refusal.ts";
import { attempt } from "../../src/reading/attempt.ts";
import { parseForce, writeForce } from "../../src/reading/forces/force.ts";
import { readRolls } from "../../src/rulesets/dice/read.ts";
import { kalranian } from "../../src/rulesets/kalranian/index.ts";
import { wardice } from "../../src/rulesets/wardice/index.ts";
import { readCases, resolve } from "../support/rules.ts";
import { MOD, openTable } from "../support/table.ts";

const forceOf = (text) => parseForce(text, { unnamed: "Attackers", notes: false });

function noticeOf(text) {
  const { battles, doubt } = kalranian.notices.read(text);
  if (doubt) throw new Refusal(doubt);
  return { attacker: forceOf(battles[0].attacker), defender: forceOf(battles[0].defender) };
}

test.each(readCases("never-wrong"))("case $line: $about", (given) => {
  const [, game, action] = given.command.split(" ");
  const ruleset = game === "wardice" ? wardice : kalranian;
  const read = attempt(() => {
    if (!game) return noticeOf(given.options.text);
    const { battle, outcome } = resolve(ruleset, action, given.options);
    return given.expectInput ? battle.input : outcome;
  });
  if (given.refused) expect(read.message).toContain(given.refused);
  else if (!(given.mayAsk && read instanceof Refusal)) expect(read).toMatchObject(given.expect ?? given.expectInput);
});

describe("made-up words, at every point", () => {
  const word = fc
    .tuple(fc.constantFrom("zorb", "quind", "plerk", "vesht"), fc.constantFrom("", "s", "ed", "ing"))
    .map((parts) => parts.join(""));
  const number = fc.constantFrom("3", "40%", "1,200", "7k");
  const insertion = fc
    .tuple(
      fc.constantFrom("w", "w w", "w #", "# w", "w # w", "w w #"),
      fc.constantFrom(" _ ", ", _ ", ", _, ", " (_) ", " and _ "),
      word,
      number,
    )
    .map(([words, frame, word, number]) => frame.replace("_", words.replaceAll("w", word).replace("#", number)));

  /** `isExempt` is for a reading that is plainly what was typed. */
  function expectRightOrAsked(known, read, isExempt = (_reading, _right) => false) {
    const right = read(known);
    const gaps = [0, ...[...known.matchAll(/[ \n]/g)].map(({ index }) => index), known.length];
    const property = fc.property(insertion, (inserted) => {
      for (const gap of gaps) {
        const text = (known.slice(0, gap) + inserted + known.slice(gap)).replace(/ +/g, " ").trim();
        const reading = attempt(() => read(text));
        if (!(reading instanceof Refusal) && !isExempt(reading, right)) expect(reading, text).toEqual(right);
      }
    });
    fc.assert(property, { numRuns: 40, seed: 29 });
  }

  // "Veldra zorb 9,000" cannot be told from "Sri lanka 9,000", which must roll at once. Its troops are still right.
  const withoutPlainWords = (reading) => JSON.stringify(reading).replace(/(?: and)? (?:zorb|quind|plerk|vesht)\b/g, "");
  const isLongerName = (reading, right) => withoutPlainWords(reading) === JSON.stringify(right);

  test.each([
    "Veldra 9,000",
    "Veldra sends about 9,000 men",
    "Isle of Tarn 9,000, Eskar 4,000",
    "Veldra 5,000 infantry and 4,000 cavalry",
    "Veldra 9,000 + Eskar 4,000, total 13,000",
  ])("of the force %j", (force) => expectRightOrAsked(force, forceOf, isLongerName));

  test.each([
    "Attacker: Veldra 9,000\nDefender: Eskar 4,000",
    "Attackers:\nVeldra 9,000\nPell 2,000\nDefenders:\nEskar 4,000",
    "Attacker: Veldra\nTroops: 9,000\nDefender: Eskar\nInfantry: 3,000\nCavalry: 1,000",
    "Veldra (attacking) 9,000\nEskar (defending) 4,000",
    "Veldra attacks Eskar with 9,000 men. Eskar defends with 4,000.",
    "Veldra sends 9,000 against Eskar, who has 4,000",
  ])("of the notice %j", (notice) => expectRightOrAsked(notice, noticeOf, isLongerName));

  test.each(["d20", "4d6 drop lowest + 2", "2d6 * 10 >= 70", "d20 + 2 adv; 3d6"])("of the roll %j", (roll) =>
    expectRightOrAsked(roll, (text) => readRolls(text).notations),
  );
});

test.each([
  "holy roman empire 5000; isle of man 300",
  "HOLY ROMAN EMPIRE 5000; ISLE OF MAN 300",
  "Holy roman empire 5000; sri lanka 300",
  "United states 5000; Third Reich 300",
  "Российская империя 5000; 大日本帝国 300",
  "Land under Waves: 5000; down from: 300",
])("the plain form %j is read at once", (text) => {
  expect(writeForce(forceOf(text)).replace(/[:,]/g, "")).toBe(text.replaceAll(":", ""));
});

test.each([
  "Attackers:\nRask 20k\n- 1st Army 12k\n- 2nd Army 8k\nDefenders:\nElm 15k",
  "Attackers:\nRask 20k\nPell 5k (arrives next turn)\nDefenders:\nElm 15k",
  "Attackers:\nRask 20k\nDefenders:\nElm 15k\nWall HP: 500",
  "Attacker: Rask\nTroops: 60k\nCommitted: 30%\nDefender: Elm\nTroops: 15k",
  "Attacker: Rask 20k\nDefender: Elm 15k\nPell helps Elm",
  "Rask attacks Hill 203 with 20k. Elm defends with 15k.",
  "Rask attacks Elm with 25k (per army). Elm defends with 15k.",
  "Rask (atk) 25\nElm (def) 18\nthose are thousands",
  "Attacker: 25k (Rask)\nDefender: 18k (Elm)",
  "Rask attacks Elm with all but 5k. Elm defends with 15k.",
  "Elm is attacked with 20k. Defender: Rask 20k",
])("%j is asked about", (text) => expect(() => noticeOf(text)).toThrow(Refusal));

test.each(["Rask ½ 30k", "Rask 5k; 200 Trolls", "Rask Under General Moss 5k", "Rask 700 with 2,300", "Rask 900 (200)"])(
  "the force %j is asked about",
  (text) => expect(() => forceOf(text)).toThrow(Refusal),
);

test.each([
  ["Veldra 9,000, leaving 2,000", "Veldra: 9,000", [9000]],
  ["Veldra 4,000 hoplites and 1,200 peltasts", "Veldra: 5,200", [5200]],
  ["Veldra under General Moss 9,000", "Veldra: 9,000", [9000]],
  ["Veldra 9,000; Tanks 300", "Veldra: 9,000; “Tanks”: 300", [9000, 300]],
])("%j has a button for %j", async (attacker, label, troops) => {
  const mod = (await openTable()).as(MOD);
  const asked = await mod.run("battle kalranian roll", { attacker, defender: "Eskar 5k" });
  expect((await mod.press(asked, label)).data.input.attacker.map((ally) => ally.troops)).toEqual(troops);
});
