import type { Catalogue } from "../../engine/catalogue.ts";
import { type Entry, type Logged, NO_HASH, renewsSecret } from "../entry.ts";
import { underApprovalRule } from "./approval.ts";
import { checkSoFar, concernsBattle, followBattle, type Trace } from "./battles.ts";
import { followEconomy } from "./economy.ts";
import { demand, distrusting } from "./flaw.ts";
import { followHoldings, type Holdings } from "./holdings.ts";
import { packed } from "./json.ts";
import { followPending, type OpenEntries } from "./pending.ts";
import { followPlans } from "./plans.ts";
import { followRulebook } from "./rulebooks.ts";
import { checkSeal, checkSeed } from "./seal.ts";
import { followSeasons } from "./seasons.ts";
import { checkBody, checkShape } from "./shape.ts";
import { followTurns, type Sealed } from "./turns.ts";

export interface Summary {
  server: string;
  entries: number;
  battles: number;
  /** Hidden steps whose bodies are left out. */
  sealed: number;
  /** The same for orders, and for the entries that look like them. */
  sealedOrders: number;
  rotations: { seq: number; at: string; reason: string }[];
  /** The last entry's hash. */
  head: string;
}

export interface Checker {
  /** Takes the next line of the log, parsed as JSON. Throws a `Flaw` at the first that cannot be true. */
  add(line: unknown): Entry;
  /** Must be called at the end: it checks the fights that are unfinished, and may throw a `Flaw` too. */
  summary(): Summary;
}

/** Checks a whole log from entry 0, by the rules in docs/log-format.md. It keeps a small index and no bodies. */
export function createChecker(builtIn: Catalogue): Checker {
  let catalogue = builtIn;
  const traces: Trace[] = [];
  const pending: OpenEntries = new Map();
  const holdings: Holdings = new Map();
  const orders: Sealed = { unopened: new Map(), left: new Map(), upheaval: 0 };
  const [followPlan, followEarlierTurn] = [followPlans(orders), followTurns(orders)];
  const followBooks = followEconomy(holdings);
  const followSeason = followSeasons();
  const commitments = new Set<string>();
  const interactions = new Set<string>();
  const rotations: Summary["rotations"] = [];
  let last: Entry | undefined;
  let sealed = 0;
  let sealedOrders = 0;
  let strict = false;

  const entries = (): number => (last ? last.seq + 1 : 0);

  const checkBattleNumber = (entry: Entry): void => {
    const { battle } = entry;
    if (!concernsBattle(entry)) demand(battle === 0, entry, "It has a battle number, which its kind never has.");
    else demand(battle >= 1 && battle <= traces.length + 1, entry, `Its battle number, ${battle}, is out of turn.`);
  };

  const checkContent = (entry: Logged): void => {
    // A turn's battles have its secret, and are checked with it.
    const usesPending = entry.kind === "close" || (entry.kind === "step" && !entry.body.start?.ordered);
    if (usesPending && last) checkSeed(entry, last);
    if ("interaction" in entry.body) {
      demand(isNew(interactions, entry.body.interaction), entry, "Its interaction id was already used.");
    }
    strict = underApprovalRule(strict, entry);
    if (entry.kind === "rulebook") catalogue = followRulebook(catalogue, entry);

    followHoldings(holdings, entry);
  };

  return {
    add(line) {
      const entry = checkShape(line, entries());
      checkSeal(entry, last);
      if (!last || renewsSecret(entry)) {
        // Keeping half of each hash saves memory. A forger gains nothing by making two halves equal.
        const commitment = packed(entry.next.slice(0, 32));
        demand(isNew(commitments, commitment), entry, "It commits to a secret that the log has used before.");
      }
      checkBattleNumber(entry);
      const logged = checkBody(entry);
      distrusting(entry, () => followBooks(entry, logged, catalogue));
      if (logged) checkContent(logged);
      else if (entry.kind === "step") sealed += 1;
      else sealedOrders += 1;
      distrusting(entry, () => {
        const isAboutAnOrder = [followPlan(entry, logged), followEarlierTurn(entry, logged, catalogue)].includes(true);
        const isAboutAnOffer = followSeason(entry, logged);
        if (logged && !isAboutAnOrder && !isAboutAnOffer) followPending(pending, logged);
      });
      if (concernsBattle(entry)) {
        traces[entry.battle - 1] = followBattle(traces[entry.battle - 1], entry, logged, catalogue);
      }
      if (logged?.kind === "rotate") rotations.push({ seq: entry.seq, ...logged.body });
      last = entry;
      return entry;
    },
    summary() {
      for (const { progress } of traces) checkSoFar(progress);
      return {
        server: last?.server ?? "",
        entries: entries(),
        battles: traces.length,
        sealed,
        sealedOrders,
        rotations: [...rotations],
        head: last?.hash ?? NO_HASH,
      };
    },
  };
}

function isNew(seen: Set<string>, value: string): boolean {
  return seen.size < seen.add(value).size;
}
