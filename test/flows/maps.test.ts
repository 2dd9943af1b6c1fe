import { expect } from "vitest";
import { payloadOf } from "../../src/discord/payload.ts";
import { honeycomb, pngOf } from "../maps/paint.ts";
import { expectPrivate, expectPublic, openStage, test } from "./stage.ts";

const stage = openStage();

test("a painted map of over 1 MB is previewed in private, loaded, fought over and drawn with the report", async () => {
  const { server, mod, ann } = await stage.scene();
  const { width, height, colourAt } = honeycomb(3, 2, 60, 2);
  const bytes = Buffer.concat([pngOf(width, height, colourAt), Buffer.alloc(2 ** 21)]);
  const preview = await mod.run("map load", { file: { name: "map.png", bytes } });
  expectPrivate(preview, "6 places", "painted picture");
  expect(preview.files.map(({ name }) => name)).toEqual(["map.png"]);
  const posted = (words) => server.channel.messages.find(({ text, ephemeral }) => !ephemeral && text.includes(words));
  await mod.press(preview, "Load with no new nations");
  await stage.discord.until(() => posted("The map is loaded"), "the announcement");

  await mod.run("setup rule", { setting: "turn.game", value: "kalranian" });
  await mod.run("calendar set", { date: "1 August 1914", "turn-length": "1 month" });
  await mod.run("nation add", { name: "Norvane", troops: "9000", owner: ann });
  await mod.run("place edit", { name: "1", owner: "Norvane" });
  await mod.run("army add", { nation: "Norvane", name: "First", holds: "5000", place: "Place 1" });
  await ann.run("move", { force: "First", to: "2" });
  const own = await ann.run("turn show");
  expectPrivate(own, "Place 2");
  const plan = await mod.run("turn close");
  expectPublic(plan, "Place 2");
  await mod.press(plan, "Roll all");
  await stage.discord.until(() => posted("The report on turn"), "the report");
  for (const { files } of [own, plan, posted("The report on turn")])
    expect(files.map(({ name }) => name)).toEqual(["map.png"]);
}, 120_000);

test("a picture's alt text is its attachment's description", () => {
  const { body } = payloadOf({ files: [{ name: "map.png", data: new Uint8Array(1), alt: "Map: Europe." }] }, 100);
  expect(body.attachments).toEqual([{ id: "0", filename: "map.png", description: "Map: Europe." }]);
});
