import { type BySide, SIDES } from "../../engine/sides.ts";
import type { Logged, LoggedAs } from "../entry.ts";
import type { Stakes } from "../events.ts";
import { askerOn, needsApproval, opponentsOf, takesPart } from "../stakes.ts";
import { demand } from "./flaw.ts";

/** Whether corrections need approval from this entry on. Once they do, a later entry cannot go back to the old rule. */
export function underApprovalRule(already: boolean, entry: Logged): boolean {
  if (entry.kind === "step") return already || entry.body.start?.edition !== undefined;
  if (entry.kind !== "void" && entry.kind !== "amend") return already;
  const { stakes } = entry.body;
  demand(stakes || !already, entry, "It does not say who took part, as corrections in this log must by now.");
  return stakes !== undefined;
}

/** `recorded` is what the log says of the battle so far, and `added` are the players that an amendment gives it. */
export function checkApproval(entry: LoggedAs<"void" | "amend">, recorded: Stakes, added?: BySide<string[]>): void {
  const { by, stakes, proposal } = entry.body;
  if (!stakes) return;
  const keepsPlayers = SIDES.every((side) =>
    [...recorded.players[side], ...(added?.[side] ?? [])].every((player) => stakes.players[side].includes(player)),
  );
  const asker = askerOn(entry.server, recorded.asker);
  const keepsAsker = asker === undefined || asker === stakes.asker;
  demand(keepsPlayers && keepsAsker, entry, "It leaves out someone who took part in its battle.");

  if (!proposal) {
    demand(!needsApproval(stakes, by), entry, "It was made by someone who took part, with nobody's approval.");
    return;
  }
  const mayApprove = !takesPart(stakes, by) || opponentsOf(stakes, recorded.players, proposal.by).includes(by);
  demand(by !== proposal.by && mayApprove, entry, "It was approved by neither an outsider nor the other side.");
}
