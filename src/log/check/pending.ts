import { isOptionOf } from "../../reading/challenge.ts";
import type { Logged, LoggedAs } from "../entry.ts";
import type { Setup, Start } from "../events.ts";
import { type Response, type Terms, termsAfter, termsOf } from "../terms.ts";
import { demand } from "./flaw.ts";
import { fingerprint, sameJson } from "./json.ts";

/** The terms of each request that is still open, and a fingerprint of each such proposal, by its `seq`. */
export type OpenEntries = Map<number, Terms | string>;

/** A request or proposal is closed once, and is granted only as it then stands. */
export function followPending(open: OpenEntries, entry: Logged): void {
  const close = (seq: number, granted?: string): void => {
    const asked = open.get(seq);
    demand(asked, entry, `It answers entry ${seq}, which is not an open request or proposal.`);
    const standing = typeof asked === "string" ? asked : asItStands(asked);
    demand(granted === undefined || granted === standing, entry, `It is not what entry ${seq} asked for.`);
    open.delete(seq);
  };

  switch (entry.kind) {
    case "request":
      open.set(entry.seq, termsOf(entry));
      break;
    case "accept":
    case "edit":
      open.set(entry.body.of, respond(open.get(entry.body.of), entry));
      break;
    case "propose":
    case "propose-void":
      open.set(entry.seq, proposed(entry, entry.body.by));
      break;
    case "decline":
    case "withdraw":
      close(entry.body.of);
      break;
    case "season-end":
      open.clear();
      break;
    case "amend":
    case "void":
      if (entry.body.proposal) close(entry.body.proposal.seq, proposed(entry, entry.body.proposal.by));
      break;
    case "step": {
      const { start } = entry.body;
      if (!start?.request) break;
      const { seq, agreed } = start.request;
      const terms = open.get(seq);
      close(seq, requested({ ...start, input: start.declared ?? start.input }, start.request));
      const isTrue = agreed === undefined || (typeof terms === "object" && hasAccepted(terms, agreed, start));
      demand(isTrue, entry, `It is not what entry ${seq} asked for: the defender did not accept this battle.`);
    }
  }
}

function respond(terms: Terms | string | undefined, entry: Response): Terms {
  const { of, input } = entry.body;
  demand(typeof terms === "object", entry, `It responds to entry ${of}, which is not an open request.`);
  if (entry.kind === "accept" && input) {
    const attackers = Object.keys({ ...terms.input, ...input }).filter((name) => isOptionOf("attacker", name));
    const leftAlone = attackers.every((name) => sameJson(terms.input[name], input[name]));
    demand(leftAlone, entry, "It changes the attacker's side, which only an edit may do.");
  }
  return termsAfter(terms, entry);
}

/** An acceptance that does not say what it saw was given under a release that did not record it. */
function hasAccepted({ acceptances }: Terms, member: string, { input }: Start): boolean {
  return acceptances.some(({ by, saw = input }) => by === member && sameJson(saw, input));
}

function asItStands({ request: { seq, body }, input, editedBy }: Terms): string {
  return requested({ ...body, input }, { seq, by: body.by, editedBy });
}

function requested(
  { ruleset, version, digest, action, input, settings, title }: Setup & { title?: string | undefined },
  { by, editedBy = [] }: NonNullable<Start["request"]>,
): string {
  return fingerprint({ by, editedBy, ruleset, version, digest, action, input, settings, title });
}

/** An amendment's dice, outcome and names follow from these, and are checked by running the rule. */
function proposed(entry: LoggedAs<"propose" | "amend" | "propose-void" | "void">, author: string): string {
  const { battle, body } = entry;
  const change = "option" in body ? [body.before, body.option, body.input] : "void";
  return fingerprint({ author, battle, change, reason: body.reason });
}
