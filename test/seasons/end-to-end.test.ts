import { mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { discordForTest, eventually, joinServer, openScene } from "../faults/scene.ts";
import { startBot } from "../support/bot.ts";

const HOUR = 3_600_000;

test("a season reaches its third report with one typed command from the moderator", { timeout: 240_000 }, async () => {
  const folder = mkdtempSync(join(tmpdir(), "umpire-clock-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const clock = join(folder, "clock");
  const setClock = (hours) => {
    writeFileSync(`${clock}.new`, String(hours * HOUR));
    renameSync(`${clock}.new`, clock);
  };
  setClock(0);
  const env = { CLOCK_FILE: clock, NODE_OPTIONS: `--import=${new URL("clock.js", import.meta.url)}` };
  const discord = await discordForTest({ deadline: 30_000 });
  const scene = await openScene(discord, env);
  const { server, mod, posted, codes } = await joinServer(scene);
  const postedWith = async (words) => {
    await expect.poll(() => posted.filter(({ text }) => text.includes(words)), { timeout: 60_000 }).toHaveLength(1);
    return posted.find(({ text }) => text.includes(words));
  };

  let { message } = await mod.command("season start");
  for (const tap of ["Realms", "Europe", "Reserves", "1 month", "Every 2 days", "Start"]) {
    expect(message.buttons[0].label).toBe(tap);
    ({ message } = await mod.press(message, tap));
  }
  expect((await postedWith("Season 1 begins")).text).toContain("</nation claim:");

  const [france, spain] = [server.member(), server.member()];
  await mod.press((await france.command("nation claim", { name: "France" })).message, "Approve");
  await mod.press((await spain.command("nation claim", { name: "Spain" })).message, "Approve");

  const home = async (player) => (await player.command("turn show")).message;
  const tapThrough = async (player, from, taps) => {
    let shown = from;
    for (const tap of taps) {
      const isButton = shown.buttons.some(({ label }) => label === tap);
      shown = (await (isButton ? player.press(shown, tap) : player.choose(shown, tap))).message;
    }
    return shown;
  };

  for (const turn of [1, 2, 3]) {
    const screen = await home(france);
    expect(screen.text).toContain("The turn is played");
    if (turn === 1) {
      const sealed = await tapThrough(france, screen, ["Give an order", "Belgium", "Order, and declare war"]);
      expect(sealed.text).toContain("sealed");
    } else {
      const { modal } = await france.press(screen, "Buy");
      expect((await france.submit(modal)).message.text).toContain("France buys");
    }
    await france.press(screen, "Done");

    setClock(48 * turn - 6);
    await eventually(() => posted.filter(({ text }) => text.includes("press Done"))).toHaveLength(turn);
    // The second deadline passes while the bot is down.
    if (turn === 2) await scene.bot.kill();
    setClock(48 * turn);
    if (turn === 2) await startBot(discord, { env: { ...env, DATABASE_URL: scene.bot.database } });
    await postedWith(`Turn ${turn} is closed`);
    expect((await postedWith(`The report on turn ${turn}.`)).files.map(({ name }) => name)).toContain("map.png");
  }
  expect(await codes()).toHaveLength(1);
  expect(discord.refusals).toEqual([]);
});
