import { readFileSync } from "node:fs";
import { test } from "vitest";
import { discordForTest, eventually, FORCES, RESULT } from "../faults/scene.ts";
import { startBot } from "../support/bot.ts";

test("a checkout compiles its source and runs the bot, as npm start does", async () => {
  const [, main] = /^node (\S+)$/.exec(JSON.parse(readFileSync("package.json", "utf8")).scripts.start);
  const discord = await discordForTest({ deadline: 20_000 });
  await startBot(discord, { main: `${process.cwd()}/${main}` });
  const [server] = discord.servers;
  await server.member({ manager: true }).command("battle kalranian roll", FORCES);
  await eventually(() => server.channel.messages[0]?.text).toMatch(RESULT);
});
