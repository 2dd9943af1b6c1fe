import type { Card, Line } from "../message.ts";
import { mentionsAsWords } from "./mentions.ts";
import { plainSpan, spansOf, writeCard } from "./plain.ts";

/** Forums agree on no way to escape a bracket, so users' brackets become their full-width twins. */
function inert(text: string): string {
  return mentionsAsWords(text).replaceAll("[", "［").replaceAll("]", "］");
}

function line(line: Line): string {
  return spansOf(line)
    .map((span) =>
      typeof span !== "string" && "strong" in span ? `[b]${inert(span.strong)}[/b]` : inert(plainSpan(span)),
    )
    .join("");
}

export function bbcode(card: Card): string {
  return writeCard(card, { line, heading: (text) => `[b][u]${inert(text)}[/u][/b]`, indent: "" });
}
