import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { createChecker } from "../../src/log/check/index.ts";
import { proofCode } from "../../src/log/code.ts";
import { entrySchema } from "../../src/log/entry.ts";
import { event } from "../../src/log/events.ts";
import { seededDice } from "../../src/rng/dice.ts";
import { hash } from "../../src/rng/hash.ts";
import { deriveSeed } from "../../src/rng/seed.ts";
import { builtIn } from "../../src/rulesets/index.ts";

const doc = readFileSync(new URL("../../docs/log-format.md", import.meta.url), "utf8").replace(/ +\|/g, " |");
const vector = (name) => new RegExp(`^\\| ${name} \\| \`(\\w+)\` \\|$`, "m").exec(doc)[1];

test("the documented commitment, seed and block follow from the documented secret", () => {
  expect(hash(vector("secret"))).toBe(vector("commitment"));
  expect(deriveSeed(vector("secret"), vector("interaction"))).toBe(vector("seed"));
  const block = createHash("sha256").update(`${vector("seed")}00000000`, "hex");
  expect(block.digest("hex")).toBe(vector("block 0"));
});

test("the documented faces are the ones that the seed gives", () => {
  const rows = [...doc.matchAll(/^\| `([\dd ]+)` \| `([\d ]+)` \|$/gm)];
  expect(rows).toHaveLength(3);
  for (const [, handfuls, faces] of rows) {
    const dice = seededDice(vector("seed"));
    const drawn = handfuls.split(" ").flatMap((handful) => {
      const [length, sides] = handful.split("d").map(Number);
      return Array.from({ length }, () => dice(sides));
    });
    expect(drawn.join(" ")).toBe(faces);
  }
});

test("the documented log verifies and has the documented code", () => {
  const checker = createChecker(builtIn);
  for (const line of /```jsonl\n(.+?)\n```/s.exec(doc)[1].split("\n")) checker.add(JSON.parse(line));
  expect(checker.summary()).toMatchObject({ entries: 2, battles: 1 });
  expect(doc).toContain(`proof code is \`${proofCode(checker.summary().head)}\``);
});

test("every kind and field of the format is documented", () => {
  const kinds = event.options.flatMap(({ shape }) => [shape.kind.value, ...Object.keys(shape.body.shape)]);
  for (const name of [...Object.keys(entrySchema.shape), ...kinds]) expect(doc).toMatch(new RegExp(`\`${name}\\??\``));
});
