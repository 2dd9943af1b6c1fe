// The words of a notice, beyond those that may stand beside a count.

import { roles, words } from "../vocabulary.ts";

export const VERSUS = words("vs vs. versus v against gegen contre contra против");

/** More verbs that give a side. They count only in lower case, since "Storms End" is a name. */
export const VERBS = roles([
  ["attacker", "does", "strikes raids storms ambushes charges engages hits marches_on marches_into advances_on"],
  ["attacker", "does", "advances_into moves_on pushes_into lays_siege_to declares_war_on raided stormed ambushed"],
  ["attacker", "do", "assault besiege strike raid storm ambush march_on advance_on"],
  ["attacker", "doing", "striking raiding storming marching_on advancing_on"],
  ["defender", "suffers", "attacked_by invaded_by besieged_by assaulted_by raided_by ambushed_by"],
  ["defender", "suffers", "under_attack under_attack_by under_attack_from"],
  ["defender", "does", "holds_with resists_with"],
]);

/** "Launches a raid on". */
export const OFFENSIVES = words("attack assault offensive invasion raid strike siege counterattack");

/** Begin a phrase that says where, when or under whom, which changes no count. */
export const PREPOSITIONS = words(
  "at in on near across through along from over into via during outside under led_by commanded_by",
);

/** Whoever wrote the notice. */
export const SPEAKER = words("i i'm im i'll i've me my we we're we'll we've us our");

/** Say nothing at the start of a sentence. */
export const OPENERS = words(
  "today tonight yesterday now then so meanwhile finally suddenly later hereby also however ok okay",
);

/** The labels of a form or the heads of a table. */
export const FIELDS = words(`
  nation nations country countries name player side role team troop troops count force forces army strength size
  soldiers men manpower personnel troop_count army_size number_of_troops number_of_soldiers`);

/** Labels of lines about the battle, whose names and small numbers are not forces. */
export const TITLES = words(`
  battle bataille batalla batalha schlacht битва siege operation turn round year date time location terrain`);

/** Headings that end the list of one side. */
export const SECTIONS = words("belligerents combatants participants troop_counts troop_numbers");

/** What follows one of these is talk to the moderator, and no longer the sentence before. */
export const CHATTER = words(`
  hi hey hello dear thanks thank thx ty cheers regards kind_regards best_regards sorry please pls plz roll need could_you
  can_you good_luck gl lol rip moin hallo danke bitte salut bonjour merci hola gracias obrigado привет спасибо 谢谢`);

export const NEGATIONS = words("no not without never isn't aren't won't doesn't don't");

/** Words of a game that turn up in any talk. They set an option only after its label. */
export const EVERYDAY = words(`
  open cause clear green neutral unsure stream battle campaign engagement scenario quick meeting advantage yes no none`);

const MONTHS = "january february march april may june july august september october november december".split(" ");
const MONTH = String.raw`(?:${MONTHS.flatMap((month) => [month, month.slice(0, 3)]).join("|")})\b`;
const DAY = String.raw`\d{1,2}(?:st|nd|rd|th)?\b`;

/** Dates, times and serial numbers. */
export const DATES: RegExp = new RegExp(
  [
    String.raw`\b(?:${DAY} (?:of )?${MONTH}|${MONTH} ${DAY}(?![,.]\d))(?:,? \d{4}\b)?|\b${MONTH} (?:1\d|20)\d\d\b`,
    String.raw`\b\d{4}-\d\d-\d\d\b|\b\d{1,2}([/.])\d{1,2}\1(?:\d\d){1,2}\b|\b(?:till|until) \d\d?(?![\w,.:])`,
    String.raw`(?<![\w,.])\d{1,2}(?::\d\d(?![\d,.k])(?: ?[ap]m\b)?| ?[ap]m\b)|#\d+|\bd(?:10|50|100)\b`,
  ].join("|"),
  "gi",
);

export const PERCENT: RegExp = /(?<![\d.,])\+?(\d{1,15}(?:[.,]\d{1,6})?) ?(?:[%％]|percent\b)|\bno bonus\b/gi;
