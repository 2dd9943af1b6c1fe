import type { Muster, Standing } from "../../engine/campaign.ts";
import { type Battle, type Input, namesOf, partiesOf, type Ruleset } from "../../engine/ruleset.ts";
import { type BySide, bySide } from "../../engine/sides.ts";
import type { Recalled } from "../../engine/turn.ts";
import { outcome } from "../../log/events.ts";
import { battlesInTurn, type InTurn } from "../../store/battles.ts";
import { loadCalendar, presentTurn } from "../../store/ledger/calendar.ts";
import type { Records } from "../../store/schema.ts";

/** A server plays in turns once they have a length. Until then nothing is remembered from one battle to the next. */
async function battlesBeforeTurn(records: Records): Promise<number | undefined> {
  return (await loadCalendar(records))?.length && (await presentTurn(records))?.battles;
}

async function recalled(records: Records, ruleset: Ruleset, filter: InTurn): Promise<Recalled[]> {
  const action = ruleset.actions.find(({ id }) => id === filter.action);
  const rows = action ? await battlesInTurn(records, ruleset.id, filter) : [];
  return rows.flatMap((row) => {
    if (!action || !row.outcome) return [];
    const parties = partiesOf({ action, input: action.input.parse(JSON.parse(row.input)) });
    const names = bySide((side) => parties[side].map(({ name }) => name));
    return { number: row.number, names, outcome: outcome.parse(JSON.parse(row.outcome)) };
  });
}

/** The first roll of a game's opening that still stands. */
export async function openingThisTurn(
  records: Records,
  ruleset: Ruleset,
  after?: number,
): Promise<Recalled | undefined> {
  const action = ruleset.turn?.opening;
  const from = after ?? (await battlesBeforeTurn(records));
  return action && from !== undefined ? (await recalled(records, ruleset, { action, after: from }))[0] : undefined;
}

/** Lets the game fill in what its turn has settled so far. */
export async function recall(
  records: Records,
  battle: Battle,
  standings: BySide<(Standing | undefined)[]> | undefined,
): Promise<Muster<Input> | undefined> {
  const { ruleset, action, input } = battle;
  const after = ruleset.turn?.recall && (await battlesBeforeTurn(records));
  if (!ruleset.turn?.recall || after === undefined) return undefined;
  const names = namesOf(battle);
  const declaredWar = bySide((side) =>
    standings?.[side].some(Boolean) ? standings[side].some((one) => one?.declaredWar) : undefined,
  );
  const { remembers } = ruleset.turn;
  const earlier =
    remembers && names.attacker.length > 0
      ? await recalled(records, ruleset, { action: remembers, after, names: names.attacker })
      : [];
  return ruleset.turn.recall(action.id, input, {
    opening: await openingThisTurn(records, ruleset, after),
    earlier,
    declaredWar,
    names,
  });
}
