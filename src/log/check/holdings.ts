import { countOf, type Holding, isEmpty, NO_HOLDING, together, unitsAmong, without } from "../../engine/holding.ts";
import { quoted } from "../../engine/words.ts";
import type { Logged } from "../entry.ts";
import { demand } from "./flaw.ts";
import { sameJson } from "./json.ts";
/** What each nation holds, and each of its armies by its id. */
export type Holdings = Map<number, Holding & { armies: Map<number, Holding> }>;

/** Troops and units change only by movements that add up, and armies hold only what their nation does. */
export function followHoldings(holdings: Holdings, entry: Logged): void {
  const ledger = "ledger" in entry.body ? entry.body.ledger : undefined;
  if (!ledger) return;
  demand(!entry.hidden, entry, "It changes the ledger, which a hidden entry may not do.");
  const { movements = [], unitMovements = [], unitsLeft = [], armies = [] } = ledger;
  const heldBy = (nation: number): Holding & { armies: Map<number, Holding> } => {
    const held = holdings.get(nation) ?? { ...NO_HOLDING, armies: new Map() };
    holdings.set(nation, held);
    return held;
  };

  for (const { nation, amount, total } of movements) {
    demand(heldBy(nation).troops + amount === total, entry, `The troops of nation ${nation} do not add up.`);
    heldBy(nation).troops = total;
  }
  for (const { nation, unit, amount, total } of unitMovements) {
    const { units } = heldBy(nation);
    demand(countOf(units, unit) + amount === total, entry, `The ${quoted(unit)} of nation ${nation} do not add up.`);
    heldBy(nation).units = { ...units, [unit]: total };
  }
  for (const { nation, units } of unitsLeft) {
    demand(sameJson(units, unitsAmong(heldBy(nation).units)), entry, `It misstates the units of nation ${nation}.`);
  }
  for (const { id, nation, troops, units, disbanded } of armies) {
    if (disbanded) heldBy(nation).armies.delete(id);
    else heldBy(nation).armies.set(id, { troops, units });
  }
  for (const nation of new Set([...movements, ...unitMovements, ...armies].map((changed) => changed.nation))) {
    const held = heldBy(nation);
    demand(
      isEmpty(without(together([...held.armies.values()]), held)),
      entry,
      `The armies of nation ${nation} hold more than it has.`,
    );
  }
}
