import { practise } from "../src/commands/practice.ts";
import { builtIn, games } from "../src/rulesets/index.ts";
import { EXAMPLE, LARGEST_FIGHT } from "./games.ts";
import { type Figure, millisecondsOf } from "./report.ts";

const horde = (prefix: string): string =>
  Array.from({ length: 50 }, (_, index) => `${prefix}${index}: ${1e12 - index}`).join("; ");
const hordes = { attacker: horde("A"), defender: horde("D") };
const names = { attacker: "A", defender: "D" };

const LARGEST = [
  { command: "odds kalranian roll", options: hordes },
  { command: "odds wardice fight", options: LARGEST_FIGHT },
  { command: "odds wardice fight", options: { ...LARGEST_FIGHT, "attacker-level": 2, "defender-level": 2 } },
  { command: "odds wwi land", options: { ...hordes, gas: "both" } },
  {
    command: "odds magnitude attack",
    options: { ...names, "attacker-magnitude": 9, "defender-magnitude": 0, degree: 10, penetration: true },
  },
];

async function slowest(name: string, limit: number, asked: { command: string; options: object }[]): Promise<Figure> {
  const times = [];
  for (const { command, options } of asked) {
    times.push({
      command,
      took: await millisecondsOf(() => practise(builtIn, { command, options: { ...options }, chart: true })),
    });
  }
  const [{ command, took }] = times.sort((a, b) => b.took - a.took);
  return {
    name,
    measured: `${took.toFixed(0)} ms (\`/${command}\`)`,
    target: `${limit.toLocaleString("en")} ms`,
    met: took < limit,
  };
}

/** Each is asked once, chart included, after one other question has loaded the code. */
export async function benchOdds(): Promise<Figure[]> {
  await practise(builtIn, { command: "odds kalranian roll", options: { ...EXAMPLE, defender: "1" }, chart: true });
  const examples = games.flatMap(({ id, actions }) =>
    actions.flatMap((action) => action.examples.map((options) => ({ command: `odds ${id} ${action.id}`, options }))),
  );
  return [
    await slowest(`Odds, slowest of the ${examples.length} examples`, 500, examples),
    await slowest("Odds, slowest of the largest inputs", 2000, LARGEST),
  ];
}
