import { existsSync, readFileSync, writeFileSync } from "node:fs";
import type { Command, Rank } from "../src/commands/framework/command.ts";
import { commandsOf } from "../src/commands/index.ts";
import { type Options, type Ruleset, settingsOf } from "../src/engine/ruleset.ts";
import type { Setting } from "../src/engine/settings.ts";
import { capitalised, grouped } from "../src/engine/words.ts";
import { MAX_TROOPS } from "../src/reading/count.ts";
import { MAX_FILE_BYTES } from "../src/reading/decode.ts";
import { MAX_NATIONS } from "../src/reading/force.ts";
import { type Option, optionsOf } from "../src/reading/input.ts";
import { builtIn, games } from "../src/rulesets/index.ts";

const commands = commandsOf(builtIn);

const PAGE = new URL("../docs/commands.md", import.meta.url);

const WHO: Record<Rank, string> = { anyone: "Anyone", moderator: "Moderators", manager: "Manage Server" };

const code = (value: unknown): string => `\`${value}\``;
const prose = (text: string): string => text.replace(/[\\<*_[]/g, "\\$&");
const sentence = (text: string): string => prose(text).replace(/[^.?]$/, "$&.");
const wordOf = ({ name }: Command): string | undefined => name.split(" ")[0];

function table(head: string[], rows: string[][]): string {
  if (rows.length === 0) return "";
  const lines = [head, head.map(() => "---"), ...rows];
  return lines.map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`).join("\n");
}

function valuesOf({ type, choices, min, max, example }: Option): string {
  if (choices) return choices.map(code).join(", ");
  if (min !== undefined && max !== undefined) return `${type}, ${grouped(min)} to ${grouped(max)}`;
  if (type === "boolean") return "`true`, `false`";
  return type === "text" ? `such as ${code(example)}` : `a ${type}`;
}

function defaultOf({ required, default: fallback }: Option): string {
  if (required) return "required";
  return String(fallback ?? "") && code(fallback);
}

function optionTable(options: Option[]): string {
  return table(
    ["Option", "Meaning", "Values", "Default"],
    options.map((option) => [code(option.name), prose(option.description), valuesOf(option), defaultOf(option)]),
  );
}

function commandBlocks({ name, description, who, menu, input, private: isPrivate }: Command): string[] {
  const heading = menu ? `“${menu}”, in a message's Apps menu` : code(`/${name}`);
  return [
    `### ${heading}`,
    `${sentence(description)} *${WHO[who]}${isPrivate ? ", privately" : ""}.*`,
    optionTable(optionsOf(input)),
  ];
}

function settingRow({ key, description, choices, isTable, default: fallback }: Setting): string[] {
  if (isTable) return [code(key), prose(description), "a [CSV table](tables.md)", "Umpire's"];
  const values = Object.entries(choices ?? {}).map(([value, meaning]) => `${code(value)}: ${prose(meaning)}`);
  return [code(key), prose(description), values.join("<br>") || `such as ${code(fallback)}`, code(fallback)];
}

function typed(options: Options): string {
  return Object.entries(options)
    .map(([name, value]) => `${name}:${value}`)
    .join(" ");
}

function gameBlocks(game: Ruleset): string[] {
  const settings = table(["Setting", "Meaning", "Values", "Default"], settingsOf(game).map(settingRow));
  return [
    `## ${game.name}`,
    `${sentence(game.description)} [The rules](rulesets/${game.id}.md), version ${game.version}.`,
    ...game.actions.flatMap(({ id, description, input, examples }) => [
      `### ${code(`/battle ${game.id} ${id}`)}`,
      sentence(description),
      code(`/battle ${game.id} ${id} ${typed(examples[0])}`),
      optionTable(optionsOf(input)),
    ]),
    ...(settings ? [`### ${game.name} settings`, settings] : []),
  ];
}

/** The options that `/battle` adds to every action's own. */
function sharedOptions(): Option[] {
  const battles = commands.filter((command) => wordOf(command) === "battle").map(({ input }) => optionsOf(input));
  const own = games[0]?.actions[0]?.input.shape ?? {};
  return (battles[0] ?? []).filter(({ name }) => !(name in own));
}

function groupBlocks(): string[] {
  const others = commands.filter(({ ruleset }) => !ruleset);
  const groupOf = (command: Command): string =>
    command.name.includes(" ") ? capitalised(wordOf(command) ?? "") : "General";
  return [...new Set(others.map(groupOf))].flatMap((group) => [
    `## ${group}`,
    ...others.filter((command) => groupOf(command) === group).flatMap(commandBlocks),
  ]);
}

const INTRODUCTION = `# Commands

<!-- Generated from the commands themselves by \`npm run docs\`. Do not edit. -->

A moderator is a member with Manage Server, or with a role named in \`/setup role\`. In a terminal the same commands take
flags: \`/log show code:3\` is \`umpire log show --code 3\`. The host's own commands are in [Hosting](hosting.md).

## Battles

Each ruleset's actions are listed once, under \`/battle\`. The same options go with all three of these:

| Command | Who | What it does |
| --- | --- | --- |
| \`/battle <ruleset> <action>\` | Moderators | Resolves it now |
| \`/request <ruleset> <action>\` | Anyone | Posts it for a moderator to roll. Takes no \`hidden\` |
| \`/odds <ruleset> <action>\` | Anyone, privately | Gives [the chances](odds.md) and rolls nothing. Takes no \`title\` or \`hidden\` |

[Forces](forces.md) says how to write a side. Change a setting with \`/setup rule\`, and a table with \`/setup table\`.
Every action also takes:`;

const LIMITS = [
  ["Troops in a nation", grouped(MAX_TROOPS)],
  ["Nations on a side", grouped(MAX_NATIONS)],
  ["Characters in a name", "80"],
  ["War Dice arms on a side", "1,000,000"],
  ["Dice in a `/roll`", "10,000"],
  ["Sides of a die", "1,000,000"],
  ["An uploaded file", `${Math.floor(MAX_FILE_BYTES / 1e6)} MB`],
  ["Recorded commands a minute, for one member", "30, unless the host sets `RATE_LIMIT_PER_MINUTE`"],
];

const blocks = [
  INTRODUCTION,
  optionTable(sharedOptions()),
  ...games.flatMap(gameBlocks),
  ...groupBlocks(),
  "## Limits",
  "Past any of these, a command is refused and the limit is named.",
  table(["What", "At most"], LIMITS),
];
const page = `${blocks.filter(Boolean).join("\n\n")}\n`;

if (!process.argv.includes("--check")) writeFileSync(PAGE, page);
else if (!existsSync(PAGE) || readFileSync(PAGE, "utf8") !== page) {
  console.error("docs/commands.md is out of date. Run npm run docs, and commit it.");
  process.exitCode = 1;
}
