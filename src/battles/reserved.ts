import type { Holder } from "../campaign/muster/roster.ts";
import { Refusal } from "../engine/refusal.ts";
import { type Battle, partiesOf } from "../engine/ruleset.ts";
import { type Contingent, SIDES, type Side } from "../engine/sides.ts";
import { sameJson } from "../log/check/json.ts";
import { isOptionOf, isTheDefenders } from "../reading/challenge.ts";
import { type Option, optionsOf } from "../reading/input.ts";
import type { Fielding } from "./agreement.ts";

/** The asker proposes terms for the others to accept. A defender's change is accepted by nobody, so it may do less. */
export type Role = "asker" | "defender";

/** The options of a request that only a moderator may give or change. */
export function reservedOptions({ battle, holders }: Fielding, role: Role): string[] {
  const { action, ruleset } = battle;
  const traits = { ...ruleset.traits, ...ruleset.armyTraits?.decreed, ...ruleset.armyTraits?.works };

  const isReserved = ({ name, required, drawn }: Option, side: Side): boolean => {
    const trait = name.replace(`${side}-`, "");
    const registered = holders[side].filter((holder) => holder !== undefined);
    const givenBy = action.givenBy?.[trait];
    if (givenBy === "moderator") return role === "defender" || registered.length > 0;
    if (name === side || givenBy === "player" || registered.length === 0) return false;
    if (registered.some((holder) => hasOnFile(holder, trait))) return true;
    if (required || drawn) return false;
    return role === "defender" || (trait in traits && registered.some(({ army }) => army));
  };
  return optionsOf(action.input).flatMap((option) => {
    const side = isTheDefenders(option.name, action) ? "defender" : "attacker";
    return (side === "defender" || isOptionOf(side, option.name)) && isReserved(option, side) ? option.name : [];
  });
}

function hasOnFile({ nation, army }: Holder, trait: string): boolean {
  return Object.hasOwn({ ...nation.traits, ...army?.traits }, trait);
}

/** Refuses a player's `typed` battle if it gives, changes or drops anything that is a moderator's to set. */
export function refuseReserved(before: Battle | undefined, typed: Battle, now: Fielding, role: Role): void {
  const reserved = reservedOptions(now, role);
  const changed = optionsOf(typed.action.input).find(
    ({ name, default: usual }) =>
      reserved.includes(name) && !sameJson(typed.input[name] ?? usual, before?.input[name] ?? usual),
  );
  if (changed) throw new Refusal(`Only a moderator can set ${changed.name} here, so leave it as it was.`);

  for (const side of SIDES) {
    const holders = now.holders[side];
    for (const [index, party] of partiesOf(typed)[side].entries()) {
      const isOnLedger = role === "defender" ? holders.some(Boolean) : holders[index] !== undefined;
      const was =
        before && partiesOf(before)[side].find(({ name, army }) => name === party.name && army?.id === party.army?.id);
      if (isOnLedger && !sameJson(notesOf(party), notesOf(was))) {
        throw new Refusal(
          `Only a moderator can set the notes in brackets for ${party.name}, so leave them as they were.`,
        );
      }
    }
  }
}

function notesOf(party: Partial<Contingent> | undefined): string[] {
  return party?.notes ?? [];
}
