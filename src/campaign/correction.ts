import { countOf, together } from "../engine/holding.ts";
import { type Battle, namesOf, type Outcome, partiesOf } from "../engine/ruleset.ts";
import { grouped } from "../engine/words.ts";
import type { Engagement, LedgerChange, Movement } from "../log/ledger.ts";
import { writeUnit } from "../reading/holding.ts";
import { engagementsIn } from "./engagements.ts";
import type { Game, Nation } from "./game.ts";
import { overtakenUnits } from "./losses.ts";
import { describeLedgerLine, linesOf, move } from "./movements.ts";
import { hasNations, nationsNumbered } from "./nations.ts";
import { awayOf, countsTroops, foesIn, gameTime, type Holders, holdersAt, type NationPart, partsOf } from "./parts.ts";
import { openStocktake } from "./stocktake.ts";
import { openFront, redrawFront } from "./war/fronts.ts";

const MOVEMENTS_NAMED = 3;

interface Correcting {
  number: number;
  now: number;
  /** Left out for a void. */
  amended?: { battle: Battle; outcome: Outcome } | undefined;
}

export interface Correction {
  /** Leaves alone the total of each nation that has an obstacle. */
  change: LedgerChange | undefined;
  obstacles: string[];
}

/** What voiding or amending a battle does to the ledger. */
export function correct(game: Game, { number, now, amended }: Correcting): Correction {
  const untouched = { change: undefined, obstacles: [] };
  const onFile = hasNations(game) ? game.battles[number - 1] : undefined;
  if (!onFile || onFile.hidden) return untouched;

  const earlier = engagementsIn(game, number);
  const standing = earlier.filter(({ state }) => state !== "void");
  const holders: Holders = amended ? holdersAt(game, namesOf(amended.battle), onFile.seq) : new Map();
  // Units that were put on file after the battle were counted with what it had left.
  if (amended && standing.length === 0 && !countsTroops(partiesOf(amended.battle))) return untouched;
  // A nation registered after the battle was registered with what the battle had left it.
  const parts = (amended ? partsOf(amended.battle, amended.outcome, holders) : []).filter(
    ({ nation }) => earlier.some((row) => row.nation === nation.id) || (nation.seq < onFile.seq && !nation.retired),
  );
  const foes = amended && parts.length > 0 ? foesIn(amended.battle, holders) : undefined;
  const front = standing[0]
    ? redrawFront(game, standing[0].war, number, now, foes)
    : foes && openFront(game, number, foes, now);
  if (!front) return untouched;

  const time = gameTime(game, onFile.seq);
  const blank = {
    battle: number,
    war: front.war,
    ...time,
    losses: 0,
    lost: 0,
    missing: 0,
    wounded: 0,
    restored: 0,
    restoredBy: [],
  };
  const ids = [...standing.map(({ nation }) => nation), ...parts.map(({ nation }) => nation.id)];
  const movements: Movement[] = [];
  const engagements: Engagement[] = [];
  const obstacles: string[] = [];
  const nations = nationsNumbered(game, ids);
  const stocktake = openStocktake(game, nations);
  const why = { cause: amended ? "amend" : "void", battle: number } as const;
  for (const nation of nations) {
    const part = parts.find((candidate) => candidate.nation.id === nation.id);
    const before: Engagement | undefined =
      earlier.find((row) => row.nation === nation.id) ?? (part && { ...part.facts, ...blank });
    if (!before) continue;
    const owed = owedAfter(before, part?.facts.losses ?? 0);
    const obstacle = obstacleTo(game, nation, before, owed);
    const lost = obstacle ? before.lost : owed;
    if (obstacle) obstacles.push(obstacle);
    else if (before.committed > 0) movements.push(move(nation, before.lost - lost, why));
    obstacles.push(...unitObstacles(nation, before, part));
    stocktake.refund(before);
    const sizes = time.turn === null ? undefined : part?.sizes;
    engagements.push(
      part
        ? { ...refought(before, part, lost), ...stocktake.charge(part, before), war: front.war, ...time, sizes }
        : struckOut(before, lost),
    );
  }
  return {
    change: {
      movements,
      ...stocktake.close(movements, why),
      engagements,
      ...(front.changed.length > 0 && { wars: front.changed }),
    },
    obstacles,
  };
}

/** Losses that were forgiven because the nation had no more stay forgiven, unless the amendment adds to them. */
function owedAfter(before: Engagement, losses: number): number {
  return losses > before.losses ? losses : Math.min(losses, before.lost);
}

/** Losses that the ledger no longer means to give back, since the total was set by hand. */
function writtenOff({ state, lost, missing, wounded, restored }: Engagement): number {
  return state === "done" ? lost - missing - wounded - restored : 0;
}

function struckOut(before: Engagement, lost: number): Engagement {
  return {
    ...before,
    state: "void",
    losses: 0,
    lost,
    missing: 0,
    wounded: 0,
    detachments: undefined,
    unitsLost: undefined,
    unitsSettled: undefined,
  };
}

function refought(before: Engagement, { facts, returning }: NationPart, lost: number): Engagement {
  const away = Math.max(0, Math.min(lost, facts.losses) - before.restored - writtenOff(before));
  // Once any are back, the wounded can only grow fewer: those who have returned must not return again.
  const wounded = before.restored > 0 ? Math.min(returning, before.wounded) : returning;
  return { ...before, ...facts, lost, ...awayOf(away, wounded) };
}

function unitObstacles({ name, units }: Nation, before: Engagement, part: NationPart | undefined): string[] {
  const due = together(part?.shares.map(({ loses }) => loses) ?? []).units;
  return Object.entries(overtakenUnits(before))
    .filter(([kind, lost]) => lost !== countOf(due, kind))
    .map(
      ([kind, lost]) =>
        `${name} lost ${writeUnit(kind, lost)} in this battle, and has since been replenished or given a new total.
It would be left with ${writeUnit(kind, countOf(units, kind))}, for you to correct with /nation adjust.`,
    );
}

function obstacleTo(game: Game, nation: Nation, before: Engagement, owed: number): string | undefined {
  if (owed === before.lost) return undefined;
  const advice = `Its total would be left at ${grouped(nation.troops)}, for you to correct with /nation adjust.`;
  if (before.restored > 0) {
    const restorers = linesOf(game, nation.id)
      .filter(({ line }) => before.restoredBy.includes(line))
      .slice(-MOVEMENTS_NAMED)
      .reverse();
    const fault = `${nation.name} lost ${grouped(before.lost)} in this battle and has had ${grouped(before.restored)} back since.`;
    return [fault, ...restorers.map(describeLedgerLine), advice].join("\n");
  }
  if (writtenOff(before) > 0) return `${nation.name} has been given a new total since this battle.\n${advice}`;
  if (owed - before.lost <= nation.troops) return undefined;
  const drains = linesOf(game, nation.id)
    .filter(({ amount, battle }) => amount < 0 && battle !== before.battle)
    .slice(-MOVEMENTS_NAMED)
    .reverse();
  const fault = `${nation.name} would lose ${grouped(owed - before.lost)} more, which would take it below zero.`;
  return [fault, ...drains.map(describeLedgerLine), advice].join("\n");
}
