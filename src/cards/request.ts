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

/** Those that are neither a side nor at their default, as they would be typed. */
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

export function requestCard({ request, latest, agreed, editedBy }: Terms, battle: Battle): Card {
  const { title } = request.body;
  const noun = blanksIn(battle).length > 0 ? "Challenge" : "Request";
  return {
    title: title ? `${noun} · ${title}` : noun,
    tone: "waiting",
    lead: [
      [{ strong: matchup(namesOf(battle)) }],
      [{ time: Date.parse(request.body.at) }],
      ...(editedBy.length > 0 ? [`✏️ Edited by ${listed(editedBy.map(mention))}`] : []),
      ...(agreed ? [`🤝 The defender agreed: ${mention(agreed)}`] : []),
    ],
    byline: `Asked for by ${mention(request.body.by)}`,
    footer: [`${ruleOf(battle)} · Proof ${proofCode(latest.hash)}`],
  };
}

function blankName(option: string): string {
  return option === "defender" ? "the defender's count" : option;
}

/** `defenders` are the players who may answer for the defending side. */
export function requestMessage(terms: Terms, battle: Battle, defenders: string[], sections: Section[]): Message {
  const { request, revision, agreed } = terms;
  const blanks = blanksIn(battle);
  const isWhole = blanks.length === 0;
  const awaited = agreed ? [] : defenders.filter((player) => player !== request.body.by).map(mention);
  const waiting = isWhole
    ? awaited.length > 0 && `Waiting for ${listed(awaited, "or")} to accept`
    : `Waiting for ${listed([...awaited, "a moderator"], "or")} to press Change my side, and give ${listed(blanks.map(blankName))}`;

  // The revision keeps a press on an old card from acting on what its presser has not seen.
  const seen = revision === 0 ? `${request.seq}` : `${request.seq}:${revision}`;
  const buttons: (Button | false)[] = [
    isWhole && awaited.length > 0 && { id: `accept:${seen}`, label: "Accept", style: "primary" },
    (!isWhole || defenders.length > 0) && {
      id: `side:${seen}`,
      label: "Change my side",
      style: isWhole ? undefined : "primary",
    },
    isWhole && { id: `roll:${seen}`, label: "Roll", style: "primary" },
    { id: `revise:${seen}`, label: "Edit" },
  ];
  const card = requestCard(terms, battle);
  return {
    text: `${isWhole ? "Request" : "Challenge"}: ${matchup(namesOf(battle))}`,
    card: { ...card, lead: [...card.lead, ...(waiting ? [waiting] : [])], sections },
    buttons: [...buttons.flatMap((button) => button || []), ...closingButtons(request.seq)],
  };
}

export function closedRequestMessage(terms: Terms, battle: Battle, fate: string): Message {
  const card = requestCard(terms, battle);
  return {
    text: `Request: ${fate}`,
    card: { ...card, tone: "muted", lead: [...card.lead, fate], sections: sideSections(battle, NATIONS_SHOWN) },
  };
}
