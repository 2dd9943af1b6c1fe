import { setImmediate as pause } from "node:timers/promises";
import { sum } from "../../engine/arithmetic.ts";
import { type Catalogue, onOffer, perCatalogue, withRulebooks } from "../../engine/catalogue.ts";
import { recentlyUsed } from "../../engine/recent.ts";
import type { RulebookChange } from "../../engine/rulebook.ts";
import type { Settings } from "../../engine/settings.ts";
import { rulebookChanges } from "../../store/rulebooks.ts";
import type { Records } from "../../store/schema.ts";

/** In characters of compiled text. A catalogue's commands weigh about as much as 5,000 of them. */
const WEIGHT_KEPT = 600_000;

const weightOf = ({ games, rulebooks }: Catalogue): number =>
  5000 + sum(games.map(({ rulebook }) => rulebook?.text.length ?? 0)) + 100 * rulebooks.length;

/** By the list of entries, whose codes are hashes that cover the server's id. So no entry here can go stale. */
const keptBy = perCatalogue(() => recentlyUsed(WEIGHT_KEPT, weightOf));

/** The same object for as long as the server's rulebooks stay as they are, since much is cached by it. */
export async function serverCatalogue(builtIn: Catalogue, records: Records, settings: Settings): Promise<Catalogue> {
  const key = settings.rulebooks;
  if (key === undefined) return builtIn;
  const kept = keptBy(builtIn);
  const known = kept.get(key);
  if (known) return known;

  const changes: RulebookChange[] = [];
  for await (const change of rulebookChanges(records, settings)) {
    if (changes.push(change) % 20 === 0) await pause();
  }
  // One at a time, so that other servers' commands can run in between.
  let catalogue = builtIn;
  for (const change of onOffer(changes)) {
    catalogue = withRulebooks(catalogue, [change]);
    await pause();
  }
  return kept.get(key) ?? kept.set(key, { ...catalogue, rulebooks: changes });
}
