import { Refusal } from "../../engine/refusal.ts";
import { oneLine } from "../../engine/words.ts";

export interface TypedRoll {
  notation: string;
  edge: "adv" | "dis" | undefined;
  /** Words after the notation that no # or brackets mark as a comment. */
  unmarked: string | undefined;
}

/** What was typed, split into its rolls and the words around them. */
export interface TypedRolls {
  rolls: TypedRoll[];
  /** All that was typed, less its comments. */
  bare: string;
  comment: string | undefined;
}

const BRACKETED = /\[([^[\]]*)\]/g;
// In "6#4d6" the mark repeats the roll, and in "3d6 ! + 2" it explodes the dice.
const HASH = /(?<!(?:^|;|, )\s*\d+\s*)#/.source;
const BANG = /\s!(?!\s*(?:$|[-+−–*×/÷)<>=≥≤;,#]|k[hl]?(?!\p{L})|(?:d[lh]|ro?|t)\d))/u.source;
const MARK = new RegExp(`${HASH}|${BANG}`, "iu");

const DICE = /\d|(?<!\p{L})[dкw]\s*(?:%|f(?!\p{L}))/iu.source;
const BETWEEN_ROLLS = new RegExp(`(?:;|,(?!\\d))(?=[^;,]*(?:${DICE}))`, "iu");
// "Advantage" may also be a word of the comment, as in "press the advantage".
const EDGE = /(?<!\p{L})(?:(adv|dis)|(?:(?:with|at) |(?<=^|[\d)],? ?))(adv|disadv)antage)(?![\p{L}'’-]*\p{L})/giu;
const NOT_NOTATION = /(?!(?:k[hl]?|[df])(?!\p{L}))(?![-+−–*×/÷)<>=≥≤!%\s;,])/u.source;
const TRAILING_WORDS = new RegExp(`[\\s;,]+(?!.*(?:${DICE}))(?:${NOT_NOTATION}(.+))?$`, "iu");

/** `respell` is given each roll, without its marked comments. */
export function splitRolls(typed: string, respell: (roll: string) => string): TypedRolls {
  const comments: string[] = [];
  const setAside = (_: string, comment = ""): string => {
    comments.push(comment.trim());
    return " ";
  };
  // Marks inside square brackets are part of their comment.
  const mark = MARK.exec(typed.replace(BRACKETED, (found) => "_".repeat(found.length)));
  const pieces = typed.slice(0, mark?.index).replace(BRACKETED, setAside).split(BETWEEN_ROLLS);
  const rolls = pieces.map(respell).map((piece): TypedRoll => {
    const [edge, ...more] = [...piece.matchAll(EDGE)].map(([, short, long]) =>
      /^a/i.test(short ?? long ?? "") ? "adv" : "dis",
    );
    if (more.length > 0) throw new Refusal("A roll takes one adv or one dis.");
    const rest = piece.replace(EDGE, " ").trim();
    return { notation: rest.replace(TRAILING_WORDS, setAside).trim(), edge, unmarked: TRAILING_WORDS.exec(rest)?.[1] };
  });
  if (mark) setAside("", typed.slice(mark.index + mark[0].length));
  const bare = rolls.map(({ notation, edge }) => oneLine(`${notation} ${edge ?? ""}`)).join("; ");
  return { rolls, bare, comment: oneLine(comments.filter(Boolean).join(", ")) || undefined };
}
