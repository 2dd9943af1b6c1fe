import { sum } from "../engine/arithmetic.ts";
import { Refusal } from "../engine/refusal.ts";
import type { Ruleset } from "../engine/ruleset.ts";
import type { SettingReader } from "../engine/settings.ts";
import { grouped } from "../engine/words.ts";
import type { Engagement, LedgerChange } from "../log/ledger.ts";
import { withMissing } from "../store/ledger/engagements.ts";
import type { Nation } from "../store/ledger/nations.ts";
import { peaceOf, warsOf } from "../store/ledger/wars.ts";
import type { Records } from "../store/schema.ts";
import { move } from "./movements.ts";
import { foeOf } from "./wars.ts";

/** A game's rules do not allow it yet. `until` is Infinity while `wars` forbid it. */
export class TooSoon extends Error {
  readonly wait: { nation: string; until: number; wars: { id: number; name: string }[]; ready: number };

  constructor(wait: TooSoon["wait"]) {
    super(`${wait.nation} cannot replenish yet`);
    this.wait = wait;
  }
}

interface Asking {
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
  { troops, now, games, setting }: Asking,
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
  const losses = await withMissing(records, nation.id);
  const allowed = losses.filter((row) => allowedFrom(row) <= now);
  const ready = sum(allowed.map((row) => row.missing));
  const amount = troops ?? ready;
  if (amount === 0 || amount > ready) {
    const until = Math.min(...new Set(losses.map(allowedFrom).filter((time) => time > now)));
    throw new TooSoon({ nation: name, until, wars: await warsOf(records, [foeOf(nation)]), ready });
  }

  const engagements: Engagement[] = [];
  let left = amount;
  for (const row of allowed) {
    if (left === 0) break;
    const back = Math.min(left, row.missing);
    left -= back;
    const restoredBy = [...row.restoredBy, nation.lines + 1];
    engagements.push({ ...row, missing: row.missing - back, restored: row.restored + back, restoredBy });
  }
  return { movements: [move(nation, amount, { cause: "replenish" })], engagements };
}
