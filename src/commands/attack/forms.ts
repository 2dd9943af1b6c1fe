import { optionsIn } from "../../battles/responses.ts";
import type { Action, Options } from "../../engine/ruleset.ts";
import type { SettingReader } from "../../engine/settings.ts";
import { SIDES } from "../../engine/sides.ts";
import { capitalised } from "../../engine/words.ts";
import { isOptionOf } from "../../reading/challenge.ts";
import { splitList } from "../../reading/fields.ts";
import type { Option } from "../../reading/input.ts";
import { optionsOf } from "../../reading/input.ts";
import { writeOption } from "../../reading/write.ts";
import type { Field, Form } from "../framework/command.ts";

/** Discord's limits on a form and on a select. */
const BOXES = 5;
const CHOICES = 25;

/** Some of an action's options, which one button opens. */
export type Page = Omit<Form, "id">;

export function labelOf({ name }: Option): string {
  return capitalised(name.replaceAll("-", " "));
}

/** Everything that an option can be, where that can be listed. */
export function choicesOf(option: Option, setting: SettingReader): Pick<Field, "choices" | "several"> {
  const { type, choices, min = 0, max = Number.POSITIVE_INFINITY, suggest, drawn } = option;
  const listing = (values: readonly unknown[]): Pick<Field, "choices"> => ({
    choices: values.map((value) => ({ value: String(value) })),
  });
  if (type === "boolean") return listing([true, false]);
  if (choices) return listing(choices);
  if (type === "integer" && max - min < CHOICES)
    return listing(Array.from({ length: max - min + 1 }, (_, up) => min + up));
  // What is suggested for a list of units is only an example.
  const words = drawn ? [] : (suggest?.("", setting) ?? []);
  const [first] = words;
  if (!first) return {};
  // Only a list goes on after a comma.
  const goesOn = suggest?.(`${first.value},`, setting).some(({ value }) => !words.some((word) => word.value === value));
  return { choices: words, several: goesOn };
}

/** A long list runs on through several selects. One too long for a whole form is typed. */
function fieldsOf(option: Option, known: Options, setting: SettingReader): Field[] {
  const { name, description, example, type, required } = option;
  const value = written(option, known);
  const field = { name, label: labelOf(option), description, value, optional: !required };
  if (type === "boolean") return [{ ...field, checkbox: true, value: value || "false" }];
  const { choices, several } = choicesOf(option, setting);
  if (!choices || choices.length > BOXES * CHOICES) return [{ ...field, hint: example }];
  if (choices.length <= CHOICES) return [{ ...field, choices, several }];

  const picked = several ? splitList(value) : [value];
  return Array.from({ length: Math.ceil(choices.length / CHOICES) }, (_, part) => {
    const some = choices.slice(part * CHOICES, (part + 1) * CHOICES);
    return {
      ...field,
      name: part === 0 ? name : `${name} ${part + 1}`,
      description: `${some[0]?.value} to ${some.at(-1)?.value}`,
      value: picked.filter((one) => some.some((choice) => choice.value === one)).join(", "),
      optional: true,
      choices: some,
      several,
    };
  });
}

function written({ name, default: usual }: Option, known: Options): string {
  const value = Object.hasOwn(known, name) ? known[name] : usual;
  return typeof value === "number" ? String(value) : writeOption(value);
}

/** As many pages as these options need, each option whole on one. */
export function pagesOf(title: string, options: Option[], known: Options, setting: SettingReader): Page[] {
  const pages: Field[][] = [];
  for (const fields of options.map((option) => fieldsOf(option, known, setting))) {
    const last = pages.at(-1);
    if (last && last.length + fields.length <= BOXES) last.push(...fields);
    else pages.push(fields);
  }
  return pages.map((fields, place) => ({ title: place === 0 ? title : `${title} ${place + 1}`, fields }));
}

/** Every option of an action. Those that overflow one page are sorted by whose they are. */
export function allPages(action: Action, known: Options, setting: SettingReader): Page[] {
  const options = optionsOf(action.input);
  const forces = options.filter(({ name }) => SIDES.some((side) => side === name));
  const own = options.filter((option) => !forces.includes(option));
  const ours = own.filter(({ name }) => isOptionOf("attacker", name));
  const theirs = own.filter(({ name }) => optionsIn("side", action).includes(name));
  const shared = own.filter((option) => !ours.includes(option) && !theirs.includes(option));

  const paged = (title: string, some: Option[]): Page[] => pagesOf(title, some, known, setting);
  const whole = paged("Options", own);
  const sorted = [
    ...paged("Options", shared),
    ...paged("Attacker's options", ours),
    ...paged("Defender's options", theirs),
  ];
  return [...(whole.length > 1 ? sorted : whole), ...paged("Forces", forces)];
}

/** The options once a page has been sent. An emptied box takes its option away, and an untouched one changes nothing. */
export function withPage(known: Options, { fields }: Page, sent: Options): Options {
  const options = new Map(Object.entries(known));
  const optionOf = ({ name }: Field): string => name.replace(/ \d$/, "");
  const now = ({ name, value }: Field): string => String(Object.hasOwn(sent, name) ? sent[name] : value).trim();
  const changed = fields.filter((field) => now(field) !== field.value);
  for (const field of changed) {
    const name = optionOf(field);
    // Of several selects for one choice, the one just used counts.
    const parts = (field.several ? fields : changed).filter((other) => optionOf(other) === name);
    const text = parts.map(now).filter(Boolean).join(", ");
    if (text === "") options.delete(name);
    else options.set(name, withName(options.get(name), text));
  }
  return Object.fromEntries(options);
}

/** A count alone, typed over an army that was picked, is a part of that army. */
function withName(before: unknown, text: string): string {
  return Array.isArray(before) && /^[\d.,\s]+[km]?$/i.test(text) ? `${writeOption(before)}: ${text}` : text;
}
