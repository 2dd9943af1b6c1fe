import { expect, test } from "vitest";
import { commandsOf } from "../../src/commands/index.ts";
import { builtIn } from "../../src/rulesets/index.ts";
import { ANN, openTable } from "../support/table.ts";

const commands = commandsOf(builtIn);

test("the bot checks each command's rank itself, whatever Discord lets through", async () => {
  const table = await openTable();
  await table.as().run("setup role", { role: "77" });
  const before = await table.entries();
  for (const { name, who } of commands.filter(({ who }) => who !== "anyone")) {
    const caller = table.as(ANN, { roles: who === "manager" ? ["77"] : [] });
    expect(await caller.run(name), name).toMatchObject({ private: true, words: expect.stringMatching(/^Only /) });
  }
  expect(await table.entries()).toEqual(before);
});
