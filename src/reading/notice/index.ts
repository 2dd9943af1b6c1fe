import { Refusal } from "../../engine/refusal.ts";
import type { Action, NoticeContext, NoticeReading, Ruleset } from "../../engine/ruleset.ts";
import { inForce, settingReader } from "../../engine/settings.ts";
import { type BySide, SIDES } from "../../engine/sides.ts";
import { grouped, quoted } from "../../engine/words.ts";
import { type Option, optionsOf } from "../input.ts";
import { withMilSettled } from "../mil.ts";
import { inDigits } from "../number-words.ts";
import { statedScale } from "../stated-scale.ts";
import { battlesIn } from "./battles.ts";
import { unfolded, withCellsMarked } from "./columns.ts";
import { sortedOut, withoutPercentages } from "./figures.ts";
import { marks, withoutSigns } from "./marks.ts";
import { plainText, STRUCK_OUT } from "./markup.ts";
import { type Counting, someOf } from "./nations.ts";
import { reworded } from "./phrases.ts";
import { type Registered, withNationsMarked } from "./registered.ts";
import { type Statement, statementsIn } from "./statements.ts";
import { spellingsOf, type Term, termFinder, withNotesMarked } from "./terms.ts";
import { tokensOf } from "./tokens.ts";

const MAX_LENGTH = 20_000;
const MAX_SHOWN = 4;

/** Remarks on figures that a game's notices state beside the troops, such as a lead. */
type Claims = (text: string, troops: BySide<number>) => string[];

/** Markup off, then tokens, then what each says about a name, then the battles that they add up to. */
export function readNotice(
  notice: string,
  action: Action,
  context: NoticeContext = {},
  claims?: Claims,
): NoticeReading {
  if (notice.length > MAX_LENGTH) {
    throw new Refusal(`That notice is too long. The limit is ${grouped(MAX_LENGTH)} characters.`);
  }
  const text = plainText(withCellsMarked(withoutSigns(notice)));
  const { statements, remarks } = statementsOf(text, action, context);
  const drafts = battlesIn(statements, action, countingOf(action, context));
  const battles = drafts.map(({ options }) => options);
  if (notice.search(STRUCK_OUT) >= 0) remarks.unshift("Text that was struck out has been left out.");
  remarks.push(...drafts.flatMap((draft) => draft.remarks));
  const doubts = drafts.flatMap((draft) => draft.doubts);
  if (drafts.length > 1) {
    doubts.unshift(`This reads as ${drafts.length} battles. Request each one, or list allies together if it is one.`);
  }
  const [draft] = drafts;
  if (!draft || doubts.length > 0) return { battles, doubt: firstFew(doubts).join("\n"), remarks: firstFew(remarks) };
  return { battles, remarks: firstFew([...remarks, ...(claims?.(text, draft.troops) ?? [])]) };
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

function statementsOf(
  plain: string,
  action: Action,
  context: NoticeContext,
): { statements: Statement[]; remarks: string[] } {
  const { nations = new Map(), settings = {}, units = [], speaker } = context;
  const found = { names: marks<Registered>("name"), terms: marks<Term>("term") };
  const finder = termFinder(action, settingReader(inForce(action.settings ?? [], settings)), found.terms);
  const kinds =
    countingOf(action, context) === "units"
      ? spellingsOf(units.flatMap(({ name, also = [] }) => [name, ...also]))
      : undefined;

  const named = withNationsMarked(plain, nations, found.names);
  const scale = statedScale(inDigits(withMilSettled(named)));
  const listed = withoutPercentages(unfolded(scale.rest));
  const noted = sideField(action)?.notes ? withNotesMarked(listed, found.terms) : listed;
  const { rest, leftOut } = sortedOut(finder.labelled(noted), kinds);
  const tokens = tokensOf(reworded(finder.inProse(rest)), { ...found, kinds, speaker });
  const statements = statementsIn(tokens);

  const counts = scale.apply(statements.flatMap((statement) => statement.counts)).reverse();
  for (const statement of statements) statement.counts = statement.counts.map((count) => counts.pop() ?? count);
  const remarks = [
    ...(scale.scale ? [`The counts are read in ${scale.scale}s, as the notice says.`] : []),
    ...(leftOut.length > 0 ? [`Only troops are counted. Left out: ${someOf([...new Set(leftOut)].map(quoted))}.`] : []),
    ...tokens.flatMap((token) => token.remark ?? []),
  ];
  return { statements, remarks };
}

function firstFew(all: readonly string[]): string[] {
  const sentences = [...new Set(all)];
  const hidden = sentences.length - MAX_SHOWN;
  return hidden > 1 ? [...sentences.slice(0, MAX_SHOWN), `There are ${hidden} more like these.`] : sentences;
}
