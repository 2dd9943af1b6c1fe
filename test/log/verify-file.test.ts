import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { afterAll, expect, test, vi } from "vitest";
import { verifyFiles } from "../../src/cli/verify-file.ts";
import { proofCode } from "../../src/log/code.ts";
import { builtIn } from "../../src/rulesets/index.ts";
import { playEveryKind } from "./every-kind.ts";
import { first, forged, jsonLines, withHiddenLeftOut } from "./forge.ts";

const log = await playEveryKind();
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
  expect((await run(parts.slice(1))).out).toContain("Is a part left out?");
});

test("a false log fails, naming the first bad entry and why", async () => {
  const step = first(log, "step");
  const path = saved("false.jsonl", jsonLines(forged(log, step, ({ rolls }) => rolls[0].faces[0]++)));
  const { exit, out } = await run([path]);
  expect(exit).toBe(1);
  expect(out).toContain(`Entry ${step.seq} fails.\nIts dice are not the ones that its seed gives.`);
});

test("a shortened log passes alone, and fails against a later code", async () => {
  const path = saved("short.jsonl", jsonLines(log.slice(0, -1)));
  const code = proofCode(log.at(-1).hash);
  expect((await run([path])).exit).toBe(0);
  expect(await run([path], { code })).toMatchObject({ exit: 1, out: expect.stringContaining(`${code} is not in`) });
});

test("every entry is found by its code", async () => {
  for (const { hash, seq } of new Map(log.map((entry) => [entry.kind, entry])).values()) {
    const { exit, out } = await run([whole], { code: hash.slice(0, 16) });
    expect([exit, out]).toEqual([0, expect.stringContaining(`${proofCode(hash)} is in this log\nEntry ${seq}: `)]);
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
