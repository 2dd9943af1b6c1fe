import type { Catalogue } from "../engine/catalogue.ts";
import { capitalised } from "../engine/words.ts";
import { proofCode } from "../log/code.ts";
import type { Entry, Logged } from "../log/entry.ts";
import type { Body } from "../log/events.ts";
import { restoreBattle } from "../log/history.ts";
import { byAndWhen } from "./battle.ts";
import { firstFew } from "./forces.ts";
import { ledgerSections } from "./ledger-change.ts";
import type { Card, Line, Section, Span } from "./message.ts";
import { termsSections } from "./request.ts";
import { turnEntryLines } from "./turn.ts";

export const KIND_NAMES: Record<Entry["kind"], string> = {
  open: "the opening of the log",
  rotate: "a reset of the dice by the host",
  step: "a roll",
  request: "a request",
  decline: "a refusal of a request or proposal",
  withdraw: "a withdrawal of a request, proposal or order",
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
  order: "an order",
  done: "the end of a player's turn",
  close: "the closing of a turn",
  lapse: "an order that lapsed",
  report: "the end of a turn",
};

/** What an entry says, where it has no battle's, request's or proposal's card. A section has at most `maxLines`. */
export function entryCard(entry: Logged, catalogue: Catalogue, maxLines = 12): Card {
  const { body } = entry;
  return {
    title: `Log entry ${entry.seq}`,
    tone: "good",
    lead: [...whatItIs(entry), "by" in body ? ["By ", ...byAndWhen({ body })] : [{ time: Date.parse(body.at) }]],
    sections: contents(entry, catalogue).map((section) => ({ ...section, lines: firstFew(section.lines, maxLines) })),
    footer: [`Proof ${proofCode(entry.hash)}`],
  };
}

function whatItIs(entry: Logged): Line[] {
  switch (entry.kind) {
    case "setting":
      return [[{ strong: `A change to the setting ${entry.body.key}` }], valueLine(entry.body)];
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
    case "report":
      return turnEntryLines(entry);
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

function contents(entry: Logged, catalogue: Catalogue): Section[] {
  const { kind, body } = entry;
  if (kind === "order") return termsSections(restoreBattle(entry.body, catalogue));
  if (kind === "rulebook" && body.text) return [{ title: "Its text", lines: linesOf(body.text), verbatim: true }];
  if (kind === "setting" && isTable(body.value)) {
    return [{ title: "The table", lines: linesOf(body.value ?? ""), verbatim: true }];
  }
  return "ledger" in body && body.ledger ? ledgerSections(body.ledger) : [];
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
