import { correct } from "../../campaign/correction.ts";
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
  const { change, obstacles } = correct(game, { number, now: actor.now, amended });

  const way = " You can go on and leave those totals alone, then set them right with /nation adjust.";
  const closing = `Nothing was changed.${obstacles.length > 0 ? way : ""}`;
  askFirst(actor, [...obstacles, ...concerns], `${amended ? "Amend" : "Void"} anyway`, closing);
  return change;
}
