import { Refusal } from "../../../engine/refusal.ts";
import { NewerLanguage } from "../../../engine/rulebook.ts";
import { oneLine, quoted } from "../../../engine/words.ts";
import { ROOM } from "../limits.ts";
import { about, blaming, guess, type Line, mistake } from "../mistake.ts";
import { type Declared, readInputLine } from "./inputs.ts";
import { linesOf } from "./lines.ts";
import { type PriceLine, readPrice, readResources } from "./prices.ts";
import { readSteps, type Step } from "./steps.ts";
import { type Grid, isRow, type Lookup, lookupOf, readGrid } from "./tables.ts";
import { type Name, Tokens } from "./tokens.ts";

/** A rulebook as it was written. Whether its names and arguments make sense is for the compiler to say. */
export interface Book {
  line: Line;
  id: string;
  name: string;
  tables: ReadonlyMap<string, Lookup>;
  units: Lookup | undefined;
  examples: Grid | undefined;
  language: 1 | 2;
  /** None if it is only an economy. */
  actions: Chapter[];
  resources: { line: Line; name: string }[];
  prices: PriceLine[];
  kept: Declared[];
  /** The id of the action that takes land, if a line names it. */
  ground: string | undefined;
  everyTurn: { line: Line; steps: Step[] } | undefined;
}

export interface Chapter {
  id: string;
  description: string;
  inputs: Declared[];
  steps: Step[];
}

interface Section {
  inputs: Declared[];
  lines: Tokens[];
}

/** A rulebook's lines, sorted by what they belong to. */
interface Parts extends Pick<Book, "resources" | "prices" | "kept"> {
  grids: Map<string, Grid>;
  /** What is above the first action. */
  shared: Section;
  actions: Map<string, Section & { description: string }>;
  units?: { line: Line; name: Name };
  ground?: { line: Line; id: string };
  /** `depth` counts its open blocks, itself included. */
  everyTurn?: { line: Line; lines: Tokens[]; depth: number };
}

const NEWEST_LANGUAGE = 2;
const FIRST_LINE = "rulebook 2: Border Wars";
const DECLARATIONS = ["rulebook", "action", "input", "table", "units"] as const;
const NEWER_DECLARATIONS = ["resource", "resources", "price", "choice", "keep", "ground", "every"] as const;
type Declaration = (typeof DECLARATIONS | typeof NEWER_DECLARATIONS)[number];

export function readBook(text: string): Book {
  const [first, ...lines] = linesOf(text);
  if (!first) throw new Refusal(`That rulebook is empty. Its line 1 should name the game, like: ${FIRST_LINE}`);
  const { name, language } = readTitle(first);
  const id = commandName(first, (name.replaceAll("'", "").match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-"));
  const parts = sortLines(lines, language);
  const { grids, units, resources, prices, kept, everyTurn } = parts;

  const examples = grids.get("examples");
  grids.delete("examples");
  const tables = new Map([...grids].map(([key, grid]) => [key, lookupOf(grid)]));
  const actions = chaptersOf(parts);
  return {
    line: first,
    id,
    name,
    language,
    tables,
    examples,
    units: units && findTable(tables, units.name, units.line),
    actions,
    resources,
    prices,
    kept,
    ground: groundOf(parts, actions),
    everyTurn: everyTurn && { line: everyTurn.line, steps: readSteps(everyTurn.lines) },
  };
}

function sortLines(lines: Line[], language: Book["language"]): Parts {
  const parts: Parts = {
    grids: new Map(),
    shared: { inputs: [], lines: [] },
    actions: new Map(),
    resources: [],
    prices: [],
    kept: [],
  };
  for (let line = lines.shift(); line; line = lines.shift()) {
    const openTurn = parts.everyTurn?.depth ? parts.everyTurn : undefined;
    const tokens = new Tokens(line, openTurn ? "every turn" : language);
    const isSetting = tokens.peek(1).key === "=";
    const word = isSetting ? undefined : tokens.take(...DECLARATIONS, ...NEWER_DECLARATIONS);
    if (word === "action" && openTurn) break;
    if (word) blaming(line, () => declare(word, tokens, parts, lines));
    else if (!openTurn) sectionOf(parts).lines.push(tokens);
    else {
      const opener = isSetting ? "" : tokens.peek().key;
      openTurn.depth += opener === "if" || opener === "repeat" ? 1 : opener === "end" ? -1 : 0;
      if (openTurn.depth > 0) openTurn.lines.push(tokens);
    }
  }
  if (parts.everyTurn?.depth) {
    throw mistake(
      parts.everyTurn.line,
      'This "every turn" is never closed. Add a line that says "end" after its last step. Each "if" in it needs an "end" too.',
    );
  }
  return parts;
}

function sectionOf({ actions, shared }: Parts): Section {
  return [...actions.values()].at(-1) ?? shared;
}

/** A table takes its rows from the lines `below`. */
function declare(word: Declaration, tokens: Tokens, parts: Parts, below: Line[]): void {
  const { line } = tokens;
  if (NEWER_DECLARATIONS.some((newer) => newer === word))
    tokens.requireRulebook2(word === "every" ? "every turn" : word);
  switch (word) {
    case "rulebook":
      throw tokens.wrong("A rulebook has one such line. Add each game by itself.");
    case "input":
    case "choice":
      sectionOf(parts).inputs.push(readInputLine(tokens, word));
      break;
    case "keep":
      parts.kept.push(readInputLine(tokens, word));
      break;
    case "resource":
    case "resources":
      parts.resources.push(...readResources(tokens).map((name) => ({ line, name })));
      break;
    case "price":
      parts.prices.push(readPrice(tokens));
      break;
    case "action": {
      const { id, description } = readHeading(tokens);
      if (parts.actions.has(id)) throw tokens.wrong(`There is already an action called ${quoted(id)}. Rename one.`);
      if (parts.actions.set(id, { inputs: [], lines: [], description }).size > ROOM.actions)
        throw tokens.wrong(`Discord allows ${ROOM.actions} actions at most.`);
      break;
    }
    case "ground":
      if (parts.ground) throw tokens.wrong('Only one action takes land. Take out one of the "ground" lines.');
      parts.ground = { line, id: tokens.rest().normalize("NFC").toLowerCase().replaceAll("_", "-") };
      break;
    case "every":
      if (!tokens.take("turn") || !/^:?$/.test(tokens.rest()))
        throw tokens.wrong('Write "every turn" alone on its line, with its steps below it.');
      if (parts.everyTurn)
        throw tokens.wrong(
          `There is already an "every turn", on line ${parts.everyTurn.line.number}. Move these steps into it.`,
        );
      parts.everyTurn = { line, lines: [], depth: 1 };
      break;
    case "units":
      if (parts.units) throw tokens.wrong('A rulebook has one "units" line. Put every kind in one table.');
      parts.units = { line, name: readTableName(tokens, word) };
      break;
    case "table": {
      const name = readTableName(tokens, word);
      if (parts.grids.has(name.key))
        throw tokens.wrong(`There is already a table called ${quoted(name.typed)}. Rename one.`);
      const end = below.findIndex((row, index) => !isRow(row, index === 0));
      parts.grids.set(name.key, readGrid(line, name, below.splice(0, end < 0 ? below.length : end)));
    }
  }
}

function chaptersOf({ shared, actions, resources, prices, kept, everyTurn }: Parts): Chapter[] {
  const [above] = shared.lines;
  if (actions.size > 0) {
    if (above)
      throw mistake(above.line, 'This step is above the first "action" line. Move it into each action that needs it.');
    return [...actions].map(([id, { description, inputs, lines }]) => ({
      id,
      description,
      inputs: [...shared.inputs, ...inputs],
      steps: readSteps(lines),
    }));
  }
  if (above || !(everyTurn || resources.length + prices.length + kept.length > 0)) {
    return [{ id: "roll", description: "Fight a battle", inputs: shared.inputs, steps: readSteps(shared.lines) }];
  }
  const [input] = shared.inputs;
  if (input)
    throw mistake(
      input.line,
      `This rulebook has no battle to ask for this. For a value on each nation, write: keep each ${input.name.typed}: …`,
    );
  return [];
}

function groundOf({ ground }: Parts, actions: readonly Chapter[]): string | undefined {
  const ids = actions.map(({ id }) => id);
  if (!ground || ids.includes(ground.id)) return ground?.id;
  throw mistake(
    ground.line,
    `"ground" names the action that takes land, and there is no action ${quoted(ground.id)}${guess(ground.id, ids)}`,
  );
}

function readTitle(line: Line): Pick<Book, "name" | "language"> {
  const [, number, name = ""] = /^rulebook ?(\d+) ?:(.*)$/i.exec(oneLine(line.text)) ?? [];
  if (!/[\p{L}\p{N}]/u.test(name)) throw mistake(line, `A rulebook begins by naming its game, like: ${FIRST_LINE}`);
  const language = Number(number);
  if (language !== 1 && language !== 2) {
    const why = `Write "rulebook ${NEWEST_LANGUAGE}", which is what this copy of Umpire reads. The number is not your game's version.`;
    throw language > NEWEST_LANGUAGE ? new NewerLanguage(about(line, why)) : mistake(line, why);
  }
  if (name.trim().length > ROOM.description) throw mistake(line, `A game's name has ${ROOM.name} letters at most.`);
  return { name: name.trim(), language };
}

function readHeading(tokens: Tokens): { id: string; description: string } {
  const { type, typed } = tokens.next();
  if (type !== "word" || !(tokens.done || tokens.take(":"))) {
    throw tokens.wrong("An action has a name of one word, a colon and what it does, like: action siege: Storm a city");
  }
  return { id: commandName(tokens.line, typed), description: oneLine(tokens.rest()) || typed };
}

function readTableName(tokens: Tokens, word: string): Name {
  // As in "units units": a table's name is never read as a step or a value, so a keyword would do no harm there.
  const name = tokens.peek().key === "units" ? tokens.next() : tokens.takeName(`${word} ground`);
  tokens.take(":");
  if (tokens.done) return name;
  throw tokens.wrong(`A table's name is one word, alone on its line. Join words with _, like: ${word} ground_cover`);
}

export function findTable(tables: Book["tables"], { key, typed }: Name, line: Line): Lookup {
  const table = tables.get(key);
  if (table) return table;
  const names = [...tables.values()].map(({ name }) => name.typed);
  throw mistake(
    line,
    `There is no table called ${quoted(typed)}${guess(typed, names, `Add one, under a line "table ${typed}".`)}`,
  );
}

/** A name as Discord will have it in a command. */
export function commandName(line: Line, typed: string): string {
  const name = typed.normalize("NFC").toLowerCase().replaceAll("_", "-");
  if ([...name].length > ROOM.name) {
    throw mistake(
      line,
      `${quoted(name)} is too long for Discord, which allows ${ROOM.name} letters. Shorten the name.`,
    );
  }
  if (/^[-\p{L}\p{N}\p{sc=Deva}\p{sc=Thai}]+$/u.test(name)) return name;
  throw mistake(
    line,
    `Discord does not allow every mark in ${quoted(name)} in a command. Spell it with plain letters.`,
  );
}
