import { expect, test } from "vitest";
import { startBot } from "../support/bot.ts";
import { discordForTest } from "./scene.ts";

test("a file arrives though it takes longer to upload than the 15 seconds that discord.js allows", async () => {
  const discord = await discordForTest({ deadline: 20_000 });
  await startBot(discord);
  const download = async () => (await discord.servers[0].member().command("log verifier")).message.files[0].bytes;
  const { length } = await download();
  discord.network.uploadSpeed = length / 16;
  expect(await download()).toHaveLength(length);
});
