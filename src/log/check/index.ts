export { createChecker, type Summary } from "./checker.ts";
export { Flaw } from "./flaw.ts";
export { checkBattle } from "./one-battle.ts";
export { checkSeal } from "./seal.ts";
