import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { MAX_CORRECTIONS } from "../src/battles/corrections.ts";
import { MAX_MB_VERIFIED } from "../src/battles/long/checks.ts";
import { MAX_CHANGES } from "../src/battles/responses.ts";
import type { Command, Rank } from "../src/commands/framework/command.ts";
import { commandsOf } from "../src/commands/index.ts";
import { MAX_MB_EXPORTED, MAX_PARTS } from "../src/commands/log/parts.ts";
import { MAX_ROLES } from "../src/commands/setup/server.ts";
import { type Options, type Ruleset, settingsOf } from "../src/engine/ruleset.ts";
import type { Setting } from "../src/engine/settings.ts";
import { capitalised, grouped, listed } from "../src/engine/words.ts";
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

function asAnOrder(name: string): string {
  const order = commands.find((command) => command.name === name);
  if (!order) return "It cannot be ordered.";
  const taken = optionsOf(order.input).filter(({ name }) => !["attacker", "defender", "title"].includes(name));
  return `An order takes ${listed(["its two forces", ...taken.map((option) => code(option.name))])}.`;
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
      asAnOrder(`order ${game.id} ${id}`),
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

/** What a group's own declarations cannot say. */
const ABOUT: Record<string, string> = {
  General: "[Running battles](moderating.md) explains `/attack`, notices and `/verify`, and [Dice](dice.md) `/roll`.",
  Log: "Voids and amendments may need [approval](moderating.md#corrections).",
  Nation: "[Running a campaign](campaign.md) explains nations, armies, wars and the calendar.",
  Army: "Only a nation's owner or a moderator can change its armies, and [most traits](campaign.md#units-and-armies) are a moderator's to set.",
  Turn: "Orders are given with `/move`, `/hold`, [`/order`](#battles) or `/attack`. See [Turns and sealed orders](turns.md).",
  Rulebook:
    "[The guide](rulebooks.md) teaches the language. An added rulebook has [the four commands of a battle](#battles).",
};

function groupBlocks(): string[] {
  const others = commands.filter(({ ruleset }) => !ruleset);
  const groupOf = (command: Command): string =>
    command.name.includes(" ") ? capitalised(wordOf(command) ?? "") : "General";
  return [...new Set(others.map(groupOf))].flatMap((group) => [
    `## ${group}`,
    ABOUT[group] ?? "",
    ...others.filter((command) => groupOf(command) === group).flatMap(commandBlocks),
  ]);
}

const INTRODUCTION = `# Commands

<!-- Generated from the commands themselves by \`npm run docs\`. Do not edit. -->

[In a terminal](cli.md) the same commands take flags: \`/log show code:3\` is \`umpire log show --code 3\`.
[The host's commands](hosting.md#the-hosts-commands) work only there.

## Battles

Each ruleset's actions are listed once, under \`/battle\`. The same options go with all four of these, and
[\`/attack\`](#attack) asks for them a tap at a time.

| Command | Who | What it does |
| --- | --- | --- |
| \`/battle <ruleset> <action>\` | Moderators | Resolves it now |
| \`/request <ruleset> <action>\` | Anyone | Posts it for a moderator to roll. Takes no \`hidden\` |
| \`/odds <ruleset> <action>\` | Anyone, privately | Gives [the chances](cards.md#odds) and rolls nothing. Takes no \`title\` or \`hidden\` |
| \`/order <ruleset> <action>\` | The attacker's owner, privately | Seals it [until the turn closes](turns.md#orders). Takes no \`hidden\` |

[Forces](forces.md) says how to write a side. [A registered army](campaign.md#units-and-armies) needs only its name, and brings its
own ships, aircraft, magnitude or HP; without one, those must be typed. Change a setting with \`/setup rule\`, and a table with \`/setup table\`.
Every action also takes:`;

const LIMITS = [
  ["Acceptances and edits of one request", grouped(MAX_CHANGES)],
  ["Amendments of one battle, made or proposed; also proposals to void it", grouped(MAX_CORRECTIONS)],
  ["A battle's record, for `/verify`", `${MAX_MB_VERIFIED} MB. Check a longer one from an export`],
  ["`/log export`", `${MAX_PARTS} parts or ${MAX_MB_EXPORTED} MB, gzipped. The host can back up a longer log`],
  ["Moderator roles", grouped(MAX_ROLES)],
];

const OTHER_LIMITS = `The rest stand with what they limit: [forces](forces.md#what-is-refused), [notices](forces.md#notices),
[dice](dice.md#limits), [War Dice](rulesets/wardice.md), [nations and armies](campaign.md#commands), [orders](turns.md#orders),
[files](tables.md#files), [rulebooks](rulebooks.md#faults-and-limits), [commands a minute](hosting.md#environment) and
[slow work](hosting.md#many-servers-on-one-bot).`;

const blocks = [
  INTRODUCTION,
  optionTable(sharedOptions()),
  ...games.flatMap(gameBlocks),
  ...groupBlocks(),
  "## Limits",
  "Past any of these, a command is refused and the limit is named.",
  table(["What", "At most"], LIMITS),
  OTHER_LIMITS,
];
const page = `${blocks.filter(Boolean).join("\n\n")}\n`;

if (!process.argv.includes("--check")) writeFileSync(PAGE, page);
else if (!existsSync(PAGE) || readFileSync(PAGE, "utf8") !== page) {
  console.error("docs/commands.md is out of date. Run npm run docs, and commit it.");
  process.exitCode = 1;
}
