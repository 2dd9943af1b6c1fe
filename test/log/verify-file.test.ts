import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { afterAll, describe, expect, test, vi } from "vitest";
import { plainSpan, writeCard } from "../../src/cards/layout/plain.ts";
import { verifyFiles } from "../../src/cli/verify-file.ts";
import { parseReference, proofCode } from "../../src/log/code.ts";
import { builtIn } from "../../src/rulesets/index.ts";
import { freshDatabase } from "../support/database.ts";
import { openTable } from "../support/table.ts";
import { playEveryKind } from "./every-kind.ts";
import { bodyOf, edited, first, forged, jsonLines, rechain, withHiddenLeftOut } from "./forge.ts";
import { partsOf } from "./parts.ts";

const database = await freshDatabase();
const log = await playEveryKind({ database });
/** What follows the past season that the log begins with. */
const present = log.slice(first(log, "season-end").seq + 1);
const folder = mkdtempSync(join(tmpdir(), "umpire-"));
afterAll(() => rmSync(folder, { recursive: true }));

function saved(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

async function run(paths, options = {}) {
  const spies = [process.stdout, process.stderr].map((stream) => vi.spyOn(stream, "write").mockReturnValue(true));
  try {
    const exit = await verifyFiles(paths, builtIn, options);
    const [out, err] = spies.map(({ mock }) => mock.calls.map(([text]) => text).join(""));
    return { exit, out, err, json: options.json && JSON.parse(out) };
  } finally {
    for (const spy of spies) spy.mockRestore();
  }
}

const whole = saved("whole.jsonl", jsonLines(withHiddenLeftOut(log)));
const told = async (entry) => (await run([whole], { code: entry.hash })).out.split(" is in this log")[1];
const when = (entry) => plainSpan({ time: Date.parse(bodyOf(entry).at) });
const stepOf = ({ battle }) => first(log, "step", (_, entry) => entry.battle === battle);

test("a true log passes, showing its rotations and last code", async () => {
  const { exit, out } = await run([whole]);
  expect(exit).toBe(0);
  expect(out).toContain("The log checks out");
  expect(out).toContain(`Entry ${first(log, "rotate").seq}, `);
  expect(out).toContain(proofCode(log.at(-1).hash));
});

test("gzipped parts pass in any order, but not with one missing", async () => {
  const parts = [log.slice(0, 5), log.slice(5, 9), log.slice(9)].map((entries, index) =>
    saved(`part${index + 1}.jsonl.gz`, gzipSync(jsonLines(entries))),
  );
  expect((await run(parts.toReversed(), { json: true })).json).toMatchObject({ ok: true, entries: log.length });
  expect(await run([parts[0], parts[2]], { json: true })).toMatchObject({ exit: 1, json: { ok: false, seq: 5 } });
  expect((await run(parts.slice(1))).out).toMatch(/^Part 1 is missing\n.*Is a part left out\?/);
});

describe("an export in parts, saved under other names,", async () => {
  const files = await partsOf(log, 9000);
  const parts = files.map(({ data }, index) => saved(`download (${index + 7})`, data));
  const other = saved("other", jsonLines(rechain(log.map((entry) => ({ ...entry, server: "901" })))));

  test.each([
    ["Part 2 is missing", parts.toSpliced(1, 1)],
    ["Parts 1 and 2 are missing", parts.slice(2)],
    [`Part ${parts.length} is missing`, parts.slice(0, -1)],
    ["Part 2 was given twice", [...parts, parts[1]]],
    ["Two parts overlap", [whole, parts[1]]],
    ["These files are of two servers", [whole, other]],
  ])("is not called forged when: %s", async (verdict, paths) => {
    const { exit, out } = await run(paths);
    expect([exit, out.split("\n")[0]]).toEqual([1, verdict]);
  });

  test("is marked as bad parts in JSON when one is doubled", async () => {
    expect((await run([parts[0], ...parts], { json: true })).json).toMatchObject({ ok: false, badParts: true });
  });

  test("passes when joined into one file", async () => {
    expect((await run([saved("joined.gz", Buffer.concat(files.map(({ data }) => data)))])).exit).toBe(0);
  });
});

test("an edited export names the battle, and says in plain words what is wrong", async () => {
  const ford = first(log, "step", ({ start }) => start?.title === "The Ford");
  const path = saved(
    "edited.jsonl",
    jsonLines(
      log.with(
        ford.seq,
        edited(ford, ({ rolls }) => rolls[0].faces[0]++),
      ),
    ),
  );
  const battle = `#${ford.battle} ("The Ford", Ström v 北方)`;
  expect((await run([path])).out).toContain(`Battle ${battle}\nWhat it says was changed after it was recorded.`);
  expect((await run([path], { json: true })).json).toMatchObject({ seq: ford.seq, battle: ford.battle });
  const cut = saved("cut.jsonl", jsonLines(log.toSpliced(ford.seq + 1, 1)));
  expect((await run([cut])).out).toContain(`after battle ${battle}\nPart of the record was taken out`);
});

test("a code that is newer than the export gets the export's last date, and advice", async () => {
  const { out } = await run([saved("old.jsonl", jsonLines(log.slice(0, 5)))], { code: log[5].hash });
  expect(out).toContain(`This export ends on ${when(log[4])}`);
  expect(out).toContain("fetch a newer export with /log export");
});

test("a hidden battle that was revealed gives its result, and when it was revealed", async () => {
  const reveal = first(log, "reveal");
  const out = await told(stepOf(reveal));
  expect(out).toContain(`revealed on ${when(reveal)} by <@1>`);
  expect(out).toMatch(/(Aurelia|Brenmark) wins/);
  expect(out).not.toMatch(/hidden/i);
});

test("an amended battle gives before and after, who changed it and why", async () => {
  const amend = first(log, "amend");
  for (const entry of [stepOf(amend), amend]) {
    expect(await told(entry)).toMatch(/Changed by <@1>.*Reason: One man short.*Before.*1,?000.*After.*1,?001/s);
  }
});

test.each([
  ["request", undefined, /Request · The Ford\nStröm v 北方.*Rolled as #\d+ by <@1>.*50,000/s],
  ["accept", undefined, /Tarn v Vey.*changed since.*50,000.*45,000/s],
  ["edit", undefined, /Edited by.*55,000/s],
  ["decline", undefined, /The Ford.*Declined by <@1>.*Already fought/s],
  ["withdraw", undefined, /The Ford.*Withdrawn by/s],
  ["propose", undefined, /Amendment to #\d+.*The wrong nation.*Withdrawn by.*Before.*After.*New /s],
  ["propose-void", undefined, /Void of #\d+.*Too soon.*Approved by <@2>/s],
  ["setting", ({ value }) => value === "shifted", /kalranian.defender-bonus\nSet to shifted/],
  ["setting", ({ key }) => key === "wwi.bombing", /own table.*10,19/s],
  ["done", undefined, /A player was done with turn 2/],
  [
    "close",
    undefined,
    /Turn 2 was closed · 4 February 1915.*Order of play.*Aurelia 1,000 → Brenmark.*It lapsed: It had no/s,
  ],
  ["report", undefined, /Turn 2 · 4 February 1915.*Not played.*It had no troops/s],
  [
    "plan",
    undefined,
    /The plan for turn 3 · 4 February 1915.*Brenmark, by Aurelia 300,000 troops \[gas: yes\].*The orders.*Declined by.*turned back/s,
  ],
  [
    "report",
    ({ names }) => names,
    /Turn 3 · 4 February 1915.*#\d+ \w+ (beat|held off|drew with).*Losses.*Aurelia lost/s,
  ],
  [
    "step",
    ({ start }) => start?.ordered?.orders[0],
    /The Long Ridge.*The order.*Sealed by <@\d+> on.*Opened on.*It was fought as #/s,
  ],
  ["rotate", undefined, /Restored from a backup/],
  ["campaign", ({ ledger }) => ledger.nations, /Aurelia: played by <@\d+>.*Aurelia: \+900,000, now 900,000/s],
  ["campaign", ({ ledger }) => ledger.calendar, /Turn 1, 4 August 1914/],
  ["campaign", ({ ledger }) => ledger.wars, /War 1.*: Aurelia v Brenmark/],
])("the code of a %s entry gives what it says (%#)", async (kind, wanted, words) => {
  expect(await told(first(present, kind, wanted))).toMatch(words);
});

test.each([
  "Proof: 3F9A-C21B-77D0-5E1C",
  "Kalranian v1 · Proof 3F9A–C21B–77D0–5E1C•Today at 12:01",
  "Battle #12\nSince amended. See 0000-1111-2222-3333\nProof 3F9A-C21B-\n77D0-5E1C\n",
  `Seed ${"ab".repeat(32)} **Proof** 3f9a c21b 77d0 5e1c`,
  "is \u200e3F9A-C2lB-77DO-5E1C real, <@100000000000000011>?",
  "code:3f9ac21b77d05e1c",
])("the code is found in %j", (text) => {
  expect(parseReference(text)).toEqual({ digits: "3f9ac21b77d05e1c" });
});

test.each([
  ["Proof 3F9A-C21B-77D0-5E1C and Proof 0000-1111-2222-3333", /more than one proof code/],
  ["Proof: 3F9A-C21B-77D0-5E1", /neither/],
  ["Proof: 3F9A-C21B-77D0-5E1CC", /neither/],
])("no code is guessed from %j", (text, message) => {
  expect(() => parseReference(text)).toThrow(message);
});

test.each([
  ["offer", /A player for Ash\nBy <@\d+>/],
  ["enact", /A player for Ash/],
  ["decline", /Not yet/],
  ["season-end", /the end of a season/],
])("the code of a past season's %s gives what it says", async (kind, words) => {
  expect(await told(first(log, kind))).toMatch(words);
});

test("an order is sealed until its turn closes, and then says what was ordered", async () => {
  const [withdrawn, , played] = present.filter(({ kind }) => kind === "sealed");
  expect(await told(withdrawn)).toContain("It is sealed");
  expect(await told(played)).toMatch(/Order for turn 3 · The Long Ridge.*\[gas: yes\] → Brenmark.*It was fought as #/s);
  expect(await told(first(log, "order"))).toMatch(/An order for turn 2\nLand: Aurelia → Brenmark.*It lapsed/s);
});

test("a request that its rule cannot read is still found", async () => {
  const request = first(log, "request");
  const entries = forged(log.slice(0, request.seq + 1), request, (body) =>
    Object.assign(body, { input: { attacker: 7 } }),
  );
  const { exit, out } = await run([saved("odd.jsonl", jsonLines(entries))], { code: entries.at(-1).hash });
  expect([exit, out]).toEqual([0, expect.stringContaining("It cannot be shown")]);
});

test("a server's own rulebook can be read, and its battles opened", async () => {
  const rulebook = first(log, "rulebook");
  expect(await told(rulebook)).toContain(bodyOf(rulebook).text.trim().split("\n").at(-1).trim());
  expect(await told(first(log, "step", ({ start }) => start?.digest))).toContain("this server's own rules");
});

test("/verify gives a turn's report as the file's checker does", async () => {
  const table = await openTable({ database });
  const { hash } = first(log, "report");
  const { card } = await table.as().run("verify", { code: hash });
  expect(await told({ hash })).toContain(writeCard({ ...card, sections: card.sections.slice(0, -1) }));
});

test("/verify takes a pasted footer", async () => {
  const member = (await openTable()).as();
  const { card } = await member.run("battle kalranian roll", { attacker: "Tarn 50k", defender: "Vey 45k" });
  expect((await member.run("verify", { code: card.footer.join(" · ") })).data).toMatchObject({ verified: true });
});

test("a false log fails, naming the first bad entry and why", async () => {
  const step = first(log, "step");
  const path = saved("false.jsonl", jsonLines(forged(log, step, ({ rolls }) => rolls[0].faces[0]++)));
  const { exit, out } = await run([path]);
  expect(exit).toBe(1);
  expect(out).toContain(`Entry ${step.seq} fails. Its dice are not the ones that its seed gives.`);
});

test("a shortened log passes alone, and fails against a later code", async () => {
  const path = saved("short.jsonl", jsonLines(log.slice(0, -1)));
  const code = proofCode(log.at(-1).hash);
  expect((await run([path])).exit).toBe(0);
  expect(await run([path], { code })).toMatchObject({ exit: 1, out: expect.stringContaining(`${code} is not in`) });
});

test.each([
  '{"name":"umpire","version":"1.0.0"}',
  '{\n  "name": "umpire"\n}\n',
  '{"format":3,"hash":"ab","cells":[]}',
  "[1, 2]",
])("%j is called the wrong file, and no forgery", async (content) => {
  const { exit, out, err } = await run([saved("other.json", content)]);
  expect([exit, out, err]).toEqual([1, "", expect.stringContaining("is not an export")]);
});

test("a proposed amendment that was withdrawn still shows what it would have changed", async () => {
  const path = fileURLToPath(new URL("../fixtures/migration-002/log.jsonl", import.meta.url));
  const { hash } = JSON.parse(readFileSync(path, "utf8").split("\n")[43]);
  expect((await run([path], { code: hash })).out).toMatch(
    /Amendment to #21.*Withdrawn.*Before.*Tarn.*After.*New Tarn/s,
  );
});

test("every entry is found by its code", async () => {
  for (const { hash, seq } of new Map(log.map((entry) => [entry.kind, entry])).values()) {
    const { exit, out } = await run([whole], { code: hash.slice(0, 16) });
    expect([exit, out]).toEqual([0, expect.stringContaining(`${proofCode(hash)} is in this log\nEntry ${seq}: `)]);
    expect(out).not.toContain("cannot be shown");
  }
});

test.each([
  ["voided", stepOf(first(log, "void")), { voided: true, amended: false }, /voided/i],
  ["amended", stepOf(first(log, "amend")), { voided: false, amended: true }, /amended/i],
  ["sealed", log.findLast(({ hidden }) => hidden), { sealed: true }, /It is sealed/],
])("a battle that is %s is said to be, by code or by number", async (_, entry, found, words) => {
  for (const code of [proofCode(entry.hash), `#${entry.battle}`]) {
    expect((await run([whole], { code, json: true })).json.found).toMatchObject({ battle: entry.battle, ...found });
    const { out } = await run([whole], { code });
    expect(out).toMatch(words);
    expect(out).not.toContain("has not been voided");
  }
});

test("a log's text cannot move the terminal's cursor", async () => {
  const step = first(log, "step");
  const entries = forged(log, step, ({ start }) => Object.assign(start, { title: "\x1b[2J" }));
  const { exit, out } = await run([saved("escape.jsonl", jsonLines(entries))], { code: `${step.battle}` });
  expect([exit, out.includes("\x1b")]).toEqual([0, false]);
});

test.each([
  [[join(folder, "absent")], undefined, /Cannot read/],
  [[folder], undefined, /is not a file/],
  [[whole], "xyz", /neither a battle number nor a proof code/],
])("what cannot be checked is refused with its cause", async (paths, code, message) => {
  expect(await run(paths, { code })).toMatchObject({ exit: 1, out: "", err: expect.stringMatching(message) });
  expect((await run(paths, { code, json: true })).json).toEqual({ ok: false, error: expect.stringMatching(message) });
});
