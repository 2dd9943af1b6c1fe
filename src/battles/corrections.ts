// Voiding and amending a battle, at once or by a proposal that someone else approves.

import { isDeepStrictEqual } from "node:util";
import { undoAftermath } from "../campaign/aftermath.ts";
import type { Chain } from "../campaign/chain.ts";
import { append } from "../campaign/chain.ts";
import { correct } from "../campaign/correction.ts";
import { correctSpoils } from "../campaign/economy/spoils.ts";
import type { Game } from "../campaign/game.ts";
import { mention } from "../cards/message.ts";
import type { Change, Proposal } from "../cards/proposal.ts";
import { askFirst, Refusal } from "../engine/refusal.ts";
import { groundOf } from "../engine/ruleset.ts";
import { changesWinner, type Resolved } from "../log/amendment.ts";
import type { Reference } from "../log/code.ts";
import type { Entry } from "../log/entry.ts";
import type { Body, Signature, Stakes } from "../log/events.ts";
import { battleOf, type History, isHidden } from "../log/history.ts";
import type { LedgerChange } from "../log/ledger.ts";
import { needsApproval } from "../log/stakes.ts";
import { battleOutline } from "../store/entries.ts";
import type { OpenLog } from "../store/games.ts";
import type { Records } from "../store/schema.ts";
import { type Actor, signatureOf } from "./actor.ts";
import type { Retyping } from "./amendment.ts";
import { amendable, draftAmendment } from "./amendment.ts";
import { findHistory } from "./find.ts";
import { stillPending } from "./pending.ts";
import type { Corrected } from "./proposal.ts";
import { loadProposal, requireApprover, stakesInAmendment } from "./proposal.ts";
import { participantsOf } from "./stakes.ts";

/** Showing a battle reads all its entries. */
export const MAX_CORRECTIONS = 50;

async function refuseTooMany(records: Records, number: number, kinds: Entry["kind"][], what: string): Promise<void> {
  const made = (await battleOutline(records, number)).filter(({ kind }) => kinds.includes(kind));
  if (made.length >= MAX_CORRECTIONS) throw new Refusal(`The limit is ${MAX_CORRECTIONS} ${what} for one battle.`);
}

/** Voids a battle, or proposes to where that needs approval. */
export async function voidBattle(
  log: OpenLog,
  actor: Actor,
  reference: Reference,
  reason: string,
): Promise<Corrected | Proposal> {
  const history = await findHistory(log.records, reference);
  const { number, voided } = history;
  if (voided) throw new Refusal(`#${number} is already void, by ${mention(voided.body.by)}: ${voided.body.reason}`);
  const { stakes } = participantsOf(log.game, history, battleOf(history, actor.catalogue));
  if (!needsApproval(stakes, actor.member)) return strikeOut(log, actor, history, { reason, stakes });

  await refuseTooMany(log.records, number, ["propose-void"], "proposals to void");
  const body = { ...signatureOf(actor), reason };
  return loadProposal(log, actor.catalogue, append(log, { kind: "propose-void", body }, { battle: number }));
}

/** A hidden battle is revealed too, or a bad result could be buried unseen. */
function strikeOut(
  chain: Chain,
  actor: Actor,
  history: History,
  grounds: Pick<Body<"void">, "reason" | "proposal"> & { stakes: Stakes },
): Corrected {
  const ledger = correctLedger(chain.game, actor, history.number);
  const reveals = isHidden(history) || undefined;
  const body = { ...signatureOf(actor), ...grounds, reveals, ledger };
  const voided = append(chain, { kind: "void", body }, { battle: history.number });
  const revealed = reveals ? voided : history.revealed;
  return { history: { ...history, voided, revealed }, stakes: grounds.stakes, change: undefined };
}

function applyAmendment(
  chain: Chain,
  actor: Actor,
  history: History,
  amendment: Omit<Body<"amend">, keyof Signature> & { stakes: Stakes },
  change: Change,
  concerns: string[] = [],
): Corrected {
  const ledger = correctLedger(chain.game, actor, history.number, change.after, concerns);
  const body = { ...amendment, ...signatureOf(actor), ledger };
  const entry = append(chain, { kind: "amend", body }, { battle: history.number });
  const amendments = [...history.amendments, entry];
  return { history: { ...history, amendments, latest: entry }, stakes: amendment.stakes, change };
}

/** Amends a battle, or proposes to where that needs approval. */
export async function amendBattle(
  log: OpenLog,
  actor: Actor,
  reference: Reference,
  retyping: Retyping,
): Promise<Corrected | Proposal> {
  const history = await findHistory(log.records, reference);
  await refuseTooMany(log.records, history.number, ["amend", "propose"], "amendments, made or proposed,");
  const { before, after, concerns, body } = await draftAmendment(log.game, actor, history, retyping);
  const takesLand = ({ battle, outcome }: Resolved): boolean =>
    outcome.winner === "attacker" && (battle.ruleset.turn?.takesLand?.(outcome) ?? true);
  if (
    history.start.place !== undefined &&
    before.battle.action.id === groundOf(before.battle.ruleset)?.id &&
    takesLand(before) !== takesLand(after)
  ) {
    throw new Refusal("That would change who holds the land, which an amendment cannot do. /log void gives it back.");
  }
  const change = { option: body.option, before, after };
  const stakes = stakesInAmendment(log.game, history, change, body.players);
  if (!changesWinner(before, after) && !needsApproval(stakes, actor.member)) {
    return applyAmendment(log, actor, history, { ...body, stakes }, change, concerns);
  }
  askFirst(actor, concerns, "Propose it anyway", "Nothing was changed.");
  const entry = append(log, { kind: "propose", body: { ...signatureOf(actor), ...body } }, { battle: history.number });
  return loadProposal(log, actor.catalogue, entry);
}

export async function approveProposal(
  log: OpenLog,
  actor: Actor,
  seq: number,
): Promise<Corrected & { proposal: Proposal["entry"] }> {
  const entry = await stillPending(log, seq, "propose", "propose-void");
  const loaded = await loadProposal(log, actor.catalogue, entry);
  requireApprover(loaded, actor);
  const { history, stakes, change } = loaded;
  const approval = { stakes, proposal: { seq, by: entry.body.by } };
  if (entry.kind === "propose-void" || !change) {
    return { proposal: entry, ...strikeOut(log, actor, history, { ...approval, reason: entry.body.reason }) };
  }
  if (!isDeepStrictEqual(amendable(history, actor.catalogue).battle.input, change.before.battle.input)) {
    throw new Refusal(
      `#${history.number} has been amended since this was proposed. Decline it, and propose it afresh.`,
    );
  }
  return { proposal: entry, ...applyAmendment(log, actor, history, { ...entry.body, ...approval }, change) };
}

/** What a void or an amendment does to the ledger. Where later movements are in the way, the moderator must confirm. */
function correctLedger(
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
