import { Refusal } from "../../engine/refusal.ts";
import type { Action, NoticeContext, NoticeReading, Ruleset } from "../../engine/ruleset.ts";
import { inForce, settingReader } from "../../engine/settings.ts";
import { type BySide, SIDES } from "../../engine/sides.ts";
import { grouped, quoted } from "../../engine/words.ts";
import { withoutFootnotes } from "../forces/beside.ts";
import { type Option, optionsOf } from "../input.ts";
import { withMilSettled } from "../mil.ts";
import { inDigits } from "../number-words.ts";
import { statedScale } from "../stated-scale.ts";
import { battlesIn } from "./battles.ts";
import { unfolded, withCellsMarked } from "./columns.ts";
import { unreadIn } from "./leftovers.ts";
import { marks, withoutSigns } from "./marks.ts";
import { plainText, STRUCK_OUT } from "./markup.ts";
import { type Counting, someOf } from "./nations.ts";
import { placeTerms } from "./options.ts";
import { phrasesOf } from "./phrases.ts";
import { type Registered, withNationsMarked } from "./registered.ts";
import { statementsIn } from "./statements.ts";
import { spellingsOf, type Term, withNotesMarked, withTermsMarked } from "./terms.ts";
import { type Token, tokensOf } from "./tokens.ts";

const MAX_LENGTH = 20_000;
const MAX_STATEMENTS = 500;
const MAX_SHOWN = 4;

/** Remarks on figures that a game's notices state beside the troops, such as a lead. */
type Claims = (text: string, troops: BySide<number>) => string[];

/** Cuts the notice into phrases, reads what they say about each name, and asks about whatever is left over. */
export function readNotice(
  notice: string,
  action: Action,
  context: NoticeContext = {},
  claims?: Claims,
): NoticeReading {
  if (notice.length > MAX_LENGTH) {
    throw new Refusal(`That notice is too long. The limit is ${grouped(MAX_LENGTH)} characters.`);
  }
  const text = withoutFootnotes(plainText(withCellsMarked(withoutSigns(notice))));
  const { phrases, scale } = phrasesIn(text, action, context);
  const leftOut = phrases.flatMap(({ type, text }) => (type === "figure" ? text : []));
  const facts = statementsIn(phrases, context.speaker);
  if (facts.length > MAX_STATEMENTS) throw new Refusal("That notice lists too many forces. Send one battle at a time.");
  placeTerms(phrases, facts);
  const drafts = battlesIn(facts, action, countingOf(action, context));
  const unread = unreadIn(
    phrases,
    facts,
    drafts.flatMap(({ nations }) => nations),
  );

  const doubts = [
    drafts.length > 1 &&
      `This reads as ${drafts.length} battles. Request each one, or list allies together if it is one.`,
    unread.length > 0 && `Umpire does not understand ${someOf(unread.map(quoted))}.`,
    ...drafts.flatMap((draft) => draft.doubts),
  ].filter((doubt) => doubt !== false);
  const isSpoken = context.speaker && facts.some(({ tokens }) => tokens[0]?.type === "speaker");
  const remarks = [
    notice.search(STRUCK_OUT) >= 0 && "Text that was struck out has been left out.",
    scale && `The counts are read in ${scale}s, as the notice says.`,
    leftOut.length > 0 && `Only troops are counted. Left out: ${someOf([...new Set(leftOut)].map(quoted))}.`,
    isSpoken && `The writer's nation is taken to be ${context.speaker}.`,
    ...drafts.flatMap((draft) => draft.remarks),
    ...(drafts[0] && doubts.length === 0 ? (claims?.(text, drafts[0].troops) ?? []) : []),
  ].filter((remark) => typeof remark === "string");
  const battles = drafts.map(({ options }) => options);
  return { battles, remarks: firstFew(remarks), ...(doubts.length > 0 && { doubt: firstFew(doubts).join("\n") }) };
}

function countingOf(action: Action, { units = [] }: NoticeContext): Counting {
  const oneOfEach = { troops: 1, units: Object.fromEntries(units.map(({ name }) => [name, 1])) };
  const drawn = sideField(action)?.draws?.(oneOfEach);
  return drawn?.units ? "units" : drawn?.troops ? "troops" : "nothing";
}

function sideField({ input }: Action): Option | undefined {
  return optionsOf(input).find(({ name }) => name === "attacker");
}

/** The actions that a notice can ask for: those with forces, or in a game that has none, those with two sides. */
export function noticeActions({ notices, actions, units }: Ruleset): Action[] {
  if (notices) return [notices.action];
  const opposed = actions.filter(({ input }) => SIDES.every((side) => side in input.shape));
  const counted = opposed.filter((action) => countingOf(action, { units }) !== "nothing");
  return counted.length > 0 ? counted : opposed;
}

/** Registered names and the game's own words are found first, so that nothing else reads their words or digits. */
function phrasesIn(
  text: string,
  action: Action,
  context: NoticeContext,
): { phrases: Token[]; scale: string | undefined } {
  const { nations = new Map(), settings = {}, units = [] } = context;
  const [names, terms] = [marks<Registered>("name"), marks<Term>("term")];
  const kinds =
    countingOf(action, context) === "units"
      ? spellingsOf(units.flatMap(({ name, also = [] }) => [name, ...also]))
      : undefined;

  const { rest, scale, apply } = statedScale(inDigits(withMilSettled(withNationsMarked(text, nations, names))));
  const noted = sideField(action)?.notes ? withNotesMarked(unfolded(rest), terms) : unfolded(rest);
  const marked = withTermsMarked(noted, action, settingReader(inForce(action.settings ?? [], settings)), terms);
  const phrases = phrasesOf(tokensOf(marked, terms, kinds), names, kinds);
  const counts = phrases.filter(({ type }) => type === "count");
  const scaled = apply(counts.map(({ figure = "" }) => figure));
  for (const [index, count] of counts.entries()) count.figure = scaled[index];
  return { phrases, scale };
}

function firstFew(all: readonly string[]): string[] {
  const sentences = [...new Set(all)];
  const hidden = sentences.length - MAX_SHOWN;
  return hidden > 1 ? [...sentences.slice(0, MAX_SHOWN), `There are ${hidden} more like these.`] : sentences;
}
