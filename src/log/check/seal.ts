import { hash } from "../../rng/hash.ts";
import { deriveSeed } from "../../rng/seed.ts";
import { type Entry, type Envelope, hashOf, type LoggedAs, NO_HASH, renewsSecret } from "../entry.ts";
import { demand } from "./flaw.ts";

const EDITED = "What it says was changed after it was recorded.";
export const CHOSEN =
  "Its dice did not come from the chance that was locked in beforehand, so someone could have chosen them.";
const FORESEEN = "It tampers with the chance behind the next roll, so someone could have known those dice.";

/** An entry's hashes, and that it keeps or renews the commitment as its kind must. Only entry 0 has no `previous`. */
export function checkSeal(entry: Entry, previous: Entry | undefined): void {
  checkHashes(entry, previous);
  if (!previous) return;
  demand(entry.kind !== "open", entry, "It opens a log that is already open.");
  if (renewsSecret(entry)) demand(entry.next !== previous.next, entry, "It does not commit to a new secret.", FORESEEN);
  else
    demand(
      entry.next === previous.next,
      entry,
      "It changes the commitment, which only a step, a close, an economy or a rotate may do.",
      FORESEEN,
    );
}

/** Checks the link, the digest and the hash, which needs no knowledge of the entry's kind. */
export function checkHashes(entry: Envelope, previous: Envelope | undefined): void {
  if (previous) checkLink(entry, previous);
  else checkOpening(entry);
  // Half a surrogate pair is hashed as U+FFFD, so two different bodies could share a digest.
  const intact = entry.body === null || (entry.body.isWellFormed() && hash(entry.body) === entry.digest);
  demand(intact, entry, "Its body does not match its digest, so one of them was changed.", EDITED);
  checkHash(entry);
}

export function checkHash(entry: Envelope): void {
  const matches = hashOf(entry) === entry.hash || hashOf(entry, entry.format) === entry.hash;
  demand(matches, entry, "Its hash does not match its fields, so one of them was changed.", EDITED);
}

/** The secret was promised before the step, and the seed follows from it. */
export function checkSeed(step: LoggedAs<"step" | "close">, previous: Entry): void {
  const { secret, interaction, seed } = step.body;
  demand(hash(secret) === previous.next, step, "Its secret is not the one that the log had committed to.", CHOSEN);
  demand(
    deriveSeed(secret, interaction) === seed,
    step,
    "Its seed does not come from its secret and interaction id.",
    CHOSEN,
  );
}

function checkOpening(entry: Envelope): void {
  const expected = { seq: 0 };
  demand(entry.seq === 0, expected, `It is missing: the log begins at entry ${entry.seq}. Is a part left out?`);
  demand(entry.kind === "open" && entry.prev === NO_HASH, expected, "It does not open a log.");
}

function checkLink(entry: Envelope, previous: Envelope): void {
  const expected = { seq: previous.seq + 1 };
  demand(entry.server === previous.server, expected, `It belongs to server ${entry.server}, not ${previous.server}.`);
  demand(
    entry.seq === expected.seq,
    expected,
    `Entry ${entry.seq} is in its place, so entries are missing or out of order.`,
    "Part of the record was taken out, repeated or moved here.",
  );
  demand(
    entry.prev === previous.hash,
    entry,
    "It does not link to the entry before it, so one of them was changed.",
    "It, or what was recorded just before it, was changed afterwards.",
  );
}
