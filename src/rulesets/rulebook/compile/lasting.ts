// What a battle takes from the ledger and leaves in it, besides its forces: resources and kept values.
import { z } from "zod";
import type { Muster, Standing } from "../../../engine/campaign.ts";
import { type Goods, type KeptValue, plusGoods, type Spoils, traitOf } from "../../../engine/economy.ts";
import { countOf } from "../../../engine/holding.ts";
import type { Input } from "../../../engine/ruleset.ts";
import { type BySide, bothSides, bySide, type Force, SIDES, type Side } from "../../../engine/sides.ts";
import { capitalised, quoted } from "../../../engine/words.ts";
import { MAX_TROOPS, parseCount } from "../../../reading/count.ts";
import { field } from "../../../reading/fields.ts";
import { commandName } from "../read/book.ts";
import type { Fight } from "../run/fight.ts";
import type { Result } from "../run/report.ts";
import type { KeptRule } from "./kept.ts";
import type { Scope } from "./scope.ts";

type Forces = Input & BySide<Force>;
type Standings = BySide<(Standing | undefined)[]>;

export interface Lasting {
  options: Record<string, z.ZodType>;
  /** The options that hold resources, which only the ledger fills in for a registered nation. */
  reserved: string[];
  begin(fight: Fight, input: Input): void;
  result(fight: Fight, input: Input): Pick<Result, "gains" | "resourcesLost" | "kept">;
  muster(input: Forces, nations: Standings): Muster<Forces>;
  spoils(input: Forces, result: Result): Spoils;
}

const counts = z.array(z.int().min(0).max(MAX_TROOPS));
const isKeptValue = (value: unknown): value is KeptValue => ["number", "boolean", "string"].includes(typeof value);

/** For an action whose steps have been compiled. One that uses nothing lasting has none. */
export function lastingOf(declared: ReturnType<Scope["declareKept"]>, scope: Scope): Lasting | undefined {
  const optionName = (side: Side | undefined, name: string): string =>
    commandName(scope.line, `${side ? `${side}-` : ""}${name.replaceAll(" ", "-")}`);
  const kept = declared
    .filter(({ variable }) => variable.isRead || variable.formulas.length > 0 || variable.isAsked)
    .map((each) => ({ ...each, option: optionName(each.side, each.rule.name) }));
  const stocks = [...scope.needs].flatMap((kind) =>
    SIDES.map((side) => ({ kind, side, option: optionName(side, kind) })),
  );
  if (kept.length + stocks.length === 0 && !scope.movesGoods) return undefined;

  const given = (input: Input, { option, rule }: (typeof kept)[number]): KeptValue => {
    const value = input[option];
    return isKeptValue(value) ? value : rule.usual;
  };
  const stockField = (kind: string): z.ZodType =>
    field(
      { type: "text", description: `Its ${kind}, if it is not registered`, example: "100" },
      (typed) => typed.split(";").map(parseCount),
      counts,
    ).optional();

  return {
    options: Object.fromEntries([
      ...kept.map(({ option, rule }) => [option, rule.option.schema]),
      ...stocks.map(({ option, kind }) => [option, stockField(kind)]),
    ]),
    reserved: stocks.map(({ option }) => option),
    begin(fight, input) {
      for (const each of kept) fight.values[each.variable.slot] = each.rule.option.read(given(input, each));
      for (const { kind, side, option } of stocks) fight.stocks[side].open(kind, counts.safeParse(input[option]).data);
    },
    result(fight, input) {
      const changes = kept.flatMap((each) => {
        const value = each.rule.keep(fight.values[each.variable.slot] ?? 0);
        return value === given(input, each) ? [] : [[each.option, value] as const];
      });
      const totals = (which: "gained" | "lost"): BySide<Goods[]> | undefined => {
        const all = bySide((side) => fight.forces[side].map((_, nation) => fight.stocks[side].total(which, nation)));
        return SIDES.some((side) => all[side].some((goods) => Object.keys(goods).length > 0)) ? all : undefined;
      };
      const [gains, resourcesLost] = [totals("gained"), totals("lost")];
      return {
        ...(gains && { gains }),
        ...(resourcesLost && { resourcesLost }),
        ...(changes.length > 0 && { kept: Object.fromEntries(changes) }),
      };
    },
    muster(input, nations) {
      const filled: Input = {};
      const concerns: string[] = [];
      const isAmending = bothSides(nations).every((standing) => !standing?.treasury);
      for (const { kind, side, option } of stocks) {
        const typed = counts.safeParse(input[option]).data ?? [];
        filled[option] = input[side].map(({ name }, index, force) => {
          const treasury = nations[side][index]?.treasury;
          // A nation with two armies in the battle has one treasury.
          const isFirst = force.findIndex((party) => party.name === name) === index;
          return treasury ? (isFirst ? countOf(treasury, kind) : 0) : (typed[index] ?? 0);
        });
      }
      for (const { rule, side, option } of kept) {
        const onFile = prevailing(rule, input[side ?? "defender"], nations[side ?? "defender"]);
        const typed = input[option];
        if (onFile === undefined || typed === onFile) continue;
        if (!isKeptValue(typed)) filled[option] = onFile;
        else if (!isAmending)
          concerns.push(
            `${capitalised(option)} is given as ${quoted(traitOf(typed))}, but ${quoted(traitOf(onFile))} is on file.`,
          );
      }
      return { input: { ...input, ...filled }, notes: [], concerns };
    },
    spoils(input, { gains, resourcesLost, kept: changed = {} }) {
      return {
        gains: bySide((side) =>
          input[side].map((_, nation) =>
            plusGoods(gains?.[side][nation] ?? {}, resourcesLost?.[side][nation] ?? {}, -1),
          ),
        ),
        kept: kept.flatMap((each) => {
          const to = Object.hasOwn(changed, each.option) ? changed[each.option] : undefined;
          return to === undefined
            ? []
            : { name: each.rule.name, ...(each.side && { side: each.side }), from: given(input, each), to };
        }),
      };
    },
  };
}

/** The value with the most troops behind it, among the forces that are on file. */
function prevailing(rule: KeptRule, force: Force, standings: (Standing | undefined)[]): KeptValue | undefined {
  const behind = new Map<KeptValue, number>();
  for (const [index, standing] of standings.entries()) {
    if (!standing) continue;
    const traits = (rule.on === "place" && standing.ground) || standing.traits;
    const value = rule.read(Object.hasOwn(traits, rule.name) ? traits[rule.name] : undefined) ?? rule.usual;
    behind.set(value, (behind.get(value) ?? 0) + (force[index]?.troops ?? 0));
  }
  return [...behind].sort(([, a], [, b]) => b - a)[0]?.[0];
}
