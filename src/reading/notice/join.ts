import type { Marks } from "./marks.ts";
import { nameIn, type Registered } from "./registered.ts";
import type { Token } from "./tokens.ts";

export function isCapitalised(token: Token | undefined): boolean {
  return token?.kind === "name" && /^\p{Lu}/u.test(token.text);
}

/** Makes one token of each name, with the "and", the number or the brackets that belong to it. */
export function joinNames(tokens: readonly Token[], names: Marks<Registered>): Token[] {
  const isRegistered = (token: Token | undefined): boolean => names.found(token?.text ?? "").length > 0;
  const joined: Token[] = [];
  for (let at = 0; at < tokens.length; at++) {
    const ahead = tokens.slice(at, at + 8);
    const [token, next, third] = ahead;
    const last = joined.at(-1);
    if (!token) break;
    const bracketed = token.kind === "open" && isCapitalised(next) && third?.kind === "close";
    const partsNations = token.kind === "and" && isRegistered(tokens[at - 1]) && isRegistered(next);
    if (bracketed && (last?.kind === "name" || token.text === "[")) {
      const text = `${token.text}${next?.text}${third.text}`;
      if (last?.kind === "name") last.text += ` ${text}`;
      else joined.push({ kind: "name", text });
      at += 2;
    } else if (last?.kind === "name" && !partsNations && continuesName(ahead)) {
      last.text += ` ${token.text}`;
      last.terms ??= [];
      last.terms.push(...(token.terms ?? []));
    } else joined.push({ ...token });
  }
  return joined.map((token, at) =>
    token.kind === "name" ? { ...token, ...nameIn(token.text, names, joined[at - 1]?.kind === "count") } : token,
  );
}

function continuesName([token, next, ...later]: readonly Token[]): boolean {
  if (token?.kind === "and") return next?.kind === "name" && token.text !== "+" && token.text !== "/";
  if (token?.kind !== "count") return token?.kind === "name";
  if (!next || !/^\p{Nd}{1,4}$/u.test(token.text)) return false;
  // "Sector 7 Rebels"
  if (next.kind === "name") return token.text.length <= 2 && isCapitalised(next);
  // "District 9 (defending): 300" has its count still to come. "Kest 500 Defender: 300" has not.
  if (next.kind === "role" && (next.form === "one" || next.form === "many" || later[0]?.kind === "colon")) return false;
  const passed = ["colon", "mark", "open", "close", "link", "with", "mention", "role"];
  return [next, ...later].find(({ kind }) => !passed.includes(kind))?.kind === "count";
}
