import { isDeepStrictEqual } from "node:util";
import { ownersOf } from "../../campaign/muster.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import { askFirst, Refusal } from "../../engine/refusal.ts";
import { bothSides, bySide } from "../../engine/sides.ts";
import type { Resolved } from "../../log/amendment.ts";
import { changesWinner } from "../../log/amendment.ts";
import type { Reference } from "../../log/code.ts";
import type { LoggedAs } from "../../log/entry.ts";
import type { Body } from "../../log/events.ts";
import type { History } from "../../log/history.ts";
import { restoreBattle, stakeholdersOf } from "../../log/history.ts";
import type { Chain } from "../../store/chain.ts";
import { append } from "../../store/chain.ts";
import type { Actor } from "../actor.ts";
import { signatureOf } from "../actor.ts";
import { findHistory } from "../find.ts";
import { stillPending } from "../pending.ts";
import type { Retyping } from "./amendment.ts";
import { amendable, draftAmendment } from "./amendment.ts";
import { correctLedger } from "./ledger.ts";

/** An amendment that has just been recorded. */
export interface Amendment {
  history: History;
  option: string;
  before: Resolved;
  after: Resolved;
}

/** The battle as a proposal would have it. */
export function proposed({ body }: LoggedAs<"propose">, catalogue: Catalogue): Resolved {
  return { battle: restoreBattle({ ...body.before, input: body.input }, catalogue), outcome: body.outcome };
}

async function apply(
  chain: Chain,
  actor: Actor,
  history: History,
  body: Body<"amend">,
  after: Resolved,
  concerns: string[] = [],
): Promise<Amendment> {
  const before = amendable(history, actor.catalogue);
  const ledger = await correctLedger(chain, actor, history.number, after, concerns);
  const entry = await append(chain, { kind: "amend", body: { ...body, ledger } }, { battle: history.number });
  const amendments = [...history.amendments, entry];
  return { history: { ...history, amendments, latest: entry }, option: body.option, before, after };
}

/** Amends a battle, or proposes to where that needs a second moderator. */
export async function amendBattle(
  chain: Chain,
  actor: Actor,
  reference: Reference,
  retyping: Retyping,
): Promise<Amendment | LoggedAs<"propose">> {
  const history = await findHistory(chain, reference);
  const { before, after, concerns, ...draft } = await draftAmendment(chain, actor.catalogue, history, retyping);
  const body = { ...signatureOf(actor), ...draft.body };
  if (!changesWinner(before, after)) return apply(chain, actor, history, body, after, concerns);
  askFirst(actor, concerns, "Propose it anyway", "Nothing was changed.");
  return append(chain, { kind: "propose", body }, { battle: history.number });
}

export async function approveProposal(
  chain: Chain,
  actor: Actor,
  seq: number,
): Promise<Amendment & { proposal: LoggedAs<"propose"> }> {
  const { member, catalogue } = actor;
  const proposal = await stillPending(chain, seq, "propose");
  const { body } = proposal;
  const history = await findHistory(chain, { number: proposal.battle });
  if (body.by === member) throw new Refusal("You proposed this, so it needs a second moderator.");
  const names = bySide((side) => [...history.start.names[side], ...body.names[side]]);
  const owners = await ownersOf(chain, names, history.first.seq);
  if ([...stakeholdersOf(history), ...bothSides(body.players), ...bothSides(owners)].includes(member)) {
    throw new Refusal("You took part in this battle, so it needs a moderator who did not.");
  }
  if (!isDeepStrictEqual(amendable(history, catalogue).battle.input, restoreBattle(body.before, catalogue).input)) {
    throw new Refusal(
      `#${history.number} has been amended since this was proposed. Decline it, and propose it afresh.`,
    );
  }
  const approved = { ...body, ...signatureOf(actor), proposal: { seq, by: body.by } };
  return { proposal, ...(await apply(chain, actor, history, approved, proposed(proposal, catalogue))) };
}
