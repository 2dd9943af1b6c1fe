import { Refusal } from "../../engine/refusal.ts";
import type { NoticeReading } from "../../engine/ruleset.ts";
import type { BySide } from "../../engine/sides.ts";
import { grouped } from "../../engine/words.ts";
import { battlesIn } from "./battles.ts";
import { plainText, STRUCK_OUT } from "./markup.ts";
import { statementsIn } from "./statements.ts";
import { tokensOf } from "./tokens.ts";

const MAX_LENGTH = 20_000;
const MAX_SHOWN = 4;

/** Figures that a game's notices state beside the troops, such as a lead. */
interface Claims {
  without(text: string): string;
  wrong(text: string, troops: BySide<number>): string[];
}

/** Markup off, then tokens, then what each says about a name, then the battles that they add up to. */
export function readNotice(notice: string, claims: Claims): NoticeReading {
  if (notice.length > MAX_LENGTH) {
    throw new Refusal(`That notice is too long. The limit is ${grouped(MAX_LENGTH)} characters.`);
  }
  const text = plainText(notice);
  const drafts = battlesIn(statementsIn(tokensOf(claims.without(text))));
  const battles = drafts.map(({ forces }) => forces);
  const remarks = notice.search(STRUCK_OUT) < 0 ? [] : ["Text that was struck out has been left out."];
  const doubts = drafts.flatMap((draft) => draft.doubts);
  if (drafts.length > 1) {
    doubts.unshift(`This reads as ${drafts.length} battles. Request each one, or list allies together if it is one.`);
  }
  const [draft] = drafts;
  if (!draft || doubts.length > 0) return { battles, doubt: firstFew([...new Set(doubts)]).join("\n"), remarks };
  return { battles, remarks: firstFew([...remarks, ...claims.wrong(text, draft.troops)]) };
}

function firstFew(sentences: readonly string[]): string[] {
  const hidden = sentences.length - MAX_SHOWN;
  return hidden > 1 ? [...sentences.slice(0, MAX_SHOWN), `There are ${hidden} more like these.`] : [...sentences];
}
