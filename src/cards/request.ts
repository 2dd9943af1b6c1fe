import { openingOf } from "../engine/play.ts";
import { type Battle, namesOf } from "../engine/ruleset.ts";
import { SIDES } from "../engine/sides.ts";
import { listed } from "../engine/words.ts";
import { proofCode } from "../log/code.ts";
import type { Terms } from "../log/terms.ts";
import { blanksIn } from "../reading/challenge.ts";
import { optionsOf } from "../reading/input.ts";
import { writeOption } from "../reading/write.ts";
import { matchup, NATIONS_SHOWN, sideSections } from "./forces.ts";
import { idleLines } from "./idle.ts";
import { type Button, type Card, type Line, type Message, mention, type Section } from "./message.ts";
import { ruleOf } from "./result.ts";
import { workingOf } from "./working.ts";

/** The sides, the other options and the working that is known before any die: what a request and its odds share. */
export function prospectSections(battle: Battle): Section[] {
  const { lines, rulings } = workingOf(openingOf(battle));
  const settings = (battle.action.settings ?? []).flatMap(({ key, isTable, default: usual }): Line[] => {
    const value = battle.settings[key];
    if (isTable) return value === usual ? [] : [`${key}: this server's own table`];
    return [`${key}: ${value}`];
  });
  return [
    ...termsSections(battle),
    { title: "Before the dice", lines: [...idleLines(battle), ...lines] },
    { title: "Rulings in force", lines: [...rulings, ...settings], fold: "small" },
  ];
}

/** The sides and the other options, which is all that a challenge has. */
export function termsSections(battle: Battle): Section[] {
  const options = optionsGiven(battle);
  return [
    ...sideSections(battle, NATIONS_SHOWN),
    { title: "Options", lines: options.length > 0 ? [options.join(" · ")] : [] },
  ];
}

/** The options that were given, as they would be typed, leaving out the two forces and any default. */
export function optionsGiven(battle: Battle): string[] {
  return optionsOf(battle.action.input).flatMap(({ name, default: usual }) => {
    const value = battle.input[name];
    const written = isParty(name) || value === usual || value === false ? "" : writeOption(value);
    return written ? `${name}: ${written}` : [];
  });
}

function isParty(option: string): boolean {
  return SIDES.some((side) => side === option);
}

export function closingButtons(seq: number): Button[] {
  return [
    { id: `decline:${seq}`, label: "Decline", style: "danger" },
    { id: `withdraw:${seq}`, label: "Withdraw" },
  ];
}

/** What the latest response did. */
export function responseText({ latest }: Terms, battle: Battle): string {
  const changed = latest.kind === "edit" ? "edited" : "changed their side of";
  const deed = "input" in latest.body && latest.body.input ? changed : "accepted";
  return `${mention(latest.body.by)} ${deed} the request: ${matchup(namesOf(battle))}`;
}

/** `accepted` leaves out those whose acceptance has lapsed, where the ledger is at hand to tell. */
export function requestCard(
  { request, latest, acceptances, editedBy }: Terms,
  battle: Battle,
  accepted = [...new Set(acceptances.map(({ by }) => by))],
): Card {
  const { title } = request.body;
  const noun = blanksIn(battle).length > 0 ? "Challenge" : "Request";
  return {
    title: title ? `${noun} · ${title}` : noun,
    tone: "waiting",
    lead: [
      [{ strong: matchup(namesOf(battle)) }],
      [{ time: Date.parse(request.body.at) }],
      ...(editedBy.length > 0 ? [`✏️ Edited by ${listed(editedBy.map(mention))}`] : []),
      ...(accepted.length > 0 ? [`🤝 Accepted by ${listed(accepted.map(mention))}`] : []),
    ],
    byline: `Asked for by ${mention(request.body.by)}`,
    footer: [`${ruleOf(battle)} · Proof ${proofCode(latest.hash)}`],
  };
}

function blankName(option: string): string {
  return option === "defender" ? "the defender's count" : option;
}

/** Where a request's players stand on it. */
interface Answers {
  accepted: string[];
  lapsed: string[];
  awaited: string[];
  canChangeSide: boolean;
  /** Stands for the forces that the card shows, where they came from the ledger. */
  ledger: string | undefined;
}

export function requestMessage(terms: Terms, battle: Battle, answers: Answers, sections: Section[]): Message {
  const { request, revision } = terms;
  const { accepted, lapsed, canChangeSide, ledger } = answers;
  const blanks = blanksIn(battle);
  const isWhole = blanks.length === 0;
  const awaited = answers.awaited.map(mention);
  const waiting = isWhole
    ? awaited.length > 0 && `Waiting for ${listed(awaited)} to accept`
    : `Waiting for ${listed([...awaited, "a moderator"], "or")} to press Change my side, and give ${listed(blanks.map(blankName))}`;

  // A button names the revision, so that a press on an old card cannot act on terms that the member has not seen.
  const seen = revision === 0 ? `${request.seq}` : `${request.seq}:${revision}`;
  const seenWithForces = ledger ? `${request.seq}:${revision}:${ledger}` : seen;
  const buttons: (Button | false)[] = [
    isWhole && awaited.length > 0 && { id: `accept:${seenWithForces}`, label: "Accept", style: "primary" },
    (!isWhole || canChangeSide) && {
      id: `side:${seenWithForces}`,
      label: "Change my side",
      style: isWhole ? undefined : "primary",
    },
    isWhole && { id: `roll:${seen}`, label: "Roll", style: "primary" },
    { id: `revise:${seen}`, label: "Edit" },
  ];
  const card = requestCard(terms, battle, accepted);
  const changed = lapsed.length > 0 && `⚠️ It has changed since ${listed(lapsed.map(mention))} accepted`;
  return {
    text: `${isWhole ? "Request" : "Challenge"}: ${matchup(namesOf(battle))}`,
    card: { ...card, lead: [...card.lead, ...[changed, waiting].flatMap((line) => line || [])], sections },
    buttons: [...buttons.flatMap((button) => button || []), ...closingButtons(request.seq)],
  };
}

export function closedRequestMessage(terms: Terms, battle: Battle, fate: string, accepted?: string[]): Message {
  const card = requestCard(terms, battle, accepted);
  return {
    text: `Request: ${fate}`,
    card: { ...card, tone: "muted", lead: [...card.lead, fate], sections: sideSections(battle, NATIONS_SHOWN) },
  };
}
