import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parseSlash } from "../../src/cli/slash.ts";
import { commandsOf } from "../../src/commands/index.ts";
import { withDraft } from "../../src/commands/practice.ts";
import { builtIn } from "../../src/rulesets/index.ts";
import { language } from "../../src/rulesets/rulebook/index.ts";
import { tableWith } from "../commands/rulebook/support.ts";
import { fight, review } from "../rulesets/rulebook/support.ts";
import { resolve } from "../support/rules.ts";
import { fileOf } from "../support/table.ts";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const GUIDE = read("docs/rulebooks.md");
const blocksIn = (text) => [...text.matchAll(/^```(\w*)\n(.*?)^```/gms)].map(([, kind, text]) => ({ kind, text }));
const rulebooks = blocksIn(GUIDE + read("README.md")).filter(({ kind }) => kind === "rulebook");

test.each(rulebooks)(
  "rulebook %# of the manual passes its examples, has nothing to point out, and plays",
  ({ text }) => {
    expect(review(text).remarks).toEqual([]);
    const ruleset = language.compile(text);
    for (const { id, examples } of ruleset.actions) {
      const { outcome, question } = resolve(ruleset, id, examples[0]);
      expect(question ?? outcome.winner).toBeTruthy();
    }
  },
);

test("each command in the manual works with the rulebook above it", async () => {
  const { mod } = await tableWith();
  const blocks = blocksIn(GUIDE);
  const commands = blocks.filter(({ text }) => text.startsWith("/"));
  expect(commands).toHaveLength(5);
  for (const block of commands) {
    const { text } = blocks[blocks.indexOf(block) - 1];
    const { command, options } = parseSlash(commandsOf(withDraft(builtIn, text)), block.text);
    if (command.name === "rulebook try") options.file = fileOf(text);
    else await mod.submit({ form: { id: "rulebook:add" } }, { text });
    const { refused, words, data } = await mod.run(command.name, options);
    expect(refused, words).toBeUndefined();
    expect(data.outcome?.winner ?? data.ledger).toBeTruthy();
  }
});

test.each([...GUIDE.matchAll(/^\| `([^`]+)` \| (−?\d+) \|$/gm)].map(([, ...row]) => row))(
  "%s is %s",
  (formula, value) => {
    expect(fight(`say "{${formula}}"`).trail[0].text).toBe(value);
  },
);
