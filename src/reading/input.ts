import { z } from "zod";
import { Ambiguity, Refusal } from "../engine/refusal.ts";
import { type Action, type Battle, type Input, type Options, partiesOf, type Ruleset } from "../engine/ruleset.ts";
import { inForce, type Settings } from "../engine/settings.ts";
import { quoted, shortened } from "../engine/words.ts";
import { type FieldInfo, fieldInfo } from "./fields.ts";
import { nameKey, notAmong } from "./names.ts";

export interface Option extends FieldInfo {
  name: string;
  required: boolean;
  default?: unknown;
}

/** An input's options, the required ones first as Discord wants them. */
export function optionsOf(schema: z.ZodObject): readonly Option[] {
  const options = Object.entries(schema.shape).map(([name, declared]): Option => {
    const wrapped = declared instanceof z.ZodOptional || declared instanceof z.ZodDefault;
    const info = fieldInfo.get(wrapped ? declared.unwrap() : declared);
    if (!info) throw new Error(`The option ${name} must be a field, with at most .optional() or .default() after it`);
    const fallback = declared instanceof z.ZodDefault ? declared.def.defaultValue : undefined;
    return { name, required: !wrapped, default: fallback, ...info };
  });
  return options.sort((a, b) => Number(b.required) - Number(a.required));
}

export function readInput<Schema extends z.ZodObject>(schema: Schema, options: Options): z.output<Schema> {
  // No prototype, so that an option called "constructor" is missing when it is left out.
  const given: Record<string, unknown> = Object.create(null);
  for (const name of Object.keys(options)) {
    if (!Object.hasOwn(schema.shape, name)) {
      throw notAmong(Object.keys(schema.shape), name, `There is no option ${quoted(name)}.`);
    }
    given[name] = options[name];
  }
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const name = String(issue?.path[0]);
  const message = given[name] === undefined ? "It is required." : (issue?.message ?? "");
  const spellings: string[] = (issue?.code === "custom" && issue.params?.spellings) || [];
  if (spellings.length === 0) throw explained(new Refusal(message, name), schema, options);
  const readings = spellings.map((spelling) => ({ label: shortened(spelling, 80), options: { [name]: spelling } }));
  throw new Ambiguity(`${name} ${quoted(String(given[name]))}: ${message}`, readings);
}

/** The options that hold counts, as they were typed. */
export function countsIn(schema: z.ZodObject, options: Options): Options {
  const names = optionsOf(schema).flatMap(({ name, counts, draws }) => (counts || draws ? name : []));
  return Object.fromEntries(names.map((name) => [name, options[name]]));
}

/** Makes a refusal that blames an option name it, quote its value and show a right one. Other errors pass through. */
export function explained(error: unknown, schema: z.ZodObject, options: Options): unknown {
  if (!(error instanceof Refusal)) return error;
  const option = optionsOf(schema).find(({ name }) => name === error.option);
  if (!option) return error;
  const value = Object.hasOwn(options, option.name) ? options[option.name] : undefined;
  const shown = value === undefined || typeof value === "object" ? "" : ` ${quoted(String(value))}`;
  return new Refusal(`${option.name}${shown}: ${error.message}\nFor example, ${option.name}:${option.example}`);
}

export function declareBattle(ruleset: Ruleset, action: Action, options: Options, chosen: Settings = {}): Battle {
  return setUpBattle(ruleset, action, readInput(action.input, options), chosen);
}

/** Takes whichever of the `chosen` settings the action reads. */
export function setUpBattle(ruleset: Ruleset, action: Action, input: Input, chosen: Settings): Battle {
  const { attacker, defender } = partiesOf({ action, input });
  const attacking = attacker.map(({ name }) => nameKey(name));
  const turncoat = defender.find(({ name }) => attacking.includes(nameKey(name)));
  if (turncoat) throw new Refusal(`${quoted(turncoat.name)} is on both sides.`, "defender");
  return { ruleset, action, input, settings: inForce(action.settings ?? [], chosen) };
}
