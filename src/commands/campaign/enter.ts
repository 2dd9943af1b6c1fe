import { signatureOf } from "../../battles/actor.ts";
import { withChange } from "../../campaign/apply/index.ts";
import type { Chain } from "../../campaign/chain.ts";
import { append } from "../../campaign/chain.ts";
import type { Game, Nation } from "../../campaign/game.ts";
import { servingNations } from "../../campaign/nations.ts";
import { enactSigned, membersOf } from "../../campaign/offers.ts";
import { calendarOf, playsInTurns, presentTurn } from "../../campaign/time/turns.ts";
import { relationsOf } from "../../campaign/war/relations.ts";
import { firstFew } from "../../cards/forces.ts";
import { forceLines } from "../../cards/ledger-change.ts";
import type { Button, Section } from "../../cards/message.ts";
import { type Line, type Message, mention } from "../../cards/message.ts";
import { Refusal } from "../../engine/refusal.ts";
import { proofCode } from "../../log/code.ts";
import type { LedgerChange } from "../../log/ledger.ts";
import type { OrderContent } from "../../log/turns.ts";
import { sealChanges } from "../../turns/changes.ts";
import { plays } from "../../turns/sealing.ts";
import type { Call, Reply } from "../framework/command.ts";
import { record } from "../framework/record.ts";
import { authorOf } from "../turn/forces.ts";
import { sealedReply } from "../turn/order.ts";

const FORCES_SHOWN = 12;

export interface Act {
  ledger: LedgerChange;
  title: string;
  lines: Line[];
  /** The changes to forces are not worth listing. */
  brief?: boolean;
  /** Adds the entries that follow from this one, and gives what its message should say of them. */
  follow?(chain: Chain, seq: number): Promise<{ sections: Section[]; buttons: Button[] }>;
}

/** Records one change to the campaign, as `decide` makes it from the present game, and announces it. */
export function enter(call: Call, decide: (game: Game) => Act): Promise<Reply> {
  return enterOrSeal(call, (game) => ({ now: decide(game), later: [] }));
}

/** A change of which some or all waits for the end of the turn. */
export interface Parted {
  now?: Act | undefined;
  later: OrderContent[];
  /** What waits is no secret. */
  open?: boolean;
}

export async function enterOrSeal(call: Call, decide: (game: Game) => Parted): Promise<Reply> {
  const { act, sealed } = await record(call, async (chain) => {
    const { now, later, open } = decide(chain.game);
    if (now) refuseSeizure(chain.game, call, now.ledger);
    if (now) refuseOwnTreaty(chain.game, call, now.ledger);
    const endsTurn = (now?.ledger.calendar?.turn ?? 0) > (calendarOf(chain.game)?.turn ?? 0);
    if (endsTurn) enactSigned(chain, signatureOf(call));
    const entry = now && append(chain, { kind: "campaign", body: { ...signatureOf(call), ledger: now.ledger } });
    return {
      act: now && entry && { ...now, hash: entry.hash, more: await now.follow?.(chain, entry.seq) },
      sealed: sealChanges(chain, authorOf(call), later, open),
    };
  });
  const waits = sealed.every(({ body }) => body.content.type === "relocate")
    ? "is played with the turn"
    : "takes effect when the turn ends";
  if (!act) return sealedReply(call, sealed, [`It ${waits}.`]);

  const { ledger, title, lines, hash, more } = act;
  const code = proofCode(hash);
  const lead = [
    ...lines,
    ...firstFew(act.brief ? [] : forceLines(ledger), FORCES_SHOWN),
    `Recorded by ${mention(call.member)}`,
  ];
  const rest = sealed.length > 0 ? sealedReply(call, sealed, [`This part ${waits}.`]) : undefined;
  const announced = {
    text: title,
    card: { title, tone: "neutral", lead, ...(more && { sections: more.sections }), footer: [`Proof ${code}`] },
    ...(more && { buttons: more.buttons }),
    announces: true,
  } satisfies Message;
  const data = { code, ledger };
  // Anyone can read the options above a public reply, and some of these are sealed.
  return rest ? { ...announced, apart: rest.private === true, followUps: [rest], data } : { ...announced, data };
}

/** Whether a moderator's change of this nation's owner must wait: it would drop the orders of a rival. */
export function handoverWaits(game: Game, call: Call, { owner }: Pick<Nation, "owner">): boolean {
  return owner !== null && owner !== call.member && playsInTurns(game) && plays(game, signatureOf(call));
}

function refuseSeizure(game: Game, call: Call, { nations = [] }: LedgerChange): void {
  for (const { id, owner, retired } of nations) {
    const before = game.nations.get(id);
    if (!before || before.retired || !handoverWaits(game, call, before)) continue;
    if (before.owner !== owner) {
      throw new Refusal(
        `You play, so your change of ${before.name}'s owner waits for the end of the turn. Make it with /nation edit.`,
      );
    }
    if (retired) {
      throw new Refusal(
        `You play, so you can retire ${before.name} only once it has no owner. /nation edit clear:owner does that when the turn ends.`,
      );
    }
  }
}

/**
 * An order lapses if its target has become a friend, or is no longer an enemy. So a moderator who plays could dodge a
 * sealed one by decreeing an alliance, a common war or a peace.
 */
function refuseOwnTreaty(game: Game, { member }: Call, ledger: LedgerChange): void {
  const { nations = [], wars = [] } = ledger;
  const own = nations.length + wars.length > 0 && playsInTurns(game) ? playedThisTurn(game, member) : [];
  if (own.length === 0) return;

  const isOurs = (alliance: string | undefined): boolean => membersOf(game, alliance).some((one) => own.includes(one));
  const changesAlliance = nations.some(({ id, alliance }) => {
    const before = game.nations.get(id);
    return before && before.alliance !== alliance && (own.includes(before) || isOurs(alliance));
  });
  const [before, after] = [relationsOf(game), relationsOf(withChange(game, ledger))];
  const isSpared = ({ id }: Nation): boolean =>
    servingNations(game).some(
      (other) =>
        (after.friendly(id, other.id) && !before.friendly(id, other.id)) ||
        (other.owner !== null && before.atWar(id, other.id) && !after.atWar(id, other.id)),
    );
  if (changesAlliance || own.some(isSpared)) {
    throw new Refusal(
      "You play, so your own allies and your own peace are agreed with the other players. Use /war ally or /war peace.",
    );
  }
}

/** With those that the member has given up since the turn began, and could take back. */
function playedThisTurn(game: Game, member: string): Nation[] {
  const began = presentTurn(game)?.seq ?? 0;
  const givenUp = game.handovers.flatMap(({ seq, owner, nation }) => (owner === member && seq > began ? nation : []));
  return servingNations(game).filter(({ id, owner }) => owner === member || givenUp.includes(id));
}
