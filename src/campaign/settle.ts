import { type Battle, namesOf, type Outcome, partiesOf } from "../engine/ruleset.ts";
import type { LedgerChange } from "../log/ledger.ts";
import { battleOnFile, engagementsIn } from "../store/ledger/engagements.ts";
import { hasNations, type Nation } from "../store/ledger/nations.ts";
import type { Records } from "../store/schema.ts";
import { openFront, warEndedSince } from "./fronts.ts";
import { move } from "./movements.ts";
import { awayOf, countsTroops, gameTime, holdersAt, partsOf, presentNames } from "./parts.ts";

interface Settling {
  number: number;
  battle: Battle;
  /** Null while the battle is unfinished. */
  outcome: Outcome | null;
  now: number;
}

/**
 * What a battle does to the ledger when it begins, finishes or is revealed. `mustered` is given only as it begins,
 * and is what `muster` loaded.
 */
export async function settle(
  records: Records,
  settling: Settling,
  mustered?: Nation[],
): Promise<LedgerChange | undefined> {
  const { number, battle, outcome, now } = settling;
  if (!countsTroops(partiesOf(battle)) || !(mustered ? mustered.length > 0 : await hasNations(records)))
    return undefined;
  const onFile = mustered ? undefined : await battleOnFile(records, number);
  if (onFile?.state === "void") return undefined;

  const holders = mustered
    ? new Map(mustered.map((nation) => [nation.key, nation]))
    : await holdersAt(records, namesOf(battle), onFile?.seq ?? 2 ** 31 - 1);
  const begun = onFile ? await engagementsIn(records, [number]) : [];
  const parts = partsOf(battle, outcome, holders).filter(
    ({ nation }) => !nation.retired || begun.some((row) => row.nation === nation.id),
  );
  if (parts.length === 0) return undefined;

  // A peace made during the fight, or while the battle was hidden, stands.
  const names = presentNames(battle, holders);
  const settled = begun[0]?.war ?? (onFile && (await warEndedSince(records, names, onFile.at)));
  const { war, changed } = settled ? { war: settled, changed: [] } : await openFront(records, number, names, now);
  const time = await gameTime(records, onFile?.seq);
  const taken = parts.map((part) => ({ ...part, lost: Math.min(part.facts.losses, part.nation.troops) }));
  return {
    ...(outcome && {
      movements: taken.map(({ nation, lost }) => move(nation, 0 - lost, { cause: "battle", battle: number })),
    }),
    engagements: taken.map(({ facts, lost, returning }) => ({
      battle: number,
      ...facts,
      war,
      ...time,
      lost,
      ...awayOf(lost, returning),
      restored: 0,
      restoredBy: [],
    })),
    ...(changed.length > 0 && { wars: changed }),
  };
}
