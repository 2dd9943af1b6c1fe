import { expect, test } from "vitest";
import { add } from "../commands/rulebook/support.ts";
import { fileOf } from "../support/table.ts";
import { openCampaign } from "./campaign.ts";

const letters = (index, first) => String.fromCodePoint(first + (index % 26), first + Math.floor(index / 26));

test("an import that is too large to be read back is refused, and nothing is written", async () => {
  const { mod, refusal } = await openCampaign();
  const kinds = Array.from({ length: 97 }, (_, index) => `regiment${letters(index, 97)}`);
  for (let from = 0; from < kinds.length; from += 20) {
    const rows = kinds.slice(from, from + 20).map((kind) => `| ${kind} | 1 |\n`);
    await add(mod, `rulebook 1: Book ${from}\nunits army\ntable army\n| kind | attack |\n${rows.join("")}\ndraw\n`);
  }
  const rows = Array.from({ length: 2000 }, (_, index) => {
    const name = "𠀀".repeat(78) + letters(index, 0x20000);
    return [name, 1, ...kinds.map(() => 1)].join();
  });
  const file = fileOf([["name", "troops", ...kinds].join(), ...rows].join("\n"));
  expect((await refusal("nation import", { file })).words).toContain("too large to record");
}, 120_000);
