import { runLocally } from "../src/cli/local.ts";
import type { Reply, Umpire } from "../src/commands/framework/command.ts";
import type { Options } from "../src/engine/ruleset.ts";

export const EXAMPLE = { attacker: "Terra Voltera 63,412,416", defender: "Candensia 41,087,313" };

export const LARGEST_FIGHT = {
  attacker: "1,000,000",
  defender: "1,000,000",
  "attacker-kind": "immortal",
  "defender-kind": "immortal",
  "attacker-spends": "rate",
  "defender-spends": "rate",
};

/** The attacker wins every assault and barely scratches the defender, until the fight is called off. */
export const MAX_STEPS = {
  attacker: "Host 100",
  "attacker-level": 2,
  "attacker-leadership": 20,
  defender: "Horde 3600",
  "defender-level": 1000,
  "defender-kind": "immortal",
  "defender-leadership": -20,
  "defender-spends": "rate",
  decide: "successes",
};

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

export async function inFlight(
  atOnce: number,
  total: number,
  work: (index: number) => Promise<unknown>,
): Promise<void> {
  let next = 0;
  const worker = async (): Promise<void> => {
    while (next < total) await work(next++);
  };
  await Promise.all(Array.from({ length: atOnce }, worker));
}

/** A refusal is quick, and must not pass for a result. */
export async function run(umpire: Umpire, command: string, options: Options = {}): Promise<Reply> {
  const reply = await runLocally(umpire, { command, options }, () => {});
  if (reply.refused) throw new Error(`${command} was refused: ${reply.text}`);
  return reply;
}
