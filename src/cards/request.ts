import { sum } from "../engine/arithmetic.ts";
import { openingOf } from "../engine/play.ts";
import { type Battle, namesOf, type Outcome } from "../engine/ruleset.ts";
import { SIDES } from "../engine/sides.ts";
import { grouped, shortened } from "../engine/words.ts";
import type { Resolved } from "../log/amendment.ts";
import { proofCode } from "../log/code.ts";
import type { LoggedAs } from "../log/entry.ts";
import { writeForce } from "../reading/force.ts";
import { byAndWhen } from "./battle.ts";
import { matchup, NATIONS_SHOWN, sideSections } from "./forces.ts";
import type { Button, Card, Line, Message, Section } from "./message.ts";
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
  const options = Object.entries(battle.input)
    .filter(([name, value]) => !isParty(name) && value !== undefined && value !== false && written(value) !== "")
    .map(([name, value]) => `${name}: ${written(value)}`);
  return [
    ...sideSections(battle, NATIONS_SHOWN),
    { title: "Options", lines: options.length > 0 ? [options.join(" · ")] : [] },
    { title: "Before the dice", lines },
    { title: "Rulings in force", lines: [...rulings, ...settings] },
  ];
}

function isParty(option: string): boolean {
  return SIDES.some((side) => side === option);
}

/** A parsed option, much as it was typed. */
function written(value: unknown): string {
  if (typeof value === "number") return grouped(value);
  if (Array.isArray(value)) return value.every(isContingent) ? writeForce(value) : value.map(written).join(", ");
  if (typeof value !== "object" || value === null) return String(value ?? "none");
  if ("name" in value) return String(value.name);
  return Object.entries(value)
    .filter(([, item]) => item !== 0)
    .map(([key, item]) => `${written(item)} ${key}`)
    .join(", ");
}

function isContingent(value: unknown): value is { name: string; troops: number } {
  return typeof value === "object" && value !== null && "name" in value && "troops" in value;
}

function pendingButtons(seq: number, grant: Button): Button[] {
  return [
    grant,
    { id: `decline:${seq}`, label: "Decline", style: "danger" },
    { id: `withdraw:${seq}`, label: "Withdraw" },
  ];
}

function requestCard(request: LoggedAs<"request">, battle: Battle): Card {
  const { title } = request.body;
  return {
    title: title ? `Request · ${title}` : "Request",
    tone: "waiting",
    lead: [[{ strong: matchup(namesOf(battle)) }], ["Asked for by ", ...byAndWhen(request)]],
    footer: [`${ruleOf(battle)} · Proof ${proofCode(request.hash)}`],
  };
}

export function requestMessage(request: LoggedAs<"request">, battle: Battle, sections: Section[]): Message {
  return {
    text: `Request: ${matchup(namesOf(battle))}`,
    card: { ...requestCard(request, battle), sections },
    buttons: pendingButtons(request.seq, { id: `roll:${request.seq}`, label: "Roll", style: "primary" }),
  };
}

export function closedRequestMessage(request: LoggedAs<"request">, battle: Battle, fate: string): Message {
  const card = requestCard(request, battle);
  return {
    text: `Request: ${fate}`,
    card: { ...card, tone: "muted", lead: [...card.lead, fate], sections: sideSections(battle, NATIONS_SHOWN) },
  };
}

export function changeSections(option: string, before: Resolved, after: Resolved): Section[] {
  const losses = ({ losses }: Outcome): Line[] =>
    losses ? [`Losses: ${grouped(sum(losses.attacker))} and ${grouped(sum(losses.defender))}`] : [];
  const lines = ({ battle, outcome }: Resolved): Line[] => [
    `${option}: ${shortened(written(battle.input[option]), 300)}`,
    [{ strong: battle.action.report(battle.input, outcome).verdict }],
    ...losses(outcome),
  ];
  return [
    { title: "Before", lines: lines(before), narrow: true },
    { title: "After", lines: lines(after), narrow: true },
  ];
}

export function proposalMessage(proposal: LoggedAs<"propose">, sections: Section[]): Message & { card: Card } {
  const verdict = "This would change the winner or who fought, so it waits for a second moderator who took no part";
  return {
    text: `Amendment to #${proposal.battle}: waiting for a second moderator`,
    card: {
      title: `Amendment to #${proposal.battle}`,
      tone: "waiting",
      lead: [[{ strong: verdict }], ["Proposed by ", ...byAndWhen(proposal)], `Reason: ${proposal.body.reason}`],
      sections,
      footer: [`The same seed and settings · Proof ${proofCode(proposal.hash)}`],
    },
    buttons: pendingButtons(proposal.seq, { id: `approve:${proposal.seq}`, label: "Approve", style: "primary" }),
  };
}
