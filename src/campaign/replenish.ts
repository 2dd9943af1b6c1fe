import { sum } from "../engine/arithmetic.ts";
import { type Assent, askFirst, Refusal } from "../engine/refusal.ts";
import type { Ruleset } from "../engine/ruleset.ts";
import type { SettingReader } from "../engine/settings.ts";
import { grouped } from "../engine/words.ts";
import type { Engagement, LedgerChange } from "../log/ledger.ts";
import { withMissing } from "../store/ledger/engagements.ts";
import type { Nation } from "../store/ledger/nations.ts";
import { peaceOf, warsOf } from "../store/ledger/wars.ts";
import type { Records } from "../store/schema.ts";
import { move } from "./movements.ts";
import { foeOf } from "./war/wars.ts";

/** A game's rules do not allow it yet. `until` is Infinity while `wars` forbid it. */
export class TooSoon extends Error {
  readonly wait: { nation: string; until: number; wars: { id: number; name: string }[]; ready: number };

  constructor(wait: TooSoon["wait"]) {
    super(`${wait.nation} cannot replenish yet`);
    this.wait = wait;
  }
}

interface Asking extends Assent {
  /** All that may be replenished, if left out. */
  troops: number | undefined;
  now: number;
  games: readonly Ruleset[];
  setting: SettingReader;
}

/** Makes good battle losses, the oldest first, as far as the game under which each was taken allows. */
export async function replenish(
  records: Records,
  nation: Nation,
  { troops, now, games, setting, accepted }: Asking,
): Promise<LedgerChange> {
  const { name, missing, wounded } = nation;
  if (missing === 0) {
    const rest = wounded > 0 ? ` Its ${grouped(wounded)} wounded return by themselves as the calendar moves.` : "";
    throw new Refusal(`${name} has no losses to replenish.${rest} To add troops, use /nation adjust.`);
  }
  if (troops === 0 || (troops ?? 0) > missing) {
    throw new Refusal(`${name} has ${grouped(missing)} to replenish, so troops must be from 1 to that.`);
  }

  const peace = await peaceOf(records, nation.id);
  const allowedFrom = ({ ruleset }: Engagement): number =>
    games.find(({ id }) => id === ruleset)?.replenish?.from(peace, setting) ?? 0;
  const owed = await withMissing(records, nation.id);
  const allowed = owed.filter((row) => allowedFrom(row) <= now);
  const ready = sum(allowed.map((row) => row.missing));
  const amount = troops ?? ready;
  if (amount === 0 || amount > ready) {
    const until = Math.min(...new Set(owed.map(allowedFrom).filter((time) => time > now)));
    throw new TooSoon({ nation: name, until, wars: await warsOf(records, [foeOf(nation)]), ready });
  }

  const losses = madeGood(allowed, amount);
  const dead = sum(
    losses.map(({ row, back }) => (games.find(({ id }) => id === row.ruleset)?.deadStayDead ? back : 0)),
  );
  const warnings =
    peace.atWar && dead > 0
      ? [`${name} is still at war, and ${grouped(dead)} of these were killed or are not expected back.`]
      : [];
  askFirst({ accepted }, warnings, "Replenish anyway", "Nothing was changed.");
  const engagements = losses.map(({ row, back }) => ({
    ...row,
    missing: row.missing - back,
    restored: row.restored + back,
    restoredBy: [...row.restoredBy, nation.lines + 1],
  }));
  return { movements: [move(nation, amount, { cause: "replenish" })], engagements };
}

/** How `amount` goes to the missing of these battles, the oldest first. */
export function madeGood(rows: Engagement[], amount: number): { row: Engagement; back: number }[] {
  let left = amount;
  return rows.flatMap((row) => {
    const back = Math.min(left, row.missing);
    left -= back;
    return back > 0 ? { row, back } : [];
  });
}
