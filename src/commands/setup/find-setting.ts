import { Refusal } from "../../engine/refusal.ts";
import type { Setting } from "../../engine/settings.ts";
import { quoted } from "../../engine/words.ts";
import { didYouMean } from "../../reading/names.ts";

export function findSetting(key: string, among: readonly Setting[]): Setting {
  const setting = among.find((candidate) => candidate.key === key.trim().toLowerCase());
  if (setting) return setting;
  const keys = among.map((candidate) => candidate.key);
  throw new Refusal(`There is no setting ${quoted(key)} here. ${didYouMean(key, keys)}`.trim());
}
