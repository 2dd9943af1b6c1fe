import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseSlash } from "../../src/cli/slash.ts";
import { commandsOf } from "../../src/commands/index.ts";
import { practise } from "../../src/commands/practice.ts";
import { builtIn, games } from "../../src/rulesets/index.ts";
import { wordsOf } from "../support/table.ts";

const ROOT = join(import.meta.dirname, "../..");
const FENCED = /^ *```\w*\n(.*?)^ *```/gms;

const read = (path) => readFileSync(join(ROOT, path), "utf8");
const proseOf = (page) => read(page).replace(FENCED, "");
const found = (text, pattern) => [...text.matchAll(pattern)].map(([, first]) => first);
const filesIn = (folder) =>
  readdirSync(join(ROOT, folder), { recursive: true }).map((path) => `${folder}/${path.replaceAll("\\", "/")}`);

const FILES = ["src", "test", "docs", "bench", "scripts", "assets"].flatMap(filesIn).concat("index.js");
const PAGES = FILES.filter((path) => /^docs\/.*\.md$/.test(path));

/** Made by a command, or by the reader of a guide. */
const NOT_SHIPPED = /skirmish|^(dist|preview|\.compiled)\//;

/** As GitHub makes them. */
const anchorsOf = (page) =>
  found(proseOf(page), /^#+ (.*)$/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, "")
      .replaceAll(" ", "-"),
  );

const linksIn = (page) => found(proseOf(page), /(?:\]\(|src=")(?!https:)([^)"]+)/g);

describe.each(["README.md", ...PAGES])("%s", (page) => {
  test("each link leads to a file, and to a heading in it", () => {
    const broken = linksIn(page).filter((link) => {
      const [path, anchor] = link.split("#");
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(join(ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken).toEqual([]);
  });

  test("each source file, folder and npm script that it names exists", () => {
    const paths = found(proseOf(page), /`([\w.][\w./-]*(?:\.ts|\.js|\.md|\/))`/g);
    const isThere = (path) => FILES.some((file) => `/${file}`.includes(`/${path}`));
    expect(paths.filter((path) => !NOT_SHIPPED.test(path) && !isThere(path))).toEqual([]);
    const { scripts } = JSON.parse(read("package.json"));
    expect(found(read(page), /npm run (?:-s )?([\w:]+)/g).filter((name) => !(name in scripts))).toEqual([]);
  });
});

test("the README links to every page", () => {
  expect(linksIn("README.md")).toEqual(expect.arrayContaining(PAGES));
});

const seed = "0".repeat(64);
const EXAMPLES = {
  kalranian: { seed },
  wardice: { seed, answers: ["assault", "assault", "attacker-retreats"] },
  wwi: { dice: [3, 5, 7] },
  1965: {},
  magnitude: { dice: [4, 7, 10], answers: ["attack-2"] },
};

describe.each(games.map(({ id }) => id))("the page of %s", (id) => {
  const page = `docs/rulesets/${id}.md`;

  test.runIf(id in EXAMPLES)("quotes its example's card word for word", async () => {
    const [typed, quoted] = found(read(page), FENCED);
    const { command, options } = parseSlash(commandsOf(builtIn), typed.replace(/\s+/g, " "));
    const card = wordsOf(await practise(builtIn, { command: command.name, options, ...EXAMPLES[id] }));
    const lines = card.split("\n").map((line) => line.replace(/^ *(🎲 |▸ )?/, ""));
    expect(quoted.split("\n").filter((line) => line && !lines.includes(line))).toEqual([]);
  });

  test("ends with what is left to the moderator", () => {
    expect(anchorsOf(page).at(-1)).toBe("left-to-the-moderator");
  });
});
