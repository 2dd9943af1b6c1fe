import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Refusal } from "../../src/engine/refusal.ts";
import { checkExport } from "../../src/log/check/export.ts";
import { Flaw } from "../../src/log/check/index.ts";
import { builtIn } from "../../src/rulesets/index.ts";
import { playEveryKind } from "./every-kind.ts";
import { bodyOf, flawIn, jsonLines, rechain } from "./forge.ts";

const log = await playEveryKind();
const numRuns = 40;

const pathsIn = (value, path = []) => [
  path,
  ...(typeof value === "object" && value !== null
    ? Object.keys(value)
        .slice(0, Array.isArray(value) ? 2 : undefined)
        .flatMap((key) => pathsIn(value[key], [...path, key]))
    : []),
];

const DEEP = `${"[".repeat(20_000)}${"]".repeat(20_000)}`;
const ODD = [
  "null",
  "[]",
  "{}",
  "[null]",
  '""',
  "0",
  "-1",
  "0.5",
  "9007199254740991",
  "1e999",
  '"__proto__"',
  '{"__proto__":1}',
  DEEP,
];

/** The log up to a little after this entry, with other JSON at one place in its body and every hash made to fit. */
function forged(seq: number, place: number, json: string) {
  const holder = { body: bodyOf(log[seq]) };
  const paths = pathsIn(holder.body, ["body"]);
  const path = paths[place % paths.length];
  path.slice(0, -1).reduce((value, key) => value[key], holder)[path.at(-1)] = "<here>";
  const body = JSON.stringify(holder.body).replace('"<here>"', () => json);
  return rechain(log.slice(0, seq + 10).with(seq, { ...log[seq], body }));
}

test("whatever a body holds, the checker gives a verdict and blames no earlier entry", () => {
  const json = fc.oneof({ arbitrary: fc.constantFrom(...ODD), weight: 3 }, { arbitrary: fc.json(), weight: 1 });
  fc.assert(
    fc.property(fc.noBias(fc.nat(log.length - 1)), fc.noBias(fc.nat(10_000)), json, (seq, place, text) => {
      expect(flawIn(forged(seq, place, text))?.seq ?? seq).toBeGreaterThanOrEqual(seq);
    }),
    { numRuns, endOnFailure: true },
  );
});

test("an input that is nested too deep to compare is a flaw", () => {
  const { seq } = log.find((entry) => entry.kind === "step" && bodyOf(entry).start?.request);
  const place = pathsIn(bodyOf(log[seq])).findIndex((path) => path.join() === "start,input,attacker");
  expect(flawIn(forged(seq, place, DEEP))?.seq).toBe(seq);
});

test("a damaged file is refused, found false or still the true log", async () => {
  const start = log.slice(0, 6);
  const plain = Buffer.from(jsonLines(start));
  const files = fc.constantFrom(plain, gzipSync(plain), Buffer.from(`\ufeff${plain}`, "utf16le"));
  const splice = fc.tuple(fc.noBias(fc.nat(100_000)), fc.nat(50), fc.uint8Array({ maxLength: 8 }));
  const check = async (file, [place, cut, put]) => {
    const at = place % file.length;
    const damaged = new Blob([file.subarray(0, at), put, file.subarray(at + cut)]);
    const verdict = await checkExport([{ name: "log", stream: () => damaged.stream() }], builtIn, () => {}).catch(
      (error) => error,
    );
    if (verdict instanceof Refusal || verdict instanceof Flaw) return;
    expect(start.map(({ hash }) => hash)).toContain(verdict.head);
  };
  await fc.assert(fc.asyncProperty(files, splice, check), { numRuns });
});
