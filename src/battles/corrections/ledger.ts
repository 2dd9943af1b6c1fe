import { undoAftermath } from "../../campaign/aftermath.ts";
import { correct } from "../../campaign/correction.ts";
import { correctSpoils } from "../../campaign/economy/spoils.ts";
import type { Game } from "../../campaign/game.ts";
import { askFirst } from "../../engine/refusal.ts";
import type { Resolved } from "../../log/amendment.ts";
import type { LedgerChange } from "../../log/ledger.ts";
import type { Actor } from "../actor.ts";

/** What a void or an amendment does to the ledger. Where later movements are in the way, the moderator must confirm. */
export function correctLedger(
  game: Game,
  actor: Actor,
  number: number,
  amended?: Resolved,
  concerns: string[] = [],
): LedgerChange | undefined {
  const aftermath = amended ? undefined : game.battles[number - 1]?.aftermath;
  const undone = aftermath && undoAftermath(game, aftermath);
  // Armies are put back first, so that one which was disbanded after the battle gets its losses back too.
  const returned = undone?.armies.map((army) => [army.id, army] as const) ?? [];
  const before = returned.length > 0 ? { ...game, armies: new Map([...game.armies, ...returned]) } : game;
  const corrected = correct(before, { number, now: actor.now, amended });
  const { change, obstacles } = correctSpoils(
    game,
    actor.catalogue,
    number,
    withLand(corrected.change, undone),
    amended,
  );

  const ofTotals = [...corrected.obstacles, ...obstacles];
  const way = " You can go on and leave those totals alone, then set them right with /nation adjust.";
  const closing = `Nothing was changed.${ofTotals.length > 0 ? way : ""}`;
  askFirst(
    actor,
    [...ofTotals, ...(undone?.obstacles ?? []), ...concerns],
    `${amended ? "Amend" : "Void"} anyway`,
    closing,
  );
  return change;
}

function withLand(
  change: LedgerChange | undefined,
  undone: ReturnType<typeof undoAftermath> | undefined,
): LedgerChange | undefined {
  if (!undone || undone.obstacles.length > 0) return change;
  const armies = new Map([...undone.armies, ...(change?.armies ?? [])].map((army) => [army.id, army]));
  return { ...change, armies: [...armies.values()], ...(undone.places.length > 0 && { places: undone.places }) };
}
