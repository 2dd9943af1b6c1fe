import { listBattles } from "../../campaign/battles.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Options } from "../../engine/ruleset.ts";
import type { Option } from "../../reading/input.ts";
import type { Call } from "../framework/command.ts";
import { fieldLabel } from "../framework/form.ts";
import { currentSettings } from "../framework/server-setup.ts";
import { whoAttacks, whoDefends } from "./forces.ts";
import { choicesOf } from "./forms.ts";
import type { AttackAnswer, AttackQuestion } from "./plan.ts";
import { attacksIn, keyOf, nameOfRule, planFor, type Rule } from "./plan.ts";

const BATTLES_RECALLED = 20;

/** What the member played last comes first, then what anyone did, then each game's first action. */
export async function whichRule({ game, setup, member }: Call): Promise<AttackQuestion> {
  const attacks = attacksIn(setup.games);
  if (attacks.length === 0) throw new Refusal("None of the rulesets that this server plays has an attack.");
  const recent = [
    ...listBattles(game, { member, publicOnly: true }).slice(0, BATTLES_RECALLED),
    ...listBattles(game, { publicOnly: true }).slice(0, BATTLES_RECALLED),
  ];
  const played = recent.flatMap((row) =>
    attacks.filter(({ ruleset, action }) => ruleset.id === row.ruleset && action.id === row.action),
  );
  const firsts = attacks.filter(({ ruleset }, index) => attacks[index - 1]?.ruleset !== ruleset);
  const answers = [...new Set([...played, ...firsts, ...attacks])].map(
    (rule): AttackAnswer => ({
      key: keyOf([rule.ruleset.id, rule.action.id]),
      label: nameOfRule(rule),
      detail: rule.action.description,
      gives: planFor(rule),
    }),
  );
  return { prompt: "What kind of attack?", answers, obvious: answers.length === 1 };
}

export async function askFor(call: Call, rule: Rule, option: Option, known: Options): Promise<AttackQuestion> {
  if (option.name === "attacker") return whoAttacks(call, rule, option);
  if (option.name === "defender") return whoDefends(call, rule, option, known);
  const { choices = [], several } = choicesOf(option, currentSettings(call));
  const answers = (several ? [] : choices).map(
    ({ value, meaning }): AttackAnswer => ({
      key: keyOf(value),
      label: option.type === "boolean" ? (value === "true" ? "Yes" : "No") : value,
      detail: meaning,
      gives: { options: { [option.name]: value } },
    }),
  );
  return { prompt: `${fieldLabel(option)}? ${option.description}`, answers, option };
}
