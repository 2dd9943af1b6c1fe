import Fraction from "fraction.js";
import type { Side } from "../../engine/sides.ts";

export interface Band {
  verdict: string;
  /** The least ratio of attacker to defender that reaches it. */
  from: Fraction;
  winner: Side;
  name: string;
  ground: string;
  casualties: string;
  cohesion: string;
}

const ATTACKER_DESTROYED: Band = {
  verdict: "defender-destroys",
  from: new Fraction(0),
  winner: "defender",
  name: "attack destroyed",
  ground: "the attacker takes none",
  casualties: "ruinous for the attacker",
  cohesion: "the attacking unit is no more",
};

/** Best for the attacker first. */
export const BANDS: readonly Band[] = [
  {
    verdict: "attacker-decisive",
    from: new Fraction("2"),
    winner: "attacker",
    name: "decisive victory",
    ground: "the defender is in full retreat",
    casualties: "high for the defender",
    cohesion: "the defending unit breaks up",
  },
  {
    verdict: "attacker-strong",
    from: new Fraction("1.5"),
    winner: "attacker",
    name: "strong victory",
    ground: "the objective falls, and a little more",
    casualties: "high for the defender",
    cohesion: "the defender must regroup",
  },
  {
    verdict: "attacker-objective",
    from: new Fraction("1.2"),
    winner: "attacker",
    name: "objective taken",
    ground: "the objective falls, but no more",
    casualties: "higher for the defender",
    cohesion: "the defender holds together",
  },
  {
    verdict: "attacker-marginal",
    from: new Fraction("1"),
    winner: "attacker",
    name: "marginal victory",
    ground: "part of the objective falls",
    casualties: "about even",
    cohesion: "both sides fight on",
  },
  {
    verdict: "defender-marginal",
    from: new Fraction("0.9"),
    winner: "defender",
    name: "marginal defence",
    ground: "the attacker gains a foothold",
    casualties: "about even",
    cohesion: "both sides fight on",
  },
  {
    verdict: "defender-repels",
    from: new Fraction("0.7"),
    winner: "defender",
    name: "attack repelled",
    ground: "the attacker takes none",
    casualties: "higher for the attacker",
    cohesion: "both units hold together",
  },
  {
    verdict: "defender-halts",
    from: new Fraction("0.5"),
    winner: "defender",
    name: "attack halted",
    ground: "the attacker takes none",
    casualties: "heavy for the attacker",
    cohesion: "the attacker can now only defend",
  },
  ATTACKER_DESTROYED,
];

export function bandOf(ratio: Fraction): Band {
  return BANDS.find(({ from }) => ratio.gte(from)) ?? ATTACKER_DESTROYED;
}

/** The next band up for the attacker, if there is one. */
export function bandAbove(band: Band): Band | undefined {
  return BANDS[BANDS.indexOf(band) - 1];
}

export function nameOfVerdict(verdict: string): string {
  return BANDS.find((band) => band.verdict === verdict)?.name ?? verdict;
}
