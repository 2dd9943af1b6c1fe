import { Refusal } from "../engine/refusal.ts";
import { quoted } from "../engine/words.ts";
import { figuresIn } from "./count.ts";
import { anyOf, TROOP_LABELS, words } from "./vocabulary.ts";

const SPELLINGS = {
  hundred: words("hundreds 100s"),
  thousand: words("thousands thousand k 1000s 1,000s 000s '000s '000 x1000 x1,000 ×1000 ×1,000 miles milhares tausend"),
  million: words("millions million m mln millones milhões millionen"),
  billion: words("billions billion"),
};

const SCALE = anyOf(...Object.values(SPELLINGS));
const SUBJECT = anyOf(TROOP_LABELS, words("all numbers figures counts values amounts units everything cifras números"));
const ARE_IN = "(?:(?:are|is) )?(?:(?:all|given|shown|listed|counted) )?(?:in|en|em) (?:the )?";

// One letter in brackets is not taken for a scale, since it may be part of a name: "Team (M)".
const NOTE = new RegExp(
  [
    String.raw`[([]?(?:note: )?(?<subject>(?:${SUBJECT}:? ){1,3})${ARE_IN}(${SCALE})(?:[)\]]|(?! ?[\p{L}\p{N}])| of ${SUBJECT}[)\]]?)`,
    String.raw`[([](?:${ARE_IN}|(?!\p{L}[)\]])|(?<=(?:^|\n)${SUBJECT} ?.))(${SCALE})(?: of ${SUBJECT})?[)\]]`,
    String.raw`(?<!\p{L})in (?=\p{L}{4}|\d)(${SCALE})(?! ?\p{L})`,
  ].join("|"),
  "giu",
);

/** What "(numbers in thousands)" says of the counts around it. */
export interface StatedScale {
  /** The text without the note. */
  rest: string;
  scale?: string;
  /** Takes pieces of the text, and gives the scale to the last figure of each that has none of its own. */
  apply(pieces: readonly string[]): string[];
}

export function statedScale(text: string): StatedScale {
  const notes = [...text.matchAll(NOTE)];
  const [first] = notes;
  if (!first) return { rest: text, apply: (pieces) => [...pieces] };
  const [scale, another] = new Set(notes.map(scaleOf));
  const unclear = new Refusal(`It is not clear which counts ${quoted(first[0])} is about. Write each count in full.`);
  if (another) throw unclear;

  return {
    rest: text.replace(NOTE, " ").replace(/ +(?=[ :]|$)/gm, ""),
    scale,
    apply(pieces) {
      const scaled = pieces.map((piece) => withScale(piece, scale ?? ""));
      const changed = scaled.filter((piece, index) => piece !== pieces[index]);
      if (changed.length > notes.length && notes.every((note) => touchesCount(note, text))) throw unclear;
      return scaled;
    },
  };
}

function scaleOf(note: RegExpExecArray): string | undefined {
  const typed = (note[2] ?? note[3] ?? note[4] ?? "").toLowerCase();
  return Object.entries(SPELLINGS).find(([, spellings]) => spellings.has(typed))?.[0];
}

/** "Eskar 42 (thousands)" may speak of that count alone. */
function touchesCount({ 0: note, index, groups }: RegExpExecArray, text: string): boolean {
  const follows = !groups?.subject && /\p{Nd} ?$/u.test(text.slice(Math.max(0, index - 2), index));
  return follows || /^:? ?\p{Nd}/u.test(text.slice(index + note.length));
}

function withScale(piece: string, scale: string): string {
  const notes = piece.search(/(?<=\p{Nd}[^[]{0,30})\[/u);
  const count = figuresIn(notes < 0 ? piece : piece.slice(0, notes)).at(-1);
  if (!count || count.scaled) return piece;
  const end = count.start + count.text.search(/(?<=\p{Nd})\P{Nd}*$/u);
  return `${piece.slice(0, end)} ${scale}${piece.slice(end)}`;
}
