import type { Battle } from "../engine/ruleset.ts";
import { settingReader } from "../engine/settings.ts";

/** A line for each option that was given and can change nothing. */
export function idleLines({ action, input, settings }: Battle): string[] {
  const idle = action.idle?.(input, settingReader(settings)) ?? {};
  return Object.entries(idle).map(([option, why]) => `⚠️ ${option} has no effect: ${why}`);
}
