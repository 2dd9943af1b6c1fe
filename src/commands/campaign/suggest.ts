import { reserveOf } from "../../campaign/free.ts";
import type { Game, Nation } from "../../campaign/game.ts";
import { freeTroops } from "../../campaign/movements.ts";
import { fullName } from "../../campaign/muster/roster.ts";
import { namesOfNation } from "../../campaign/naming.ts";
import { allArmies, allNations } from "../../campaign/nations.ts";
import { allWars } from "../../campaign/war/wars.ts";
import { groupsOf } from "../../engine/groups.ts";
import { shortened } from "../../engine/words.ts";
import type { Army } from "../../log/ledger.ts";
import type { Suggestion } from "../../reading/fields.ts";
import { writeBriefly, writeHolding } from "../../reading/holding.ts";
import { matching, nameKey } from "../../reading/names.ts";
import type { Call } from "../framework/command.ts";

export function offerNations(typed: string, { game }: Call): Suggestion[] {
  return nationsMatching(typed, allNations(game), allArmies(game));
}

export function offerArmies(typed: string, { game }: Call): Suggestion[] {
  return armiesMatching(typed, allNations(game), allArmies(game));
}

/** Whoever can be named in a battle. */
export function suggestParties(game: Game, typed: string): Suggestion[] {
  const nations = allNations(game);
  if (nations.length === 0) return [];
  const armies = allArmies(game);
  const offered = nationsMatching(typed, nations, armies);
  return [...offered, ...armiesMatching(typed, nations, armies)];
}

function nationsMatching(typed: string, nations: Nation[], armies: Army[]): Suggestion[] {
  const serving = nations.filter(({ retired }) => !retired);
  const byName = new Map(serving.flatMap((nation) => namesOfNation(nation).map((name) => [name, nation] as const)));
  const armiesOf = groupsOf(armies, ({ nation }) => nation);
  const found = new Set(matching(typed, [...byName.keys()]).flatMap((name) => byName.get(name) ?? []));
  return [...found].map((nation) => {
    const { troops, units } = reserveOf(nation, armiesOf.get(nation.id) ?? []);
    const free = { troops: Math.min(freeTroops(nation), troops), units: nation.troops > 0 ? {} : units };
    return { value: nation.name, meaning: `${shortened(writeBriefly(free), 60)} free` };
  });
}

/** An army whose name another shares is offered with its nation's. */
function armiesMatching(typed: string, nations: Nation[], armies: Army[]): Suggestion[] {
  const serving = new Map(nations.flatMap((nation) => (nation.retired ? [] : [[nation.id, nation] as const])));
  const namesakes = new Map<string, number>();
  for (const { name } of armies) namesakes.set(nameKey(name), (namesakes.get(nameKey(name)) ?? 0) + 1);
  const byName = new Map(
    armies.flatMap((army) => {
      const nation = serving.get(army.nation);
      return nation ? [[fullName({ nation, army }), { nation, army }] as const] : [];
    }),
  );
  return matching(typed, [...byName.keys()]).flatMap((name) => {
    const { nation, army } = byName.get(name) ?? {};
    if (!nation || !army) return [];
    return {
      value: namesakes.get(nameKey(army.name)) === 1 ? army.name : name,
      meaning: `${nation.name}, ${writeHolding(army)}`,
    };
  });
}

export function offerWars(typed: string, { game }: Call): Suggestion[] {
  const wars = new Map(allWars(game).map((war) => [`${war.id} ${war.name}`, war]));
  const wanted = new Set(matching(typed, [...wars.keys()]));
  return [...wars]
    .filter(([label]) => wanted.has(label))
    .map(([, { id, name, ended }]) => ({ value: String(id), meaning: ended === null ? name : `${name} (over)` }));
}
