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
