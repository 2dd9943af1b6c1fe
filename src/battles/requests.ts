import type { Chain } from "../campaign/chain.ts";
import { append } from "../campaign/chain.ts";
import type { Game } from "../campaign/game.ts";
import { identify } from "../campaign/muster/identify.ts";
import { muster } from "../campaign/muster/muster.ts";
import { calendarOf } from "../campaign/time/turns.ts";
import { mention } from "../cards/message.ts";
import type { Catalogue } from "../engine/catalogue.ts";
import { askFirst, type Confirmations, Refusal } from "../engine/refusal.ts";
import { type Battle, partiesOf } from "../engine/ruleset.ts";
import { bySide } from "../engine/sides.ts";
import { listed } from "../engine/words.ts";
import { sameJson } from "../log/check/json.ts";
import type { LoggedAs } from "../log/entry.ts";
import { setupOf } from "../log/history.ts";
import { sidesOf } from "../log/stakes.ts";
import type { Response } from "../log/terms.ts";
import { battleAsked, type Terms, termsAfter, termsOf } from "../log/terms.ts";
import { blanksIn } from "../reading/challenge.ts";
import { hash } from "../rng/hash.ts";
import type { Log, OpenLog } from "../store/games.ts";
import { type Actor, signatureOf } from "./actor.ts";
import { type Agreement, agreementOn, type Fielding, type Version } from "./agreement.ts";
import { begin, type Taken } from "./begin.ts";
import { entryAt } from "./find.ts";
import { stillPending } from "./pending.ts";
import { type Participants, participantsIn } from "./stakes.ts";

/** A request as it stands, and who takes part in it. */
export interface Request extends Terms, Participants {
  battle: Battle;
  /** Every form that it has had, the present one last. */
  versions: Version[];
  responses: Response[];
}

/** A request as one of its cards showed it. */
export interface Seen {
  seq: number;
  revision: number;
  /** See `ledgerMark`. */
  ledger?: string | undefined;
}

/** As it stood at entry `upTo`, or as it stands now. */
export async function loadRequest(
  { records, game }: Log,
  catalogue: Catalogue,
  request: LoggedAs<"request">,
  upTo = Number.POSITIVE_INFINITY,
): Promise<Request> {
  const seqs = game.asked.get(request.seq)?.responses.filter((seq) => seq <= upTo) ?? [];
  const entries = await Promise.all(seqs.map((seq) => entryAt(records, seq)));
  const responses = entries.filter((entry) => entry.kind === "accept" || entry.kind === "edit");
  return requestAfter(game, catalogue, request, responses);
}

export function requestAfter(
  game: Game,
  catalogue: Catalogue,
  request: LoggedAs<"request">,
  responses: Response[],
): Request {
  let terms = termsOf(request);
  let battle = battleAsked(terms, catalogue);
  const versions: Version[] = [{ battle, by: request.body.by, kind: "request" }];
  for (const response of responses) {
    terms = termsAfter(terms, response);
    if (!response.body.input) continue;
    battle = battleAsked(terms, catalogue);
    versions.push({ battle, by: response.body.by, kind: response.kind });
  }
  // Every form counts, so that nobody can edit their stake away.
  const forms = versions.map((version) => version.battle);
  return { ...terms, battle, versions, responses, ...participantsIn(game, request, forms, request.body.by) };
}

/** A challenge cannot be mustered until it is filled in, so it gets only its present strengths. */
export function fielding(game: Game, typed: Battle, confirmations?: Confirmations): Fielding {
  const { battle: named, holderOf } = identify(game, typed, confirmations);
  const { battle } = blanksIn(named).length > 0 ? { battle: named } : muster(game, named);
  const serving = bySide((side) => partiesOf(named)[side].map(holderOf));
  return { battle, holders: bySide((side) => serving[side].map((one) => (one?.nation.retired ? undefined : one))) };
}

/** Stands in a button's id for what the ledger added to a request, so that nobody accepts forces that they have not seen. */
export function ledgerMark({ input }: Terms, { battle }: Fielding): string | undefined {
  return sameJson(input, battle.input) ? undefined : hash(JSON.stringify(battle.input)).slice(0, 16);
}

/** A button on a card that no longer shows what is asked for. */
export class Outdated extends Refusal {
  readonly request: Request;

  constructor(request: Request) {
    super(
      "This request, or a force in it, has been changed since that card, so nothing was done. Here it is as it stands.",
    );
    this.request = request;
  }
}

/** The request, if it is still open and still as it was seen. */
export async function openRequest(log: Log, catalogue: Catalogue, { seq, revision }: Seen): Promise<Request> {
  const request = await loadRequest(log, catalogue, await stillPending(log, seq, "request"));
  if (request.revision !== revision) throw new Outdated(request);
  return request;
}

export function refuseBlanks(battle: Battle): void {
  const blanks = blanksIn(battle);
  if (blanks.length > 0) throw new Refusal(`This is a challenge. Change my side fills in ${listed(blanks)} first.`);
}

export function ask(chain: Chain, actor: Actor, battle: Battle, title: string | undefined): Request {
  const entry = append(chain, { kind: "request", body: { ...signatureOf(actor), ...setupOf(battle), title } });
  return requestAfter(chain.game, actor.catalogue, entry, []);
}

/** Begins a requested battle, under the rules and settings that it was asked for with. */
export async function grant(
  log: OpenLog,
  actor: Actor,
  seen: Seen,
): Promise<Taken & { request: Request; agreement: Agreement }> {
  const request = await openRequest(log, actor.catalogue, seen);
  const { battle, editedBy } = request;
  const { title, by, at } = request.request.body;
  refuseBlanks(battle);
  const agreement = agreementOn(request, fielding(log.game, battle, actor));
  const unasked = passOver(request, agreement, actor);
  const answering = {
    seq: seen.seq,
    by,
    agreed: agreement.agreed,
    unasked: unasked.length > 0 ? unasked : undefined,
    editedBy: editedBy.length > 0 ? editedBy : undefined,
    turns: turnsSince(log.game, seen.seq),
  };
  return {
    request,
    agreement,
    ...(await begin(log, actor, { battle, title, request: answering, askedAt: Date.parse(at) })),
  };
}

/** The owners of borrowed troops whom the roller goes ahead without. Only a moderator on neither side may do that. */
function passOver({ stakes }: Request, { borrowed }: Agreement, actor: Actor): string[] {
  const others = borrowed.filter(({ owner }) => owner !== actor.member);
  const warnings = (parts: typeof others): string[] => [
    ...new Set(
      parts.map(({ nation, owner }) => `${mention(owner)} has not agreed to send ${nation} into this battle.`),
    ),
  ];
  const [first] = warnings(others);
  if (first && sidesOf(stakes, actor.member).length > 0) {
    throw new Refusal(`${first} Wait for them to accept, or take that nation out with Edit.`);
  }
  askFirst(actor, warnings(others.filter(({ by }) => by !== actor.member)), "Roll anyway", "Nothing has been rolled.");
  return [...new Set(others.map(({ owner }) => owner))];
}

/** The turn of entry `seq` and the present one, if they differ. */
function turnsSince(game: Game, seq: number): { asked: number; rolled: number } | undefined {
  const then = calendarOf(game, seq);
  const now = then && calendarOf(game);
  return then && now && then.turn !== now.turn ? { asked: then.turn, rolled: now.turn } : undefined;
}
