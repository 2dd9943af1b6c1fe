import { optionsIn } from "../../battles/responses.ts";
import type { Action, Options } from "../../engine/ruleset.ts";
import type { SettingReader } from "../../engine/settings.ts";
import { SIDES } from "../../engine/sides.ts";
import { isOptionOf } from "../../reading/challenge.ts";
import { isCountAlone } from "../../reading/count.ts";
import { type Option, optionsOf } from "../../reading/input.ts";
import { splitList } from "../../reading/lists.ts";
import { writeOption } from "../../reading/write.ts";
import type { Field, Form } from "../framework/command.ts";
import { BOXES, fieldLabel } from "../framework/form.ts";

/** Discord's limit on a select. */
const CHOICES = 25;

/** Some of an action's options, which one button opens. */
export interface FormPage extends Omit<Form, "id"> {
  options: Option[];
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
  const value = Object.hasOwn(known, name) ? written(known[name]) : usualOf(option);
  const field = { name, label: fieldLabel(option), description, value, optional: !required };
  if (type === "boolean") return [{ ...field, checkbox: true }];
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

function written(value: unknown): string {
  return typeof value === "number" ? String(value) : writeOption(value);
}

/** What an option's box holds until it is changed. */
function usualOf(option: Option): string {
  return written(option.default ?? (option.type === "boolean" ? false : ""));
}

/** As many pages as these options need, each option whole on one. */
export function pagesOf(title: string, options: Option[], known: Options, setting: SettingReader): FormPage[] {
  const pages: FormPage[] = [];
  for (const option of options) {
    const fields = fieldsOf(option, known, setting);
    let page = pages.at(-1);
    if (!page || page.fields.length + fields.length > BOXES) {
      page = { title: page ? `${title} ${pages.length + 1}` : title, options: [], fields: [] };
      pages.push(page);
    }
    page.options.push(option);
    page.fields.push(...fields);
  }
  return pages;
}

/** Every option of an action. Those that overflow one page are sorted by whose they are. */
export function allPages(action: Action, known: Options, setting: SettingReader): FormPage[] {
  const options = optionsOf(action.input);
  const forces = options.filter(({ name }) => SIDES.some((side) => side === name));
  const own = options.filter((option) => !forces.includes(option));
  const ours = own.filter(({ name }) => isOptionOf("attacker", name));
  const theirs = own.filter(({ name }) => optionsIn("side", action).includes(name));
  const shared = own.filter((option) => !ours.includes(option) && !theirs.includes(option));

  const paged = (title: string, some: Option[]): FormPage[] => pagesOf(title, some, known, setting);
  const whole = paged("Options", own);
  const sorted = [
    ...paged("Options", shared),
    ...paged("Attacker's options", ours),
    ...paged("Defender's options", theirs),
  ];
  return [...(whole.length > 1 ? sorted : whole), ...paged("Forces", forces)];
}

/** The options once a page has been sent. One that is emptied, or put back as it usually is, is taken away. */
export function withPage(known: Options, page: FormPage, sent: Options): Options {
  const options = new Map(Object.entries(known));
  const now = ({ name, value }: Field): string => String(Object.hasOwn(sent, name) ? sent[name] : value).trim();
  for (const option of page.options) {
    const { name, required, draws } = option;
    const parts = page.fields.filter((field) => field.name.split(" ")[0] === name);
    const changed = parts.filter((field) => now(field) !== field.value);
    if (changed.length === 0 && (options.has(name) || !required)) continue;
    // Of several selects for one choice, the one just used counts.
    const counted = parts.length > 1 && !parts[0]?.several ? changed : parts;
    const text = counted.map(now).filter(Boolean).join(", ");
    if (text === "" || (!required && text === usualOf(option))) options.delete(name);
    else options.set(name, draws ? withName(options.get(name), text) : text);
  }
  return Object.fromEntries(options);
}

/** A count alone, typed over an army that was picked, is a part of that army. */
function withName(before: unknown, text: string): string {
  const name = typeof before === "string" ? /^([^;:]+):[^;]*$/.exec(before)?.[1] : writeOption(before);
  return name && isCountAlone(text) ? `${name}: ${text}` : text;
}
