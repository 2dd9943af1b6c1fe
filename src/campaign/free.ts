import { type Holding, together, without } from "../engine/holding.ts";
import { listed, shortened } from "../engine/words.ts";
import type { Army, Detachment, Engagement } from "../log/ledger.ts";
import { unfinishedOf } from "./engagements.ts";
import type { Game, Nation } from "./game.ts";
import type { Holder } from "./muster/roster.ts";
/** A nation's part in a battle, army by army. */
export function detachmentsOf({
  detachments,
  side,
  committed,
  losses,
}: Pick<Engagement, "detachments" | "side" | "committed" | "losses">): Detachment[] {
  return (
    detachments ?? [
      { army: null, troops: committed, units: {}, attacked: side === "attacker", lost: { troops: losses, units: {} } },
    ]
  );
}

/** What a holder itself brought to these battles. */
export function broughtBy(
  { nation, army }: Holder,
  rows: readonly Engagement[],
): { row: Engagement; detachment: Detachment }[] {
  return rows
    .filter((row) => row.nation === nation.id)
    .flatMap((row) =>
      detachmentsOf(row).flatMap((detachment) => (detachment.army === (army?.id ?? null) ? { row, detachment } : [])),
    );
}

/** What a nation holds outside its armies. */
export function reserveOf(nation: Holding & { id: number }, armies: readonly Army[]): Holding {
  return without(nation, together(armies.filter((army) => army.nation === nation.id && !army.disbanded)));
}

/** What a holder could bring to one more battle, and the unfinished fights that have the rest. */
export interface Readiness {
  free: Holding;
  busy: Holding;
  fights: number[];
}

export function readinessOf(holder: Holder, armies: readonly Army[], unfinished: readonly Engagement[]): Readiness {
  const brought = broughtBy(holder, unfinished);
  const busy = together(brought.map(({ detachment }) => detachment));
  const free = without(holder.army ?? reserveOf(holder.nation, armies), busy);
  return { free, busy, fights: brought.map(({ row }) => row.battle) };
}

export function fightsNamed(numbers: readonly number[]): string {
  return shortened(listed([...new Set(numbers)].map((number) => `#${number}`)), 100);
}

/** A line for a change that takes something from a nation while it is fighting. */
export function fightLines(game: Game, nation: Nation): string[] {
  const fights = unfinishedOf(game, [nation.id]).map(({ battle }) => battle);
  return fights.length > 0 ? [`${nation.name} is still fighting in ${fightsNamed(fights)}.`] : [];
}
