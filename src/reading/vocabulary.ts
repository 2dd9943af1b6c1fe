// The words that people put beside a count, in a force or a notice. "_" joins the words of a phrase.

import type { Side } from "../engine/sides.ts";

export function words(list: string): ReadonlySet<string> {
  return new Set(list.match(/\S+/g)?.map((word) => word.replaceAll("_", " ")));
}

/** The source of a pattern for any of the words, whole. The longest is tried first. */
export function anyOf(...lists: Iterable<string>[]): string {
  const sorted = lists.flatMap((list) => [...list]).sort((a, b) => b.length - a.length);
  return String.raw`(?<!\p{L})(?:${sorted.join("|").replaceAll(".", "\\.")})(?!\p{L})`;
}

/** `one` and `many` are nouns; `does` and `do` are verbs; "attacked by" is `suffers`. */
export type Form = "one" | "many" | "doing" | "does" | "do" | "suffers";

export interface Role {
  side: Side;
  form: Form;
}

function roles(rows: readonly (readonly [Side, Form, string])[]): ReadonlyMap<string, Role> {
  return new Map(rows.flatMap(([side, form, list]) => [...words(list)].map((word) => [word, { side, form }] as const)));
}

export const ROLES = roles([
  ["attacker", "one", "attacker aggressor invader atk att attk offence offense angreifer attaquant atacante"],
  ["attacker", "one", "атакующий нападающий атака 攻击方 进攻方 攻撃側 공격"],
  ["attacker", "many", "attackers aggressors invaders attaquants atacantes атакующие"],
  ["attacker", "doing", "attacking invading assaulting besieging"],
  ["attacker", "does", "attacks invades assaults besieges attacked invaded attaque ataca атакует"],
  ["attacker", "do", "attack invade"],
  ["defender", "one", "defender def defence defense verteidiger défenseur defensor"],
  ["defender", "one", "защитник обороняющийся защита оборона 防守方 防御方 防御側 방어"],
  ["defender", "many", "defenders défenseurs defensores защитники"],
  ["defender", "doing", "defending"],
  ["defender", "does", "defends defended verteidigt défend defiende defende обороняется"],
  ["defender", "do", "defend"],
]);

/** Before a count, they leave it as it is. */
export const HEDGES = words(`
  about around roughly approximately approx approx. aprox. circa ca. nearly almost exactly precisely estimated est.
  at_least at_most more_than less_than fewer_than no_more_than no_less_than no_fewer_than up_to close_to abt upwards_of
  in_excess_of as_many_as just_over just_under well_over a_little_over a_bit_over slightly_over an_estimated
  etwa ungefähr environ cerca_de más_de mais_de aproximadamente около примерно`);

/** Whoever does these against another is the attacker. */
export const SENDS = words(`
  sends send sending sent dispatches dispatched marches march marching marched leads leading led
  throws threw launches launched moves moving moved`);

export const HAS = words(`
  has have had got brings bring bringing brought commits commit committing committed deploys deploy deploying deployed
  fielding fielded musters mustering mustered mobilises mobilizes mobilised mobilized contributes contributing
  provides providing pledges gathers gathered assembles assembled raises raised uses numbering
  envía envia manda tiene schickt envoie`);

/** More of the same, in lower case only, as in "Norvane rallies 50k". None is a word for a body of men. */
export const VERBS_OF_SENDING = words(`
  rallies rally rallied rallying unleashes airlifts reinforces reinforcing supports supporting assists helps offers
  lends donates allocates assigns amasses readies prepares drafts hires summons commands employs utilizes utilises
  pours arrives comes coming enters replies retaliates intervenes participates possesses boasts muster gather raise
  mobilize mobilise provide contribute`);

/** Whatever word in lower case stands before one of these is a verb: "shows up", "scrapes together". */
export const PARTICLES = words("up in out off together along forth");

export const WITH = words("with w/ using mit avec con com");

/** As those above, but with a capital they are part of a name: "Down Under", "Elysian Fields", "Free March". */
export const LOWER_CASE_ONLY = words(`
  over under above some just only maybe probably like another all approaching max min at atm w
  be been would shall can gonna going_to wants_to plans_to decides_to
  is are was will now also still currently fields field numbers adds joins responds counters holds
  marches march leads leading led moves throws brings have got sent send bring commit con com mit manda tem hat`);

/** "An army of 50k". */
export const BODIES = words("army force forces host garrison strength total maximum minimum");

/** Before a count they make it something other than the troops, or other than it seems. */
export const ALTERING = words(`
  lost loses losing lose killed kills minus less not no or to between times of than half twice double triple but
  except without leaves leaving withdraws recalls disbands faces facing`);

/** After a count, they leave it as it is. */
export const AFTERWORDS = words(`
  or_so or_more ish approx approx. roughly max left remaining ready available deployed committed army force garrison host`);

export const EACH = words("each apiece per_nation per_country cada_uno cada_um chacun");

/** What all troops may be called. */
export const UNITS = words(`
  men man mann troop troops soldier soldiers arms strong personnel manpower
  hommes soldats soldaten truppen soldados hombres homens tropas efectivos efetivos солдат 人 명`);

/** Each is counted in men, so several add up. */
export const SOLDIERS = words(`
  infantry inf infantrymen foot footmen cavalry cav cavalrymen horse horsemen riders archers bowmen longbowmen
  crossbowmen spearmen pikemen swordsmen knights men-at-arms musketeers riflemen grenadiers dragoons hussars lancers
  skirmishers marines paratroopers commandos special_forces militia militiamen conscripts regulars irregulars levies
  warriors volunteers mercenaries reservists engineers guards guardsmen legionaries hoplites infantería infantaria caballería cavalaria`);

/** Without one of these beside them, "Militia" and "Knights" may be nations. */
export const BRANCHES = words("infantry inf foot cavalry cav horse archers");

/** Things that are counted, but not in men. */
export const EQUIPMENT = words(`
  tank tanks mbts afvs apcs ifvs armour armor vehicles trucks artillery arty guns cannon cannons howitzers mortars mlrs
  missiles rockets nukes bombs shells drones planes airplanes warplanes jets aircraft fighters bombers helicopters helis
  zeppelins ships warships boats navy battleships cruisers destroyers frigates corvettes carriers submarines subs
  horses elephants chariots wagons siege_engines panzers catapults trebuchets mechs divisions brigades regiments battalions`);

/** Figures about a nation or a battle, which are not who fights in it. */
export const STATISTICS = words(`
  morale supply supplies fuel ammo ammunition food gold money budget treasury cost gdp income population pop stability loyalty
  tech technology tier level lvl xp experience training discipline readiness quality organisation organization fatigue
  hp health score points modifier leadership turn round year distance casualties losses dead killed wounded kia captured
  prisoners civilians reserves reinforcements`);

/** Equipment and statistics that also name teams. With a capital, one that opens a force is a nation. */
export const TEAM_NAMES = words("gold navy dead fighters bombers rockets jets elephants horses reserves");

/** May stand before a kind of soldier or of equipment. */
export const QUALIFIERS = words(`
  light heavy medium main battle field elite veteran regular mounted motorised motorized mechanised mechanized
  armoured armored airborne naval fighter siege war combat enemy total`);

export const TOTALS = words("total totals subtotal totalling totaling gesamt insgesamt итого всего");

/** They too mean a total, but only on their own: "Combined Fleet" is a name. */
export const TOGETHER = words("combined together altogether overall sum in_all all_told");

/** What a form calls its count. */
export const TROOP_LABELS = words("troop troops soldiers men manpower personnel count force forces army strength size");

/** Where `mil` is a thousand. */
export const IBERIAN = words(`
  soldados hombres homens tropas efectivos efetivos guerreros guerreiros infantería infantaria caballería cavalaria
  atacante atacantes defensor defensores ataca defiende defende envía envia tiene cerca_de más_de mais_de
  aproximadamente millón millones milhão milhões batalla batalha cada_uno cada_um`);

/** These too are Spanish or Portuguese, but anyone may name a nation or sign off with them. */
export const PERHAPS_IBERIAN = words(`
  reino imperio império república ejército exército estados unión união con com contra hola olá gracias obrigado`);

/** Real nations that a list must not cut in two. */
export const JOINED_NAMES = words(`
  trinidad_and_tobago bosnia_and_herzegovina antigua_and_barbuda kitts_and_nevis vincent_and_the_grenadines
  tomé_and_príncipe tome_and_principe serbia_and_montenegro turks_and_caicos`);
