import { expect } from "vitest";
import { answerTo, expectPrivate, expectPublic, labelsOn, openStage, test } from "./stage.ts";

const stage = openStage();

async function world() {
  const scene = await stage.scene();
  const { mod, ann, bob } = scene;
  await mod.run("nation add", { name: "Kest", troops: "500k", owner: ann });
  await mod.run("nation add", { name: "Yarrow", troops: "400k", owner: bob });
  for (const name of ["First", "Second", "Third"]) await mod.run("army add", { nation: "Kest", name, holds: "100k" });
  for (const name of ["Guard", "Hill", "Marsh", "Coast", "River", "Pass", "Ford", "Keep", "Wall"])
    await mod.run("army add", { nation: "Yarrow", name, holds: "40k" });
  return scene;
}

/** A button is one tap. A menu is two: one opens it, and one picks. */
async function tapsTo(member, message, labels) {
  let taps = 0;
  for (const label of labels) {
    expectPrivate(message);
    const isButton = labelsOn(message).includes(label);
    await (isButton ? member.press(message, label) : member.choose(message, label));
    taps += isButton ? 1 : 2;
  }
  return taps;
}

test("on a server with all five games, a request takes four taps, and six if both action and target are in a menu", async () => {
  const { server, mod, ann, bob, posted, pinged } = await world();
  const role = server.addRole();
  await mod.run("setup role", { role });

  const steps = await ann.run("attack");
  expect(await tapsTo(ann, steps, ["WWI land", "Second", "Yarrow Guard", "Request"])).toBe(4);
  expectPublic(await posted("Request: "), "Second", "Guard", "100,000", "40,000");
  await Promise.all([pinged(role), pinged(bob)]);
  expect(steps.components).toEqual([]);

  expect(await tapsTo(ann, await ann.run("attack"), ["WWI blockade", "Third", "Yarrow Wall", "Request"])).toBe(6);
  expectPublic(await posted("Wall", server.channel));
});

test("an action's options are selects and checkboxes, which remember what was set and can be cleared", async () => {
  const { ann } = await stage.scene();
  const steps = await ann.run("attack");
  await ann.press(steps, "WWI land");
  await ann.submit((await ann.press(steps, "Fill it in")).modal, { Attacker: "Kest 9k", Defender: "Yarrow 8k" });
  const options = async () => (await ann.press(steps, "Options")).modal;

  const set = { "Attacker modifiers": ["artillery", "surprise"], Meeting: true, Weather: ["rain"] };
  expectPrivate(await answerTo(ann.submit(await options(), set)), "meeting: true", "weather: rain", "%");
  const { fields } = await options();
  expect(fields.map(({ value }) => value)).toEqual([
    expect.arrayContaining(["artillery", "surprise"]),
    [],
    [],
    true,
    ["rain"],
  ]);
  await ann.submit(await options(), { Meeting: false, Weather: [] });
  expect(steps.text).not.toMatch(/meeting: |weather: /);
});
