import {
  type APIActionRowComponent,
  type APIComponentInLabel,
  type APIComponentInMessageActionRow,
  type APIModalInteractionResponseCallbackData,
  type APISelectMenuOption,
  ButtonStyle,
  ComponentType,
  TextInputStyle,
} from "discord.js";
import { mentionsAsWords } from "../cards/layout/mentions.ts";
import type { Button } from "../cards/message.ts";
import type { Field, Form } from "../commands/framework/command.ts";
import { shortened } from "../engine/words.ts";

const ROWS = 5;
const STYLES = { primary: ButtonStyle.Primary, danger: ButtonStyle.Danger, plain: ButtonStyle.Secondary } as const;

type Row = APIActionRowComponent<APIComponentInMessageActionRow>;

/** A menu stands where its first entry does, with one row for the buttons after it. */
export function rowsOf(buttons: Button[]): Row[] {
  const first = buttons.findIndex(({ menu }) => menu);
  if (first < 0) return buttonRows(buttons, ROWS);
  const after = buttons.slice(first).filter(({ menu }) => !menu);
  const entries = buttons.filter(({ menu }) => menu);
  return [...buttonRows(buttons.slice(0, first), ROWS - 2), menuRow(entries), ...buttonRows(after, 1)];
}

function buttonRows(buttons: Button[], rows: number): Row[] {
  // Two to a row stay readable on a phone, for as long as the rows can hold them.
  const width = buttons.length <= 3 ? 3 : Math.max(2, Math.ceil(buttons.length / rows));
  return Array.from({ length: Math.ceil(buttons.length / width) }, (_, row) => ({
    type: ComponentType.ActionRow,
    components: buttons.slice(row * width, (row + 1) * width).map(({ id, label, style }) => ({
      type: ComponentType.Button,
      custom_id: id,
      label: shortened(label, 80),
      style: STYLES[style ?? "plain"],
    })),
  }));
}

function menuRow(entries: Button[]): Row {
  const options = entries.map(({ id, label, menu }) => entryOf(id, label, menu?.detail));
  const placeholder = entries[0]?.menu?.title;
  return {
    type: ComponentType.ActionRow,
    components: [{ type: ComponentType.StringSelect, custom_id: "menu", placeholder, options }],
  };
}

function entryOf(value: string, label: string, detail: string | undefined): APISelectMenuOption {
  return {
    value,
    label: shortened(label, 100),
    ...(detail && { description: shortened(mentionsAsWords(detail), 100) }),
  };
}

export function modalOf({ id, title, fields }: Form): APIModalInteractionResponseCallbackData {
  return {
    custom_id: id,
    title: shortened(mentionsAsWords(title), 45),
    components: fields.map((field) => ({
      type: ComponentType.Label,
      label: shortened(field.label, 45),
      ...(field.description && { description: shortened(field.description, 100) }),
      component: inputOf(field),
    })),
  };
}

function inputOf({
  name,
  hint,
  value,
  long,
  optional,
  max = 4000,
  choices,
  several,
  checkbox,
  file,
}: Field): APIComponentInLabel {
  if (checkbox) return { type: ComponentType.Checkbox, custom_id: name, default: value === "true" };
  if (file) return { type: ComponentType.FileUpload, custom_id: name, required: !optional };
  const shared = {
    custom_id: name,
    ...(optional && { required: false }),
    ...(hint && { placeholder: shortened(hint, 100) }),
  };
  if (choices) {
    const picked = several ? (value ?? "").split(", ") : [value];
    return {
      ...shared,
      type: ComponentType.StringSelect,
      min_values: optional ? 0 : 1,
      max_values: several ? choices.length : 1,
      options: choices.map(({ value, meaning }) => ({
        ...entryOf(value, value, meaning),
        default: picked.includes(value),
      })),
    };
  }
  return {
    ...shared,
    type: ComponentType.TextInput,
    style: long ? TextInputStyle.Paragraph : TextInputStyle.Short,
    max_length: max,
    // Better empty than cut, which could change a number.
    ...(value && value.length <= max && { value }),
  };
}
