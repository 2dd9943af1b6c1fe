import { z } from "zod";
import { Refusal } from "../engine/refusal.ts";
import { type Action, type Input, partiesOf } from "../engine/ruleset.ts";
import type { Side } from "../engine/sides.ts";
import { field, fieldInfo } from "./fields.ts";
import { MAX_NATIONS, parseParty } from "./forces/force.ts";
import { optionsOf } from "./input.ts";

/** Text with no digits, except in a mention or "2nd". A mistyped count must not pass for a name. */
const COUNTLESS = /^(?:<@!?\d+>|\b\d+(?:st|nd|rd|th)\b|[^\p{Nd}[\]])+$/u;

const namesAlone = field(
  { type: "text", description: "", example: "" },
  (typed) => {
    if (!COUNTLESS.test(typed)) throw new Refusal("It has a count.");
    return typed.split(";").map((name) => parseParty(name.replace(/:\s*$/, "")));
  },
  z
    .array(z.strictObject({ name: z.string().min(1), player: z.string().optional() }))
    .min(1)
    .max(MAX_NATIONS),
);

export function isOptionOf(side: Side, option: string): boolean {
  return option === side || option.startsWith(`${side}-`);
}

export function isTheDefenders(option: string, { defenderOptions = [] }: Action): boolean {
  return isOptionOf("defender", option) || defenderOptions.includes(option);
}

/** An action's options as a request takes them: the defender need only be named, which makes it a challenge. */
export function requestInput({ input }: Action): z.ZodObject {
  const relaxed = Object.entries(input.shape).map(([name, declared]: [string, z.ZodType]) => {
    const isRequired = fieldInfo.has(declared);
    if (!isRequired || !isOptionOf("defender", name)) return [name, declared];
    return [name, name === "defender" ? orNamesAlone(declared) : declared.optional()];
  });
  return z.object(Object.fromEntries(relaxed));
}

function orNamesAlone(declared: z.ZodType): z.ZodType {
  const info = fieldInfo.get(declared);
  const isForce = declared.safeParse([{ name: "Eskar", troops: 1 }]).success;
  if (!info || !isForce) return declared;
  const either = z.unknown().transform((value, context) => {
    const whole = declared.safeParse(value);
    const read = whole.success ? whole : namesAlone.safeParse(value);
    for (const issue of read.success ? [] : (whole.error?.issues ?? [])) context.addIssue({ ...issue });
    return read.data;
  });
  fieldInfo.set(either, info);
  return either;
}

/** The options that a challenge leaves for the defender to fill in. */
export function blanksIn({ action, input }: { action: Action; input: Input }): string[] {
  const issues = action.input.safeParse(input).error?.issues ?? [];
  const [defender] = partiesOf({ action, input }).defender;
  const undrawn = optionsOf(action.input).flatMap(({ name, drawn }) =>
    drawn && name.startsWith("defender-") && input[name] === undefined && !defender?.army ? name : [],
  );
  return [...new Set([...issues.map(({ path }) => String(path[0])), ...undrawn])];
}
