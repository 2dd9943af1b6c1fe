import { optionsIn, type Scope } from "../../battles/responses.ts";
import { type Battle, type Options, partiesOf } from "../../engine/ruleset.ts";
import { quoted } from "../../engine/words.ts";
import { blanksIn } from "../../reading/challenge.ts";
import { isCountAlone } from "../../reading/count.ts";
import { type Option, optionsOf } from "../../reading/input.ts";
import { notAmong } from "../../reading/names.ts";
import { writeOption } from "../../reading/write.ts";
import type { Form } from "../framework/command.ts";
import { BOXES, fieldLabel } from "../framework/form.ts";

/** With more options than a form has boxes, the last box takes the rest, one to a line. */
const REST = "other options";

/** Those with a box each, and those that share the last. */
function layOut({ action }: Battle, open: string[]): { boxed: Option[]; rest: Option[] } {
  const options = optionsOf(action.input).filter(({ name }) => open.includes(name));
  const boxes = options.length > BOXES ? BOXES - 1 : BOXES;
  return { boxed: options.slice(0, boxes), rest: options.slice(boxes) };
}

/** `typed` is what was in the boxes when they were last refused. */
export function requestFields(battle: Battle, scope: Scope, open: string[], typed: Options = {}): Form["fields"] {
  const { boxed, rest } = layOut(battle, open);
  const blanks = blanksIn(battle);
  const fields: Form["fields"] = boxed.map(({ name, example, choices, required }) => ({
    name,
    label: fieldLabel({ name }),
    hint: choices?.join(", ") ?? example,
    value: writeOption(Object.hasOwn(typed, name) ? typed[name] : battle.input[name]),
    optional: !required || (scope === "whole" && blanks.includes(name)),
  }));
  if (rest.length === 0) return fields;
  const lines = rest.map(({ name }) => `${name}: ${writeOption(battle.input[name])}`);
  const value = String(typed[REST] ?? lines.join("\n"));
  return [...fields, { name: REST, label: "Other options, one to a line", value, long: true, optional: true }];
}

/** The options that a filled form changes. An emptied one is `undefined`; one that the form does not mention stays. */
export function changesIn(battle: Battle, scope: Scope, { [REST]: lines, ...boxes }: Options): Options {
  const typed = Object.entries({ ...readLines(String(lines ?? ""), optionsIn(scope, battle.action)), ...boxes });
  const changed = typed.flatMap(([name, value]): [string, unknown][] => {
    if (typeof value !== "string") return [[name, value]];
    const text = value.trim();
    if (text === writeOption(battle.input[name])) return [];
    return [[name, text === "" ? undefined : withName(battle, name, text)]];
  });
  return Object.fromEntries(changed);
}

function readLines(text: string, names: string[]): Options {
  const lines = text.split("\n").filter((line) => line.trim() !== "");
  const pairs = lines.map((line) => {
    const [, label = line, value] = /^([^:=]*)[:=](.*)$/s.exec(line) ?? [];
    const name = label.trim().toLowerCase().replace(/[ _]/g, "-");
    if (value !== undefined && names.includes(name)) return [name, value];
    throw notAmong(names, name, `${quoted(line)} is not an option's name, a colon and a value.`);
  });
  return Object.fromEntries(pairs);
}

/** A lone defender may give a count alone. */
function withName(battle: Battle, option: string, text: string): string {
  const [alone, ally] = option === "defender" && Array.isArray(battle.input.defender) ? partiesOf(battle).defender : [];
  return alone && !ally && isCountAlone(text) ? `${alone.name}: ${text}` : text;
}
