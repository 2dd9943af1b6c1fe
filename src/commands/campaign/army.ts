import { z } from "zod";
import { disbandArmy, editArmy, findArmy, formArmy } from "../../campaign/armies.ts";
import { findServing } from "../../campaign/naming.ts";
import { armyTraitsOf } from "../../campaign/traits.ts";
import { describeArmy } from "../../cards/campaign.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import { isEmpty, without } from "../../engine/holding.ts";
import { capitalised, listed } from "../../engine/words.ts";
import type { Army } from "../../log/ledger.ts";
import { text } from "../../reading/fields.ts";
import { type Call, type Command, defineCommand } from "../framework/command.ts";
import { enter } from "./enter.ts";
import { amounts, clearing, nationName, newName, withCleared } from "./fields.ts";
import { offerArmies, offerNations } from "./suggest.ts";
export const armyName: z.ZodType<string> = text("The army", "First Army");

const place = text("Where it is: a front, a sea area", "Western Front", 60).optional();

export function traitLines(traits: Record<string, string>): string[] {
  return Object.entries(traits).map(([trait, value]) => `${capitalised(trait)}: ${value}`);
}

/** Moving troops in or out of an army gives them its traits or rids them of those, which is a moderator's to judge. */
function decreeWarning({ moderator, catalogue }: Call, before: Army, after: Army): string | undefined {
  const { stances } = armyTraitsOf(catalogue).rules;
  const decreed = Object.keys(before.traits).filter((trait) => !stances.includes(trait));
  const isRegrouped = !isEmpty(without(before, after)) || !isEmpty(without(after, before));
  if (moderator || !isRegrouped || decreed.length === 0) return undefined;
  return `A moderator set its ${listed(decreed)} for what it held before.`;
}

export function armyAdd(catalogue: Catalogue): Command {
  const { fields, among, rules } = armyTraitsOf(catalogue);
  return defineCommand({
    name: "army add",
    description: "Form an army or a fleet from what a nation has free",
    who: "anyone",
    input: z.object({
      nation: nationName,
      name: newName("The army", "First Army"),
      holds: amounts(catalogue, "Such as 200k, or 4 battleships, 6 cruisers", "200k"),
      place,
      ...fields,
    }),
    suggest: { nation: offerNations },
    run: (input, call) =>
      enter(call, (game) => {
        const { name, holds, place } = input;
        const nation = findServing(game, input.nation);
        const army = formArmy(game, nation, { name, holds, place, traits: among(input), rules }, call);
        return { ledger: { armies: [army] }, title: `${nation.name} forms ${name}`, lines: traitLines(army.traits) };
      }),
  });
}

export function armyEdit(catalogue: Catalogue): Command {
  const { names, fields, among, rules } = armyTraitsOf(catalogue);
  return defineCommand({
    name: "army edit",
    description: "Reinforce, split off, move or rename an army",
    who: "anyone",
    input: z.object({
      name: armyName,
      rename: newName("Its new name", "Second Army").optional(),
      holds: amounts(catalogue, "All it is to hold, or +50k, or -2 cruisers", "200k").optional(),
      place,
      ...fields,
      clear: clearing(["place", ...names]),
    }),
    suggest: { name: offerArmies },
    run: (input, call) =>
      enter(call, (game) => {
        const holder = findArmy(game, input.name, call);
        const { place, ...traits } = withCleared(
          { ...among(input), ...(input.place && { place: input.place }) },
          input.clear,
        );
        const army = editArmy(game, holder, { name: input.rename, holds: input.holds, place, traits, rules }, call);
        const title = `${holder.nation.name}'s ${holder.army.name} is ${army.name === holder.army.name ? "updated" : `now ${army.name}`}`;
        return {
          ledger: { armies: [army] },
          title,
          lines: [`It was ${describeArmy(holder.army)}.`, ...traitLines(army.traits)],
          warning: decreeWarning(call, holder.army, army),
        };
      }),
  });
}

export const armyDisband: Command = defineCommand({
  name: "army disband",
  description: "Give an army's holdings back to its nation",
  who: "anyone",
  input: z.object({ name: armyName }),
  suggest: { name: offerArmies },
  run: ({ name }, call) =>
    enter(call, (game) => {
      const holder = findArmy(game, name, call);
      const army = disbandArmy(game, holder, call);
      return {
        ledger: { armies: [army] },
        warning: decreeWarning(call, holder.army, army),
        title: `${holder.nation.name} disbands an army`,
        lines: [`It was ${describeArmy(holder.army)}.`],
      };
    }),
});
