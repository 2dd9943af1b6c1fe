import { Refusal } from "../engine/refusal.ts";
import { quoted } from "../engine/words.ts";

/** Dictated dice, such as "4, 23, 95". */
export function parseFaces(typed: string): number[] {
  const faces = typed.split(/[,\s]+/).filter(Boolean);
  const wrong = faces.find((face) => !/^\d+$/.test(face));
  if (wrong) throw new Refusal(`${quoted(wrong)} is not a die's face. Write them as 4,23,95.`);
  return faces.map(Number);
}
