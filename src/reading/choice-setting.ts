import { Refusal } from "../engine/refusal.ts";
import type { Setting } from "../engine/settings.ts";
import { quoted } from "../engine/words.ts";
import { didYouMean } from "./names.ts";
export function choiceSetting<const Value extends string>(declared: {
  key: string;
  description: string;
  choices: Readonly<Record<Value, string>>;
  default: NoInfer<Value>;
}): Setting<Value> {
  const isChoice = (text: string): text is Value => Object.hasOwn(declared.choices, text);
  const read = (text: string): Value => {
    const value = text.trim().toLowerCase();
    if (isChoice(value)) return value;
    throw new Refusal(`${declared.key} cannot be ${quoted(text)}. ${didYouMean(text, Object.keys(declared.choices))}`);
  };
  return { ...declared, read, tidy: read };
}
