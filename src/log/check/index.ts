export { createChecker, type Summary } from "./checker.ts";
export { Flaw, TooOld } from "./flaw.ts";
export { checkBattle, checkEntry } from "./one-battle.ts";
export { checkSeal } from "./seal.ts";
