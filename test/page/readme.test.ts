import { readFileSync } from "node:fs";
import { expect, vi } from "vitest";
import { parseSlash } from "../../src/cli/slash.ts";
import { commandsOf } from "../../src/commands/index.ts";
import { builtIn } from "../../src/rulesets/index.ts";
import { codeOn, expectPrivate, openStage, test, textOf, words } from "../flows/stage.ts";
import { BROWSERS, openVerifier } from "./visitor.ts";

const README = readFileSync(new URL("../../README.md", import.meta.url), "utf8");
const [FIRST_BATTLE] = /\/battle .*/.exec(README);
const [, RULEBOOK] = /^```rulebook\n(.*?)\n```/ms.exec(README);
const BROWSER = process.env.TEST_BROWSER ?? "Chromium";

const stage = openStage();

test("the README's battle and rulebook are played in Discord, and every listing, export and the page show both", async ({
  skip,
  onTestFinished,
}) => {
  const { mod, ann } = await stage.scene();
  const { command, options } = parseSlash(commandsOf(builtIn), FIRST_BATTLE);
  const first = await mod.run(command.name, options);

  const { modal } = await mod.command("rulebook add", {});
  await mod.click(await mod.send(modal, { "Paste it here": RULEBOOK }), "Add");
  const forces = { attacker: "Kest 1,000", defender: "Yarrow 800" };
  const second = await vi.waitFor(() => mod.run("battle border-wars roll", forces), { timeout: 20_000 });
  expectPrivate(await ann.click(second, "Rules"), RULEBOOK.split("\n").at(-1));

  const cards = [first, second];
  const verdicts = cards.map((card) => /^Battle #\d: (.*)/.exec(words(card))[1]);
  const csv = textOf((await ann.run("log export", { format: "csv" })).files[0]);
  const listed = words(await ann.run("log list"));
  expect(await ann.offers("verify", "code")).toHaveLength(2);
  expect(words(await ann.run("log pending"))).toMatch(/nothing/i);
  for (const [index, card] of cards.entries()) {
    const code = codeOn(card);
    const shown = [words(await ann.run("verify", { code })), words(await ann.run("log show", { code }))];
    for (const listing of [listed, csv, ...shown]) expect(listing).toContain(verdicts[index]);
  }

  if (!BROWSERS[BROWSER].executablePath) return skip(`The page needs ${BROWSER}`);
  const { files } = await ann.run("log export");
  const reader = await openVerifier(BROWSER);
  onTestFinished(reader.close);
  expect(await reader.choose(...files.map(({ name, bytes }) => ({ name, data: bytes })))).toContain("checks out");
  expect(await reader.rows()).toEqual(verdicts.toReversed().map((verdict) => expect.stringContaining(verdict)));
  for (const [index, card] of cards.entries()) expect(await reader.ask(codeOn(card))).toContain(verdicts[index]);
  expect(await reader.page.$eval(".verbatim", ({ textContent }) => textContent)).toBe(RULEBOOK);
  expect(reader.mishaps).toEqual([]);
}, 120_000);
