import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { PNG } from "pngjs";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { games } from "../../src/rulesets/index.ts";
import { startBot } from "../support/bot.ts";
import { startDiscord } from "../support/discord/index.ts";
import { npm, ROOT, run, scratchFolder } from "./scratch.ts";

const SIDES = { attacker: "Germany 200k", defender: "France 150k" };
const FLAGS = ["--attacker", SIDES.attacker, "--defender", SIDES.defender];

const scratch = scratchFolder();
const clone = join(scratch, "clone");
let tarball = "";

// With a bare environment, so that a developer's own token and database are out of reach.
const runBare = (cwd, program, ...args) => run(cwd, program, args, { PATH: process.env.PATH, HOME: scratch });

// A clone, so this checks what is committed.
beforeAll(async () => {
  await run(scratch, "git", ["clone", "--quiet", ROOT, clone]);
  await npm(clone, "ci", "--ignore-scripts");
  tarball = join(clone, (await npm(clone, "pack", "--silent")).trim());
});

test("the lock file names no registry", () => {
  expect(readFileSync(join(clone, "package-lock.json"), "utf8")).not.toContain('"resolved"');
});

describe.each([
  { from: "a tarball, globally", global: true, source: () => tarball },
  { from: "a git URL, into a project", global: false, source: () => `git+${pathToFileURL(clone)}` },
])("installed from $from", ({ global, source }) => {
  const home = mkdtempSync(join(scratch, "home-"));
  const bin = join(home, global ? "bin/umpire" : "node_modules/.bin/umpire");
  const umpire = (...args) => runBare(home, bin, ...args);
  // A question exits with 1, and its JSON has the buttons that answer it.
  const json = async (...args) => JSON.parse(await umpire(...args, "--json").catch((error) => error.cause.stdout));
  const press = ({ buttons }, wanted) => json("press", buttons.find(({ label }) => label === wanted).id);

  beforeAll(async () => {
    writeFileSync(join(home, "package.json"), '{ "type": "module" }');
    await npm(home, "install", source(), ...(global ? ["--global", "--prefix", home] : []));
  });

  test("it resolves a battle from its tables, and records it", async () => {
    const { outcome } = JSON.parse(await umpire("battle", "wwi", "land", ...FLAGS, "--json"));
    expect(outcome.losses.attacker).toHaveLength(1);
    expect(await umpire("log", "list")).toContain("Germany");
  });

  test("it plays a server's own rulebook, in a battle and in a turn", async () => {
    writeFileSync(join(home, "duel.txt"), "rulebook 1: Duel\nattacker wins\nloser loses d10");
    await press(await json("rulebook", "add", "--file", "duel.txt"), "Add");
    expect((await json("battle", "duel", "roll", ...FLAGS)).outcome.winner).toBe("attacker");

    await umpire("calendar", "set", "--date", "1914-08-01", "--turn-length", "1 week");
    for (const name of ["Ash", "Elm"]) await umpire("nation", "add", name, "--troops", "500");
    await umpire("war", "declare", "--attacker", "Ash", "--defender", "Elm");
    await umpire("order", "duel", "roll", "--attacker", "Ash", "--defender", "Elm");
    const { report } = await press(await json("turn", "close"), "Roll all");
    expect(report).toMatchObject({ nations: [{ name: "Elm" }], next: { date: "1914-08-08", turn: 2 } });
    const { files } = await json("log", "export", "--out", home);
    expect((await json("verify", "--file", files[0])).ok).toBe(true);
  });

  test("it works out long odds", async () => {
    const hosts = ["--attacker", "1m", "--defender", "1m", "--attacker-spends", "rate", "--defender-spends", "rate"];
    expect(JSON.parse(await umpire("odds", "wardice", "fight", ...hosts, "--json")).outcome.runs).toBeGreaterThan(100);
  });

  test("it draws the same chart as the checkout, lettering and all", async () => {
    const odds = ["odds", "kalranian", "roll", ...FLAGS, "--out"];
    await umpire(...odds, home);
    await runBare(clone, "npm", "run", "umpire", "--", ...odds, clone);
    expect(readFileSync(join(home, "odds.png")).equals(readFileSync(join(clone, "odds.png")))).toBe(true);
  });

  test("it draws a map from its own data", async () => {
    await press(await json("map", "load", "--map", "countries", "--only", "Europe"), "Load");
    await umpire("map", "show", "--out", home);
    const { width, data } = PNG.sync.read(readFileSync(join(home, "map.png")));
    expect(width).toBeGreaterThan(500);
    expect(new Set(new Uint32Array(Uint8Array.from(data).buffer)).size, "its colours").toBeGreaterThan(100);
  });

  test("it hands out the verifier page", async () => {
    await umpire("log", "verifier", "--out", home);
    expect(readFileSync(join(home, "umpire-verifier.html"), "utf8")).toMatch(/<script>.*kalranian/s);
  });

  test("it runs the bot", async () => {
    const discord = await startDiscord();
    onTestFinished(() => discord.close());
    const bot = await startBot(discord, { main: bin });
    const reply = await discord.servers[0].member({ manager: true }).command("battle wwi land", SIDES);
    expect(reply.message.text).toContain("Battle #1");
    expect(await bot.stop()).toBe(0);
  });

  if (global) return;

  test("a program can import it, with types", async () => {
    cpSync(join(import.meta.dirname, "consumer.ts"), join(home, "consumer.ts"));
    await runBare(home, join(ROOT, "node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "consumer.ts");
    expect(JSON.parse(await runBare(home, "node", "consumer.js"))).toEqual({
      verdict: "The attacker wins",
      replays: true,
      chance: 0.5,
      games: games.map(({ id }) => id),
    });
  });
});

test("an install in a checkout builds it without tsc, which a small host cannot run", async () => {
  rmSync(join(clone, "dist"), { recursive: true });
  await npm(clone, "install");
  expect(["index.js", "index.d.ts"].map((name) => existsSync(join(clone, "dist", name)))).toEqual([true, false]);
  expect(await runBare(clone, "npm", "start", "--silent")).toContain("DISCORD_TOKEN");
});
