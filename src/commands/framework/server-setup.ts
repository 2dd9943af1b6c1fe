import { serverCatalogue } from "../../battles/rulebooks.ts";
import type { Game } from "../../campaign/game.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import type { Ruleset } from "../../engine/ruleset.ts";
import { inForce, type SettingReader, type Settings, settingReader } from "../../engine/settings.ts";

export interface ServerSetup {
  /** Members with one of these roles are moderators. */
  roles: string[];
  games: Ruleset[];
  logChannel: string | undefined;
  /** Everything that the server has changed. A ruleset's keys have a dot; the three above are `roles`, `rulesets` and `channel`. */
  settings: Settings;
}

export function serverOf(game: Game, builtIn: Catalogue): { catalogue: Catalogue; setup: ServerSetup } {
  const catalogue = serverCatalogue(builtIn, game);
  return { catalogue, setup: setupFrom(game.settings, catalogue) };
}

function setupFrom(settings: Settings, { games }: Catalogue): ServerSetup {
  const played = settings.rulesets?.split(",");
  return {
    roles: settings.roles?.split(",") ?? [],
    games: games.filter(({ id }) => played?.includes(id) ?? true),
    logChannel: settings.channel,
    settings,
  };
}

/** Reads any game's setting as it now stands on the server. */
export function currentSettings({ catalogue, setup }: ReturnType<typeof serverOf>): SettingReader {
  return settingReader(inForce(catalogue.settings, setup.settings));
}
