import type { Catalogue } from "../engine/catalogue.ts";
import { Refusal } from "../engine/refusal.ts";
import type { Battle } from "../engine/ruleset.ts";
import { listed } from "../engine/words.ts";
import type { LoggedAs } from "../log/entry.ts";
import { setupOf } from "../log/history.ts";
import { battleAsked, type Terms, termsAfter, termsOf } from "../log/terms.ts";
import { blanksIn } from "../reading/challenge.ts";
import { append, type Chain } from "../store/chain.ts";
import { loadCalendar } from "../store/ledger/calendar.ts";
import { responsesTo } from "../store/pending.ts";
import type { Records } from "../store/schema.ts";
import { type Actor, signatureOf } from "./actor.ts";
import { begin, type Taken } from "./begin.ts";
import { entryAt } from "./find.ts";
import { stillPending } from "./pending.ts";
import { type Participants, participantsIn } from "./stakes.ts";

/** A request as it stands, and who takes part in it. */
export interface Request extends Terms, Participants {
  battle: Battle;
}

/** A request as one of its cards showed it. */
export interface Seen {
  seq: number;
  revision: number;
}

/** As it stood at entry `upTo`, or as it stands now. */
export async function loadRequest(
  records: Records,
  catalogue: Catalogue,
  request: LoggedAs<"request">,
  upTo = Number.POSITIVE_INFINITY,
): Promise<Request> {
  let terms = termsOf(request);
  let battle = battleAsked(terms, catalogue);
  // Every form counts, so that nobody can edit their stake away.
  const forms = [battle];
  for (const seq of await responsesTo(records, request.seq)) {
    const response = await entryAt(records, seq);
    if (seq > upTo || (response.kind !== "accept" && response.kind !== "edit")) break;
    terms = termsAfter(terms, response);
    battle = battleAsked(terms, catalogue);
    forms.push(battle);
  }
  return { ...terms, battle, ...(await participantsIn(records, request, forms, request.body.by)) };
}

/** A button on a card that no longer shows what is asked for. */
export class Outdated extends Refusal {
  readonly request: Request;

  constructor(request: Request) {
    super("This request has been changed since that card, so nothing was done. Here it is as it stands.");
    this.request = request;
  }
}

/** The request, if it is still open and still as it was seen. */
export async function openRequest(records: Records, catalogue: Catalogue, { seq, revision }: Seen): Promise<Request> {
  const request = await loadRequest(records, catalogue, await stillPending(records, seq, "request"));
  if (request.revision !== revision) throw new Outdated(request);
  return request;
}

export function refuseBlanks(battle: Battle): void {
  const blanks = blanksIn(battle);
  if (blanks.length > 0) throw new Refusal(`This is a challenge. Change my side fills in ${listed(blanks)} first.`);
}

export async function ask(chain: Chain, actor: Actor, battle: Battle, title: string | undefined): Promise<Request> {
  const body = { ...signatureOf(actor), ...setupOf(battle), title };
  return loadRequest(chain, actor.catalogue, await append(chain, { kind: "request", body }));
}

/** Begins a requested battle, under the rules and settings that it was asked for with. */
export async function grant(chain: Chain, actor: Actor, seen: Seen): Promise<Taken & { request: Request }> {
  const request = await openRequest(chain, actor.catalogue, seen);
  const { battle, agreed, editedBy } = request;
  const { title, by } = request.request.body;
  refuseBlanks(battle);
  const turns = await turnsSince(chain, seen.seq);
  const answering = { seq: seen.seq, by, agreed, editedBy: editedBy.length > 0 ? editedBy : undefined, turns };
  return { request, ...(await begin(chain, actor, { battle, title, request: answering })) };
}

/** The turn of entry `seq` and the present one, if they differ. */
async function turnsSince(records: Records, seq: number): Promise<{ asked: number; rolled: number } | undefined> {
  const then = await loadCalendar(records, seq);
  const now = then && (await loadCalendar(records));
  return then && now && then.turn !== now.turn ? { asked: then.turn, rolled: now.turn } : undefined;
}
