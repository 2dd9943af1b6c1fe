import { isDeepStrictEqual } from "node:util";
import type { Catalogue } from "../engine/catalogue.ts";
import type { Battle } from "../engine/ruleset.ts";
import { inForce, type Settings } from "../engine/settings.ts";

export const OUTDATED = "⚠️ Under rules that had been replaced";

/**
 * A request or an order keeps the rules of the moment it was made. So a manager could bend them, give an order and
 * put them back, and that must show.
 */
export function isOutdated({ ruleset, action, settings }: Battle, { games }: Catalogue, present: Settings): boolean {
  const offered = games.find(({ id }) => id === ruleset.id);
  if (offered?.version !== ruleset.version) return true;
  return !isDeepStrictEqual(settings, inForce(action.settings ?? [], present));
}
