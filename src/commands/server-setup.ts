import type { Ruleset } from "../engine/ruleset.ts";
import { inForce, type SettingReader, type Settings, settingReader } from "../engine/settings.ts";
import { gameSettings, games } from "../rulesets/index.ts";
import type { Books } from "../store/schema.ts";
import { loadSettings } from "../store/settings.ts";

export interface ServerSetup {
  /** Members with one of these roles are moderators. */
  roles: string[];
  games: Ruleset[];
  logChannel: string | undefined;
  /** Everything that the server has changed. A ruleset's keys have a dot; the three above are `roles`, `rulesets` and `channel`. */
  settings: Settings;
}

export async function loadSetup(books: Books): Promise<ServerSetup> {
  const settings = await loadSettings(books);
  const played = settings.rulesets?.split(",");
  return {
    roles: settings.roles?.split(",") ?? [],
    games: games.filter(({ id }) => played?.includes(id) ?? true),
    logChannel: settings.channel,
    settings,
  };
}

/** Reads any game's setting as it now stands on the server. */
export function currentSettings({ settings }: ServerSetup): SettingReader {
  return settingReader(inForce(gameSettings, settings));
}
