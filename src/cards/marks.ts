import { listed } from "../engine/words.ts";
import type { LoggedAs } from "../log/entry.ts";
import type { Stakes } from "../log/events.ts";
import { type History, stakeholdersOf } from "../log/history.ts";
import { sidesOf, takesPart } from "../log/stakes.ts";
import { type Line, mention } from "./message.ts";

export function marked(member: string, tookPart: boolean): string {
  return `${mention(member)}${tookPart ? " (took part)" : ""}`;
}

/** "by Ann (took part), approved by Bob" */
export function correctedBy({ body: { by, proposal, stakes } }: LoggedAs<"void" | "amend">, history: History): string {
  const author = proposal?.by ?? by;
  const tookPart = stakes ? takesPart(stakes, author) : stakeholdersOf(history).includes(author);
  return `by ${marked(author, tookPart)}${proposal ? `, approved by ${mention(by)}` : ""}`;
}

/** Whoever declined a request or a proposal, with their stake in it. */
export function decliner(member: string, stakes: Stakes | undefined, what: "request" | "proposal"): string {
  const isDefender = what === "request" && stakes && sidesOf(stakes, member).includes("defender");
  if (isDefender) return `${mention(member)} (took part: it was against their own nation)`;
  return marked(member, stakes !== undefined && takesPart(stakes, member));
}

/** What a reader should know about how fairly a battle came about, a short line each. */
export function marksOf(history: History): Line[] {
  return [...unapprovedMarks(history), ...unrevealedMarks(history), ...requestMarks(history)];
}

function unapprovedMarks({ amendments, voided, start }: History): Line[] {
  const alone = [...amendments, ...(voided ? [voided] : [])].some(
    ({ body: { by, stakes, proposal } }) => stakes && !proposal && takesPart(stakes, by),
  );
  return alone && start.names.defender.length > 0 ? ["⚠️ Not approved: the other side has no player"] : [];
}

export function unrevealedMarks({ start: { unrevealed = [] } }: History): Line[] {
  if (unrevealed.length === 0) return [];
  return [`🔒 Hidden between these sides, and not yet revealed: ${listed(unrevealed.map((number) => `#${number}`))}`];
}

function requestMarks(history: History): Line[] {
  const { request, players, edition } = history.start;
  if (!request) return [];
  const { by, agreed, unasked, editedBy = [], turns } = request;
  // A battle with no `edition` is from a release that had no Accept button.
  const wasAsked = edition !== undefined && players.defender.some((player) => player !== by);
  const editors = editedBy.filter((editor) => editor !== by);
  const named = editors.map((editor) => marked(editor, stakeholdersOf(history).includes(editor)));
  return [
    agreed ? `🤝 The defender agreed: ${mention(agreed)}` : wasAsked && "⚠️ The defender had not agreed",
    unasked && `⚠️ ${listed(unasked.map(mention))} had not agreed to send troops`,
    editors.length > 0 && `✏️ The request was edited by ${listed(named)}`,
    turns && `⏳ Asked for in turn ${turns.asked}, rolled in turn ${turns.rolled}`,
  ].flatMap((mark) => mark || []);
}
