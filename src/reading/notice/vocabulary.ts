import { words } from "../vocabulary.ts";

export { ROLES, type Role } from "../vocabulary.ts";

export const VERSUS = words("vs vs. versus against gegen contre contra против");

/** Give the count that follows to whoever acts, not to the name just before. */
export const WITH = words("with using mit avec con");

/** Stand between a nation and its side or count, and say nothing themselves. */
export const LINKS = words(`
  is are was were will be being been has have had got who which now also currently only from
  brings bring bringing sends send sending sent fields fielding commits committing deploys deploying
  about around roughly approximately approx circa troops men soldiers infantry strong`);

/** The labels of a form or the heads of a table, unless they are part of a name such as "Red Army". */
export const FIELDS = words(`
  nation nations country countries name player side role team troop troops count force forces army strength size
  bonus lead advantage`);

/** Often followed by a person's name, which must not be taken for a nation's. */
export const GREETINGS = words(`
  hi hey hello heya hiya yo dear thanks thank thx ty tysm cheers regards sorry please pls plz
  moin hallo danke bitte salut bonjour merci hola gracias obrigado привет спасибо 谢谢`);

/** Begin a title or a line about the battle, whose names and numbers are not forces. */
export const TITLES = words(`
  battle bataille batalla batalha schlacht битва siege operation turn round year date time location terrain`);

/** Talk, when in lower case. With a capital they may be part of a name. */
export const TALK = words(`
  i i'm im i'll i've me my mine we we're us our you your u he she his her they they're their them it it's its
  this that these there here what when where how why if so but because bc since as then therefore
  can could might may would should do does did don't dont can't cant isn't aren't won't not no never yes ok okay
  roll rolls rolling reroll dice mod mods request need needs want wants get gets give gives go going let know
  just again still too both all some more any for to at in on by till until after before up out
  today tonight tomorrow yesterday asap soon later rush good luck gl hf gg lol lmao rip btw haha xd
  outnumber outnumbers outnumbered outnumbering leads receives larger bigger`);

/** Under a heading, "Tanks: 300" looks just like an ally. */
export const EQUIPMENT = words(`
  infantry cavalry artillery tanks armour armor planes jets aircraft ships navy reserves reinforcements casualties losses`);

const MONTHS = "january february march april may june july august september october november december".split(" ");
const MONTH = String.raw`(?:${MONTHS.flatMap((month) => [month, month.slice(0, 3)]).join("|")})\b`;
const DAY = String.raw`\d{1,2}(?:st|nd|rd|th)?\b`;

/** Dates, times and serial numbers. */
export const NOT_TROOPS: RegExp = new RegExp(
  [
    String.raw`\b(?:${DAY} (?:of )?${MONTH}|${MONTH} ${DAY}(?![,.]\d))(?:,? \d{4}\b)?|\b${MONTH} (?:1\d|20)\d\d\b`,
    String.raw`\b\d{4}-\d\d-\d\d\b|\b\d{1,2}([/.])\d{1,2}\1(?:\d\d){1,2}\b`,
    String.raw`(?<![\w,.])\d{1,2}(?::\d\d(?![\d,.k])(?: ?[ap]m\b)?| ?[ap]m\b)|#\d+|\bd(?:10|50|100)\b`,
  ].join("|"),
  "gi",
);

/** A heading that ends the list of one side. */
export const SECTION: RegExp = /^(?:belligerents|combatants|participants|troop (?:counts?|numbers))\b/i;
