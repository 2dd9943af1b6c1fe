import { isDeepStrictEqual } from "node:util";
import { type Holding, isEmpty, NO_HOLDING, without } from "../engine/holding.ts";
import { askFirst, type Confirmations, Refusal } from "../engine/refusal.ts";
import { grouped, listed, quoted } from "../engine/words.ts";
import type { Army, War } from "../log/ledger.ts";
import { type Amounts, writeHolding } from "../reading/holding.ts";
import { didYouMean, nameKey } from "../reading/names.ts";
import { hasSigns, recounted } from "./amounts.ts";
import { unfinishedOf } from "./engagements.ts";
import { broughtBy, fightsNamed, readinessOf } from "./free.ts";
import type { Game, Nation } from "./game.ts";
import { armiesCalled, type Holder, holderMeant, rosterOf } from "./muster/roster.ts";
import { turnSoFar } from "./muster/standing.ts";
import { directoryOf } from "./naming.ts";
import { allArmies, armiesOf, nextId } from "./nations.ts";
import { withEdits } from "./register.ts";
import type { TraitRules } from "./traits.ts";
import { foeOf, warsOf } from "./war/wars.ts";

const MAX_ARMIES = 100;
/** Every name on the ledger is compared with what is typed. */
const MAX_ON_A_SERVER = 1000;

/** Who is changing an army. */
export interface Commander extends Confirmations {
  member: string;
  moderator: boolean;
}

export interface ArmyHolder extends Holder {
  army: Army;
}

/** What is left out stays as it is, and null clears. */
export interface ArmyEdits {
  name?: string | undefined;
  holds?: Amounts | undefined;
  place?: string | null | undefined;
  traits: Record<string, string | null>;
  rules: TraitRules;
}

/** By its name. Of several, an owner means their own. */
export function findArmy(game: Game, name: string, caller: Commander): ArmyHolder {
  const roster = rosterOf(game);
  const called = armiesCalled(name, roster);
  const own = called.filter(({ nation }) => nation.owner === caller.member && !caller.moderator);
  const { nation, army } = holderMeant(name, own.length > 0 ? own : called, caller, false) ?? {};
  if (nation && army) return { nation, army };
  const hint = didYouMean(name, [...new Set(roster.armies.map((other) => other.name))]);
  throw new Refusal(`There is no army ${quoted(name)}. ${hint || "See /army list."}`);
}

function requireCommand(nation: Nation, { member, moderator }: Commander): void {
  if (nation.retired) throw new Refusal(`${nation.name} is retired. A moderator can bring it back with /nation add.`);
  if (!moderator && nation.owner !== member)
    throw new Refusal(`Only ${nation.name}'s owner or a moderator can change its armies.`);
}

/** An owner cannot change an army in an unfinished fight, even one who moderates. Another moderator is asked first. */
function checkNotFighting(game: Game, { nation, army }: ArmyHolder, commander: Commander): void {
  const { fights } = readinessOf({ nation, army }, [], unfinishedOf(game, [nation.id]));
  if (fights.length === 0) return;
  const reason = `${army.name} is in an unfinished fight, ${fightsNamed(fights)}.`;
  if (nation.owner === commander.member) throw new Refusal(`${reason} Until that is over, it stays as it is.`);
  askFirst(commander, [reason], "Change it anyway", "Nothing was changed.");
}

export function refuseOneMore(game: Game, nation: Nation): void {
  if (armiesOf(game, [nation.id]).length >= MAX_ARMIES)
    throw new Refusal(`A nation can have at most ${MAX_ARMIES} armies.`);
  if (allArmies(game).length >= MAX_ON_A_SERVER)
    throw new Refusal(`The limit is ${grouped(MAX_ON_A_SERVER)} armies on one server.`);
}

export function blankArmy(game: Game, nation: Nation): Army {
  const id = nextId(game, "armies");
  return {
    id,
    nation: nation.id,
    name: "",
    ...NO_HOLDING,
    place: null,
    traits: {},
    full: 0,
    apart: [],
    disbanded: false,
  };
}

export function formArmy(game: Game, nation: Nation, edits: ArmyEdits & { name: string }, commander: Commander): Army {
  requireCommand(nation, commander);
  refuseOneMore(game, nation);
  return reformed(game, { nation, army: blankArmy(game, nation) }, edits, commander);
}

export function editArmy(game: Game, holder: ArmyHolder, edits: ArmyEdits, commander: Commander): Army {
  requireCommand(holder.nation, commander);
  checkNotFighting(game, holder, commander);
  const army = reformed(game, holder, edits, commander);
  if (isDeepStrictEqual(army, holder.army))
    throw new Refusal("That would change nothing. Give a new name, holding, place or trait.");
  checkRegrouping(game, holder, army, edits.rules, commander);
  return army;
}

export function disbandArmy(game: Game, holder: ArmyHolder, rules: TraitRules, commander: Commander): Army {
  requireCommand(holder.nation, commander);
  checkNotFighting(game, holder, commander);
  const army = { ...holder.army, ...NO_HOLDING, disbanded: true };
  checkRegrouping(game, holder, army, rules, commander);
  return army;
}

/** The traits on an army that a moderator set. An earlier release did not note them, and had only a game's own. */
function decreedTraits({ traits, decree }: Army, rules: TraitRules): string[] {
  return (decree?.traits ?? rules.decreed).filter((trait) => Object.hasOwn(traits, trait));
}

/** The size to which its owner may refill an army, if it has a trait that a moderator set. */
export function sizeAllowed(army: Army, rules: TraitRules): Holding | undefined {
  return decreedTraits(army, rules).length > 0 ? (army.decree ?? { troops: army.full, units: army.units }) : undefined;
}

export function reformed(
  game: Game,
  holder: ArmyHolder,
  edits: ArmyEdits,
  commander: Pick<Commander, "moderator">,
): Army {
  const army = withChanges(game, holder, edits, commander);
  const given = Object.keys(edits.traits).filter((trait) => !edits.rules.stances.includes(trait));
  if (!commander.moderator || (given.length === 0 && !edits.holds)) return army;
  const traits = [...new Set([...decreedTraits(holder.army, edits.rules), ...given])].filter((trait) =>
    Object.hasOwn(army.traits, trait),
  );
  const { decree: _, ...plain } = army;
  return traits.length > 0 ? { ...plain, decree: { troops: army.troops, units: army.units, traits } } : plain;
}

function withChanges(
  game: Game,
  { nation, army }: ArmyHolder,
  edits: ArmyEdits,
  commander: Pick<Commander, "moderator">,
): Army {
  const { name = army.name, place = army.place, holds } = edits;
  const { stances, works } = edits.rules;
  const decreed = Object.keys(edits.traits).filter((trait) => !stances.includes(trait));
  if (decreed.length > 0 && !commander.moderator)
    throw new Refusal(`Only a moderator can set an army's ${listed(decreed)}.`);

  const armies = armiesOf(game, [nation.id]);
  if (name !== army.name)
    refuseName(
      game,
      name,
      nation,
      armies.filter(({ id }) => id !== army.id),
    );
  const hasMoved = army.place !== null && nameKey(place ?? "") !== nameKey(army.place);
  const kept = Object.entries(army.traits).filter(([trait]) => !(hasMoved && [...stances, ...works].includes(trait)));
  const traits = withEdits(Object.fromEntries(kept), edits.traits);
  if (!holds) return { ...army, name, place, traits };

  const holding = recounted(name, hasSigns(holds) ? army : NO_HOLDING, holds);
  if (isEmpty(holding)) throw new Refusal("An army must hold something. To give up one, use /army disband.");
  const { free } = readinessOf({ nation }, armies, unfinishedOf(game, [nation.id]));
  const lacking = without(without(holding, army), free);
  if (!isEmpty(lacking)) {
    throw new Refusal(`${nation.name} lacks ${writeHolding(lacking)} for that. It has ${writeHolding(free)} free.`);
  }
  // Troops sent away are no loss, and reinforcements make good losses before they add to what it began with.
  const full =
    holding.troops < army.troops ? army.full - (army.troops - holding.troops) : Math.max(army.full, holding.troops);
  return { ...army, ...holding, name, place, traits, full };
}

function refuseName(game: Game, name: string, nation: Nation, others: Army[]): void {
  const { called } = directoryOf(game);
  const counted = called(name.replace(/:? \d+$/, ""));
  const namesake = called(name);
  if (namesake) throw new Refusal(`${quoted(name)} is a name of the nation ${namesake.name}. Choose another.`);
  if (counted)
    throw new Refusal(`${quoted(name)} would be read as some of ${counted.name}'s troops. Choose another name.`);
  if (others.some((other) => nameKey(other.name) === nameKey(name))) {
    throw new Refusal(`${nation.name} already has an army called ${quoted(name)}. Change it with /army edit.`);
  }
}

/** Moving what it holds must not rejoin a divided army, nor spread a moderator's trait or shed one. */
function checkRegrouping(game: Game, holder: ArmyHolder, after: Army, rules: TraitRules, commander: Commander): void {
  const { army } = holder;
  const shrinks = !isEmpty(without(army, after));
  if (!shrinks && isEmpty(without(after, army))) return;
  const allowed = commander.moderator ? undefined : sizeAllowed(army, rules);
  if (allowed && (shrinks || !isEmpty(without(without(after, army), without(allowed, army))))) {
    throw new Refusal(
      `A moderator set ${army.name}'s ${listed(decreedTraits(army, rules))} when it had ${writeHolding(allowed)}. You can refill it to that. Any other change of size is a moderator's.`,
    );
  }
  const war = warKeepingApart(game, holder);
  if (war)
    throw new Refusal(`${army.name} was divided in war ${war.id}, and its pieces cannot rejoin while that lasts.`);
}

/** Troops that have fought this turn would forget it, whether they leave an army or leave the nation's reserve for one. */
export function refuseResting(game: Game, holder: ArmyHolder, after: Army, commander: Commander): void {
  const { nation, army } = holder;
  if (commander.moderator || after.troops === army.troops) return;
  const source = after.troops < army.troops ? holder : { nation };
  const fought = broughtBy(source, turnSoFar(game, [nation]).fought).filter(
    ({ detachment }) => source === holder || detachment.troops > 0,
  );
  if (fought.length === 0) return;
  const who = source === holder ? army.name : `What ${nation.name} has outside its armies`;
  throw new Refusal(
    `${who} has fought this turn, in ${fightsNamed(fought.map(({ row }) => row.battle))}. Until the next, only a moderator can take troops out of it.`,
  );
}

export function warKeepingApart(game: Game, { nation, army }: ArmyHolder): War | undefined {
  const wars = army.apart.length > 0 ? warsOf(game, [foeOf(nation)]) : [];
  return wars.find(({ id }) => army.apart.includes(id));
}
