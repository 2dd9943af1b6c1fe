import { sum } from "../engine/arithmetic.ts";
import type { Catalogue } from "../engine/catalogue.ts";
import type { Outcome } from "../engine/ruleset.ts";
import { grouped, listed, shortened } from "../engine/words.ts";
import { changesWinner, type Resolved } from "../log/amendment.ts";
import { proofCode } from "../log/code.ts";
import type { LoggedAs } from "../log/entry.ts";
import type { Stakes } from "../log/events.ts";
import type { Replayed } from "../log/history.ts";
import { type History, isHidden, lineupOf, restoreBattle } from "../log/history.ts";
import { takesPart } from "../log/stakes.ts";
import { writeOption } from "../reading/write.ts";
import { battleMessage, sinceLines } from "./battle.ts";
import { matchup } from "./forces.ts";
import { marked } from "./marks.ts";
import { type Card, type Line, type Message, mention, type Section } from "./message.ts";
import { closingButtons } from "./request.ts";

/** What an amendment does. */
export interface Change {
  option: string;
  before: Resolved;
  after: Resolved;
}

/** A proposed correction, and who has a say in it. */
export interface Proposal {
  entry: LoggedAs<"propose" | "propose-void">;
  history: History;
  stakes: Stakes;
  /** The players who may approve it, as any moderator who took no part may. */
  opponents: string[];
  /** Undefined for a proposed void. */
  change: Change | undefined;
}

export function changeIn(
  { seq, body }: LoggedAs<"propose" | "amend">,
  { first, amendments }: History,
  catalogue: Catalogue,
): Change {
  const battle = restoreBattle(body.before, catalogue);
  const { outcome } = (amendments.findLast((amendment) => amendment.seq < seq) ?? first).body;
  const after = { battle: restoreBattle({ ...body.before, input: body.input }, catalogue), outcome: body.outcome };
  return { option: body.option, before: { battle, outcome: outcome ?? {} }, after };
}

export function changeSections({ option, before, after }: Change): Section[] {
  const losses = ({ losses }: Outcome): Line[] =>
    losses ? [`Losses: ${grouped(sum(losses.attacker))} and ${grouped(sum(losses.defender))}`] : [];
  const lines = ({ battle, outcome }: Resolved): Line[] => [
    `${option}: ${shortened(writeOption(battle.input[option]) || "none", 300)}`,
    [{ strong: battle.action.report(battle.input, outcome).verdict }],
    ...losses(outcome),
  ];
  return [
    { title: "Before", lines: lines(before), narrow: true },
    { title: "After", lines: lines(after), narrow: true },
  ];
}

export function proposalTitle({ kind, battle }: Proposal["entry"]): string {
  return kind === "propose" ? `Amendment to #${battle}` : `Void of #${battle}`;
}

export function proposalMessage({ entry, history, stakes, opponents, change }: Proposal): Message & { card: Card } {
  const { by, at, reason } = entry.body;
  const title = proposalTitle(entry);
  const players = opponents.length > 0 ? `${listed(opponents.map(mention), "or")}, or ` : "";
  const why =
    change && changesWinner(change.before, change.after) ? "This would change the winner or who fought, so it" : "It";
  const lead: Line[] = [
    [{ strong: matchup(lineupOf(history).names) }],
    `${why} waits for ${players}a second moderator who took no part`,
    [`Proposed by ${marked(by, takesPart(stakes, by))}\n`, { time: Date.parse(at) }],
    `Reason: ${reason}`,
    ...(isHidden(history)
      ? ["🔒 Its result is hidden, and a void reveals it. To see it first, ask for /log reveal."]
      : []),
  ];
  return {
    text: `${title}: waiting for ${opponents.length > 0 ? "the other side or " : ""}a second moderator`,
    card: {
      title,
      tone: "waiting",
      lead,
      sections: change ? changeSections(change) : [],
      footer: [`${change ? "The same seed and settings · " : ""}Proof ${proofCode(entry.hash)}`],
    },
    buttons: [{ id: `approve:${entry.seq}`, label: "Approve", style: "primary" }, ...closingButtons(entry.seq)],
  };
}

export function closedProposalMessage(entry: Proposal["entry"], fate: string): Message & { card: Card } {
  const title = proposalTitle(entry);
  const proposed = `Proposed by ${mention(entry.body.by)}: ${entry.body.reason}`;
  return { text: `${title}: ${fate}`, card: { title, tone: "muted", lead: [[{ strong: fate }], proposed] } };
}

/** The card that a battle first ended on, marked as corrected. Its figures and its code stay, since people have kept them. */
export function overtakenMessage(history: History, original: Replayed): Message {
  const { latest } = original.history;
  const message = battleMessage(original);
  const lead = [...message.card.lead, ...sinceLines({ ...history, voided: undefined }, latest.seq).slice(-1)];
  const text = history.voided ? message.text : `${message.text} (since amended)`;
  return { ...message, text, card: { ...message.card, lead, tone: "muted" } };
}
