import type { Entry, Logged, LoggedAs } from "../entry.ts";
import { demand } from "./flaw.ts";
import { sameJson } from "./json.ts";

/** Holds an offer to its signatures, and keeps a season that is over as it was. Says whether the entry settled an offer. */
export function followSeasons(): (entry: Entry, logged: Logged | undefined) => boolean {
  const offers = new Map<number, { offer: LoggedAs<"offer">; awaited: Set<number> }>();
  let battles = 0;
  let past = 0;

  return (entry, logged) => {
    battles = Math.max(battles, entry.battle);
    const isOnlyShown = logged?.kind === "reveal" && !logged.body.ledger;
    demand(
      entry.battle === 0 || entry.battle > past || isOnlyShown,
      entry,
      "It changes a battle of a season that is over.",
    );

    switch (logged?.kind) {
      case "season-end":
        past = battles;
        offers.clear();
        return false;
      case "offer":
        offers.set(logged.seq, { offer: logged, awaited: new Set(logged.body.needs) });
        return false;
      case "sign": {
        const awaited = offers.get(logged.body.of)?.awaited;
        demand(
          logged.body.nations.every((id) => awaited?.delete(id)),
          entry,
          "It signs what was not waiting for it.",
        );
        return false;
      }
      case "enact": {
        const { of, terms } = logged.body;
        const { offer, awaited } = offers.get(of) ?? {};
        demand(
          awaited?.size === 0 && sameJson(terms, offer?.body.terms),
          entry,
          `It is not what was signed in entry ${of}.`,
        );
        return offers.delete(of);
      }
      case "decline":
      case "withdraw":
        demand(offers.get(logged.body.of)?.awaited.size !== 0, entry, "It takes back an offer that all had signed.");
        return offers.delete(logged.body.of);
      default:
        return false;
    }
  };
}
