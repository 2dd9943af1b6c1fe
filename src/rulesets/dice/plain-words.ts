// Words typed after a roll are an instruction ("drop lowest") or a comment ("stealth"). If in doubt, Umpire asks.

import { Ambiguity } from "../../engine/refusal.ts";
import { quoted, shortened } from "../../engine/words.ts";
import { anyOf, words } from "../../reading/vocabulary.ts";
import type { TypedRoll } from "./comments.ts";
import { type Notation, poolsOf } from "./expression.ts";

const NUMBERS = "one two three four five six seven eight nine ten".split(" ");
const HOW_MANY = String.raw`(?: (\d+|${NUMBERS.join("|")})\b)?`;
const KEEP_OR_DROP = new RegExp(
  String.raw`,? (keep|take|drop|discard)(?:p?ing)?(?: the)?${HOW_MANY} (highest|best|lowest|worst)${HOW_MANY}(?: dice| die| rolls?)?\b`,
  "gi",
);

/** Words that could say something about the dice, and so are never passed over as a comment. */
const DICE_WORDS = words(`
  ones sixes tens high higher highest low lower lowest best better worst worse top bottom middle largest smallest
  max maximum min minimum average keep keeping drop dropping discard ignore reroll rerolls rerolling re-roll
  explode explodes exploding acing advantage disadvantage disadv once twice thrice times each separately
  double doubled triple tripled half halved plus minus add divided count successes dl dh kh kl r ro rr x e
  hundred thousand million percent squared negative unique`);
const ABOUT_DICE = new RegExp(String.raw`[\p{N}^%]|${anyOf(DICE_WORDS, NUMBERS)}`, "iu");
const SAYS_PURPOSE = /^(?:for|to) |\b(?:damage|check|save|attack|test|roll)$/i;

/** Turns the instructions that have one meaning into notation: "4d6 drop lowest" is "4d6 dl1". */
export function asNotation(typed: string): string {
  const signed = typed
    .replace(/ plus (?=\d)/gi, " + ")
    .replace(/ minus (?=\d)/gi, " - ")
    .replace(/ times (?=\d)/gi, " * ");
  // With several handfuls, words do not say which of them they are about.
  if (typed.match(/(?<!\p{L})[dкдw] ?[\d%f]/giu)?.length !== 1) return signed;
  return signed
    .replace(KEEP_OR_DROP, (_, verb: string, before: string | undefined, end: string, after: string | undefined) => {
      const count = (before ?? after ?? "1").toLowerCase();
      return ` ${/^d/i.test(verb) ? "d" : "k"}${/^[hb]/i.test(end) ? "h" : "l"}${NUMBERS.indexOf(count) + 1 || count}`;
    })
    .replace(/ d[lh]\b(?! ?\d)/gi, (modifier) => `${modifier}1`)
    .replace(/(?<=\d),? explod(?:e|es|ing)\b/gi, "!");
}

/** Unmarked words are a comment after a single die, or when they are one word or name a purpose. */
export function askAboutWords(typed: string, { notation, unmarked }: TypedRoll, read: Notation): void {
  if (!unmarked) return;
  const isOneDie = poolsOf(read).every(({ count }) => count === 1);
  if (!ABOUT_DICE.test(unmarked) && (isOneDie || !unmarked.includes(" ") || SAYS_PURPOSE.test(unmarked))) return;
  const at = typed.lastIndexOf(unmarked);
  const dice = `${typed.slice(0, at).replace(/,\s*$/, " ")}[${unmarked}]${typed.slice(at + unmarked.length)}`;
  throw new Ambiguity(
    `Is ${quoted(unmarked)} only a comment? Then put # before it. If it should change the roll, write it in notation, such as 4d6dl1, 2d20kh, 3d6! or 4d6r1.`,
    at < 0 ? [] : [{ label: `Just roll ${shortened(notation, 60)}`, options: { dice } }],
  );
}

/** "3d6x5" multiplies, but "4d6k3 x6" is how many people ask for six rolls. */
export function askAboutRepeats(typed: string, { notation }: TypedRoll): void {
  const [, roll = "", gap, times] = /^(.*[^\sx])(\s*x\s*)(\d|1\d|20)$/i.exec(notation) ?? [];
  if (!times || !(/^\s+x$/i.test(gap ?? "") || /k|d[lh]|d\d+d/i.test(roll))) return;
  const readings = [
    { label: `Roll it ${times} times`, dice: `${times}x ${roll}` },
    { label: `Multiply by ${times}`, dice: `(${roll})*${times}` },
  ];
  throw new Ambiguity(
    `Does "x${times}" repeat the roll or multiply it? Write ${readings.map(({ dice }) => quoted(dice)).join(" or ")}.`,
    typed.includes(notation)
      ? readings.map(({ label, dice }) => ({ label, options: { dice: typed.replace(notation, dice) } }))
      : [],
  );
}
