import { anyOf, HAS, SENDS, TOGETHER, TOTALS, VERBS_OF_SENDING, words } from "../vocabulary.ts";

export const VERSUS = words("vs vs. versus against gegen contre contra против");

/** Other ways to say a role's verb. They count only in lower case, since "Storms End" is a name. */
export const SYNONYMS = {
  "attacked by": words(`
    raided_by stormed_by ambushed_by assaulted_by struck_by hit_by charged_by bombarded_by targeted_by engaged_by`),
  attacks: words(`
    strikes strikes_at raids storms ambushes charges bombards engages hits rushes targets assails counterattacks
    counter-attacks marches_on marches_upon marches_into advances_on advances_into advances_against moves_on pushes_into
    descends_on falls_upon lays_siege_to lands_in sieges declares_war_on goes_to_war_with struck raided stormed
    ambushed assaulted marched_on advanced_on`),
  attack: words("strike raid ambush besiege march_on march_upon advance_on push_into lay_siege_to"),
  attacking: words(`
    striking raiding storming ambushing charging bombarding engaging marching_on marching_into advancing_on
    advancing_into pushing_into laying_siege_to to_attack to_invade to_assault to_besiege to_strike to_raid to_storm`),
  "defends with": words("holds_with holds_out_with holds_the_line_with resists_with stands_firm_with"),
  defending: words("to_defend"),
};

/** "Launches a raid on". */
export const OFFENSIVES = words(
  "attack assault offensive invasion raid strike siege push counterattack counteroffensive",
);

/** Stand between a nation and its side or count, and say nothing themselves. */
export const LINKS: ReadonlySet<string> = new Set([
  ...HAS,
  ...SENDS,
  ...VERBS_OF_SENDING,
  ...words(`
    is are am was were will be being been who which now also currently only from fields
    about around roughly approximately approx circa troops men soldiers infantry strong`),
]);

export const SAYS_TOTAL: RegExp = new RegExp(anyOf(TOTALS, TOGETHER), "u");

/** Whoever wrote the notice. */
export const SPEAKER = words("i i'm im i'll i've me my we we're we'll we've us our");

/** May open a sentence with a capital, just before a name. */
export const OPENERS = words(
  "the today tonight yesterday tomorrow now then so but meanwhile finally also however ok okay",
);

export const NEGATIONS = words("no not without never isn't aren't won't doesn't don't");

/** Words of a game that turn up in any talk. They set an option only after its label. */
export const EVERYDAY = words(`
  open cause clear green neutral unsure stream battle campaign engagement scenario quick meeting advantage yes no none`);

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
  each roll rolls rolling reroll dice mod mods request need needs want wants get gets give gives go going let know
  across through into onto over near via along toward towards during despite without behind
  just again still too both all some more any for to at in on by till until after before up out
  today tonight tomorrow yesterday asap soon later rush good luck gl hf gg lol lmao rip btw haha xd
  outnumber outnumbers outnumbered outnumbering leads receives larger bigger`);

const MONTHS = "january february march april may june july august september october november december".split(" ");
const MONTH = String.raw`(?:${MONTHS.flatMap((month) => [month, month.slice(0, 3)]).join("|")})\b`;
const DAY = String.raw`\d{1,2}(?:st|nd|rd|th)?\b`;

/** Dates, times and serial numbers. */
export const DATES: RegExp = new RegExp(
  [
    String.raw`\b(?:${DAY} (?:of )?${MONTH}|${MONTH} ${DAY}(?![,.]\d))(?:,? \d{4}\b)?|\b${MONTH} (?:1\d|20)\d\d\b`,
    String.raw`\b\d{4}-\d\d-\d\d\b|\b\d{1,2}([/.])\d{1,2}\1(?:\d\d){1,2}\b`,
    String.raw`(?<![\w,.])\d{1,2}(?::\d\d(?![\d,.k])(?: ?[ap]m\b)?| ?[ap]m\b)|#\d+|\bd(?:10|50|100)\b`,
  ].join("|"),
  "gi",
);

/** A heading that ends the list of one side. */
export const SECTION: RegExp = /^(?:belligerents|combatants|participants|troop (?:counts?|numbers))\b/i;
