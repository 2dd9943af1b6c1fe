// The economy's part of the end of a turn. `/calendar advance` and a rolled turn both call `closeBooks`.

import { sum } from "../../engine/arithmetic.ts";
import { type Catalogue, type EconomicRuleset, economiesOf, keptIn } from "../../engine/catalogue.ts";
import { type Kept, type TurnInput, type TurnOutcome, traitOf } from "../../engine/economy.ts";
import { countOf } from "../../engine/holding.ts";
import { type Meter, meteredTurn } from "../../engine/meter.ts";
import { playTurn } from "../../engine/play.ts";
import { diceOfRun, type EconomyCause, ledgerKind, NATIONS_AN_ENTRY, turnInputs } from "../../log/economy.ts";
import type { Body } from "../../log/events.ts";
import type { Keeper, LedgerChange } from "../../log/ledger.ts";
import { findKind } from "../../reading/holding.ts";
import { append, type Chain, inPlace } from "../chain.ts";
import type { Game } from "../game.ts";
import { allArmies } from "../nations.ts";
import { unitKindsOf } from "../traits.ts";
import { Books } from "./books.ts";
import { deliver } from "./trade.ts";

/** More are left out of the entry, since its seed gives them again. */
const DICE_RECORDED = 200;
const WORK_OF_A_NATION = 500;

type Heading = Pick<Body<"economy">, "at" | "of" | "secret" | "turn">;

/**
 * Purchases and gifts arrive, the `wounded` return, kept values recover, and then each rulebook's `every turn` runs for
 * every nation. On a server with no economy it adds nothing.
 */
export function closeBooks(
  chain: Chain,
  catalogue: Catalogue,
  cause: EconomyCause,
  turn: number,
  { wounded, spend }: { wounded?: LedgerChange; spend?: Meter | undefined } = {},
): void {
  const heading: Heading = { at: cause.at, of: cause.seq, secret: cause.secret, turn };
  const rulesets = economiesOf(catalogue, chain.game.settings);
  // The wounded need to be back early only if a rule will count them.
  const books = new Books(chain.game, hasEveryTurn(rulesets) && wounded?.movements?.length ? wounded : {});
  const arrived = deliver(chain.game, books);
  recover(chain.game, books, keptIn(rulesets));
  const ledger = books.change();
  if (chain.game.deliveries.length + Object.keys(ledger).length > 0)
    append(chain, { kind: "economy", body: { ...heading, arrived, ledger } });
  for (const ruleset of rulesets) runEveryTurn(chain, catalogue, ruleset, cause, heading, spend);
}

export function hasEveryTurn(rulesets: readonly EconomicRuleset[]): boolean {
  return rulesets.some(({ economy }) => economy.everyTurn);
}

/** The turns that `/calendar advance` has just passed. */
export interface Passing {
  cause: EconomyCause;
  first: number;
  turns: number;
}

export function passTurns(chain: Chain, catalogue: Catalogue, { cause, first, turns }: Passing, spend?: Meter): void {
  inPlace(chain, () => {
    for (let turn = first; turn < first + turns; turn++) closeBooks(chain, catalogue, cause, turn, { spend });
  });
}

function recover(game: Game, books: Books, kept: readonly Kept[]): void {
  const as = (of: Keeper["of"], things: Iterable<{ id: number }>): Keeper[] =>
    Array.from(things, ({ id }) => ({ of, id }));
  for (const { name, on, recovered } of kept) {
    if (!recovered) continue;
    // Armies come first, while one that shares its nation's value still has what the nation had.
    const keepers = [
      ...as("army", allArmies(game)),
      ...as(
        "nation",
        [...game.nations.values()].filter(({ retired }) => !retired),
      ),
      ...as("place", on === "place" ? game.places.values() : []),
    ];
    for (const keeper of keepers) {
      const had = books.trait(keeper, name);
      if (had !== undefined && recovered(had) !== had) books.setTrait(keeper, name, had, recovered(had));
    }
  }
}

function runEveryTurn(
  chain: Chain,
  catalogue: Catalogue,
  ruleset: EconomicRuleset,
  cause: EconomyCause,
  heading: Heading,
  spend: Meter | undefined,
): void {
  const { id, version, rulebook, economy } = ruleset;
  const { everyTurn, borrowed } = economy;
  if (!everyTurn || !rulebook) return;
  const known = unitKindsOf(catalogue);
  const kinds = Object.fromEntries(borrowed.map((word) => [word, findKind(word, known) ?? word]));
  const rule = { ruleset: id, version, digest: rulebook.digest, kinds };
  const inputs = [...turnInputs(chain.game, everyTurn, kinds, heading.turn)];

  for (let start = 0; start < inputs.length; start += NATIONS_AN_ENTRY) {
    const books = new Books(chain.game);
    const runs = inputs.slice(start, start + NATIONS_AN_ENTRY).map(([nation, input]) => {
      spend?.(WORK_OF_A_NATION);
      const { outcome, rolls } = playTurn(
        meteredTurn(everyTurn, spend),
        input,
        diceOfRun(cause, heading.turn, id, nation),
        true,
      );
      settleRun(books, nation, input, outcome, kinds, economy.kept);
      const isFew = sum(rolls.map(({ faces }) => faces.length)) <= DICE_RECORDED;
      return { nation, input, ...(isFew && { dice: rolls }), outcome };
    });
    append(chain, { kind: "economy", body: { ...heading, rule, runs, ledger: books.change() } });
  }
}

function settleRun(
  books: Books,
  id: number,
  input: TurnInput,
  outcome: TurnOutcome,
  kinds: Record<string, string>,
  kept: readonly Kept[],
): void {
  const nation = { id, name: input.name };
  const why = { cause: "turn", reason: `turn ${input.turn}` } as const;
  for (const word of Object.keys({ ...outcome.gained, ...outcome.lost })) {
    const had = countOf(input.holds, word);
    const after = had + countOf(outcome.gained, word) - countOf(outcome.lost, word);
    // Armies are cut to the least that the nation held, so a later gain does not refill them.
    const least = Object.hasOwn(outcome.least, word) ? countOf(outcome.least, word) : had;
    books.move(nation, ledgerKind(kinds, word), least - had, why);
    books.move(nation, ledgerKind(kinds, word), after - least, why);
  }
  for (const [name, to] of Object.entries(outcome.kept)) {
    const [rule, from] = [kept.find((each) => each.name === name), input.kept[name]];
    if (!rule || from === undefined) continue;
    for (const army of books.armiesOf(id)) {
      const had = books.trait({ of: "army", id: army.id }, name) ?? traitOf(from);
      books.setTrait({ of: "army", id: army.id }, name, had, rule.moved(had, from, to));
    }
    books.setTrait({ of: "nation", id }, name, traitOf(from), traitOf(to));
  }
}
