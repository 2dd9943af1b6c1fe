import type { Options } from "../../engine/ruleset.ts";
import type { Suggestion } from "../../reading/fields.ts";
import { lastName } from "../../reading/force.ts";
import { optionsOf } from "../../reading/input.ts";
import { matching, nameKey } from "../../reading/names.ts";
import { suggestNations } from "../campaign/suggest.ts";
import type { Call, Command } from "./command.ts";
import { currentSettings } from "./server-setup.ts";

/** What to offer for the option being typed. Each suggestion is the option's whole value. */
export async function autocomplete(
  call: Call,
  command: Command,
  name: string,
  options: Options,
): Promise<Suggestion[]> {
  const typed = String(options[name] ?? "");
  const own = command.suggest?.[name];
  if (own) return own(typed, call, options);

  const option = optionsOf(command.input).find((candidate) => candidate.name === name);
  const setting = currentSettings(call);
  if (!option?.nations) return option?.suggest?.(typed, setting) ?? [];

  const naming = lastName(typed);
  if (!naming) return [];
  const registered = await suggestNations(call.records, naming.partial);
  const known = new Map(option.nations(setting).map(({ value, meaning }) => [value, meaning]));
  const listed = matching(naming.partial, [...known.keys()])
    .filter((value) => !registered.some((nation) => nameKey(nation.value) === nameKey(value)))
    .map((value) => ({ value, meaning: known.get(value) }));
  return [...registered, ...listed].map(({ value, meaning }) => ({ value: `${naming.before}${value}`, meaning }));
}
