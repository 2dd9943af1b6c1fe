import { listed, shortened } from "../engine/words.ts";
import { proofCode } from "../log/code.ts";
import type { LoggedAs } from "../log/entry.ts";
import type { Body } from "../log/events.ts";
import { NO_NATION, type Offered } from "../log/seasons.ts";
import { byAndWhen } from "./battle.ts";
import type { Line, Message } from "./message.ts";
import { mention } from "./message.ts";

const TITLES: Record<Offered["terms"]["type"], string> = {
  claim: "Claim",
  war: "Declaration of war",
  peace: "Offer of peace",
  alliance: "Offer of alliance",
  leave: "End of an alliance",
};

export function offerLine({ terms, names }: Offered): string {
  const named = (ids: number[]): string => shortened(listed(ids.map((id) => names[id] ?? "those not registered")), 300);
  switch (terms.type) {
    case "claim":
      return `A player for ${terms.name}${terms.nation ? "" : ", a new nation"}`;
    case "war":
      return `War: ${named(terms.attackers)} against ${named(terms.defenders)}`;
    case "peace":
      return `Peace for ${named(terms.leaving)} in war ${terms.war}, ${terms.name}`;
    case "alliance":
      return `${terms.name}: an alliance of ${named(terms.members)}`;
    case "leave":
      return `${named([terms.nation])} leaves ${terms.name}`;
  }
}

/** `state` is the nations that have yet to sign or, once it is settled, what became of it. */
export function offerMessage(entry: LoggedAs<"offer">, state: number[] | string): Message {
  const { seq, body } = entry;
  const { terms, names, by } = body;
  const line =
    terms.type === "claim"
      ? `${mention(by)} asks to play ${terms.name}${terms.nation ? "" : ", a new nation"}`
      : offerLine(body);
  const awaited = typeof state === "string" ? [] : state;
  const who = awaited.map((id) => (id === NO_NATION ? "a moderator" : (names[id] ?? "")));
  const standing: Line =
    typeof state === "string"
      ? state
      : who.length > 0
        ? `Waits for ${shortened(listed(who), 300)}`
        : "It takes effect when the turn ends";
  return {
    text: line,
    card: {
      title: TITLES[terms.type],
      tone: typeof state === "string" ? "neutral" : "waiting",
      lead: [[{ strong: line }], standing, ["From ", ...byAndWhen(entry)]],
      footer: [`Proof ${proofCode(entry.hash)}`],
    },
    buttons:
      awaited.length > 0
        ? [
            { id: `sign:${seq}`, label: terms.type === "claim" ? "Approve" : "Accept", style: "primary" },
            { id: `decline:${seq}`, label: "Decline" },
            { id: `withdraw:${seq}`, label: "Withdraw" },
          ]
        : [],
  };
}

export function enactedLine(body: Body<"enact">): string {
  return `${offerLine(body)}${body.ledger ? "" : " (it lapsed, since things had changed)"}`;
}
