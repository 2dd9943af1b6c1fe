import { z } from "zod";
import { unknownButton } from "../../engine/refusal.ts";
import { type Battle, forEachAction, type Options, type Ruleset } from "../../engine/ruleset.ts";
import { SIDES } from "../../engine/sides.ts";
import type { Option } from "../../reading/input.ts";
import { optionsOf } from "../../reading/input.ts";
import { hash } from "../../rng/hash.ts";
import type { Call } from "../framework/command.ts";
import { loadDraft, saveDraft } from "../framework/drafts.ts";

/** What a member has said so far. `version` is that of the rules which they were shown. */
export interface Plan {
  rule?: { ruleset: string; version: number; action: string } | undefined;
  options: Options;
  /** What Back returns to. */
  before?: Plan | undefined;
}

export type Rule = Pick<Battle, "ruleset" | "action">;

export const NO_PLAN: Plan = { options: {} };

const stored: z.ZodType<Plan> = z.object({
  rule: z.object({ ruleset: z.string(), version: z.int(), action: z.string() }).optional(),
  options: z.record(z.string(), z.unknown()),
  before: z.lazy(() => stored).optional(),
});

export function savePlan(call: Call, plan: Plan, draft: string): Promise<string> {
  return saveDraft(call, { invocation: { command: "attack", options: { ...plan } }, accepted: call.accepted }, draft);
}

export async function loadPlan(call: Call, draft: string): Promise<{ plan: Plan; accepted: readonly string[] }> {
  const { invocation, accepted = [] } = await loadDraft(call, draft);
  const plan = "command" in invocation && invocation.command === "attack" && stored.safeParse(invocation.options).data;
  if (!plan) throw unknownButton();
  return { plan, accepted };
}

/** Short enough for a button's id, where a name might not fit. */
export function keyOf(value: unknown): string {
  return hash(JSON.stringify(value)).slice(0, 10);
}

/** A button carries it, so that it acts only on the plan that its presser saw. */
export function stampOf({ rule, options }: Plan): string {
  return keyOf([rule?.ruleset, rule?.version, rule?.action, options]);
}

export function planFor({ ruleset, action }: Rule, options: Options = {}): Plan {
  return { rule: { ruleset: ruleset.id, version: ruleset.version, action: action.id }, options };
}

/** The actions in which one side sets about another. */
export function attacksIn(games: readonly Ruleset[]): Rule[] {
  return forEachAction(games, (ruleset, action) => ({ ruleset, action })).filter(({ action }) =>
    SIDES.every((side) => optionsOf(action.input).some(({ name, required }) => name === side && required)),
  );
}

export function ruleIn({ setup }: Call, { rule }: Plan): Rule | undefined {
  return attacksIn(setup.games).find(
    ({ ruleset, action }) => ruleset.id === rule?.ruleset && action.id === rule.action,
  );
}

/** "WWI land", or the game alone where it has one way to attack. */
export function nameOfRule({ ruleset, action }: Rule): string {
  return attacksIn([ruleset]).length > 1 ? `${ruleset.name} ${action.id}` : ruleset.name;
}

/** What is left of a plan whose game has been changed or taken away, and what to tell its member. */
export function overtaken(call: Call, plan: Plan): { plan: Plan; news: string } | undefined {
  if (!plan.rule) return undefined;
  const rule = ruleIn(call, plan);
  if (!rule) return { plan: NO_PLAN, news: `This server no longer plays ${plan.rule.ruleset}, so nothing was sent.` };
  const { ruleset, action } = rule;
  if (ruleset.version === plan.rule.version) return undefined;
  const fitting = Object.entries(plan.options).filter(
    ([name, value]) => Object.hasOwn(action.input.shape, name) && z.safeParse(action.input.shape[name], value).success,
  );
  return {
    plan: { ...planFor(rule, Object.fromEntries(fitting)), before: NO_PLAN },
    news: `${ruleset.name} has changed to version ${ruleset.version}, so nothing was sent. Your answers are kept where they still fit.`,
  };
}

export interface AttackAnswer {
  key: string;
  label: string;
  detail?: string | undefined;
  /** What it adds to the plan. */
  gives: Plan;
}

export interface AttackQuestion {
  prompt: string;
  /** The likeliest first. */
  answers: AttackAnswer[];
  /** The option that it is about, which may be typed instead. */
  option?: Option;
  /** It need not be asked. */
  obvious?: boolean;
}
