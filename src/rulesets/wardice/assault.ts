import { ahead, type BySide, bySide, enemyOf, SIDES, type Side } from "../../engine/sides.ts";
import type { Table } from "../../engine/table.ts";
import { capitalised, counted, grouped } from "../../engine/words.ts";
import { DICE, type Sheet } from "./armed-force.ts";

export const DECIDERS = ["damage", "roll", "successes", "aces"] as const;

type Decider = (typeof DECIDERS)[number];

export interface Fighter {
  sheet: Sheet;
  /** How many times it rolls its pool, keeping the best. */
  tries: number;
  bonus: number;
}

/** What stays the same from one assault to the next. */
export interface Terms {
  fighters: BySide<Fighter>;
  decide: Decider;
  initiative: Side | undefined;
  quick: boolean;
}

/** The roll of its pool that a fighter keeps. */
interface Attack {
  fighter: Fighter;
  sum: number;
  successes: number;
  aces: number;
}

interface Scoring {
  score(attack: Attack): number;
  working(attack: Attack): string;
  onTie?: Decider;
}

const SCORING: Record<Decider, Scoring> = {
  damage: {
    score: (attack) => SCORING.roll.score(attack) + attack.fighter.sheet.power,
    working: (attack) => `${SCORING.roll.working(attack)} + ${grouped(attack.fighter.sheet.power)}`,
  },
  roll: {
    score: ({ sum, fighter }) => (sum + fighter.bonus) * fighter.sheet.level,
    working: ({ sum, fighter: { bonus, sheet } }) =>
      `${bonus === 0 ? grouped(sum) : `(${grouped(sum)}${plus(bonus)})`} × ${grouped(sheet.level)}`,
  },
  successes: {
    score: ({ successes, fighter }) => successes + fighter.bonus,
    working: ({ successes, fighter }) => `${counted(successes, "success", "successes")}${plus(fighter.bonus)}`,
  },
  aces: {
    score: ({ aces }) => aces,
    working: ({ aces }) => counted(aces, "ace"),
    onTie: "successes",
  },
};

export interface Blow {
  winner: Side;
  damage: number;
}

/** Rolls one assault and writes its working. A tie that nobody has the initiative to break gives nothing. */
export function assault(number: number, terms: Terms, table: Table): Blow | undefined {
  const { fighters, decide, initiative, quick } = terms;
  const attacks = bySide((side) => attackOf(fighters[side], () => `assault ${number}, ${side}`, table));
  const { onTie } = SCORING[decide];
  const deciders = onTie && !higher(attacks, decide) ? [decide, onTie] : [decide];
  const outright = higher(attacks, deciders.at(-1) ?? decide);
  const winner = outright ?? initiative;
  if (winner && !outright) table.note("Initiative wins a tied assault.", "house");

  table.note(() => {
    const scores = SIDES.map((side) => `${capitalised(side)} ${describeScore(attacks[side], deciders)}`);
    if (!winner) return [`Assault ${number}: a tie`, ...scores].join("\n");
    const attack = attacks[winner];
    const result = quick ? `${winner} wins` : `${enemyOf(winner)} loses ${grouped(damageOf(attack))} HP`;
    const scoreIsDamage = decide === "damage" && attack.fighter.bonus === 0;
    return [
      `Assault ${number}: ${result}`,
      ...scores,
      ...(outright ? [] : [`A tie: the ${winner} has the initiative`]),
      ...(quick || scoreIsDamage ? [] : [`Damage ${describeDamage(attack)}`]),
    ].join("\n");
  });
  return winner && { winner, damage: damageOf(attacks[winner]) };
}

/** What a retreat costs: half the damage of one more enemy roll. */
export function partingBlow(retreating: Side, { fighters }: Terms, table: Table): Blow {
  const winner = enemyOf(retreating);
  const attack = attackOf(fighters[winner], () => `parting blow, ${winner}`, table);
  const damage = Math.floor(damageOf(attack) / 2);
  table.note(() => `Retreat: ${retreating} loses ${grouped(damage)} HP\nHalf of ${describeDamage(attack)}`);
  return { winner, damage };
}

export function diceInAssault({ fighters }: Terms): number {
  const diceOf = ({ tries, sheet: { pool } }: Fighter): number => tries * (pool.d6 + pool.d10 + pool.d100);
  return diceOf(fighters.attacker) + diceOf(fighters.defender);
}

function attackOf(fighter: Fighter, label: () => string, table: Table): Attack {
  const rollOnce = (attempt: number): Attack =>
    rollPool(fighter, () => (fighter.tries > 1 ? `${label()}, roll ${attempt} of ${fighter.tries}` : label()), table);
  let best = rollOnce(1);
  for (let attempt = 2; attempt <= fighter.tries; attempt++) {
    const attack = rollOnce(attempt);
    if (attack.sum > best.sum) best = attack;
  }
  return best;
}

function rollPool(fighter: Fighter, label: () => string, table: Table): Attack {
  const attack = { fighter, sum: 0, successes: 0, aces: 0 };
  for (const { die, sides, succeedsOn } of DICE) {
    const count = fighter.sheet.pool[die];
    if (count === 0) continue;
    table.rollPool(count, sides, label, (face, times) => {
      attack.sum += face * times;
      // Not an `if`, which the processor would guess wrongly for every other die.
      attack.successes += Number(face >= succeedsOn) * times;
      if (face === sides) attack.aces += times;
    });
  }
  return attack;
}

function higher(attacks: BySide<Attack>, decider: Decider): Side | null {
  const { score } = SCORING[decider];
  return ahead(score(attacks.attacker) - score(attacks.defender));
}

function damageOf({ sum, fighter: { sheet } }: Attack): number {
  return sum * sheet.level + sheet.power;
}

function describeDamage(attack: Attack): string {
  const { level, power } = attack.fighter.sheet;
  return `${grouped(attack.sum)} × ${grouped(level)} + ${grouped(power)} = ${grouped(damageOf(attack))}`;
}

function describeScore(attack: Attack, deciders: readonly Decider[]): string {
  const parts = deciders.map((decider) => {
    const { score, working } = SCORING[decider];
    const isBareCount = decider === "aces" || (decider === "successes" && attack.fighter.bonus === 0);
    return isBareCount ? working(attack) : `${working(attack)} = ${grouped(score(attack)).replace("-", "−")}`;
  });
  return parts.join(", ");
}

function plus(bonus: number): string {
  return bonus === 0 ? "" : ` ${bonus > 0 ? "+" : "−"} ${Math.abs(bonus)}`;
}
