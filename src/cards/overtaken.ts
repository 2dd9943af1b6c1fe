import type { History, Replayed } from "../log/history.ts";
import { battleMessage, sinceLines } from "./battle.ts";
import type { Message } from "./message.ts";

/** The card that a battle first ended on, marked as corrected. Its figures and its code stay, since people have kept them. */
export function overtakenMessage(history: History, original: Replayed): Message {
  const { latest } = original.history;
  const message = battleMessage(original);
  const lead = [...message.card.lead, ...sinceLines({ ...history, voided: undefined }, latest.seq).slice(-1)];
  const text = history.voided ? message.text : `${message.text} (since amended)`;
  return { ...message, text, card: { ...message.card, lead, tone: "muted" } };
}
