// Looking up the nations' parts in battles. Every list has its oldest first.
import { type Holding, NO_HOLDING, together } from "../engine/holding.ts";
import type { Engagement } from "../log/ledger.ts";
import type { BattleRecord, Game } from "./game.ts";

function among(battles: readonly BattleRecord[], isWanted: (engagement: Engagement) => boolean): Engagement[] {
  return battles.flatMap(({ engagements }) => engagements.filter(isWanted));
}

export function engagementsIn({ battles }: Game, battle: number): Engagement[] {
  return battles[battle - 1]?.engagements ?? [];
}

/** In the finished battles after the one numbered `after`. */
export function finishedSince({ battles }: Game, after: number, nations: readonly number[]): Engagement[] {
  return among(battles.slice(after), ({ nation, state }) => state === "done" && nations.includes(nation));
}

export function unfinishedOf({ battles }: Game, nations: readonly number[]): Engagement[] {
  const fights = battles.filter(({ state }) => state === "open");
  return among(fights, ({ nation, state }) => state === "open" && nations.includes(nation));
}

/** Those whose losses may still come back, or whose gains may still be taken back. */
export function withLosses({ battles }: Game, nations: readonly number[]): Engagement[] {
  const wanted = new Set(nations);
  return among(
    battles,
    ({ nation, missing, wounded, unitsLost, gained }) =>
      wanted.has(nation) && (missing + wounded > 0 || unitsLost !== undefined || gained !== undefined),
  );
}

export function withWounded({ battles }: Game): Engagement[] {
  return among(battles, ({ wounded }) => wounded > 0);
}

/** Void battles are left out. */
export function engagementsInWar({ battles }: Game, war: number): Engagement[] {
  return among(battles, (engagement) => engagement.war === war && engagement.state !== "void");
}

/** By nation. */
export function lossesInWar(game: Game, war: number): Map<number, Holding> {
  const totals = new Map<number, Holding>();
  for (const { nation, losses, unitsLost = {} } of engagementsInWar(game, war)) {
    totals.set(nation, together([totals.get(nation) ?? NO_HOLDING, { troops: losses, units: unitsLost }]));
  }
  return totals;
}
