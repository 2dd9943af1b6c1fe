import { Refusal } from "../../../engine/refusal.ts";
import { grouped } from "../../../engine/words.ts";
import { MOST } from "../limits.ts";
import type { Line } from "../mistake.ts";

const INVISIBLE = /[\p{Bidi_Control}\u00ad\u200b\u2060\ufeff]/gu;

/** The lines that say something, without comments or a code fence. Leading tabs stay, since a table may need them. */
export function linesOf(text: string): Line[] {
  const typed = text.replace(/\r\n?/g, "\n");
  if (typed.length > 2 * MOST.characters || [...typed].length > MOST.characters) {
    throw new Refusal(`That rulebook is over the limit of ${grouped(MOST.characters)} characters. Split it in two.`);
  }
  return unfenced(
    typed
      .replace(INVISIBLE, "")
      .replace(/[“”„‟]/g, '"')
      .replace(/[‘’]/g, "'"),
  )
    .split("\n")
    .map((line, index) => ({ number: index + 1, text: uncommented(line).trimEnd() }))
    .filter((line) => line.text !== "");
}

function unfenced(text: string): string {
  const opened = text.replace(/^(\s*)`{3,}(?:[\w-]*(?=[ \t]*\n))?/, "$1").trimEnd();
  return opened.endsWith("```") ? opened.slice(0, -3) : opened;
}

function uncommented(line: string): string {
  if (!line.includes("#")) return line;
  const comment = [...line.matchAll(/"[^"]*"|#/g)].find(([found]) => found === "#");
  return line.slice(0, comment?.index);
}
