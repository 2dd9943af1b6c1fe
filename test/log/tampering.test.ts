import { describe, expect, test } from "vitest";
import { hashOf } from "../../src/log/entry.ts";
import { KINDS } from "../../src/log/events.ts";
import { hash } from "../../src/rng/hash.ts";
import { rulesets } from "../../src/rulesets/index.ts";
import { playEveryKind } from "./every-kind.ts";
import { bodyOf, checkerAfter, edited, first, flawIn, flawOf, forged, summaryOf, withHiddenLeftOut } from "./forge.ts";

const log = await playEveryKind();

/** Another value of the same shape, so that it is the proof that fails and not the parsing. */
function another(value) {
  if (typeof value === "boolean") return !value;
  if (typeof value === "number") return value + 1;
  if (typeof value !== "string") return "forged";
  if (KINDS.includes(value)) return value === "decline" ? "withdraw" : "decline";
  return value.slice(0, -1) + (value.endsWith("0") ? "1" : "0");
}

/** The path to each field of a value, at every depth. A list stands for itself by its first item. */
function fieldsOf(value, path = []) {
  const keys = typeof value === "object" && value ? Object.keys(Array.isArray(value) ? value.slice(0, 1) : value) : [];
  return keys.length === 0 ? [path] : keys.flatMap((key) => fieldsOf(value[key], [...path, key]));
}

const changing = (path) => (body) => {
  const holder = path.slice(0, -1).reduce((value, key) => value[key], body);
  holder[path.at(-1)] = another(holder[path.at(-1)]);
};

/** Each line fails in the entry's place. One checker takes them all, and the true entry after them. */
function expectEachFails(entry, lines) {
  const checker = checkerAfter(log.slice(0, entry.seq));
  for (const [name, line] of lines) expect(flawOf(() => checker.add(line))?.seq, name).toBe(entry.seq);
  expect(checker.add(entry)).toEqual(entry);
}

test("the log under test holds every kind of entry and every action, and is true", () => {
  expect(new Set(log.map(({ kind }) => kind))).toEqual(new Set(KINDS));
  const starts = log.flatMap((entry) => bodyOf(entry).start ?? []);
  const actions = rulesets.flatMap(({ id, actions }) => actions.map((action) => `${id} ${action.id}`));
  expect(new Set(starts.map(({ ruleset, action }) => `${ruleset} ${action}`))).toEqual(
    new Set([...actions, "duel roll"]),
  );
  expect(summaryOf(log)).toEqual({
    server: log[0].server,
    entries: log.length,
    battles: starts.length,
    sealed: 0,
    sealedOrders: 0,
    rotations: [{ seq: first(log, "rotate").seq, ...bodyOf(first(log, "rotate")) }],
    head: log.at(-1).hash,
  });
});

describe.each(KINDS)("an entry of kind %s", (kind) => {
  // A sealed order may be left out until it is opened, and so may a turn's secret.
  const entry = first(log, kind, ({ content }) => !["attack", "secret"].includes(content?.type));
  const { seq } = entry;

  test("fails with any field changed or missing", () => {
    const lines = Object.keys(entry).flatMap((field) => [
      [`${field} changed`, { ...entry, [field]: another(entry[field]) }],
      [`${field} missing`, { ...entry, [field]: undefined }],
    ]);
    expectEachFails(entry, lines);
  });

  test("fails with any field of its body changed, even if its own digest and hash are made to fit", () => {
    const tried = new Set();
    for (const sample of log.slice(0, -1).filter((other) => other.kind === kind)) {
      const changes = new Map();
      for (const path of fieldsOf(bodyOf(sample))) {
        // Inputs and outcomes differ with every action, and are forged one by one below.
        const field = path.join(".").replace(/(input|outcome|settings)\..*/, "$1");
        if (tried.has(field)) continue;
        tried.add(field);
        changes.set(field, edited(sample, changing(path)));
      }
      if (changes.size > 0) expectEachFails(sample, changes);
      for (const [field, changed] of changes) {
        const digested = { ...changed, digest: hash(changed.body) };
        const flaw = flawIn(log.with(sample.seq, { ...digested, hash: hashOf(digested) }));
        expect([sample.seq, sample.seq + 1], field).toContain(flaw?.seq);
      }
    }
    expect(tried).toContain("at");
  });

  test("fails when dropped, repeated or swapped with the next", () => {
    expect(flawIn(log.toSpliced(seq, 1))?.seq).toBe(seq);
    expect(flawIn(log.toSpliced(seq, 0, entry))?.seq).toBe(seq + 1);
    expect(flawIn(log.toSpliced(seq, 2, log[seq + 1], entry))?.seq).toBe(seq);
  });

  test("fails with its body blanked", () => {
    expect(flawIn(log.with(seq, { ...entry, body: null }))).toEqual({ seq, why: expect.stringMatching(/left out/) });
  });
});

test("no field of any step's dice or outcome can be forged, even with every hash recomputed", () => {
  for (const entry of log.filter(({ kind }) => ["step", "propose", "amend"].includes(kind))) {
    const { rolls, outcome } = bodyOf(entry);
    for (const path of fieldsOf({ rolls, outcome })) {
      const flaw = flawIn(forged(log.slice(0, entry.seq + 1), entry, changing(path)));
      expect(flaw?.seq, path.join(".")).toBe(entry.seq);
    }
  }
});

test("a hidden battle's bodies may be left out, and are counted as sealed", () => {
  const exported = withHiddenLeftOut(log);
  const sealed = exported.filter(({ kind, body }) => kind === "step" && body === null).length;
  expect(sealed).toBeGreaterThan(0);
  expect(summaryOf(exported)).toEqual({ ...summaryOf(log), sealed, sealedOrders: 1 });
});

test("a revealed battle's body may not be left out", () => {
  const reveal = first(log, "reveal");
  const step = first(log, "step", (_, { battle }) => battle === reveal.battle);
  expect(flawIn(log.with(step.seq, { ...step, body: null }))).toEqual({
    seq: step.seq,
    why: `Its body is left out, though entry ${reveal.seq} reveals it.`,
  });
});

test("a newer format is named as such", () => {
  expect(flawIn(log.with(3, { format: 2 }))).toEqual({
    seq: 3,
    why: expect.stringMatching(/format 2, which is newer/),
  });
});

test.each([[null], [7], ["text"], [[]], [{ ...log[1], extra: 1 }]])("the line %j is no entry", (line) => {
  expect(flawIn(log.with(1, line))).toEqual({ seq: 1, why: expect.stringMatching(/not a log entry/) });
});
