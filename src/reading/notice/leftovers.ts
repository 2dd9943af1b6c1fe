// Accounts for what the grammar did not take. It is talk only if it could not change who fights with how many.

import { nameKey } from "../names.ts";
import { keyOf, type Nation } from "./nations.ts";
import { textOf } from "./shapes.ts";
import type { Statement } from "./statements.ts";
import { is, type Token } from "./tokens.ts";

/** The stretches of the notice that Umpire must ask about. */
export function unreadIn(tokens: readonly Token[], facts: readonly Statement[], nations: readonly Nation[]): string[] {
  const owners = new Map(facts.flatMap((fact) => fact.tokens.map((token) => [token, fact] as const)));
  const sides = new Map(nations.map((nation) => [keyOf(nation), nation.side]));
  const hasAllies = (fact: Statement): boolean =>
    nations.filter(({ side }) => side === sides.get(keyOf(fact))).length > 1;
  const isOutsider = (token: Token): boolean => is(token, "name") && !sides.has(nameKey(token.text));

  const sentences = sentencesOf(tokens, (token) => owners.get(token)?.by === "label" && is(token, "role"));
  const first = sentences.findIndex((sentence) => sentence.some((token) => owners.has(token)));
  const last = sentences.findLastIndex((sentence) => sentence.some((token) => owners.has(token)));

  return sentences.flatMap((sentence, number) => {
    const opening = sentence.findIndex((token) => owners.has(token));
    // "Pell helps Yarrow", or a name on a line of its own among the forces.
    const namesNation =
      sentence.some(({ isNation }) => isNation) && sentence.some((token) => is(token, "unknown") || isOutsider(token));
    const isBareName =
      number < last && sentence.every((token) => isOutsider(token) || is(token, "mark", "comma", "and"));
    const isAboutForces = opening >= 0 || (number > first && (namesNation || isBareName));
    // "Hey mods, Kest attacks": talk may lead up to the forces, if a comma or a colon ends it.
    const talk = is(sentence[0], "name") && is(sentence[1], "comma") ? [] : sentence.slice(0, Math.max(0, opening));
    const leadIn = talk.findLastIndex((token) => is(token, "comma", "mark"));

    let owner: Statement | undefined;
    const isUnread = sentence.map((token, index) => {
      owner = owners.get(token) ?? owner;
      if (owners.has(token)) return false;
      // A nation that is alone on its side must fight, but "(arrives next turn)" may keep an ally out.
      if (is(token, "aside"))
        return (
          owner !== undefined &&
          (hasAllies(owner) || (!keyOf(owner) && owner.counts.length > 0)) &&
          !token.terms?.length
        );
      if (is(token, "count", "stray", "share")) return true;
      return isAboutForces && index > leadIn && is(token, "unknown", "name", "role", "versus", "kind", "thing", "each");
    });
    if (!isUnread.includes(true)) return [];
    return textOf(opening < 0 ? sentence : sentence.slice(isUnread.indexOf(true), isUnread.lastIndexOf(true) + 1));
  });
}

/** A label begins a sentence too, since pasting may have lost the line break before it. */
function sentencesOf(tokens: readonly Token[], isLabel: (token: Token) => boolean): Token[][] {
  const sentences: Token[][] = [];
  for (const token of tokens) {
    if (is(token, "stop", "title", "chatter") || isLabel(token)) sentences.push([]);
    if (!is(token, "stop", "title")) sentences.at(-1)?.push(token);
  }
  return sentences;
}
