import type { Logged, LoggedAs } from "../entry.ts";
import type { Setup } from "../events.ts";
import { demand } from "./flaw.ts";
import { fingerprint } from "./json.ts";

/** A fingerprint of each request and proposal that is still open, by its `seq`. */
export type OpenEntries = Map<number, string>;

/** A request or proposal is closed once, and is granted only as it was made. */
export function followPending(open: OpenEntries, entry: Logged): void {
  const close = (seq: number, granted?: string): void => {
    const asked = open.get(seq);
    demand(asked, entry, `It answers entry ${seq}, which is not an open request or proposal.`);
    demand(granted === undefined || granted === asked, entry, `It is not what entry ${seq} asked for.`);
    open.delete(seq);
  };

  if (entry.kind === "request") open.set(entry.seq, requested(entry.body, entry.body.by));
  else if (entry.kind === "propose") open.set(entry.seq, proposed(entry, entry.body.by));
  else if (entry.kind === "decline" || entry.kind === "withdraw") close(entry.body.of);
  else if (entry.kind === "amend" && entry.body.proposal) {
    close(entry.body.proposal.seq, proposed(entry, entry.body.proposal.by));
  } else if (entry.kind === "step" && entry.body.start?.request) {
    const { request, declared, input } = entry.body.start;
    close(request.seq, requested({ ...entry.body.start, input: declared ?? input }, request.by));
  }
}

function requested(request: Setup & { title?: string | undefined }, author: string): string {
  const { ruleset, version, action, input, settings, title } = request;
  return fingerprint({ author, ruleset, version, action, input, settings, title });
}

/** The dice, outcome and names follow from these, and are checked by running the rule. */
function proposed({ battle, body }: LoggedAs<"propose" | "amend">, author: string): string {
  const { before, option, input, reason } = body;
  return fingerprint({ author, battle, before, option, input, reason });
}
