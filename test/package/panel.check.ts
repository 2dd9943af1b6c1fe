// A bot panel, as the generic Node egg of Pterodactyl and Pelican runs one: see "A bot panel" in docs/hosting.md.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { startDiscord } from "../support/discord/index.ts";
import { npm, ROOT, run, scratchFolder } from "./scratch.ts";

const CAP_MB = 256;
/** What the guide advises for a game on a map. */
const MAP_CAP_MB = 512;

const scratch = scratchFolder();
const home = join(scratch, "container");
const tools = join(scratch, "tools");

/** The processes of a session, with the memory of each that the system cannot take back: all but its mapped files. */
function processesOf(session) {
  return readdirSync("/proc").flatMap((pid) => {
    try {
      const status = readFileSync(`/proc/${pid}/status`, "utf8");
      const field = (name) => Number(new RegExp(`^${name}:\\s+(\\d+)`, "m").exec(status)[1]);
      return /^\d+$/.test(pid) && field("NSsid") === session
        ? [{ name: status.split(/\s/)[1], mb: field("RssAnon") / 1024 }]
        : [];
    } catch {
      return [];
    }
  });
}

/** Runs a shell line, and kills all that it started if together they pass the cap, as a panel's container would. */
function runCapped(line) {
  const own = Object.entries(process.env).filter(([name]) => !/^(DISCORD_|DATABASE_URL|VITEST|NODE_ENV)/.test(name));
  // Node picks a small heap by itself in a container. It cannot see this cap, so it is told.
  const small = "--max-old-space-size=192 --max-semi-space-size=2";
  const env = { ...Object.fromEntries(own), NODE_OPTIONS: small, npm_config_prefer_offline: "true" };
  const child = spawn("bash", ["-c", line], { cwd: home, env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const seen = { output: "", peak: 0, cap: CAP_MB, names: () => processesOf(child.pid).map(({ name }) => name) };
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (seen.output += text));
  const kill = () => processesOf(child.pid).length > 0 && process.kill(-child.pid, "SIGKILL");
  const watch = setInterval(() => {
    const mb = processesOf(child.pid).reduce((total, { mb }) => total + mb, 0);
    seen.peak = Math.max(seen.peak, Math.round(mb));
    if (mb > seen.cap) kill();
  }, 50);
  const exited = once(child, "close").then(([code]) => {
    clearInterval(watch);
    return code;
  });
  onTestFinished(() => kill());
  return Object.assign(seen, { exited });
}

/** Starts the bot with this line and fights a battle. */
async function expectToPlay(line) {
  const discord = await startDiscord({ deadline: 20_000 });
  onTestFinished(() => discord.close());
  writeFileSync(join(home, ".env"), `DISCORD_TOKEN=${discord.token}\nDISCORD_API_URL=${discord.apiUrl}\n`);
  const panel = runCapped(line);
  const stopped = panel.exited.then(() =>
    Promise.reject(new Error(`It stopped at ${panel.peak} MB:\n${panel.output}`)),
  );
  const whileItRuns = (work) => Promise.race([work, stopped]);
  const [server] = discord.servers;
  await whileItRuns(vi.waitUntil(() => server.commands.length > 0, { timeout: 100_000 }));

  const mod = server.member({ manager: true });
  const answerTo = async (sent) => (await whileItRuns(sent)).message;
  const card = await answerTo(
    mod.command("battle kalranian roll", { attacker: "Norvane 400k", defender: "Eskar 250k" }),
  );
  expect(card.text).toMatch(/Battle #\d/);
  console.log(`Up to a first battle: ${panel.peak} MB`);
  return { panel, mod, answerTo };
}

describe.runIf(process.platform === "linux")(`a panel with ${CAP_MB} MB`, () => {
  beforeAll(async () => {
    await run(scratch, "git", ["clone", "--quiet", ROOT, home]);
    await npm(scratch, "install", "--global", "--prefix", tools, "ts-node@10", "typescript@5");
  });

  test("installs it without dev dependencies, after which the umpire command works", async () => {
    const install = runCapped("npm install --production && node bin/umpire.js --version");
    expect(await install.exited, `${install.peak} MB\n${install.output}`).toBe(0);
    expect(existsSync(join(home, "node_modules/typescript"))).toBe(false);
  });

  test("installs again at every start, and runs index.js through ts-node", async () => {
    writeFileSync(join(home, ".npmrc"), "omit=dev\n");
    await expectToPlay(`npm install; ${tools}/bin/ts-node --esm index.js`);
  });

  test("runs index.js with Node though nothing was built, keeps no compiler running, and draws a map", async () => {
    rmSync(join(home, "dist"), { recursive: true });
    const { panel, mod, answerTo } = await expectToPlay("node index.js");
    expect((await answerTo(mod.command("log verifier"))).files).toHaveLength(1);
    await expect.poll(panel.names, { timeout: 10_000 }).not.toContain("esbuild");
    console.log(`With the verifier page: ${panel.peak} MB`);

    panel.cap = MAP_CAP_MB;
    await answerTo(mod.press(await answerTo(mod.command("map load", { map: "provinces", only: "Europe" })), "Load"));
    expect((await answerTo(mod.command("map show"))).files[0].name).toBe("map.png");
    console.log(`With a map: ${panel.peak} MB`);
  });
});
