import { expectPrivate, expectPublic, openStage, test } from "./stage.ts";

const stage = openStage({ RATE_LIMIT_PER_MINUTE: "2" });

test("the limit counts one member's recorded commands, and apart from them the costly reads", async () => {
  const { ann, bob } = await stage.scene();
  expectPrivate(await ann.run("roll", { dice: "nonsense" }), "nonsense");
  for (const number of [1, 2]) expectPublic(await ann.run("roll", { dice: "d6" }), `Roll #${number}`);
  expectPrivate(await ann.run("roll", { dice: "d6" }), "2 recorded commands a minute", "Try again in");
  for (const code of ["1", "2"]) expectPublic(await ann.run("verify", { code }), "✅ Verified");
  expectPrivate(await ann.run("log show", { code: "1" }), "2 costly commands a minute", "Try again in");
  expectPrivate(await ann.run("log list"), "#2");
  expectPublic(await bob.run("verify", { code: "1" }), "✅ Verified");
  expectPublic(await bob.run("roll", { dice: "d6" }), "Roll #3");
});
