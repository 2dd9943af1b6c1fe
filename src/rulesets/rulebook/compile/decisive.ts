import type { Line } from "../mistake.ts";
import { namesIn } from "../read/formula.ts";
import { everyStep, type Step } from "../read/steps.ts";

/** The lines that decide who wins: the tests around a `wins` or a `draw`, and those that set the names in them. */
export function decisiveLines(steps: readonly Step[]): Set<Line> {
  const all = everyStep(steps);
  const branches = all.flatMap((step) =>
    step.type === "if" && everyStep([step]).some(({ type }) => type === "wins") ? step.branches : [],
  );
  const names = new Set(branches.flatMap(({ test }) => (test ? namesIn(test) : [])));
  const settings = all.filter((step) => step.type === "set" && names.has(step.name.key));
  return new Set([...branches, ...settings].map(({ line }) => line));
}
