import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import {
  blankArmy,
  disbandArmy,
  editArmy,
  findArmy,
  formArmy,
  reformed,
  refuseResting,
} from "../../campaign/armies.ts";
import type { Nation } from "../../campaign/game.ts";
import { findServing } from "../../campaign/naming.ts";
import { armyTraitsOf, type TraitRules } from "../../campaign/traits.ts";
import { describeArmy } from "../../cards/campaign.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import { isEmpty, NO_HOLDING, without } from "../../engine/holding.ts";
import { Refusal } from "../../engine/refusal.ts";
import { capitalised, listed } from "../../engine/words.ts";
import type { Army } from "../../log/ledger.ts";
import type { OrderContent } from "../../log/turns.ts";
import { text } from "../../reading/fields.ts";
import {
  boardFor,
  changesWait,
  isSettingUp,
  onTheMap,
  refuseFormingTwice,
  refuseTakingSent,
} from "../../turns/changes.ts";
import { type Call, type Command, defineCommand } from "../framework/command.ts";
import { authorOf } from "../turn/forces.ts";
import { type Act, enterOrSeal } from "./enter.ts";
import { armyHolding, clearing, nationName, newName, traitsField, withCleared } from "./fields.ts";
import { offerArmies, offerNations } from "./suggest.ts";
export const armyName: z.ZodType<string> = text("The army", "First Army");

const place = text("Where it is: a front, a sea area", "Western Front", 60).optional();

export function traitLines(traits: Record<string, string>): string[] {
  return Object.entries(traits).map(([trait, value]) => `${capitalised(trait)}: ${value}`);
}

/** Parts some traits into the stances, which wait for an army to hold, and the rest. */
function partStances<Value>(
  traits: Record<string, Value>,
  { stances }: TraitRules,
): Record<"stances" | "others", Record<string, Value>> {
  const where = (isStance: boolean): Record<string, Value> =>
    Object.fromEntries(Object.entries(traits).filter(([trait]) => stances.includes(trait) === isStance));
  return { stances: where(true), others: where(false) };
}

/** A moderator's change to another's army is a decree. One to their own is a player's change. */
function isDecree({ moderator, member }: Call, { owner }: Nation): boolean {
  return moderator && owner !== member;
}

export function armyAdd(catalogue: Catalogue): Command {
  const { fields, among, rules } = armyTraitsOf(catalogue);
  return defineCommand({
    name: "army add",
    description: "Form an army or a fleet from what a nation has free",
    who: "anyone",
    private: true,
    input: z.object({
      nation: nationName,
      name: newName("The army", "First Army"),
      holds: armyHolding(catalogue, "Such as 200k, or 4 battleships, 6 cruisers"),
      place,
      ...fields,
      traits: traitsField(catalogue),
    }),
    suggest: { nation: offerNations },
    run: (input, call) =>
      enterOrSeal(call, (game) => {
        const { name, holds, place } = input;
        const nation = findServing(game, input.nation);
        const waits = changesWait(game, nation, call.member);
        const given = { ...input.traits, ...among(input) };
        const { stances, others } = partStances(given, rules);
        const formed = formArmy(game, nation, { name, holds, place, traits: waits ? others : given, rules }, call);
        const board = boardFor(game, call.setup.games);
        const army = onTheMap(board, nation, undefined, formed, isDecree(call, nation));
        const hasStance = waits && Object.keys(stances).length > 0;

        if (waits && !isSettingUp(game, nation)) {
          if (hasStance)
            throw new Refusal(
              `An army is ${listed(Object.keys(stances))} only once it has held for a turn. Form it first.`,
            );
          refuseFormingTwice(board, authorOf(call), army);
          const { troops, units, traits } = army;
          return {
            later: [{ type: "form", nation: nation.id, name, holds: { troops, units }, place: army.place, traits }],
          };
        }
        refuseResting(game, { nation, army: blankArmy(game, nation) }, army, call);
        refuseTakingSent(board, authorOf(call), NO_HOLDING, army);
        return {
          now: { ledger: { armies: [army] }, title: `${nation.name} forms ${name}`, lines: traitLines(army.traits) },
          later: hasStance ? [{ type: "edit", nation: nation.id, army: army.id, traits: stances }] : [],
        };
      }),
  });
}

export function armyEdit(catalogue: Catalogue): Command {
  const { names, fields, among, rules } = armyTraitsOf(catalogue);
  return defineCommand({
    name: "army edit",
    description: "Reinforce, split off, move or rename an army",
    who: "anyone",
    private: true,
    input: z.object({
      name: armyName,
      rename: newName("Its new name", "Second Army").optional(),
      holds: armyHolding(catalogue, "All it is to hold, or +50k, or -2 cruisers").optional(),
      place,
      ...fields,
      traits: traitsField(catalogue),
      clear: clearing(["place", ...names]),
    }),
    suggest: { name: offerArmies },
    run: (input, call) =>
      enterOrSeal(call, (game) => {
        const holder = findArmy(game, input.name, call);
        const { nation, army: before } = holder;
        const { place, ...named } = withCleared(
          { ...among(input), ...(input.place && { place: input.place }) },
          input.clear,
        );
        const edits = { name: input.rename, holds: input.holds, place, traits: { ...input.traits, ...named }, rules };
        const edited = editArmy(game, holder, edits, call);
        const board = boardFor(game, call.setup.games);
        const after = onTheMap(board, nation, before, edited, isDecree(call, nation));
        const entered = (army: Army): Act => {
          refuseResting(game, holder, army, call);
          refuseTakingSent(board, authorOf(call), before, army);
          const title = `${nation.name}'s ${before.name} is ${army.name === before.name ? "updated" : `now ${army.name}`}`;
          return {
            ledger: { armies: [army] },
            title,
            lines: [`It was ${describeArmy(before)}.`, ...traitLines(army.traits)],
          };
        };
        if (!changesWait(game, nation, call.member)) return { now: entered(after), later: [] };

        // A new name changes no battle. Nor does a newcomer have to wait for their first troops, or for a first place.
        const isNew = isSettingUp(game, nation);
        const growsNow = isNew && isEmpty(without(before, after));
        const moves = after.place !== before.place;
        const placedNow = moves && isNew && game.places.size > 0;
        const atOnce = {
          name: input.rename,
          holds: growsNow ? input.holds : undefined,
          place: placedNow ? after.place : undefined,
        };
        const now = reformed(game, holder, { ...atOnce, traits: {}, rules }, call);
        const whose = { nation: nation.id, army: before.id };
        const later: OrderContent[] = moves && !placedNow ? [{ type: "relocate", ...whose, place: after.place }] : [];
        const holds = growsNow ? undefined : input.holds;
        if (holds || Object.keys(edits.traits).length > 0) {
          later.push({ type: "edit", ...whose, holds, traits: edits.traits, moderator: call.moderator || undefined });
        }
        return { now: later.length > 0 && isDeepStrictEqual(now, before) ? undefined : entered(now), later };
      }),
  });
}

export const armyDisband: Command = defineCommand({
  name: "army disband",
  description: "Give an army's holdings back to its nation",
  who: "anyone",
  private: true,
  input: z.object({ name: armyName }),
  suggest: { name: offerArmies },
  run: ({ name }, call) =>
    enterOrSeal(call, (game) => {
      const holder = findArmy(game, name, call);
      const { nation, army: before } = holder;
      const army = disbandArmy(game, holder, armyTraitsOf(call.catalogue).rules, call);
      onTheMap(boardFor(game, call.setup.games), nation, before, army, isDecree(call, nation));
      if (changesWait(game, nation, call.member))
        return { later: [{ type: "disband", nation: nation.id, army: army.id }] };
      refuseResting(game, holder, army, call);
      const lines = [`It was ${describeArmy(before)}.`];
      return { now: { ledger: { armies: [army] }, title: `${nation.name} disbands an army`, lines }, later: [] };
    }),
});
