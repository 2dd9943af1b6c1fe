// The ledger writes a turn's battles: who fights, with how much, and under which options.
import { openingThisTurn, recall } from "../campaign/muster/recall.ts";
import { standingOf, turnSoFar } from "../campaign/muster/standing.ts";
import { foeOf } from "../campaign/war/wars.ts";
import { shareOut, sum } from "../engine/arithmetic.ts";
import type { Standing } from "../engine/campaign.ts";
import { type Holding, mapUnits, together, unitsAmong } from "../engine/holding.ts";
import { Refusal } from "../engine/refusal.ts";
import type { Action, Battle, Input, Options, Ruleset } from "../engine/ruleset.ts";
import { inForce, type SettingReader, settingReader } from "../engine/settings.ts";
import { type BySide, bothSides, bySide, enemyOf, type Party, type Side } from "../engine/sides.ts";
import type { Choices } from "../engine/turn.ts";
import { unattended } from "../engine/unattended.ts";
import type { Place } from "../log/ledger.ts";
import { attempt } from "../reading/attempt.ts";
import { MAX_NATIONS } from "../reading/forces/force.ts";
import { type Option, readInput, setUpBattle } from "../reading/input.ts";
import { type TurnOption, turnOptionsOf } from "../reading/turn-options.ts";
import { type Board, drawsOf, type Force, sizeIn } from "./board.ts";

/** Two sides that are about to fight. Each lists its leading force first. */
export interface Clash {
  ruleset: Ruleset;
  action: Action;
  forces: BySide<Force[]>;
  /** On a map, where it is fought. */
  place?: Place | undefined;
  meeting?: boolean;
  landing?: boolean;
  /** What the turn itself has decided, such as who has the advantage at sea. */
  options?: Options;
}

export interface Terms {
  battle: Battle;
  /** What the card says that the ledger filled in. */
  notes: string[];
}

/** Throws a `Refusal` if the game cannot read it. */
export function termsOf(board: Board, whole: Clash): Terms {
  const clash = withinLimits(whole);
  const { ruleset, action, forces } = clash;
  const { input, notes, standings } = inputOf(board, clash);
  const battle = setUpBattle(ruleset, action, input, board.game.settings);
  const recalled = recall(board.game, battle, standings);

  const isJoined = !drawsOf(action) && bothSides(forces).length > 2;
  const joined = bySide((side) =>
    forces[side].map((force) => ({ ...partyOf(force), brings: unitsAmong(force.holding.units) })),
  );
  return {
    battle: {
      ...battle,
      action: unattended(ruleset, action, { choices: choicesOf(clash), joined: isJoined ? joined : undefined }),
      input: recalled ? readInput(action.input, recalled.input) : input,
    },
    notes: [...(recalled?.notes ?? []), ...notes],
  };
}

/** Troops or units, unless the game has a better measure. */
export function strengthOf(board: Board, clash: Clash, side: Side): number {
  const measure = clash.action === board.ground ? clash.ruleset.turn?.strength : undefined;
  const size = sizeOf(clash.action, clash.forces[side]);
  if (!measure || size === 0) return size;
  const setting = settingsFor(board, clash.action);
  const strength = attempt(() => measure(inputOf(board, withinLimits(clash)).input, side, setting));
  // The battle will be refused for the same reason, and its orders will then lapse with it.
  return strength instanceof Refusal ? size : strength;
}

/** The strength of some attackers by themselves, whoever they may meet. */
export function ownStrength(board: Board, rule: Pick<Clash, "ruleset" | "action">, forces: Force[]): number {
  return strengthOf(board, { ...rule, forces: bySide(() => forces) }, "attacker");
}

export function sizeOf(action: Action, forces: readonly Force[]): number {
  const counts = drawsOf(action) !== undefined;
  return sum(forces.map(({ holding }) => (counts ? sizeIn(action, holding) : sum(Object.values(holding.units)))));
}

export function fractionOf({ troops, units }: Holding, fraction: number): Holding {
  return { troops: Math.round(troops * fraction), units: mapUnits(units, (count) => Math.round(count * fraction)) };
}

/** So many troops in all, from each force in proportion. A force that would send under `min` stays out. */
export function cutTo(forces: Force[], troops: number, min = 1): Force[] {
  const held = forces.map(({ holding }) => holding.troops);
  if (sum(held) <= troops) return forces;
  const shares = shareOut(troops, held);
  const enough = forces.filter((_, index) => (shares[index] ?? 0) >= min);
  if (enough.length < forces.length && forces.length > 1) {
    return cutTo(enough.length > 0 ? enough : forces.slice(0, 1), troops, min);
  }
  return forces.map((force, index) => ({ ...force, holding: { ...force.holding, troops: shares[index] ?? 0 } }));
}

/** A side that is over the game's limits fights with the most that it allows. */
function withinLimits(clash: Clash): Clash {
  const { action, forces, ruleset } = clash;
  if (!drawsOf(action)) return clash;
  const { maxTroops, minTroops } = ruleset.turn ?? {};
  const listed = bySide((side) => forces[side].slice(0, MAX_NATIONS));
  const limit = (side: Side): number => maxTroops?.(sizeOf(action, listed[enemyOf(side)])) ?? Infinity;
  return { ...clash, forces: bySide((side) => cutTo(listed[side], limit(side), minTroops)) };
}

function settingsFor({ game }: Board, action: Action): SettingReader {
  return settingReader(inForce(action.settings ?? [], game.settings));
}

function partyOf({ nation, army }: Force): Pick<Party, "name" | "army"> {
  return { name: nation.name, ...(army && { army: { id: army.id, name: army.name } }) };
}

function inputOf(board: Board, clash: Clash): { input: Input; notes: string[]; standings: BySide<Standing[]> } {
  const { ruleset, action, forces, meeting = false, landing = false } = clash;
  const draws = drawsOf(action);
  const parties = bySide((side) => {
    const all = forces[side].map((force) => ({ ...partyOf(force), ...draws?.(force.holding) }));
    return draws ? all : all[0];
  });
  const filled = turnOptionsOf(ruleset, action).map((wanted) => [wanted.option.name, optionValue(clash, wanted)]);
  const onFile = readInput(action.input, { ...Object.fromEntries(filled), ...clash.options, ...parties });

  const setting = settingsFor(board, action);
  const standings = standingsOf(board, clash);
  const opening = openingThisTurn(board.game, ruleset)?.outcome;
  const situation = { choices: choicesOf(clash), meeting, landing, opening, setting };
  const { terms } = ruleset.turn ?? {};
  const withTerms = (input: Input): Input => (terms ? terms(action.id, input, situation) : input);
  const mustered = action.muster?.(withTerms(onFile), standings, setting);
  // The terms come twice. The ledger must know of a meeting, and may then add the works that a capacity goes with.
  const added = Object.entries(mustered?.input ?? {}).filter(([, value]) => value !== undefined);
  const input = readInput(action.input, withTerms({ ...onFile, ...Object.fromEntries(added) }));
  return { input, notes: mustered?.notes ?? [], standings };
}

/** A side with one name has one standing, which holds the units of all its forces. */
function standingsOf({ game }: Board, { ruleset, action, forces, place }: Clash): BySide<Standing[]> {
  const turn = turnSoFar(game, [...new Set(bothSides(forces).map(({ nation }) => nation))]);
  const maxUnits = ruleset.turn?.maxUnits ?? Infinity;
  return bySide((side) => {
    const foes = forces[enemyOf(side)].map(({ nation }) => foeOf(nation));
    const standing = (force: Force, free: Holding): Standing => ({
      ...standingOf(force, free, ruleset, turn, foes),
      traits: { ...force.nation.traits, ...(side === "defender" && place?.traits), ...force.army?.traits },
      ground: place?.traits,
    });
    if (drawsOf(action)) return forces[side].map((force) => standing(force, force.holding));
    const { troops, units } = together(forces[side].map(({ holding }) => holding));
    const free = { troops, units: mapUnits(units, (count) => Math.min(count, maxUnits)) };
    return forces[side].slice(0, 1).map((leader) => standing(leader, free));
  });
}

/** Where a side's forces differ, the value with the most troops behind it counts. A tie goes to the leading force. */
function prevailing<Value>(action: Action, forces: Force[], read: (force: Force) => Value): Value | undefined {
  const backing = new Map<string, { value: Value; size: number }>();
  for (const force of forces) {
    const value = read(force);
    const key = JSON.stringify([value]);
    backing.set(key, { value, size: (backing.get(key)?.size ?? 0) + sizeOf(action, [force]) });
  }
  return [...backing.values()].sort((a, b) => b.size - a.size)[0]?.value;
}

function choicesOf({ ruleset, action, forces }: Clash): BySide<Choices> {
  return bySide((side) =>
    Object.fromEntries(
      Object.keys(ruleset.turn?.choices ?? {}).flatMap((name) => {
        const value = prevailing(action, forces[side], ({ choices }) => own(choices, name));
        return value === undefined ? [] : [[name, value]];
      }),
    ),
  );
}

/** A rulebook may call an input anything, "constructor" included. */
function own(values: Readonly<Record<string, string>> | undefined, name: string): string | undefined {
  return values && Object.hasOwn(values, name) ? values[name] : undefined;
}

function optionValue({ action, forces, place }: Clash, { option, schema, name, side, isChoice }: TurnOption): unknown {
  // A value that was put on file for another game, or an earlier rulebook, counts as none.
  const read = (values: Readonly<Record<string, string>> | undefined): unknown => {
    const text = own(values, name);
    return text === undefined ? undefined : schema.safeParse(text).data;
  };
  const traitOf = ({ nation, army }: Force, ground?: Place): unknown => {
    const [ours, theLand] = [read(army?.traits) ?? read(nation.traits), read(ground?.traits)];
    if (Array.isArray(ours) && Array.isArray(theLand))
      return [...ours, ...theLand.filter((one) => !ours.includes(one))];
    return read(army?.traits) ?? theLand ?? ours;
  };

  const found = (): unknown => {
    if (isChoice) return prevailing(action, forces[side ?? "attacker"], ({ choices }) => read(choices));
    if (side)
      return prevailing(action, forces[side], (force) => traitOf(force, side === "defender" ? place : undefined));
    const [target] = forces.defender;
    return place ? read(place.traits) : target && traitOf(target);
  };
  return found() ?? (option.required ? plainest(option) : undefined);
}

/** For an input with no default and nothing on file. Refusing the battle would make such an army unassailable. */
function plainest({ choices, min, max = Infinity, example }: Option): unknown {
  return choices?.[0] ?? (min === undefined ? example : Math.min(Math.max(0, min), max));
}
