import type { Catalogue } from "../engine/catalogue.ts";
import { capitalised } from "../engine/words.ts";
import { proofCode } from "../log/code.ts";
import type { Entry, Logged } from "../log/entry.ts";
import type { Body } from "../log/events.ts";
import { restoreBattle } from "../log/history.ts";
import { isOrder } from "../log/turns.ts";
import { byAndWhen } from "./battle.ts";
import { deadlineLine } from "./deadline.ts";
import { earlierEntryLines } from "./earlier-turns.ts";
import { accountLine, accountsIn } from "./economy.ts";
import { firstFew } from "./forces.ts";
import { ledgerSections, type Owners } from "./ledger-change.ts";
import type { Card, Line, Section, Span } from "./message.ts";
import { enactedLine, offerLine } from "./offer.ts";
import { orderCard } from "./orders.ts";
import { termsSections } from "./request.ts";

export const KIND_NAMES: Record<Entry["kind"], string> = {
  open: "the opening of the log",
  rotate: "a reset of the dice by the host",
  step: "a roll",
  request: "a request",
  decline: "a refusal of something that was pending",
  withdraw: "a withdrawal of something that was pending",
  accept: "a player's acceptance of a request",
  edit: "an edit to a request",
  "propose-void": "a proposed void",
  propose: "a proposed amendment",
  amend: "an amendment",
  void: "the voiding",
  reveal: "the revealing",
  setting: "a change of setting",
  rulebook: "a change to the server's own rulebooks",
  campaign: "a change to the campaign",
  economy: "the income and spending of a turn",
  sealed: "an order, or something that is sealed like one",
  plan: "the closing of a turn",
  "propose-decline": "a proposal to decline an order",
  roll: "the rolling of a turn",
  result: "what became of some of a turn's orders",
  order: "an order",
  done: "the end of a player's turn",
  close: "the closing of a turn",
  lapse: "an order that lapsed",
  report: "the end of a turn",
  offer: "a claim, a declaration or an offer",
  sign: "the acceptance of a claim or an offer",
  enact: "a claim or an offer taking effect",
  deadline: "a change of the deadline",
  season: "the start of a season",
  "season-end": "the end of a season",
};

const SEALED_NAMES: Record<string, string> = {
  withdraw: "An order was withdrawn",
  done: "A player was done with a turn",
  secret: "The secret behind a turn's dice",
};

/** Its card then needs the names of their owners, which the entry has only by id. */
export function changesPlaces({ body }: Logged): boolean {
  return "ledger" in body && body.ledger?.places !== undefined;
}

/** What an entry says, where it has no battle's, request's or proposal's card. A section has at most `maxLines`. */
export function entryCard(entry: Logged, catalogue: Catalogue, owners: Owners, maxLines = 12): Card {
  const { body } = entry;
  if (entry.kind === "sealed" && isOrder(entry.body.content)) {
    const card = orderCard(entry, entry.body.content, catalogue);
    return { ...card, lead: [...card.lead, ["By ", ...byAndWhen(entry)]] };
  }
  return {
    title: `Log entry ${entry.seq}`,
    tone: "good",
    lead: [...whatItIs(entry), "by" in body ? ["By ", ...byAndWhen({ body })] : [{ time: Date.parse(body.at) }]],
    sections: contents(entry, catalogue, owners).map((section) => ({
      ...section,
      lines: firstFew(section.lines, maxLines),
    })),
    footer: [`Proof ${proofCode(entry.hash)}`],
  };
}

function whatItIs(entry: Logged): Line[] {
  switch (entry.kind) {
    case "setting":
      return [[{ strong: `A change to the setting ${entry.body.key}` }], valueLine(entry.body)];
    case "economy": {
      const { turn, rule } = entry.body;
      return [
        [{ strong: `The end of turn ${turn}` }],
        rule ? `Every turn, by version ${rule.version} of ${rule.ruleset}` : "Arrivals and recoveries",
      ];
    }
    case "rulebook": {
      const { ruleset, version, digest, text } = entry.body;
      const deed = text === null ? "removed" : "added";
      return [
        [{ strong: `Version ${version} of the rulebook ${ruleset} was ${deed}` }],
        `Its text has the digest ${digest}`,
      ];
    }
    case "order":
    case "done":
    case "close":
    case "lapse":
      return earlierEntryLines(entry);
    case "sealed":
      return [[{ strong: SEALED_NAMES[entry.body.content.type] ?? "An order" }]];
    case "offer":
      return [[{ strong: offerLine(entry.body) }]];
    case "enact":
      return [[{ strong: enactedLine(entry.body) }]];
    case "deadline":
      return [entry.body.deadline ? deadlineLine(entry.body.deadline) : "The deadline was taken off"];
    case "report":
      return [[{ strong: `A turn was rolled, and turn ${entry.body.ledger.calendar?.turn} began` }]];
    default: {
      const { body } = entry;
      return [
        [{ strong: capitalised(KIND_NAMES[entry.kind]) }],
        ...("of" in body ? [`It answers entry ${body.of}`] : []),
        ...("reason" in body && body.reason ? [`Reason: ${body.reason}`] : []),
      ];
    }
  }
}

function contents(entry: Logged, catalogue: Catalogue, owners: Owners): Section[] {
  const { kind, body } = entry;
  if (kind === "order") return termsSections(restoreBattle(entry.body, catalogue));
  if (kind === "rulebook" && body.text) return [{ title: "Its text", lines: linesOf(body.text), verbatim: true }];
  if (kind === "setting" && isTable(body.value)) {
    return [{ title: "The table", lines: linesOf(body.value ?? ""), verbatim: true }];
  }
  if (entry.kind === "economy")
    return [
      { title: "Income", lines: accountsIn([entry]).map(accountLine) },
      ...ledgerSections(entry.body.ledger, owners),
    ];
  return "ledger" in body && body.ledger ? ledgerSections(body.ledger, owners) : [];
}

function valueLine({ key, value }: Body<"setting">): Line {
  if (value === null) return "Set back to the default";
  if (key === "channel") return ["Set to ", { channel: value }];
  if (key === "roles") return ["Set to", ...value.split(",").flatMap((role): Span[] => [" ", { role }])];
  return isTable(value) ? "Set to this server's own table" : `Set to ${value}`;
}

function isTable(value: string | null): boolean {
  return value?.includes("\n") ?? false;
}

function linesOf(text: string): string[] {
  return text.split(/\r?\n/).filter((line) => line.trim() !== "");
}
