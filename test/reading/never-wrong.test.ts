import fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "../../src/engine/refusal.ts";
import { parseForce } from "../../src/reading/forces/force.ts";
import { kalranian } from "../../src/rulesets/kalranian/index.ts";
import { answerOf, nations, totalOf } from "./dressing.ts";

const RUNS = 400;
const forceOf = (text) => parseForce(text, { unnamed: "Attackers", notes: false });
const listOf = (force, joiner) => force.map(({ text }) => text).join(joiner);

/** `read` gives nothing for a refusal. Refusing everything would pass too, so most must be read. */
function expectRightOrRefused(samples, read) {
  let right = 0;
  const property = fc.property(samples, ({ text, answer }) => {
    const reading = read(text);
    if (reading === undefined) return;
    expect(reading, text).toEqual(answer);
    right++;
  });
  fc.assert(property, { numRuns: RUNS });
  return right / RUNS;
}

test("a dressed force is read right or refused, and never read wrong", () => {
  const samples = fc
    .tuple(
      nations(1, 3),
      fc.constantFrom("", "", "Attacker: ", "Attackers - "),
      fc.constantFrom("; ", ", ", " + ", " and ", "\n"),
      fc.constantFrom("", "", "; Total #", ", total: #", " (# in total)", " = #"),
    )
    .map(([force, label, joiner, total]) => ({
      text: label + listOf(force, joiner) + (force.length > 1 ? total.replace("#", totalOf(force)) : ""),
      answer: answerOf(force),
    }));
  const share = expectRightOrRefused(samples, (text) => {
    try {
      return forceOf(text);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  });
  expect(share).toBeGreaterThan(0.2);
});

const LAYOUTS = [
  (a, d) => `Attackers: ${listOf(a, ", ")}\nDefender: ${d.text}`,
  (a, d) => `Attackers\n${listOf(a, "\n")}\nDefenders\n${d.text}\ntotal ${totalOf(a)} vs ${totalOf([d])}`,
  (a, d) => `Defender: ${d.text}\nAttackers:\n${listOf(a, "\n")}\nTotal: ${totalOf(a)}`,
  (a, d) =>
    `Attacker\tDefender\n${a.map(({ name, count }, row) => `${name} ${count}\t${row ? "" : `${d.name} ${d.count}`}`).join("\n")}`,
  (a, d) =>
    [...a, d]
      .map((one) => `${one === d ? "Defender" : "Attacker"}: ${one.name}\nSoldiers: ${one.count}\nTanks: 30`)
      .join("\n"),
  (a, d) =>
    `${a.map(({ name, count }) => `${name} sends ${count} against ${d.name}.`).join(" ")} ${d.name} has ${d.count}.`,
  (a, d) =>
    `${a.map(({ name, count }) => `${name} marches on ${d.name} with ${count}.`).join(" ")} ${d.name} holds with ${d.count}`,
];

test("a dressed notice is read right or doubted, and never read wrong", () => {
  const samples = fc.tuple(nations(2, 3), fc.constantFrom(...LAYOUTS)).map(([[defender, ...attackers], layOut]) => ({
    text: layOut(attackers, defender),
    answer: [answerOf(attackers), answerOf([defender])],
  }));
  const share = expectRightOrRefused(samples, (text) => {
    const { battles, doubt } = kalranian.notices.read(text);
    return doubt ? undefined : [forceOf(battles[0].attacker), forceOf(battles[0].defender)];
  });
  expect(share).toBeGreaterThan(0.6);
});
