import type { Options } from "../../engine/ruleset.ts";
import type { Suggestion } from "../../reading/fields.ts";
import { lastName } from "../../reading/forces/force.ts";
import { type Option, optionsOf } from "../../reading/input.ts";
import { matching, nameKey } from "../../reading/names.ts";
import { partyList } from "../../reading/party-list.ts";
import { suggestParties } from "../campaign/suggest.ts";
import type { Call, Command } from "./command.ts";
import { dotsIn, hasDot, withoutMeaningAt } from "./meanings.ts";
import { currentSettings } from "./server-setup.ts";

/** Each dot costs a look-up, and a name has few of its own. */
const DOTS_TRIED = 6;

/** What to offer for the option being typed. Each suggestion is the option's whole value. */
export async function autocomplete(
  call: Call,
  command: Command,
  name: string,
  options: Options,
): Promise<Suggestion[]> {
  const option = optionsOf(command.input).find((candidate) => candidate.name === name);
  return option ? suggestionsFor(call, command, option, await withoutMeanings(call, command, options)) : [];
}

async function suggestionsFor(call: Call, command: Command, option: Option, options: Options): Promise<Suggestion[]> {
  const typed = String(options[option.name] ?? "");
  const own = command.suggest?.[option.name];
  if (own) return own(typed, call, options);

  const setting = currentSettings(call);
  if (!option.nations) return option.suggest?.(typed, setting) ?? [];

  const naming = lastName(typed);
  const partial = naming?.partial ?? "";
  const registered = suggestParties(call.game, partial);
  const known = new Map(option.nations(setting).map(({ value, meaning }) => [value, meaning]));
  const listed = matching(partial, [...known.keys()])
    .filter((value) => !registered.some((nation) => nameKey(nation.value) === nameKey(value)))
    .map((value) => ({ value, meaning: known.get(value) }));
  const nations = [...registered, ...listed];

  // What looks like a count may be the end of a name, such as "District 9".
  if (!naming)
    return nations.filter(({ value }) => typed.endsWith(value)).map(({ meaning }) => ({ value: typed, meaning }));

  const allies = partyList.safeParse(command.input.shape[option.name]?.safeParse(naming.before).data).data ?? [];
  return nations
    .filter(({ value }) => !allies.some(({ name }) => nameKey(name) === nameKey(value)))
    .map(({ value, meaning }) => ({ value: `${naming.before}${value}`, meaning }));
}

/**
 * Discord sends a suggestion's value only if the box is left alone. After typing on, or pasting, it sends the text that
 * was shown, so the meaning has to be taken out again.
 */
export async function withoutMeanings(call: Call, command: Command, given: Options): Promise<Options> {
  if (!Object.values(given).some(hasDot)) return given;
  const options = { ...given };
  // In order, since one option's suggestions can depend on an earlier one.
  for (const option of optionsOf(command.input)) {
    const typed = options[option.name];
    if (!hasDot(typed)) continue;
    // From the last, so that taking a meaning out moves no dot that is still to come.
    let text = typed;
    for (const dot of dotsIn(typed).slice(0, DOTS_TRIED).reverse()) {
      const offered = await suggestionsFor(call, command, option, { ...options, [option.name]: text.slice(0, dot) });
      text = withoutMeaningAt(dot, text, offered, option.nations !== undefined);
    }
    options[option.name] = text;
  }
  return options;
}
