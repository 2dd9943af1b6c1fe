import { shareOut, sum } from "./arithmetic.ts";
import type { Commitment } from "./campaign.ts";
import { countOf, mapUnits, type Units } from "./holding.ts";
import type { Action, Ruleset, Unattended } from "./ruleset.ts";
import { bySide } from "./sides.ts";
import type { Table } from "./table.ts";

/** An action as a turn plays it: to its end with no buttons, and with several forces behind a side's one name. */
export function unattended({ turn }: Ruleset, action: Action, terms: Unattended): Action {
  const { choices, joined } = terms;
  const played: Action = {
    ...action,
    unattended: terms,
    resolve(input, table) {
      let last: string | undefined;
      const choose: Table["choose"] = (question) => {
        const wanted = turn?.answer?.(question, choices);
        const answer = question.options.find(({ id }) => id === wanted) ?? question.options[0];
        if (!answer) throw new Error("A question has an answer");
        if (answer.id !== last) table.note(`By the turn's orders: ${answer.label}`);
        last = answer.id;
        return answer.id;
      };
      return action.resolve(input, { ...table, choose });
    },
  };
  if (!joined) return played;

  const { commits } = action;
  return {
    ...played,
    sides: () => bySide((side) => joined[side].map(({ name, army }) => ({ name, ...(army && { army }) }))),
    commits:
      commits &&
      ((input, outcome) => {
        const whole = commits(input, outcome);
        const brought = bySide((side) => joined[side].map(({ brings }) => brings));
        return bySide((side) => sharedAmong(brought[side], whole[side]?.[0]?.loses ?? {}));
      }),
  };
}

/** Each kind is lost in proportion to what was brought. One that nobody brought, such as economy, falls to the first. */
function sharedAmong(brought: Units[], loses: Units): Commitment[] {
  const shares = new Map(
    Object.entries(loses).map(([kind, total]) => {
      const counts = brought.map((units) => countOf(units, kind));
      return [kind, sum(counts) > 0 ? shareOut(total, counts) : [total]];
    }),
  );
  return brought.map((brings, index) => ({
    brings,
    loses: mapUnits(loses, (_, kind) => shares.get(kind)?.[index] ?? 0),
  }));
}
