// A server's rulebooks need no table: its settings, which every command loads anyway, list the entries that hold them.

import type { RulebookChange } from "../engine/rulebook.ts";
import type { Settings } from "../engine/settings.ts";
import { codeDigits } from "../log/code.ts";
import { type LoggedAs, readEntry } from "../log/entry.ts";
import { findEntry } from "./entries.ts";
import type { Records } from "./schema.ts";
import { loadSettings, putSetting } from "./settings.ts";

export async function listRulebook(records: Records, { hash, body }: LoggedAs<"rulebook">): Promise<void> {
  const { rulebooks, rulesets } = await loadSettings(records);
  await putSetting(records, "rulebooks", [...(rulebooks ? [rulebooks] : []), codeDigits(hash)].join());
  // A server that has chosen its games means to play the one that it has just added.
  if (body.text !== null && rulesets && !rulesets.split(",").includes(body.ruleset)) {
    await putSetting(records, "rulesets", `${rulesets},${body.ruleset}`);
  }
}

/** Oldest first. */
export async function* rulebookChanges(records: Records, { rulebooks }: Settings): AsyncGenerator<RulebookChange> {
  for (const code of rulebooks?.split(",") ?? []) {
    const entry = await findEntry(records, "code", code);
    const logged = entry && readEntry(entry);
    if (logged?.kind !== "rulebook") throw new Error(`The log has lost the rulebook with the code ${code}`);
    const { ruleset, version, digest, text } = logged.body;
    yield { ruleset, version, digest, text };
  }
}
