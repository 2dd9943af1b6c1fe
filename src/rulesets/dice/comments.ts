import { Refusal } from "../../engine/refusal.ts";
import { oneLine } from "../../engine/words.ts";

/** What was typed, parted into its rolls and the words around them. */
export interface Parted {
  rolls: { notation: string; edge: "adv" | "dis" | undefined }[];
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

export function part(typed: string): Parted {
  const comments: string[] = [];
  const setAside = (_: string, comment = ""): string => {
    comments.push(comment.trim());
    return " ";
  };
  // Marks inside square brackets are part of their comment.
  const mark = MARK.exec(typed.replace(BRACKETED, (found) => "_".repeat(found.length)));
  const pieces = typed.slice(0, mark?.index).replace(BRACKETED, setAside).split(BETWEEN_ROLLS);
  const rolls = pieces.map((piece): Parted["rolls"][number] => {
    const [edge, ...more] = [...piece.matchAll(EDGE)].map(([, short, long]) =>
      /^a/i.test(short ?? long ?? "") ? "adv" : "dis",
    );
    if (more.length > 0) throw new Refusal("A roll takes one adv or one dis.");
    return { notation: piece.replace(EDGE, " ").trim().replace(TRAILING_WORDS, setAside).trim(), edge };
  });
  if (mark) setAside("", typed.slice(mark.index + mark[0].length));
  const bare = rolls.map(({ notation, edge }) => oneLine(`${notation} ${edge ?? ""}`)).join("; ");
  return { rolls, bare, comment: oneLine(comments.filter(Boolean).join(", ")) || undefined };
}
