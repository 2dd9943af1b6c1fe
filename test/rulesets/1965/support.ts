import { nineteen65 } from "../../../src/rulesets/1965/index.ts";
import { resolve } from "../../support/rules.ts";

/** Two tier 5 nations of 100 men, unless `options` says otherwise. */
export function engage(options, settings?) {
  const played = resolve(
    nineteen65,
    "engage",
    { attacker: "Mali: 100", defender: "Chad: 100", ...options },
    { settings },
  );
  const texts = (basis) => played.trail.filter((line) => line.basis === basis).map(({ text }) => text);
  return { ...played, working: texts(undefined).join("\n"), rulings: texts("ruling"), house: texts("house") };
}
