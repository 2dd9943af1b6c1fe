import type { Catalogue } from "../engine/catalogue.ts";
import { proofCode } from "../log/code.ts";
import type { Logged, LoggedAs } from "../log/entry.ts";
import { type History, historyOf } from "../log/history.ts";
import { battleAsked, termsAfter, termsOf } from "../log/terms.ts";
import { byAndWhen } from "./battle.ts";
import { correctedBy } from "./marks.ts";
import { type Card, type Line, mention, type Span } from "./message.ts";
import { changeIn, changeSections, proposalTitle } from "./proposal.ts";
import { requestCard, termsSections } from "./request.ts";

/**
 * A request or proposal as it stood at entry `seq`, and what became of it. It takes the entry that asked and all its
 * answers, and for a proposal its battle's entries. It needs no database.
 */
export function pendingCard(
  [asked, ...answers]: readonly Logged[],
  seq: number,
  battle: readonly Logged[],
  catalogue: Catalogue,
): Card {
  const fate = fateLine(answers.at(-1));
  if (asked?.kind === "request") {
    const responses = answers.filter((entry) => entry.kind === "accept" || entry.kind === "edit");
    const terms = responses.filter((entry) => entry.seq <= seq).reduce(termsAfter, termsOf(asked));
    const wanted = battleAsked(terms, catalogue);
    const card = requestCard(terms, wanted);
    const later = responses.findLast((entry) => entry.seq > seq);
    const since = later ? [`▸ It has been accepted or changed since. See ${proofCode(later.hash)}`] : [];
    return { ...card, lead: [...card.lead, ...since, fate], sections: termsSections(wanted) };
  }
  if (asked?.kind !== "propose" && asked?.kind !== "propose-void") throw new Error("Answers follow what they answer");
  return {
    title: proposalTitle(asked),
    tone: "waiting",
    lead: [["Proposed by ", ...byAndWhen(asked)], `Reason: ${asked.body.reason}`, fate],
    sections: asked.kind === "propose" ? changeSections(changeIn(asked, historyOf(battle), catalogue)) : [],
    footer: [`Proof ${proofCode(asked.hash)}`],
  };
}

function fateLine(last: Logged | undefined): Line {
  const by = (deed: string, { body }: { body: { by: string; at: string } }): Span[] => [
    { strong: deed },
    ` by ${mention(body.by)}, `,
    { time: Date.parse(body.at) },
  ];
  if (last?.kind === "step") return by(`Rolled as #${last.battle}`, last);
  if (last?.kind === "amend" || last?.kind === "void") return by("Approved", last);
  if (last?.kind !== "decline" && last?.kind !== "withdraw") return "This export shows no decision on it.";
  const { reason } = last.body;
  return [...by(last.kind === "decline" ? "Declined" : "Withdrawn", last), reason ? `: ${reason}` : ""];
}

export function amendmentCard(entry: LoggedAs<"amend">, history: History, catalogue: Catalogue): Card {
  const { at, reason } = entry.body;
  return {
    title: `Amendment to #${entry.battle}`,
    tone: "waiting",
    lead: [[`Changed ${correctedBy(entry, history)}\n`, { time: Date.parse(at) }], `Reason: ${reason}`],
    sections: changeSections(changeIn(entry, history, catalogue)),
    footer: [`The same dice · Proof ${proofCode(entry.hash)}`],
  };
}
