import { z } from "zod";
import { oddsOf } from "../../../src/engine/odds/index.ts";
import { declareBattle } from "../../../src/reading/input.ts";

/** A battle of a game that is nothing but `resolve`. */
export function toy(resolve, settings = []) {
  const action = {
    id: "toy",
    input: z.object({}),
    settings,
    sides: () => ({ attacker: { name: "Kest" }, defender: { name: "Pell" } }),
    resolve: (_, table) => resolve(table),
    result: ({ winner, verdict }) => verdict ?? winner ?? "draw",
  };
  return declareBattle({ id: "toy", version: 1 }, action, {});
}

export function won(byAttacker) {
  return { winner: byAttacker ? "attacker" : "defender" };
}

export const goOn = { prompt: "Go on?", default: "on", options: [{ id: "on", label: "Fight on", side: "both" }] };

export function finish(work) {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

export function oddsOfToy(resolve, settings = []) {
  return finish(oddsOf(toy(resolve, settings)));
}
