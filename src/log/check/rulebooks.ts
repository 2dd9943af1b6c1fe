import { type Catalogue, languageOf, onOffer, withRulebooks } from "../../engine/catalogue.ts";
import { Refusal } from "../../engine/refusal.ts";
import { NewerLanguage, nextVersion } from "../../engine/rulebook.ts";
import { hash } from "../../rng/hash.ts";
import type { LoggedAs } from "../entry.ts";
import { demand, Flaw, TooOld } from "./flaw.ts";

/** The catalogue once a rulebook has been added or removed. */
export function followRulebook(catalogue: Catalogue, entry: LoggedAs<"rulebook">): Catalogue {
  const { ruleset, version, digest, text } = entry.body;
  if (text === null) {
    const offered = onOffer(catalogue.rulebooks).find((change) => change.ruleset === ruleset);
    demand(
      offered?.version === version && offered.digest === digest,
      entry,
      "It removes a rulebook that is not on offer.",
    );
  } else {
    demand(hash(text) === digest, entry, "Its rulebook's text does not match its digest.");
    demand(version === nextVersion(catalogue.rulebooks, ruleset), entry, "It is not the next version of its rulebook.");
    demand(idOf(text, catalogue, entry) === ruleset, entry, "Its rulebook's text is of another game than it names.");
  }
  return withRulebooks(catalogue, [{ ruleset, version, digest, text }]);
}

function idOf(text: string, catalogue: Catalogue, { seq }: { seq: number }): string {
  try {
    return languageOf(catalogue).compile(text).id;
  } catch (error) {
    if (error instanceof NewerLanguage)
      throw new TooOld(seq, "Its rulebook is in a newer language than this copy reads.");
    throw error instanceof Refusal ? new Flaw(seq, `Its rulebook cannot be read. ${error.message}`) : error;
  }
}
