import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { playDictated, playSeeded } from "../../src/engine/practice.ts";
import { Refusal } from "../../src/engine/refusal.ts";
import { declareBattle } from "../../src/reading/input.ts";

/** Plays one action with dictated `dice`, or else from a `seed`. */
export function resolve(ruleset, actionId, options, { dice, seed = "0".repeat(64), answers, settings }: Practice = {}) {
  const action = ruleset.actions.find(({ id }) => id === actionId);
  const battle = declareBattle(ruleset, action, options, settings);
  return { battle, ...(dice ? playDictated(battle, dice, answers) : playSeeded(battle, seed, answers)) };
}

interface Practice {
  dice?: number[];
  seed?: string;
  answers?: string[];
  settings?: Record<string, string>;
}

export function readCases(name) {
  const text = readFileSync(new URL(`../fixtures/cases/${name}.jsonl`, import.meta.url), "utf8");
  return text
    .trim()
    .split("\n")
    .map((line, index) => ({ line: index + 1, about: "", ...JSON.parse(line) }));
}

/** One test for each model-written case in a file. */
export function testCases(ruleset, name) {
  test.each(readCases(name))(`${name} case $line $about`, (given) => {
    const run = () => resolve(ruleset, given.command.split(" ")[2], given.options, given);
    if ("refused" in given) {
      expect(run).toThrow(Refusal);
      expect(run).toThrow(new RegExp(given.refused));
    } else if (given.expectInput) expect(run().battle.input).toMatchObject(given.expectInput);
    else expect(run().outcome).toMatchObject(given.expect);
  });
}
