// What is wrong with a rulebook although it compiles. Only a new text comes here, so a stored one keeps its meaning.
import type { Ruleset } from "../../engine/ruleset.ts";
import { quoted } from "../../engine/words.ts";
import { findKind } from "../../reading/holding.ts";
import type { Compiled } from "./compile/book.ts";
import type { Scope } from "./compile/scope.ts";
import { guess, mistake } from "./mistake.ts";
import type { Cell } from "./read/cells.ts";

const NATION_COLUMNS = ["name", "owner", "aliases", "alliance", "colour", "traits"];
const FIGURE = /-?\d[\d,.:]*%?/;
const AT_LEAST = /^(≥|>=|=>|at least|from|min(imum)?|plus|(or|and|&) (more|over|above|higher|greater|better|up))$/;
const ABOVE = /^(>|over|above|(more|greater|higher|better) than)$/;
const AT_MOST =
  /^(≤|<=?|=<|at most|up to|under|below|(less|fewer) than|(or|and|&) (less|fewer|under|below|lower|worse))$/;

export function refuseObjections(compiled: Compiled, others: readonly Ruleset[]): void {
  const { book, scopes } = compiled;
  const chosenFrom = scopes
    .flatMap((scope) => scope.variables())
    .flatMap(({ choices, listOf }) => choices ?? listOf?.keys.map(({ words }) => words) ?? []);
  const isChosen = new Set(chosenFrom.map(({ key }) => key));
  const labels = [...book.tables.values()].flatMap(({ headings, keys }) => [headings.slice(1), keys]);
  const [first] = [
    ...clashes(compiled, others),
    ...labels.flatMap((among) => unreachable(among, isChosen)),
    ...scopes.flatMap(({ objections }) => objections),
  ];
  if (first) throw mistake(first.line, first.text);
}

/** Where it does not fit in with the server's other games. */
function clashes({ book, wares, kept }: Compiled, others: readonly Ruleset[]): Scope["objections"] {
  // "all" is a choice in `/setup rulesets`.
  if (book.id === "all" || others.some(({ id, rulebook }) => id === book.id && !rulebook)) {
    return [
      {
        line: book.line,
        text: `Umpire already uses the name ${quoted(book.id)}. Choose another, like: Our ${book.name}`,
      },
    ];
  }
  const headings = [...NATION_COLUMNS, ...others.flatMap(({ traits = {} }) => Object.keys(traits))];
  const taken = book.resources.find(({ name }) => headings.includes(name));
  if (taken)
    return [
      {
        line: taken.line,
        text: `A nation can have ${quoted(taken.name)} on file already. Choose another name, like: resource ${taken.name} points`,
      },
    ];
  const kinds = others.filter(({ id }) => id !== book.id).flatMap(({ units = [] }) => units);
  const known = [...wares.names, ...kept.map(({ name }) => name), ...kinds.map(({ name }) => name)];
  const meant = new Set<string>();
  return [...wares.borrowed].flatMap(([word, line]) => {
    const kind = findKind(word, kinds);
    const fix = `For something that nations hold, add the line "resource ${word}". For a value that lasts, add "keep each ${word}: number 0 to 10".`;
    if (!kind)
      return {
        line,
        text: `No game on this server has a unit or a resource called ${quoted(word)}${guess(word, known, fix)}`,
      };
    const isTwice = meant.has(kind) || wares.own(kind) !== undefined;
    meant.add(kind);
    return isTwice
      ? {
          line,
          text: `${quoted(word)} is another word for something that this rulebook has named. Write ${quoted(kind)} everywhere.`,
        }
      : [];
  });
}

/** Keys or headings that stand for numbers and are read as words, such as "6 or more". */
function unreachable(labels: readonly Cell[], isChosen: ReadonlySet<string>): Scope["objections"] {
  const isNumbered = labels.some(({ words }) => words.number !== undefined);
  return labels.flatMap(({ line, words: { text, key, number }, formula }, index) => {
    const [figure] = FIGURE.exec(text) ?? [];
    const isQuoted = formula.type === "value" && formula.typed.startsWith('"');
    if (!figure || number !== undefined || isQuoted || isChosen.has(key)) return [];
    const rest = key.replace(figure, "").trim();
    const why = `${quoted(text)} is read as words, so no number ever finds it.`;
    if (AT_LEAST.test(rest)) return [{ line, text: `${why} Write ${figure}+` }];
    if (ABOVE.test(rest)) {
      const next = /^-?\d+$/.test(figure)
        ? `${Number(figure) + 1}+`
        : `${figure}+, or a little more to leave ${figure} itself out`;
      return [{ line, text: `${why} Write the number at which it starts, like ${next}` }];
    }
    // The first is found by any number that reaches no other, whatever it says.
    if (index === 0 || !(AT_MOST.test(rest) || (isNumbered && text.startsWith(figure)))) return [];
    return [
      {
        line,
        text: `${why} Write the number at which it starts, like 4, 4-6, 4+ or 1:2. If it is a name, write "${text}" with the quotation marks.`,
      },
    ];
  });
}
