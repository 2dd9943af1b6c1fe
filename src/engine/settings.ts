import { didYouMean } from "./names.ts";
import { Refusal } from "./refusal.ts";
import { quoted } from "./words.ts";

/** Something a server may change about a game. Its value is always text, so a battle can record it as it is. */
export interface Setting<T = unknown> {
  /** `<ruleset>.<name>` */
  key: string;
  description: string;
  default: string;
  /** Each allowed value with its meaning. */
  choices?: Readonly<Record<string, string>>;
  /** The value is CSV text. */
  isTable?: true;
  /** The value that a rule works with. Refuses what it cannot read. */
  read(text: string): T;
  /** The one spelling in which a value is stored. Refuses what `read` refuses. */
  tidy(text: string): string;
}

/** Values by key. */
export type Settings = Readonly<Record<string, string>>;

export type SettingReader = <T>(setting: Setting<T>) => T;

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

/** The values of `wanted`, from `chosen` where it has one. */
export function inForce(wanted: readonly Setting[], chosen: Settings): Settings {
  const settings: Record<string, string> = {};
  for (const { key, default: usual } of wanted) settings[key] = chosen[key] ?? usual;
  return settings;
}

export function settingReader(settings: Settings): SettingReader {
  return (setting) => {
    const text = settings[setting.key];
    if (text === undefined) throw new Error(`The setting ${setting.key} is not among those in force`);
    return setting.read(text);
  };
}
