import { grouped, signed } from "../engine/words.ts";
import { proofCode } from "../log/code.ts";
import type { Logged } from "../log/entry.ts";
import type { Body } from "../log/events.ts";
import type { LedgerChange } from "../log/ledger.ts";
import { writeUnit } from "../reading/holding.ts";
import { byAndWhen } from "./battle.ts";
import { describeArmy } from "./campaign.ts";
import { firstFew } from "./forces.ts";
import type { Card, Line, Span } from "./message.ts";
import { turnEntryLines } from "./turn.ts";

const MOVEMENTS_SHOWN = 12;

/** For an entry that has no card of its own. */
export function entryCard(entry: Logged): Card {
  const lead = whatItIs(entry);
  if ("by" in entry.body) lead.push(["By ", ...byAndWhen({ body: entry.body })]);
  if (entry.kind === "campaign") lead.push(...movementLines(entry.body.ledger));
  return { title: `Log entry ${entry.seq}`, tone: "good", lead, footer: [`Proof ${proofCode(entry.hash)}`] };
}

function whatItIs(entry: Logged): Line[] {
  if (entry.kind === "setting") return settingLines(entry.body);
  if (
    entry.kind === "order" ||
    entry.kind === "done" ||
    entry.kind === "close" ||
    entry.kind === "lapse" ||
    entry.kind === "report"
  )
    return turnEntryLines(entry);
  if (entry.kind !== "rulebook") return [[{ strong: `An entry of the kind "${entry.kind}"` }]];
  const { ruleset, version, digest, text } = entry.body;
  const deed = text === null ? "removed" : "added";
  return [
    [{ strong: `Version ${version} of the rulebook ${ruleset} was ${deed}` }],
    `Its text has the digest ${digest}`,
  ];
}

function settingLines(body: Body<"setting">): Line[] {
  return [[{ strong: `A change to the setting ${body.key}` }], valueLine(body)];
}

function valueLine({ key, value }: Body<"setting">): Line {
  if (value === null) return "Set back to the default";
  if (key === "channel") return ["Set to ", { channel: value }];
  if (key === "roles") return ["Set to", ...value.split(",").flatMap((role): Span[] => [" ", { role }])];
  return value.includes("\n") ? "Set to this server's own table" : `Set to ${value}`;
}

export function movementLines({ movements = [], unitMovements = [], armies = [] }: LedgerChange): Line[] {
  const lines = [
    ...movements.map(({ name, amount, total }) => `${name}: ${signed(amount)}, now ${grouped(total)}`),
    ...unitMovements.map(
      ({ name, unit, amount, total }) => `${name}: ${signed(amount)}, now ${writeUnit(unit, total)}`,
    ),
    ...armies.map((army) => `${army.name}: ${army.disbanded ? "disbanded" : describeArmy(army)}`),
  ];
  return firstFew(lines, MOVEMENTS_SHOWN);
}
