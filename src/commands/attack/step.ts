import { type Mustered, muster } from "../../campaign/muster/muster.ts";
import { spellOut } from "../../campaign/muster/spell-out.ts";
import type { Card, Span } from "../../cards/message.ts";
import { openingOf } from "../../engine/play.ts";
import { Ambiguity, Refusal } from "../../engine/refusal.ts";
import type { Battle, Input, Options } from "../../engine/ruleset.ts";
import { blanksIn, requestInput } from "../../reading/challenge.ts";
import { explained, type Option, optionsOf, readInput, setUpBattle } from "../../reading/input.ts";
import type { Call, Reply } from "../framework/command.ts";
import { currentSettings } from "../framework/server-setup.ts";
import { allPages, type FormPage, pagesOf } from "./forms.ts";
import type { AttackAnswer, AttackQuestion } from "./plan.ts";
import { nameOfRule, type Plan, type Rule, ruleIn } from "./plan.ts";
import { askFor, whichRule } from "./questions.ts";

/** A battle that could be rolled, a challenge that the defender must complete, or why it is neither. */
export type Prospect = { mustered: Mustered } | { challenge: Battle } | { problem: string };

export interface Asking {
  plan: Plan;
  rule: Rule | undefined;
  /** The forms on offer. */
  pages: FormPage[];
  question: AttackQuestion;
}

export interface Review {
  plan: Plan;
  rule: Rule;
  pages: FormPage[];
  prospect: Prospect;
}

/** Where a plan has got to. */
export type Step = Asking | Review;

/** What one kind of step says and offers. */
export interface Screen extends Pick<Reply, "buttons" | "data" | "refused"> {
  headline: Span;
  card: Pick<Card, "lead" | "sections" | "footer">;
}

export function answered(plan: Plan, { gives }: AttackAnswer): Plan {
  return { ...plan, ...gives, options: { ...plan.options, ...gives.options } };
}

/** Answers whatever is obvious, and stops at the first thing that is not. */
export async function stepOf(call: Call, plan: Plan): Promise<Step> {
  const rule = ruleIn(call, plan);
  if (!rule) return asking(call, { plan, rule, pages: [], question: await whichRule(call) });

  const { options } = plan;
  const setting = currentSettings(call);
  const ask = async (option: Option, others: Option[] = []): Promise<Step> => {
    const question = await askFor(call, rule, option, options);
    // Whoever must type one thing may as well type the rest.
    const typed = question.answers.length === 0 ? [option, ...others] : [option];
    const pages = pagesOf(nameOfRule(rule), typed, options, setting).slice(0, 1);
    return asking(call, { plan, rule, pages, question });
  };

  // What the defender has to give may be left to them.
  const unsaid = optionsOf(rule.action.input).filter(
    ({ name }) => !Object.hasOwn(options, name) && !name.startsWith("defender-"),
  );
  const [needed, ...others] = unsaid.filter(({ required }) => required);
  if (needed) return ask(needed, others);

  const { prospect, input } = await prospectOf(call, rule, options);
  const undrawn = input && unsaid.find(({ name, drawn }) => drawn && input[name] === undefined);
  return undrawn ? ask(undrawn) : { plan, rule, prospect, pages: allPages(rule.action, options, setting) };
}

async function asking(call: Call, step: Asking): Promise<Step> {
  const [first] = step.question.answers;
  return first && step.question.obvious ? stepOf(call, answered(step.plan, first)) : step;
}

/** `input` is the options with all that the ledger adds, if they could be read. */
async function prospectOf(call: Call, rule: Rule, typed: Options): Promise<{ prospect: Prospect; input?: Input }> {
  const { ruleset, action } = rule;
  let input: Input | undefined;
  try {
    const options = spellOut(call.game, rule, typed, call);
    const declared = setUpBattle(ruleset, action, readInput(requestInput(action), options), call.setup.settings);
    const isWhole = action.input.safeParse(declared.input).success;
    const mustered = isWhole ? muster(call.game, declared, call) : undefined;
    const battle = mustered?.battle ?? declared;
    input = battle.input;
    if (!mustered || blanksIn(battle).length > 0) return { prospect: { challenge: battle }, input };
    openingOf(battle);
    return { prospect: { mustered }, input };
  } catch (thrown) {
    const error = explained(thrown, action.input, typed);
    if (!(error instanceof Refusal) || error instanceof Ambiguity) throw error;
    return { prospect: { problem: error.message }, input };
  }
}
