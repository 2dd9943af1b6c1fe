import { Refusal } from "../../../engine/refusal.ts";
import { NewerLanguage } from "../../../engine/rulebook.ts";
import { oneLine, quoted } from "../../../engine/words.ts";
import { ROOM } from "../limits.ts";
import { about, blaming, guess, type Line, mistake } from "../mistake.ts";
import { type Declared, readInputLine } from "./inputs.ts";
import { linesOf } from "./lines.ts";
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
  actions: Chapter[];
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

const LANGUAGE = 1;
const FIRST_LINE = "rulebook 1: Border Wars";

export function readBook(text: string): Book {
  const [first, ...lines] = linesOf(text);
  if (!first) throw new Refusal(`That rulebook is empty. Its line 1 should name the game, like: ${FIRST_LINE}`);
  const name = readTitle(first);
  const id = commandName(first, (name.replaceAll("'", "").match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-"));

  const grids = new Map<string, Grid>();
  const shared: Section = { inputs: [], lines: [] };
  const actions = new Map<string, Section & { description: string }>();
  let section = shared;
  let units: { line: Line; name: Name } | undefined;
  for (let line = lines.shift(); line; line = lines.shift()) {
    const tokens = new Tokens(line);
    const word = tokens.peek(1).key === "=" ? undefined : tokens.take("rulebook", "action", "input", "table", "units");
    if (!word) section.lines.push(tokens);
    else if (word === "input") section.inputs.push(blaming(line, () => readInputLine(tokens)));
    else if (word === "rulebook") throw tokens.wrong("A rulebook has one such line. Add each game by itself.");
    else if (word === "action") {
      const { id, description } = readHeading(tokens);
      if (actions.has(id)) throw tokens.wrong(`There is already an action called ${quoted(id)}. Rename one.`);
      const action = { inputs: [], lines: [], description };
      if (actions.set(id, action).size > ROOM.actions)
        throw tokens.wrong(`Discord allows ${ROOM.actions} actions at most.`);
      section = action;
    } else if (word === "units") {
      if (units) throw tokens.wrong('A rulebook has one "units" line. Put every kind in one table.');
      units = { line, name: readTableName(tokens, word) };
    } else {
      const name = readTableName(tokens, word);
      if (grids.has(name.key)) throw tokens.wrong(`There is already a table called ${quoted(name.typed)}. Rename one.`);
      const end = lines.findIndex((row, index) => !isRow(row, index === 0));
      grids.set(name.key, readGrid(line, name, lines.splice(0, end < 0 ? lines.length : end)));
    }
  }

  const examples = grids.get("examples");
  grids.delete("examples");
  const tables = new Map([...grids].map(([key, grid]) => [key, lookupOf(grid)]));
  const [above] = shared.lines;
  if (actions.size === 0) actions.set("roll", { inputs: [], lines: shared.lines, description: "Fight a battle" });
  else if (above)
    throw mistake(above.line, 'This step is above the first "action" line. Move it into each action that needs it.');
  return {
    line: first,
    id,
    name,
    tables,
    examples,
    units: units && findTable(tables, units.name, units.line),
    actions: [...actions].map(([id, { description, inputs, lines }]) => ({
      id,
      description,
      inputs: [...shared.inputs, ...inputs],
      steps: readSteps(lines),
    })),
  };
}

function readTitle(line: Line): string {
  const [, language, name = ""] = /^rulebook ?(\d+) ?:(.*)$/i.exec(oneLine(line.text)) ?? [];
  if (!/[\p{L}\p{N}]/u.test(name)) throw mistake(line, `A rulebook begins by naming its game, like: ${FIRST_LINE}`);
  if (Number(language) !== LANGUAGE) {
    const why = `Write "rulebook ${LANGUAGE}", which is what this copy of Umpire reads. The number is not your game's version.`;
    throw Number(language) > LANGUAGE ? new NewerLanguage(about(line, why)) : mistake(line, why);
  }
  if (name.trim().length > ROOM.description) throw mistake(line, `A game's name has ${ROOM.name} letters at most.`);
  return name.trim();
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
