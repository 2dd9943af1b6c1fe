import { expect, test } from "vitest";
import { practise, withDraft } from "../../../src/commands/practice.ts";
import { Refusal } from "../../../src/engine/refusal.ts";
import { builtIn } from "../../../src/rulesets/index.ts";
import { readCases } from "../../support/rules.ts";
import { rulebookIn } from "./support.ts";

test.each(readCases("rulebooks"))("case $line: $about", async (given) => {
  const run = async () => practise(withDraft(builtIn, given.rulebook ?? rulebookIn(given.rulebookFile)), given);
  if ("refused" in given) {
    const refusal = await run().catch((error) => error);
    expect(refusal).toBeInstanceOf(Refusal);
    expect(refusal.message).toContain(given.refused);
    return;
  }
  const { outcome } = (await run()).data;
  if (given.expect === null) expect(outcome).toBeNull();
  else expect(outcome).toMatchObject(given.expect);
  if (given.expect?.unitsLost) expect(outcome.unitsLost).toEqual(given.expect.unitsLost);
});
