import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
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

test.each(["18.20.5", "20.18.3"])("Node %s is told which version to get, with no stack trace", (version) => {
  const pretend = `data:text/javascript,Object.defineProperty(process.versions, "node", { value: "${version}" })`;
  const { status, stderr } = spawnSync(process.execPath, ["--import", pretend, "bin/umpire.js"], { encoding: "utf8" });
  expect(stderr).toMatch(/^Umpire needs Node.js 20.19 or newer.*\nInstall Node.js 24.*\n$/);
  expect(status).toBe(1);
});
