import { type Holding, isEmpty, together, without } from "../engine/holding.ts";
import { askFirst, type Confirmations, Refusal } from "../engine/refusal.ts";
import type { Ruleset } from "../engine/ruleset.ts";
import type { SettingReader } from "../engine/settings.ts";
import { grouped } from "../engine/words.ts";
import type { Engagement, LedgerChange } from "../log/ledger.ts";
import { writeBriefly } from "../reading/holding.ts";
import { withLosses } from "./engagements.ts";
import type { Game, Nation } from "./game.ts";
import { madeGood, missingIn } from "./losses.ts";
import { move } from "./movements.ts";
import { openStocktake } from "./stocktake.ts";
import { foeOf, peaceOf, warsOf } from "./war/wars.ts";

/** A game's rules do not allow it yet. `until` is Infinity while `wars` forbid it. */
export class TooSoon extends Error {
  readonly wait: { nation: string; until: number; wars: { id: number; name: string }[]; ready: Holding };

  constructor(wait: TooSoon["wait"]) {
    super(`${wait.nation} cannot replenish yet`);
    this.wait = wait;
  }
}

interface Asking extends Confirmations {
  /** All that may be replenished, if left out. */
  wanted: Holding | undefined;
  now: number;
  games: readonly Ruleset[];
  setting: SettingReader;
}

/** Makes good battle losses, the oldest first, as far as the game under which each was taken allows. */
export function replenish(
  game: Game,
  nation: Nation,
  { wanted, now, games, setting, accepted }: Asking,
): { ledger: LedgerChange; owed: Holding } {
  const { name, wounded } = nation;
  const rows = withLosses(game, [nation.id]);
  const missing = missingIn(rows);
  if (isEmpty(missing)) {
    const rest = wounded > 0 ? ` Its ${grouped(wounded)} wounded return by themselves as the calendar moves.` : "";
    throw new Refusal(`${name} has no losses to replenish.${rest} To add troops or units, use /nation adjust.`);
  }
  if (wanted && (isEmpty(wanted) || !isEmpty(without(wanted, missing)))) {
    throw new Refusal(`${name} has ${writeBriefly(missing)} to replenish, so each count must be from 1 to that.`);
  }

  const peace = peaceOf(game, nation.id);
  const gameOf = ({ ruleset }: Engagement): Ruleset | undefined => games.find(({ id }) => id === ruleset);
  const allowedFrom = (row: Engagement): number => gameOf(row)?.replenish?.from(peace, setting) ?? 0;
  const allowed = rows.filter((row) => allowedFrom(row) <= now);
  const ready = missingIn(allowed);
  const amount = wanted ?? ready;
  if (isEmpty(amount) || !isEmpty(without(amount, ready))) {
    const until = Math.min(...new Set(rows.map(allowedFrom).filter((time) => time > now)));
    throw new TooSoon({ nation: name, until, wars: warsOf(game, [foeOf(nation)]), ready });
  }

  const losses = madeGood(allowed, amount);
  const dead = together(losses.flatMap(({ row, back }) => (gameOf(row)?.deadStayDead ? back : [])));
  const warnings =
    peace.atWar && !isEmpty(dead)
      ? [`${name} is still at war, and ${writeBriefly(dead)} of these were killed or are not expected back.`]
      : [];
  askFirst({ accepted }, warnings, "Replenish anyway", "Nothing was changed.");

  const engagements = losses.map(({ row, back: { troops } }) =>
    troops > 0 ? { ...row, restored: row.restored + troops, restoredBy: [...row.restoredBy, nation.lines + 1] } : row,
  );
  const why = { cause: "replenish" } as const;
  const movements = amount.troops > 0 ? [move(nation, amount.troops, why)] : [];
  const stocktake = openStocktake(game, [nation]);
  stocktake.setUnits(nation.id, together([nation, amount]).units);
  return { ledger: { movements, ...stocktake.close(movements, why), engagements }, owed: without(missing, amount) };
}
