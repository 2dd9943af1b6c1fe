// A shape is a pattern over tokens, such as "mark|link* count". Its steps are parted by spaces and may end in ?, * or +.
// A step is a type of token, one of the TESTS below, or a word in quotes. It takes all that it can, and gives none back.

import type { Token } from "./tokens.ts";

const TESTS: Record<string, (token: Token) => boolean | undefined> = {
  digits: ({ type, text }) => type === "count" && /^\p{Nd}{1,4}$/u.test(text),
  small: ({ type, text }) => type === "count" && /^\p{Nd}{1,2}$/u.test(text),
  soldiers: ({ kind }) => kind !== undefined,
  sum: ({ of }) => of === "all",
  nation: ({ isNation }) => isNation,
  stranger: ({ type, isNation }) => type === "name" && !isNation,
  registered: ({ registered }) => registered,
  label: ({ role }) => role?.form === "one" || role?.form === "many",
  verb: ({ role }) => role && role.form !== "one" && role.form !== "many",
  defends: ({ role }) => role?.side === "defender" && role.form === "does",
};

/** Gives the index at which a shape ends if it begins at `start`, or −1 if it does not fit there. */
type Matcher = (tokens: readonly Token[], start: number) => number;

/** Shapes are written in the source, so there are only so many. */
const matchers = new Map<string, Matcher>();

export function matcherOf(shape: string): Matcher {
  const matcher = matchers.get(shape) ?? compiled(shape);
  matchers.set(shape, matcher);
  return matcher;
}

function compiled(shape: string): Matcher {
  const steps = (shape.match(/\S+/g) ?? []).map((step) => {
    const tests = step
      .replace(/[?*+]$/, "")
      .split("|")
      .map(testOf);
    const fits = (token?: Token): boolean => token !== undefined && tests.some((test) => test(token));
    return { fits, repeats: /[*+]$/.test(step), optional: /[?*]$/.test(step) };
  });
  return (tokens, start) => {
    let end = start;
    for (const { fits, repeats, optional } of steps) {
      const from = end;
      while (fits(tokens[end]) && (repeats || end === from) && end - from < MAX_RUN) end++;
      if (end === from && !optional) return -1;
    }
    return end;
  };
}

function testOf(name: string): (token: Token) => boolean | undefined {
  const word = name.slice(1, -1).replace("_", " ");
  return TESTS[name] ?? (name.startsWith("'") ? ({ text }) => text === word : ({ type }) => type === name);
}

/** No step takes more, so that time grows no faster than the notice. */
const MAX_RUN = 40;

/** Replaces each run of tokens that fits the part of `shape` in square brackets. The rest is what must stand around it. */
export function rewritten(tokens: readonly Token[], shape: string, make: (run: Token[]) => Token | undefined): Token[] {
  const [before, inside, after] = shape.split(/[[\]]/).map(matcherOf);
  const result: Token[] = [];
  let done = 0;
  for (const index of tokens.keys()) {
    const start = before?.(tokens, index) ?? -1;
    const end = start < done ? -1 : (inside?.(tokens, start) ?? -1);
    const token = end > start && after?.(tokens, end) !== -1 && make(tokens.slice(start, end));
    if (!token) continue;
    result.push(...tokens.slice(done, start), token);
    done = end;
  }
  return result.concat(tokens.slice(done));
}

/** Roughly as it was typed. */
export function textOf(tokens: readonly Token[]): string {
  const spaced = tokens.map(({ text }) => text).join(" ");
  return spaced.replace(/ (?=[,;:%/)\]])|(?<=[([/]) /g, "");
}
