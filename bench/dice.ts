import { DiceRoll } from "@dice-roller/rpg-dice-roller";
import parser from "dice-roller-parser";
import { built } from "./built.ts";
import { type Figure, median } from "./report.ts";

const { plainLine } = await import(built("cards/layout/plain").href);
const { trailLine } = await import(built("cards/working").href);
const { reportOf } = await import(built("engine/play").href);
const { playSeeded } = await import(built("engine/practice").href);
const { declareBattle } = await import(built("reading/input").href);
const { deriveSeed, newSecret } = await import(built("rng/seed").href);
const { plainDice } = await import(built("rulesets/dice/index").href);

const ROLLS = 5000;
const seeds = Array.from({ length: ROLLS }, (_, interaction) => deriveSeed(newSecret(), `${interaction}`));

function ours(dice: string, seed: string): string {
  const battle = declareBattle(plainDice, plainDice.actions[0], { dice });
  const played = playSeeded(battle, seed);
  return played.trail.map((line) => plainLine(trailLine(line))).join("\n") + reportOf(battle, played).verdict;
}

function microsecondsEach(roll: (seed: string) => string): number {
  const began = performance.now();
  for (const seed of seeds) roll(seed);
  return ((performance.now() - began) * 1000) / ROLLS;
}

const [roller, renderer] = [new parser.DiceRoller(), new parser.DiscordRollRenderer()];

const RIVALS = [
  { name: "rpg-dice-roller", roll: (dice: string) => new DiceRoll(dice).output },
  { name: "dice-roller-parser", roll: (dice: string) => renderer.render(roller.roll(dice)) },
];

/** Notation in, text with every face out. The two take turns, and the median round counts. */
export async function benchDice(): Promise<Figure[]> {
  return RIVALS.flatMap(({ name, roll }) =>
    ["1d10", "100d6"].map((dice) => {
      const rounds = Array.from({ length: 21 }, () => ({
        ours: microsecondsEach((seed) => ours(dice, seed)),
        theirs: microsecondsEach(() => roll(dice)),
      }));
      const [us, them] = [median(rounds.map(({ ours }) => ours)), median(rounds.map(({ theirs }) => theirs))];
      return {
        name: `\`${dice}\` against ${name}`,
        measured: `${median(rounds.map(({ ours, theirs }) => theirs / ours)).toFixed(1)}× as fast (${us.toFixed(1)} µs against ${them.toFixed(1)})`,
      };
    }),
  );
}
