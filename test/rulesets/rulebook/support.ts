import { readFileSync } from "node:fs";
import { builtIn } from "../../../src/rulesets/index.ts";
import { language } from "../../../src/rulesets/rulebook/index.ts";
import { resolve } from "../../support/rules.ts";

export const FORCES = { attacker: "Kest: 1,000", defender: "Yarrow: 800" };

export const rulebookIn = (file) =>
  readFileSync(new URL(`../../fixtures/cases/rulebooks/${file}`, import.meta.url), "utf8");

/** The steps begin on line 2. */
export const trial = (steps) => `rulebook 1: Trial\n${steps}`;

export function fight(steps, practice = {}, options = {}) {
  const ruleset = language.compile(trial(steps));
  return resolve(ruleset, "roll", { ...FORCES, ...options }, practice);
}

export const review = (text) => language.review(text, builtIn.rulesets);
