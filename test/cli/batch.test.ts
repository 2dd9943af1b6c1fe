import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { rulebookIn } from "../rulesets/rulebook/support.ts";
import { readCases } from "../support/rules.ts";
import { openShell } from "./run.ts";

const CASES = new URL("../fixtures/cases/", import.meta.url);
const battle = { command: "battle kalranian roll", options: { attacker: "Ström 1,000", defender: "北方 1,000" } };

async function batch(input) {
  const { umpire, folder } = openShell();
  const { out, error, code } = await umpire(["batch"], input);
  expect({ error, code, stored: readdirSync(folder) }).toEqual({ error: "", code: 0, stored: [] });
  return out
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

function expectedOf(given) {
  if ("refused" in given) return { ok: false, error: expect.stringContaining(given.refused) };
  return given.expectInput ? { ok: true, input: given.expectInput } : { ok: true, outcome: given.expect };
}

const files = readdirSync(CASES).filter((name) => name.endsWith(".jsonl") && name !== "turns.jsonl");

test("every case gets its expected reply", async () => {
  const cases = files.flatMap((file) => readCases(file.replace(".jsonl", "")).map((given) => ({ ...given, file })));
  const lines = cases.map((given) =>
    JSON.stringify(given.rulebookFile ? { ...given, rulebook: rulebookIn(given.rulebookFile) } : given),
  );
  const replies = await batch(lines.join("\n"));
  expect(replies).toHaveLength(cases.length);
  for (const [index, given] of cases.entries()) {
    const isAsked = given.mayAsk && !replies[index].ok;
    const expected = isAsked ? { error: expect.any(String) } : expectedOf(given);
    expect(replies[index], `${given.file}:${given.line}`).toMatchObject(expected);
  }
});

test("each line gets its own reply, and a bad one stops none of the others", async () => {
  const refused = (pattern) => ({ ok: false, error: expect.stringMatching(pattern) });
  const exchanges = [
    ["{oops", refused(/not JSON/)],
    [[], refused(/request/)],
    [{ options: {} }, refused(/command/)],
    [{ command: "log list" }, refused(/not a battle, odds, roll or read/)],
    [{ ...battle, dice: [4, 23] }, refused(/dice/)],
    [{ ...battle, dice: [4, 23, 95, 1] }, refused(/dice/)],
    [{ ...battle, dice: [11, 23, 95] }, refused(/11/)],
    [{ ...battle, seed: "abc" }, refused(/64/)],
    [{ ...battle, seed: "0".repeat(64), dice: [4, 23, 95] }, refused(/not both/)],
    [{ ...battle, settings: { nonsense: "1" } }, refused(/nonsense/)],
    [
      { ...battle, dice: [10, 23, 95] },
      { ok: true, outcome: { winner: "attacker" }, question: null },
    ],
    [
      { ...battle, command: "odds kalranian roll" },
      { ok: true, outcome: { exact: true, attacker: 0.5, defender: 0.5 } },
    ],
    [
      { command: "battle wardice fight", options: { attacker: "A 200", defender: "B 100" }, dice: [6, 5, 2] },
      { ok: true, outcome: null, question: { prompt: expect.any(String) } },
    ],
  ];
  const lines = exchanges.map(([request]) => (typeof request === "string" ? request : JSON.stringify(request)));
  expect(await batch(lines.join("\n\n"))).toMatchObject(exchanges.map(([, reply]) => reply));
});

const twice = `\ufeff${JSON.stringify(battle)}\r\n${JSON.stringify(battle)}\r\n`;

test.each([
  ["UTF-8 with a byte order mark", Buffer.from(twice)],
  ["UTF-16, as PowerShell writes it", Buffer.from(twice, "utf16le")],
])("%s is read", async (_, bytes) => {
  const reply = { ok: true, input: { attacker: [{ name: "Ström" }], defender: [{ name: "北方" }] } };
  expect(await batch(bytes)).toMatchObject([reply, reply]);
});

test("a name in another encoding is refused, not misread", async () => {
  const request = JSON.stringify({ ...battle, options: { attacker: "Ström 1", defender: "Vey 1" } });
  expect(await batch(Buffer.from(request, "latin1"))).toEqual([{ ok: false, error: expect.stringContaining("UTF-8") }]);
});
