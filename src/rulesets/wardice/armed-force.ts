import type { z } from "zod";
import { sum } from "../../engine/arithmetic.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Setting } from "../../engine/settings.ts";
import { type Contingent, type Force, troopsOf } from "../../engine/sides.ts";
import type { Table } from "../../engine/table.ts";
import { grouped } from "../../engine/words.ts";
import { choiceSetting } from "../../reading/choice-setting.ts";
import { integer } from "../../reading/fields.ts";

export const DIVISION = 100;
export const MAX_ARMS = 1_000_000;
const TOP_LEVEL = 200;
const TOP_HIT_BONUS = 8;
/** The ceiling keeps HP × arms, the largest product in the game, an exact integer. */
const LEVELS = { min: 2, max: 1000 };

export const KINDS = ["mortal", "mixed", "immortal"] as const;

export type Kind = (typeof KINDS)[number];

// biome-ignore format: laid out as a table
export const BY_KIND: Record<Kind, { hpPerLevel: number; baseHp: number; loneDivisionPower: number }> = {
  mortal:   { hpPerLevel: 10, baseHp: 200, loneDivisionPower: 0 },
  mixed:    { hpPerLevel: 20, baseHp: 150, loneDivisionPower: 1 },
  immortal: { hpPerLevel: 30, baseHp: 100, loneDivisionPower: 2 },
};

/** In the order in which they are rolled. */
export const DICE = [
  { die: "d6", sides: 6, succeedsOn: 4 },
  { die: "d10", sides: 10, succeedsOn: 6 },
  { die: "d100", sides: 100, succeedsOn: 50 },
] as const;

type Pool = Record<(typeof DICE)[number]["die"], number>;

export type Sheet = {
  divisions: number;
  level: number;
  power: number;
  hp: number;
  hitBonus: number;
  attackRate: number;
  pool: Pool;
};

const poolSetting = choiceSetting({
  key: "wardice.pool",
  description: "Whether larger dice join the d6s or replace them",
  default: "cumulative",
  choices: {
    cumulative: "larger dice join the d6s: 2,500 arms roll 25d6 + 2d10",
    grouped: "each larger die replaces ten smaller: 2,500 arms roll 5d6 + 2d10",
  },
});

const battalionLevels = choiceSetting<"100" | "50">({
  key: "wardice.battalion-levels",
  description: "The levels that a battalion of 10,000 arms gives",
  default: "100",
  choices: {
    100: "one level for each of its divisions",
    50: "as the source's questions and answers have it",
  },
});

export const sheetSettings: readonly Setting[] = [poolSetting, battalionLevels];

export function levelField(description: string): z.ZodType<number> {
  return integer(description, LEVELS);
}

/** An Armed Force as it was typed. `option` is the one to blame if it is too small or too large. */
interface Declared {
  option: string;
  force: Force;
  level: number | undefined;
}

/** A sheet is drawn up with no dice. */
type Desk = Pick<Table, "note" | "setting">;

/** Divisions that share a level. */
export interface Corps {
  divisions: number;
  level: number;
}

/** The whole force as one corps, unless a contingent has a level of its own. */
export function corpsOf(declared: Declared, table: Desk): Corps[] {
  const { force, option } = declared;
  const divisions = divisionsOf(declared);
  const levels = force.map((contingent) => ownLevel(contingent, option));
  const usual = (): number => declared.level ?? levelOf(divisions, table);
  if (levels.every((level) => level === undefined)) return [{ divisions, level: usual() }];
  const small = force.find(({ troops }) => troops < DIVISION);
  if (small)
    throw new Refusal(
      `With levels in brackets, each needs ${DIVISION} arms, and ${small.name} has ${small.troops}.`,
      option,
    );
  return force.map(({ troops }, index) => ({
    divisions: Math.floor(troops / DIVISION),
    level: levels[index] ?? usual(),
  }));
}

function ownLevel({ name, notes = [] }: Contingent, option: string): number | undefined {
  if (notes.length === 0) return undefined;
  const level = Number(/^(?:level|lvl|lv|l)[ .:]*(\d+)$/.exec(notes.join())?.[1]);
  if (level >= LEVELS.min && level <= LEVELS.max) return level;
  throw new Refusal(
    `The brackets after ${name} take one level from ${LEVELS.min} to ${grouped(LEVELS.max)}, as in [level 30].`,
    option,
  );
}

export function drawUpSheet(corps: readonly Corps[], kind: Kind, table: Desk): Sheet {
  const { hpPerLevel, baseHp, loneDivisionPower } = BY_KIND[kind];
  const divisions = sum(corps.map((part) => part.divisions));
  const levels = sum(corps.map((part) => part.level * part.divisions));
  const level = Math.floor(levels / divisions);
  const hitBonus = Math.min(Math.floor(level / 10), TOP_HIT_BONUS);
  return {
    divisions,
    level,
    power: levels + (divisions === 1 ? loneDivisionPower : 0),
    hp: levels * hpPerLevel + baseHp * divisions,
    hitBonus,
    attackRate: 1 + hitBonus,
    pool: poolOf(divisions, table),
  };
}

export function isArmedForce(arms: number): boolean {
  return arms >= DIVISION && arms <= MAX_ARMS;
}

function divisionsOf({ force, option }: Declared): number {
  const arms = troopsOf(force);
  if (isArmedForce(arms)) return Math.floor(arms / DIVISION);
  throw new Refusal(`An Armed Force has from ${DIVISION} to ${grouped(MAX_ARMS)} arms, not ${grouped(arms)}.`, option);
}

function levelOf(divisions: number, table: Desk): number {
  const levelAt = (perBattalion: number): number => 1 + Math.floor(divisions / 100) * perBattalion + (divisions % 100);
  const perBattalion = table.setting(battalionLevels);
  if (divisions >= 100 && levelAt(50) < TOP_LEVEL) {
    table.note(() => `A battalion gives ${perBattalion} levels. The source says both 100 and 50.`, "ruling");
  }
  const level = levelAt(Number(perBattalion));
  if (level > TOP_LEVEL) table.note("Level stops at 200 unless a moderator gives a higher one.", "ruling");
  return Math.min(level, TOP_LEVEL);
}

function poolOf(divisions: number, table: Desk): Pool {
  const legions = Math.floor(divisions / 10);
  const battalions = Math.floor(divisions / 100);
  const reading = table.setting(poolSetting);
  const replaces = reading === "grouped";
  if (legions > 0) {
    table.note(() => `Larger dice ${replaces ? "each replace ten smaller" : "join the d6s"} (${reading}).`, "ruling");
  }
  return replaces
    ? { d6: divisions % 10, d10: legions % 10, d100: battalions }
    : { d6: divisions, d10: legions, d100: battalions };
}

export function describePool(pool: Pool): string {
  return DICE.filter(({ die }) => pool[die] > 0)
    .map(({ die }) => `${pool[die]}${die}`)
    .join(" + ");
}
