// A rulebook that works between equals may break down when one side is wiped out, so it is tried that way too.
import { metered } from "../../engine/meter.ts";
import { playSeeded } from "../../engine/practice.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Action, Battle, Options, Ruleset } from "../../engine/ruleset.ts";
import { declareBattle } from "../../reading/input.ts";
import { hash } from "../../rng/hash.ts";
import { Breakdown } from "./mistake.ts";

const TRIES = 4;
const MAX_ANSWERS = 10;
/** For all of a rulebook's actions together. */
const MAX_WORK = 1_000_000;
const WORK_OF_A_TRY = 500;

class OutOfWork extends Error {}

/** A remark for each action that breaks down with any of these forces. */
export function tryLopsided(ruleset: Ruleset, forces: readonly Options[], spend: (work: number) => void): string[] {
  return ruleset.actions.flatMap((action) => {
    let workLeft = MAX_WORK / ruleset.actions.length;
    const charge = (work: number): void => {
      spend(work);
      workLeft -= work;
      if (workLeft < 0) throw new OutOfWork();
    };
    const meter = () => {
      charge(WORK_OF_A_TRY);
      return charge;
    };
    try {
      return firstBreakdown(ruleset, metered(action, meter), forces);
    } catch (error) {
      if (error instanceof OutOfWork) return [];
      throw error;
    }
  });
}

function firstBreakdown(ruleset: Ruleset, action: Action, forces: readonly Options[]): string[] {
  for (let attempt = 0; attempt < TRIES; attempt++) {
    for (const sides of forces) {
      const fault = faultIn(declareBattle(ruleset, action, { ...action.examples[0], ...sides }), hash(`${attempt}`));
      if (fault) return [`Tried with ${sides.attacker} against ${sides.defender}. ${fault.replace("\n", ". ")}`];
    }
  }
  return [];
}

function faultIn(battle: Battle, seed: string): string | undefined {
  try {
    for (const answers: string[] = []; answers.length <= MAX_ANSWERS; ) {
      const { outcome, question, trail } = playSeeded(battle, seed, answers);
      if (outcome) return outcome.fault ? trail.at(-1)?.text : undefined;
      answers.push(question.default);
    }
  } catch (error) {
    if (error instanceof Breakdown) return error.message;
    if (!(error instanceof Refusal)) throw error;
  }
  return undefined;
}
