// The steps `loses` and `gains`.
import { shareOut, sum } from "../../../engine/arithmetic.ts";
import { TROOPS } from "../../../engine/economy.ts";
import type { Side } from "../../../engine/sides.ts";
import { capitalised, grouped, quoted } from "../../../engine/words.ts";
import { writeUnit } from "../../../reading/holding.ts";
import { Fault, guess } from "../mistake.ts";
import type { StepOf } from "../read/steps.ts";
import type { Army } from "../run/army.ts";
import { round } from "../run/exact.ts";
import type { Fight } from "../run/fight.ts";
import { numberOf } from "../run/values.ts";
import { type Deed, forSides, working } from "./deeds.ts";
import { looseKey } from "./kinds.ts";
import { kindsIn } from "./names.ts";
import type { Scope } from "./scope.ts";
import { signOf } from "./signs.ts";

type Transfer = StepOf<"loses" | "gains">;

/** Where an amount is taken from, or given to. */
interface Target {
  /** The kind, if the working should name it. */
  kind?: string | undefined;
  limit(fight: Fight, side: Side): number;
  move(fight: Fight, side: Side, amount: number): void;
}

export function compileTransfer(step: Transfer, scope: Scope): Deed {
  const { type, whose, formula } = step;
  const { kind, limit, move } =
    type === "gains" ? gainOf(step, scope) : (stockLossOf(step, scope) ?? lossOf(step, scope));
  if (formula.type === "percent") {
    const whole = `${whose === "each" ? "" : `${whose}.`}${kind?.replaceAll(" ", "_") ?? TROOPS}`;
    scope.remark(
      () => `A percent alone is less than one${kind ? "" : " soldier"}. For a share of what it has, add: of ${whole}`,
    );
  }
  if (signOf(formula, scope) === -1) {
    const other = type === "gains" ? "loses" : "gains";
    const needs = scope.book.language === 1 ? ', which needs "rulebook 2" in the first line' : "";
    scope.object(
      `This is never above zero, so it would do nothing. Write "${other}"${needs}, and leave out the minus sign.`,
    );
  }
  return forSides(whose, formula, scope, (fight, side, value, term) => {
    const { size } = fight.armies[side];
    fight.work(size > 1 ? 30 * size : 10);
    const wanted = Math.max(0, fight.sum(round, numberOf(value), 0).valueOf());
    const amount = Math.min(wanted, limit(fight, side));
    fight.note(() => {
      const figure = grouped(amount);
      const noun = kind ? writeUnit(kind, amount).slice(figure.length) : "";
      const all = amount < wanted ? `, all it ${type === "gains" ? "can hold" : "has"}` : "";
      return `${capitalised(whose === "nation" ? type : `${side} ${type}`)} ${working(formula, term, fight, figure)}${noun}${all}`;
    });
    return () => move(fight, side, amount);
  });
}

/** The kind after a step that must have one. */
function kindAfter({ type, whose, formula, amount, which }: Transfer, scope: Scope): string {
  const { wares } = scope;
  if (which === "" || looseKey(which) === "in order") {
    const named = amount
      .match(/[\p{L}_]+/gu)
      ?.flatMap((word) => wares.own(word) ?? [])
      .at(-1);
    const kind =
      (formula.type === "sum" && amount.includes("%") ? named : undefined) ?? wares.resources[0] ?? wares.names[0];
    throw new Fault(
      `Say at the end what it ${type}, like: ${whose} ${type} ${formula.type === "sum" ? `(${amount})` : amount} ${kind}`,
    );
  }
  const own = wares.own(which);
  if (own) return own;
  if (scope.isTurn && /^[\p{L}\p{M}\p{N}_ -]+$/u.test(which)) return wares.ownOrBorrowed(which, scope.line);
  throw new Fault(
    `${quoted(which)} is not a kind of unit or a resource in this game${guess(which, wares.names, `The line must end with its kind. To make that a resource, add: resource ${which}`)}`,
  );
}

function gainOf(step: Transfer, scope: Scope): Target {
  const kind = kindAfter(step, scope);
  scope.wares.refuseMixed(kind);
  scope.movesGoods = true;
  if (scope.isTurn) scope.needs.add(kind);
  return {
    kind,
    limit: ({ stocks }, side) => stocks[side].room(kind),
    move: ({ stocks, armies }, side, amount) => stocks[side].gain(kind, amount, armies[side].weights()),
  };
}

/** For all that a nation loses in `every turn`, and for a resource that a side loses in battle. */
function stockLossOf(step: Transfer, scope: Scope): Target | undefined {
  const kind = scope.isTurn ? kindAfter(step, scope) : scope.wares.resource(step.which);
  if (kind === undefined) return undefined;
  scope.movesGoods = true;
  const kinds = kindsIn(kind, scope);
  const held = ({ stocks }: Fight, side: Side): number[] => kinds.map((each) => stocks[side].has(each));
  return {
    kind,
    limit: (fight, side) => sum(held(fight, side)),
    move(fight, side, amount) {
      const shares = shareOut(amount, held(fight, side));
      for (const [index, each] of kinds.entries()) fight.stocks[side].lose(each, shares[index] ?? 0);
    },
  };
}

function lossOf({ which }: Transfer, { kinds, wares }: Scope): Target {
  const from = (take: (army: Army, lost: number) => void, has = (army: Army): number => army.troops): Target => ({
    limit: ({ armies }, side) => has(armies[side]),
    move: ({ armies }, side, lost) => take(armies[side], lost),
  });
  const row = which === "" ? undefined : kinds?.find(which);
  if (row !== undefined) {
    return {
      kind: kinds?.names[row],
      ...from(
        (army, lost) => army.loseKind(lost, row),
        (army) => army.has(row),
      ),
    };
  }
  if (looseKey(which) === "in order") return from((army, lost) => army.loseInOrder(lost));
  if (/^(troops?)?$/i.test(which)) return from((army, lost) => army.lose(lost));
  const fix = /^percent\b/i.test(which)
    ? "Write the % sign, like: 20% of loser.troops"
    : "Take it out, or put a sign such as * before it.";
  const known = [...(kinds?.names ?? []), ...wares.resources];
  throw new Fault(`${quoted(which)} is not a kind of unit in this game${guess(which, known, kinds ? undefined : fix)}`);
}
