import type { Game } from "../campaign/game.ts";
import { mention } from "../cards/message.ts";
import { type Change, changeIn, type Proposal } from "../cards/proposal.ts";
import type { Catalogue } from "../engine/catalogue.ts";
import { Refusal } from "../engine/refusal.ts";
import type { BySide } from "../engine/sides.ts";
import { listed } from "../engine/words.ts";
import { changesWinner } from "../log/amendment.ts";
import type { Stakes } from "../log/events.ts";
import { battleOf, type History } from "../log/history.ts";
import { opponentsOf, pooled, takesPart } from "../log/stakes.ts";
import type { Log } from "../store/games.ts";
import type { Actor } from "./actor.ts";
import { findHistory } from "./find.ts";
import { participantsOf, recordedPlayers } from "./stakes.ts";

/** A correction that has just been recorded. */
export type Corrected = Pick<Proposal, "history" | "stakes" | "change">;

export async function loadProposal(
  { records, game }: Log,
  catalogue: Catalogue,
  entry: Proposal["entry"],
): Promise<Proposal> {
  const history = await findHistory(records, { number: entry.battle });
  const { by } = entry.body;
  if (entry.kind === "propose-void") {
    const { stakes } = participantsOf(game, history, battleOf(history, catalogue));
    return { entry, history, stakes, opponents: opponentsOf(stakes, recordedPlayers(history), by), change: undefined };
  }
  const change = changeIn(entry, history, catalogue);
  const stakes = stakesInAmendment(game, history, change, entry.body.players);
  const opponents = changesWinner(change.before, change.after) ? [] : opponentsOf(stakes, recordedPlayers(history), by);
  return { entry, history, stakes, opponents, change };
}

/** Those whom the amendment would bring in take part too. `players` are those of its lineup. */
export function stakesInAmendment(
  game: Game,
  history: History,
  { before, after }: Change,
  players: BySide<string[]>,
): Stakes {
  const { stakes } = participantsOf(game, history, before.battle, after.battle);
  return { ...stakes, players: pooled(stakes.players, players) };
}

export function requireApprover({ entry, stakes, opponents }: Proposal, { member, moderator }: Actor): void {
  const outsider = moderator && !takesPart(stakes, member);
  if (entry.body.by !== member && (outsider || opponents.includes(member))) return;
  const players = opponents.length > 0 ? `, or ${listed(opponents.map(mention), "or")} of the other side` : "";
  if (entry.body.by === member) throw new Refusal(`You proposed this, so it needs a second moderator${players}.`);
  if (moderator) throw new Refusal(`You took part in this battle, so it needs a moderator who did not${players}.`);
  throw new Refusal(`Only moderators who took no part can approve this${players}.`);
}
