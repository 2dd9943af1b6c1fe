import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { startBot } from "../support/bot.ts";
import { discordForTest, joinServer, openScene } from "./scene.ts";

test("an import's buttons carry it on after the bot is killed", async () => {
  const discord = await discordForTest({ deadline: 30_000 });
  const scene = await openScene(discord);
  const { mod } = await joinServer(scene);
  const file = { name: "armies.csv", bytes: readFileSync("test/fixtures/imports/statistics-export.csv") };
  const which = await mod.command("nation import", { file });
  await scene.bot.kill();

  await startBot(discord, { env: { DATABASE_URL: scene.bot.database } });
  const preview = await mod.press(which.message, "1938");
  expect(preview.message.text).toContain("Farrowen: 554,500");
  expect((await mod.press(preview.message, "Import")).message.text).toContain("5 nations imported");
});
