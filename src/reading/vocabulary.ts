// The words that Umpire understands beside a count. "_" joins the words of a phrase.
// A word that is missing here costs the user a question. Adding one only saves that question.

import type { Side } from "../engine/sides.ts";

export function words(list: string): ReadonlySet<string> {
  return new Set(list.match(/\S+/g)?.map((word) => word.replaceAll("_", " ")));
}

/** The source of a pattern for any of the words, whole. The longest is tried first. */
export function anyOf(...lists: Iterable<string>[]): string {
  const sorted = lists.flatMap((list) => [...list]).sort((a, b) => b.length - a.length);
  return String.raw`(?<!\p{L})(?:${sorted.join("|").replaceAll(".", "\\.")})(?!\p{L})`;
}

/** As in "attacker", "attackers", "attacking", "attacks", "attack" and "attacked by". */
export type Form = "one" | "many" | "doing" | "does" | "do" | "suffers";

export interface Role {
  side: Side;
  form: Form;
}

export function roles(rows: readonly (readonly [Side, Form, string])[]): ReadonlyMap<string, Role> {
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
  about around roughly approximately approx approx. aprox. circa ca. ca c. nearly almost exactly precisely estimated est.
  at_least at_most more_than less_than fewer_than no_more_than no_less_than no_fewer_than up_to close_to abt upwards_of
  in_excess_of as_many_as just_over just_under well_over a_little_over a_bit_over slightly_over an_estimated
  etwa ungefähr environ cerca_de más_de mais_de aproximadamente около примерно`);

/** Whoever does these against another is the attacker. */
export const SENDS = words(
  "sends send sending sent dispatches dispatched launches leads leading marches marching moves",
);

/** Between a name and its count, in any letter case. */
export const HAS = words(`
  sends sending has have had brings bringing commits committing deploys deploying fielding musters mustering
  mobilises mobilizes contributes provides raises envía envia tiene schickt envoie`);

export const WITH = words("with w/ w using mit avec con com");

/** They too say nothing about a count, but with a capital they may end a name: "Down Under", "Elysian Fields". */
export const LINKS = words(`
  am is are was were will be been being shall now also still currently again gonna going_to got brought bring commit committed
  deploy deployed muster mustered field fields fielded gathers rallies adds numbers numbering holds manda tem hat
  over under some just only maybe like max`);

/** English's small words. None is part of a name when in lower case, so it shows that the text says something more. */
export const GRAMMAR = words(`
  an i i'm im me my we we're our you your he she his her they their them it it's its this that these those there here
  what when where which who how why if so but because since as then than or nor not no never can could may might would
  should do does did don't isn't aren't won't any more most less fewer other another every about above across after
  against along around at before behind below between by despite down during except from inside into near off onto out
  outside per plus minus through till to toward towards until up via vs versus without too very yet
  lost loses losing left leaves leaving keeps keeping remaining rest`);

/** Small words that may stand inside a name: "Isle of Tarn", "Rio de Janeiro". */
export const PARTICLES = words(`
  of the and for on in upon de del della der des di do dos da du la le les los las el al van von zu am y e et und`);

/** Plurals that end names, so that "United states" is not taken for a name and a verb. */
export const NAME_PLURALS = words(`
  states islands isles lands kingdoms realms nations provinces emirates republics cities clans tribes peoples powers
  rebels raiders pirates loyalists allies legions`);

/** A part or a multiple of a count, which Umpire does not work out. */
export const SHARE: RegExp =
  /[%％¼-¾⅐-⅞]|(?<!\p{L})(?:half(?! \p{Lu})|twice|double|triple|times|percent|thousands|millions|(?:[Hh]alf|[Mm]ost|[Pp]art|[Tt]hirds?|[Qq]uarters?|fifths?|tenths?) of|a (?:third|quarter)|[x×]\d+)(?![\p{L}\d])/u;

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

/** Things that are counted, but not in men. */
export const EQUIPMENT = words(`
  tank tanks mbts afvs apcs ifvs armour armor vehicles trucks artillery arty guns cannon cannons howitzers mortars mlrs
  missiles rockets nukes bombs shells drones planes airplanes warplanes jets aircraft fighters bombers helicopters helis
  zeppelins ships warships boats navy battleships cruisers destroyers frigates corvettes carriers submarines subs
  horses elephants chariots wagons siege_engines panzers catapults trebuchets mechs`);

/** Figures about a nation or a battle, which are not who fights in it. */
export const STATISTICS = words(`
  morale supply supplies fuel ammo ammunition food gold money budget treasury cost gdp income population pop stability loyalty
  tech technology tier level lvl xp experience training discipline readiness quality organisation organization fatigue
  hp health score points modifier leadership distance`);

/** Men of one army, who may or may not be in its count already. */
export const PARTS = words(`
  infantry inf cavalry cav wing flank left right centre center vanguard rearguard reserve reserves reinforcements garrison
  divisions brigades regiments battalions casualties losses lost leaving dead killed wounded prisoners civilians`);

/** May stand before a kind of soldier or of equipment. */
export const QUALIFIERS = words(`
  light heavy medium main battle field elite veteran regular mounted motorised motorized mechanised mechanized
  armoured armored airborne naval fighter siege war combat`);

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
