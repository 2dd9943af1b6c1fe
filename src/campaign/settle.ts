import { type Battle, namesOf, type Outcome, partiesOf } from "../engine/ruleset.ts";
import type { Engagement, LedgerChange, Movement } from "../log/ledger.ts";
import { isThisSeason } from "./battles.ts";
import { placeDefended, withSpoils } from "./economy/spoils.ts";
import { engagementsIn } from "./engagements.ts";
import type { Game, Nation } from "./game.ts";
import { move } from "./movements.ts";
import { hasNations } from "./nations.ts";
import { awayOf, countsTroops, foesIn, gameTime, holdersAt, isKept, partsOf } from "./parts.ts";
import { openStocktake } from "./stocktake.ts";
import { openFront, warEndedSince } from "./war/fronts.ts";

interface Settling {
  number: number;
  battle: Battle;
  /** Null while the battle is unfinished. */
  outcome: Outcome | null;
  now: number;
  /** The place that a turn fights it over, or null for none. Outside a turn it is where the defender stands. */
  place?: number | null;
}

/**
 * What a battle does to the ledger when it begins, finishes or is revealed. `mustered` is given only as it begins,
 * and is what `muster` loaded.
 */
export function settle(game: Game, settling: Settling, mustered?: Nation[]): LedgerChange | undefined {
  const { number, battle, outcome, now } = settling;
  const mayCount = countsTroops(partiesOf(battle)) || battle.action.commits !== undefined;
  if (!mayCount || !(mustered ? mustered.length > 0 : hasNations(game))) return undefined;
  const onFile = mustered ? undefined : game.battles[number - 1];
  if (onFile && (onFile.state === "void" || !isThisSeason(game, onFile))) return undefined;

  const holders = mustered
    ? new Map(mustered.map((nation) => [nation.key, nation]))
    : holdersAt(game, namesOf(battle), onFile?.seq ?? game.seq);
  const begun = onFile ? engagementsIn(game, number) : [];
  const parts = partsOf(battle, outcome, holders).filter(
    ({ nation }) => !nation.retired || begun.some((row) => row.nation === nation.id),
  );
  if (parts.length === 0 || !isKept(battle, holders)) return undefined;

  // A peace made during the fight, or while the battle was hidden, stands.
  const foes = foesIn(battle, holders);
  const settled = begun[0]?.war ?? (onFile && warEndedSince(game, foes, onFile.at));
  const { war, changed } = settled === undefined ? openFront(game, number, foes, now) : { war: settled, changed: [] };
  const time = gameTime(game, onFile?.seq);
  const stocktake = openStocktake(
    game,
    parts.map(({ nation }) => nation),
  );
  const why = { cause: "battle", battle: number } as const;
  const movements: Movement[] = [];
  const engagements: Engagement[] = [];
  for (const part of parts) {
    const { nation, facts, returning, sizes } = part;
    const lost = Math.min(facts.losses, nation.troops);
    if (facts.committed > 0) movements.push(move(nation, 0 - lost, why));
    engagements.push({
      battle: number,
      ...facts,
      war,
      ...time,
      lost,
      ...awayOf(lost, returning),
      restored: 0,
      restoredBy: [],
      ...stocktake.charge(part),
      ...(time.turn !== null && { sizes }),
    });
  }
  const ledger = {
    engagements,
    ...(outcome && { movements, ...stocktake.close(movements, why) }),
    ...(changed.length > 0 && { wars: changed }),
  };
  if (!outcome) return ledger;
  const { place = placeDefended(game, battle)?.id } = settling;
  return withSpoils(game, ledger, { battle, outcome, holders, place: place ?? undefined }).ledger;
}
