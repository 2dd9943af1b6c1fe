import { muster } from "../../campaign/muster.ts";
import { explained, optionsOf, readInput, setUpBattle } from "../../engine/input.ts";
import { didYouMean } from "../../engine/names.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Battle } from "../../engine/ruleset.ts";
import { type Resolved, sameDice } from "../../log/amendment.ts";
import type { Body, Signature } from "../../log/events.ts";
import { battleOf, type History, isHidden, outcomeOf, replay, setupOf } from "../../log/history.ts";
import { plainDice, rulesets } from "../../rulesets/index.ts";
import type { Books } from "../../store/schema.ts";
import { lineupFor } from "../battle/begin.ts";

const VOID_INSTEAD = "Use /log void, and roll it again in the open.";

/** The battle as it stands, if it is one that can be amended. */
export function amendable(history: History): Resolved {
  const { number, steps, voided } = history;
  if (voided) throw new Refusal(`#${number} is void, so there is nothing to amend.`);
  if (isHidden(history))
    throw new Refusal(`#${number} is hidden, and corrections are made in the open. Use /log reveal first.`);
  const battle = battleOf(history, rulesets);
  if (battle.ruleset === plainDice) throw new Refusal(`Plain dice cannot be amended. ${VOID_INSTEAD}`);
  const outcome = outcomeOf(history);
  if (!outcome || steps.length > 1) {
    throw new Refusal(`#${number} takes more than one step, and its players chose by what they saw. ${VOID_INSTEAD}`);
  }
  return { battle, outcome };
}

async function withOption(books: Books, battle: Battle, name: string, value: string): Promise<Battle> {
  const { ruleset, action, settings } = battle;
  const options = optionsOf(action.input);
  const option = options.find((candidate) => candidate.name === name);
  if (!option) {
    const hint = didYouMean(
      name,
      options.map((candidate) => candidate.name),
    );
    throw new Refusal(`This battle has no such option. ${hint}`.trim(), "option");
  }
  const cleared = !option.required && value.toLowerCase() === "none";
  const input = readInput(action.input, { ...battle.input, [name]: cleared ? undefined : value });
  const typed = setUpBattle(ruleset, action, input, settings);
  if (!option.nations) return typed;
  // A retyped force needs its nations' traits again. The rest stays as it was on the day.
  return { ...typed, input: { ...input, [name]: (await muster(books, typed)).battle.input[name] } };
}

/** Runs the rule again from the same seed, with one option changed. */
export async function amended(
  books: Books,
  history: History,
  { option, value, reason }: { option: string; value: string; reason: string },
): Promise<{ before: Resolved; after: Resolved; body: Omit<Body<"propose">, keyof Signature> }> {
  const before = amendable(history);
  const { seed } = history.first.body;
  try {
    const battle = await withOption(books, before.battle, option, value);
    if (JSON.stringify(battle.input) === JSON.stringify(before.battle.input)) {
      throw new Refusal(`That is what ${option} is already, so nothing was changed.`);
    }
    const { rolls, outcome } = replay(battle, [{ seed }]);
    if (!outcome || !sameDice(history.latest.body.rolls, rolls)) {
      throw new Refusal(`With that change other dice would be rolled, which would be a new roll. ${VOID_INSTEAD}`);
    }
    const lineup = lineupFor(battle, (await muster(books, battle)).owners);
    const body = {
      ...lineup,
      reason,
      option,
      before: { ...setupOf(before.battle), seed },
      input: battle.input,
      rolls,
      outcome,
    };
    return { before, after: { battle, outcome }, body };
  } catch (error) {
    throw explained(error, before.battle.action.input, { [option]: value });
  }
}
