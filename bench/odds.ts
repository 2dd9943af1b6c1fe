import { built } from "./built.ts";
import { EXAMPLE, LARGEST_FIGHT } from "./games.ts";
import type { Figure } from "./report.ts";

const horde = (prefix: string): string =>
  Array.from({ length: 50 }, (_, index) => `${prefix}${index}: ${1e12 - index}`).join("; ");
const hordes = { attacker: horde("A"), defender: horde("D") };
const names = { attacker: "A", defender: "D" };

const LARGEST_FIGHTS = [
  { attacker: "1,000,000", defender: "1,000,000" },
  LARGEST_FIGHT,
  { ...LARGEST_FIGHT, decide: "successes" },
  ...[2, 1000].map((level) => ({ ...LARGEST_FIGHT, "attacker-level": level, "defender-level": level })),
].map((options) => ({ command: "odds wardice fight", options }));

const LARGEST = [
  { command: "odds kalranian roll", options: hordes },
  { command: "odds wwi land", options: { ...hordes, gas: "both" } },
  {
    command: "odds magnitude attack",
    options: { ...names, "attacker-magnitude": 9, "defender-magnitude": 0, degree: 10, penetration: true },
  },
];

/** Each is asked once, chart included, after one other question to load the code. */
export async function benchOdds(): Promise<Figure[]> {
  const { practise } = await import(built("commands/practice").href);
  const { builtIn, games } = await import(built("rulesets/index").href);

  const slowest = async (name: string, asked: { command: string; options: object }[]): Promise<Figure> => {
    const answers = [];
    for (const { command, options } of asked) {
      const began = performance.now();
      const { data } = await practise(builtIn, { command, options, chart: true });
      answers.push({ command, took: performance.now() - began, margin: data.outcome.margin });
    }
    const [{ command, took }] = answers.sort((a, b) => b.took - a.took);
    const margin = `; the widest margin is ±${(100 * Math.max(...answers.map(({ margin }) => margin))).toFixed(1)} points`;
    return { name, measured: `${took.toFixed(0)} ms (\`/${command}\`)${margin}` };
  };

  await slowest("", [{ command: "odds kalranian roll", options: { ...EXAMPLE, defender: "1" } }]);
  const examples = games.flatMap(({ id, actions }) =>
    actions.flatMap((action) => action.examples.map((options) => ({ command: `odds ${id} ${action.id}`, options }))),
  );
  return [
    await slowest(`Odds, slowest of the ${examples.length} examples`, examples),
    await slowest("Odds, slowest of the largest War Dice fights", LARGEST_FIGHTS),
    await slowest("Odds, slowest of the other largest inputs", LARGEST),
  ];
}
