import { diffArrays } from "diff";
import { traitOf } from "../engine/economy.ts";
import type { Action, Ruleset } from "../engine/ruleset.ts";
import { grouped, listed, shortened } from "../engine/words.ts";
import { type Option, optionsOf } from "../reading/input.ts";
import { writeOption } from "../reading/write.ts";
import { writePrice } from "./economy.ts";
import { firstFew } from "./forces.ts";
import { FITS_A_MESSAGE, type Line, type Message, type Section, textFile } from "./message.ts";

const CHANGES_SHOWN = 14;
const PRICES_SHOWN = 12;
/** Comparing takes time in proportion to the lines times the changes. */
const MAX_CHANGES = 200;

/** A rulebook's text: as a file, and also written out if it is short. */
export function rulebookText(name: string, text: string): Pick<Message, "text" | "files"> {
  const files = [textFile(`${name}.txt`, text)];
  const isShort = text.length <= FITS_A_MESSAGE && !text.includes("```");
  return { text: isShort ? [{ code: text.trim() }] : "The rules are in the attached file.", files };
}

export function optionsSection(id: string, action: Action): Section {
  return {
    title: `/battle ${id} ${action.id}`,
    lines: [action.description, ...optionsOf(action.input).map(optionLine)],
  };
}

function optionLine(option: Option): Line {
  if (option.nations) return [{ code: option.name }, ` ${option.description}`];
  if (!option.required && option.default === undefined) return [{ code: option.name }, " as on file"];
  const usual = option.required ? "required" : `default ${writeOption(option.default) || "none"}`;
  return [
    { code: option.name },
    ` ${shortened(kindOf(option), 120)} · ${option.type === "boolean" ? `default ${option.default ? "yes" : "no"}` : usual}`,
  ];
}

function kindOf({ type, choices, min = 0, max = 0, example }: Option): string {
  if (type === "boolean") return "yes or no";
  if (type === "integer" || type === "number") return `${writeOption(min)} to ${writeOption(max)}`;
  return choices ? listed(choices, "or") : `such as ${example}`;
}

/** Each line that went or came, with its number in the text that has it. */
export function changedLines(before: string, after: string): Line[] {
  const linesOf = (text: string): string[] => text.split(/\r\n?|\n/).map((line) => line.trim());
  const runs = diffArrays(linesOf(before), linesOf(after), { maxEditLength: MAX_CHANGES });
  if (!runs) return [`More than ${grouped(MAX_CHANGES)} lines changed.`];
  const at = { before: 1, after: 1 };
  const lines = runs.flatMap(({ value, added, removed }) => {
    const first = removed ? at.before : at.after;
    if (!added) at.before += value.length;
    if (!removed) at.after += value.length;
    if (!added && !removed) return [];
    return value.flatMap((line, index): Line[] =>
      line === "" ? [] : [[`${added ? "+" : "−"} line ${first + index} `, { code: shortened(line, 120) }]],
    );
  });
  return lines.length > 0 ? firstFew(lines, CHANGES_SHOWN) : ["Only the spacing changed."];
}

/** What a rulebook adds between battles. */
export function economySections({ economy }: Ruleset): Section[] {
  if (!economy) return [];
  const kept = economy.kept.map(
    ({ name, on, read }): Line => [
      { code: name },
      ` on each ${on === "force" ? "army" : "place"} · default ${traitOf(read(undefined) ?? "")}`,
    ],
  );
  return [
    { title: "/buy", lines: firstFew(economy.prices.map(writePrice), PRICES_SHOWN) },
    { title: "Kept between battles", lines: kept },
  ];
}
