import type { Economy } from "../../../engine/economy.ts";
import type { Ruleset } from "../../../engine/ruleset.ts";
import type { TurnRules } from "../../../engine/turn.ts";
import { type Book, commandName, readBook } from "../read/book.ts";
import { compileAction } from "./action.ts";
import { compileEveryTurn } from "./every-turn.ts";
import { compileFormula } from "./formula.ts";
import { compileKept } from "./kept.ts";
import { kindsOf } from "./kinds.ts";
import { optionOf } from "./options.ts";
import { type Common, Scope } from "./scope.ts";
import { compilePrices, Wares } from "./wares.ts";

export interface Compiled extends Common {
  ruleset: Ruleset;
  /** What the compiler learnt about each action, in order, and then about `every turn`. */
  scopes: Scope[];
}

export function compileBook(text: string, digest: string): Compiled {
  const book = readBook(text);
  const kinds = book.units && kindsOf(book.units);
  const wares = new Wares(book, kinds);
  const common: Common = { book, kinds, wares, kept: compileKept(book, wares), sheets: new Map() };
  const scopes: Scope[] = [];
  const newScope = (isTurn: boolean): Scope => {
    const scope = new Scope(common, compileFormula, isTurn);
    scopes.push(scope);
    return scope;
  };
  const prices = compilePrices(book.prices, wares);
  const compiled = book.actions.map((chapter) => compileAction(chapter, newScope(false)));
  const everyTurn = book.everyTurn && compileEveryTurn(book.everyTurn, newScope(true));

  const { resources } = wares;
  const economy: Economy = {
    resources,
    borrowed: [...wares.borrowed.keys()],
    prices,
    kept: common.kept,
    ...(everyTurn && { everyTurn }),
  };
  const units = [
    ...(kinds?.keys ?? []).map((name) => ({ name })),
    ...resources.map((name) => ({ name, resource: true as const })),
  ];
  const ruleset: Ruleset = {
    id: book.id,
    version: 1,
    name: book.name,
    description: "This server's own rules",
    rulings: [],
    actions: compiled.map(({ action }) => action),
    rulebook: { digest, text },
    ...(units.length > 0 && { units }),
    ...(book.language > 1 && {
      economy,
      turn: turnRulesOf(
        book,
        compiled.flatMap(({ reserved }) => reserved),
      ),
    }),
  };
  return { ...common, ruleset, scopes };
}

function turnRulesOf(book: Book, reserved: string[]): TurnRules {
  const choices = book.actions.flatMap(({ inputs }) => inputs).filter(({ role }) => role === "choice");
  return {
    sequence: book.actions.map(({ id }) => id),
    ...(book.ground && { ground: book.ground }),
    choices: Object.fromEntries(
      choices.map((choice) => [commandName(choice.line, choice.name.typed), optionOf(choice, book).schema]),
    ),
    reserved,
  };
}
