// A turn with no commands and no database: a position, its orders and a seed.
import { append } from "../../src/campaign/chain.ts";
import { newGame } from "../../src/campaign/game.ts";
import { withRulebooks } from "../../src/engine/catalogue.ts";
import { hash } from "../../src/rng/hash.ts";
import { builtIn } from "../../src/rulesets/index.ts";
import { closeTurn } from "../../src/turns/close.ts";
import { rollTurn } from "../../src/turns/roll.ts";

const AT = "2026-01-01T12:00:00.000Z";

/** `places` list each border once. A nation's owner is the member of the same name. */
export function openPosition({
  game = "weight",
  rulebook,
  settings = {},
  wars = [],
  alliances = [],
  reserves,
  units = {},
  traits = {},
  places = {},
  armies,
}) {
  const chain = { game: newGame("900"), secret: hash("first"), added: [] };
  const signature = (by = "mod", interaction = `${chain.game.seq}`) => ({ by, at: AT, interaction });
  const add = (kind, body) => append(chain, { kind, body: { ...signature(), ...body } });
  append(chain, { kind: "open", body: { at: AT } });
  const rulebooks = rulebook ? [{ ruleset: game, version: 1, digest: hash(rulebook), text: rulebook }] : [];
  for (const change of rulebooks) add("rulebook", change);
  const catalogue = withRulebooks(builtIn, rulebooks);
  const ruleset = catalogue.games.find(({ id }) => id === game);
  for (const [key, value] of Object.entries(settings)) add("setting", { key, value });

  const idsOf = (named) => Object.fromEntries(Object.keys(named).map((name, index) => [name, index + 1]));
  const ids = { nations: idsOf(reserves), places: idsOf(places), armies: idsOf(armies) };
  const own = (name) => Object.values(armies).filter(({ nation }) => nation === name);
  const held = (name) => {
    const all = { ...units[name] };
    for (const army of own(name))
      for (const [unit, count] of Object.entries(army.units ?? {})) all[unit] = (all[unit] ?? 0) + count;
    return all;
  };
  const nations = Object.entries(ids.nations);
  const granted = (name, nation, total) => ({ nation, name, amount: total, total, cause: "add" });
  add("campaign", {
    ledger: {
      calendar: { date: "1914-08-01", turn: 1, length: { months: 1, days: 0 } },
      nations: nations.map(([name, id]) => ({
        id,
        name,
        owner: name,
        traits: traits[name] ?? {},
        retired: false,
        alliance: alliances.find((members) => members.includes(name))?.join(),
      })),
      movements: nations.map(([name, id]) =>
        granted(
          name,
          id,
          own(name).reduce((all, { troops }) => all + troops, reserves[name]),
        ),
      ),
      unitMovements: nations.flatMap(([name, id]) =>
        Object.entries(held(name)).map(([unit, count]) => ({ ...granted(name, id, count), unit })),
      ),
      places: Object.entries(places).map(([name, { owner, sea = false, neighbours, traits = {} }]) => ({
        id: ids.places[name],
        name,
        sea,
        owner: ids.nations[owner] ?? null,
        neighbours: Object.keys(places)
          .filter((other) => neighbours.includes(other) || places[other].neighbours.includes(name))
          .map((other) => ids.places[other]),
        traits,
      })),
      armies: Object.entries(armies).map(([name, { nation, troops, units = {}, place = null, traits = {} }]) => ({
        ...{ id: ids.armies[name], nation: ids.nations[nation], name, troops, units, place, traits },
        ...{ full: troops, apart: [], disbanded: false },
      })),
      wars: wars.map((sides, index) => ({
        ...{ id: index + 1, name: `War ${index + 1}`, began: 0, ended: null },
        belligerents: sides.flatMap((names, side) =>
          names.map((name) => ({
            ...{ name, nation: ids.nations[name], side: side ? "defender" : "attacker" },
            ...{ joined: 0, left: null, drawn: null, declared: null },
          })),
        ),
      })),
    },
  });

  return {
    chain,
    ruleset,
    catalogue,
    ids,
    /** They agree to whatever is asked. */
    author: (by) => ({
      signature: signature(by),
      moderator: by === "mod",
      catalogue,
      accepted: { includes: () => true },
    }),
    /** Closes and rolls the turn on a copy of the log, or else on `on`. */
    roll(interaction, on = { ...chain, added: [...chain.added] }) {
      closeTurn(on, { signature: signature("mod", `close ${interaction}`), moderator: true, catalogue, accepted: [] }, [
        ruleset,
      ]);
      rollTurn(on, catalogue, signature("mod", `roll ${interaction}`));
      return on;
    },
  };
}

/** How things stand, in the form of a case's outcome. */
export function standingIn({ nations, places, armies }) {
  const nameOf = (id) => nations.get(id)?.name ?? null;
  const serving = [...armies.values()].filter(({ disbanded }) => !disbanded);
  const inArmies = (id) => serving.reduce((all, { nation, troops }) => all + (nation === id ? troops : 0), 0);
  return {
    owners: Object.fromEntries(
      [...places.values()].flatMap(({ name, owner, sea }) => (sea ? [] : [[name, nameOf(owner)]])),
    ),
    armies: Object.fromEntries(
      [...armies.values()].map(({ name, nation, troops, place, disbanded }) => [
        name,
        disbanded ? null : { nation: nameOf(nation), troops, place },
      ]),
    ),
    reserves: Object.fromEntries([...nations.values()].map(({ id, name, troops }) => [name, troops - inArmies(id)])),
  };
}

/** A rulebook whose forces are units. */
export const KINDS = `rulebook 1: Kinds
table kinds
| kind | power |
| infantry | 1 |
| tanks | 4 |
units kinds
each score = units(number * power) + d20
if attacker.score > defender.score
attacker wins
otherwise
defender wins
end
each loses d4 infantry
loser loses 1 tanks`;
