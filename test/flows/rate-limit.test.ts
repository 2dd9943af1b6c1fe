import { test } from "vitest";
import { expectPrivate, expectPublic, openStage } from "./stage.ts";

const stage = openStage({ RATE_LIMIT_PER_MINUTE: "2" });

test("the limit counts one member's recorded commands, and stops nobody from reading", async () => {
  const { ann, bob } = await stage.scene();
  expectPrivate(await ann.run("roll", { dice: "nonsense" }), "nonsense");
  for (const number of [1, 2]) expectPublic(await ann.run("roll", { dice: "d6" }), `Roll #${number}`);
  expectPrivate(await ann.run("roll", { dice: "d6" }), "2 recorded commands a minute", "Try again in");
  expectPublic(await ann.run("verify", { code: "1" }), "✅ Verified");
  expectPublic(await bob.run("roll", { dice: "d6" }), "Roll #3");
});
