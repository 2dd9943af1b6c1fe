import type { Holding } from "../../engine/holding.ts";
import { type Confirmations, Refusal } from "../../engine/refusal.ts";
import type { Battle } from "../../engine/ruleset.ts";
import type { Party } from "../../engine/sides.ts";
import type { Engagement } from "../../log/ledger.ts";
import { type Option, optionsOf, setUpBattle } from "../../reading/input.ts";
import { nameKey } from "../../reading/names.ts";
import { partyList } from "../../reading/party-list.ts";
import { unfinishedOf } from "../engagements.ts";
import { readinessOf } from "../free.ts";
import type { Game } from "../game.ts";
import { hasNations } from "../nations.ts";
import { armiesCalled, fullName, type Holder, type Roster, rosterAt, rosterOf, whoIs, whoIsLike } from "./roster.ts";

/** On a large ledger only the first strangers are looked for under other spellings. The card marks them all. */
const MAX_COMPARISONS = 6000;

/** A party, with the option that names it. */
interface Mention {
  option: Option;
  party: Party;
}

function mentionsIn({ action, input }: Battle): Mention[] {
  return optionsOf(action.input)
    .filter(({ nations }) => nations)
    .flatMap((option) => partyList.parse([input[option.name] ?? []].flat()).map((party) => ({ option, party })));
}

/** Names the nation as it is registered, and its army. One that stands for all it has is given all of `free`. */
export function spelt({ option, party }: Mention, holder: Holder, free: Holding | undefined): Party {
  const { nation, army } = holder;
  const named = {
    ...party,
    name: nameKey(party.name) === nation.key ? party.name : nation.name,
    ...(army && { army: { id: army.id, name: army.name } }),
  };
  if (!party.all || !option.draws || !free) return named;
  const counts = option.draws(free);
  if (counts) return { ...named, ...counts };
  throw new Refusal(
    `${fullName(holder)} has nothing free${army ? "" : " outside its armies"} that can fight this battle.`,
  );
}

/** "Task Force 58" reads as 58 troops, until the ledger knows an army of that name. "Ash 500" is always Ash's troops. */
function asTyped(party: Party, roster: Roster): Party {
  const name = `${party.name} ${party.troops}`;
  const isSettled = party.army || party.all || roster.directory.called(party.name);
  return !isSettled && armiesCalled(name, roster).length > 0 ? { ...party, name, all: true } : party;
}

/** A battle whose parties are spelt as the ledger knows them. */
export interface Identified {
  battle: Battle;
  roster: Roster;
  unfinished: Engagement[];
  holderOf(party: Party): Holder | undefined;
}

/**
 * Tells who each party is. Given a caller's `confirmations`, it asks about a stranger who is like someone on the ledger.
 * `since` is the first entry of a battle that is being amended.
 */
export function identify(
  game: Game,
  battle: Battle,
  confirmations: Confirmations | undefined,
  since?: number,
): Identified {
  const { ruleset, action, settings } = battle;
  const typed = mentionsIn(battle);
  const roster =
    since === undefined
      ? rosterOf(game, ruleset)
      : rosterAt(
          game,
          typed.map(({ party }) => party),
          ruleset,
          since,
        );
  const mentions = typed.map(({ option, party }) => ({ option, party: asTyped(party, roster) }));
  const sure = mentions.map((mention) => ({
    holder: whoIs(mention.party, roster, confirmations ?? { accepted: [] }),
    ...mention,
  }));
  const affordable = Math.ceil(MAX_COMPARISONS / (1 + roster.nations.size + roster.armies.length));
  const compared = sure.filter(({ holder }) => !holder).slice(0, affordable);
  const found = sure.map((mention) => {
    if (!confirmations || !compared.includes(mention)) return mention;
    const foes = sure.flatMap(({ option, holder }) => (option === mention.option ? [] : (holder ?? [])));
    return { ...mention, holder: whoIsLike(mention.party, foes, roster, confirmations) };
  });
  const unfinished = unfinishedOf(
    game,
    found.flatMap(({ holder }) => holder?.nation.id ?? []),
  );
  const keyOf = ({ name, army }: Party): string => `${army?.id ?? ""} ${nameKey(name)}`;
  const holders = new Map<string, Holder>();
  const lists = new Map<string, Party[]>();
  for (const { holder, ...mention } of found) {
    const free = holder && since === undefined ? readinessOf(holder, roster.armies, unfinished).free : undefined;
    const party = holder ? spelt(mention, holder, free) : mention.party;
    const allies = lists.get(mention.option.name) ?? [];
    if (holder && allies.some((ally) => keyOf(ally) === keyOf(party))) {
      throw new Refusal(`${fullName(holder)} is named twice. Give it one count.`);
    }
    if (holder) holders.set(keyOf(party), holder);
    lists.set(mention.option.name, [...allies, party]);
  }

  const input = { ...battle.input };
  for (const [name, list] of lists) input[name] = Array.isArray(input[name]) ? list : list[0];
  return {
    battle: setUpBattle(ruleset, action, input, settings),
    roster,
    unfinished,
    holderOf: (party) => holders.get(keyOf(party)),
  };
}

/** A battle to be kept for later, with each name spelt as the ledger knows it. */
export function asRegistered(game: Game, battle: Battle, confirmations?: Confirmations): Battle {
  return hasNations(game) ? identify(game, battle, confirmations).battle : battle;
}
