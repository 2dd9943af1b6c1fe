import type { Ruleset } from "../../../engine/ruleset.ts";
import { readBook } from "../read/book.ts";
import { compileAction } from "./action.ts";
import { compileFormula } from "./formula.ts";
import { kindsOf } from "./kinds.ts";
import { Scope } from "./scope.ts";

export interface Compiled {
  ruleset: Ruleset;
  /** What the compiler learnt about each action, in order. */
  scopes: Scope[];
}

export function compileBook(text: string, digest: string): Compiled {
  const book = readBook(text);
  const kinds = book.units && kindsOf(book.units);
  const sheets = new Map();
  const compiled = book.actions.map((chapter) => {
    const scope = new Scope(book, kinds, sheets, compileFormula);
    return { scope, action: compileAction(chapter, scope) };
  });
  const ruleset: Ruleset = {
    id: book.id,
    version: 1,
    name: book.name,
    description: "This server's own rules",
    rulings: [],
    actions: compiled.map(({ action }) => action),
    rulebook: { digest, text },
    ...(kinds && { units: kinds.keys.map((name) => ({ name })) }),
  };
  return { ruleset, scopes: compiled.map(({ scope }) => scope) };
}
