import { z } from "zod";
import { adjust } from "../../campaign/adjust.ts";
import { fightLines } from "../../campaign/free.ts";
import { findServing } from "../../campaign/naming.ts";
import { replenish, TooSoon } from "../../campaign/replenish.ts";
import type { Span } from "../../cards/message.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import { type Holding, isEmpty } from "../../engine/holding.ts";
import { Refusal } from "../../engine/refusal.ts";
import { listed } from "../../engine/words.ts";
import { parseCount } from "../../reading/count.ts";
import { count, field, flag } from "../../reading/fields.ts";
import { type Amount, writeBriefly } from "../../reading/holding.ts";
import { type Command, defineCommand, type Reply } from "../framework/command.ts";
import { reason } from "../framework/fields.ts";
import { currentSettings } from "../framework/server-setup.ts";
import { enter } from "./enter.ts";
import { amount, amounts, nationName, refuseTroops } from "./fields.ts";
import { offerNations } from "./suggest.ts";

const WARS_NAMED = 10;
export const SETTLED = "A new total settles the losses before it: they cannot be replenished, and no wounded return.";

function parseAdjustment(typed: string): Amount {
  const [, sign, figure = ""] = /^([-−–+=]?)(.*)$/s.exec(typed.normalize("NFKC").trim()) ?? [];
  const count = parseCount(figure.trim());
  if (sign) return { sign: sign === "+" || sign === "=" ? sign : "-", count };
  throw new Refusal(`That could mean two things. Write +${figure} to add them, or =${figure} to set the total.`);
}

export function nationAdjust(catalogue: Catalogue): Command {
  return defineCommand({
    name: "nation adjust",
    description: "Add, remove or set a nation's troops or units, with a reason",
    who: "moderator",
    input: z.object({
      name: nationName,
      troops: field(
        { type: "text", description: "+5k adds, -5k removes, =5k sets the total", example: "+5,000" },
        parseAdjustment,
        amount,
      ).optional(),
      units: amounts(catalogue, "The same for units", "+2 cruisers, =30 fighters", refuseTroops).optional(),
      settle: flag("Count what is added against what is still to be replenished").optional(),
      reason,
    }),
    suggest: { name: offerNations },
    run: ({ name, troops, units, settle = false, reason }, call) =>
      enter(call, (game) => {
        const nation = findServing(game, name);
        const { ledger, owed, wroteOff } = adjust(
          game,
          nation,
          { troops, units: units?.units ?? {} },
          { reason, settle },
        );
        const moved = [...(ledger.movements ?? []), ...(ledger.unitMovements ?? [])];
        const takesAway = moved.some((movement) => movement.amount < 0);
        const hint = settle || takesAway || wroteOff ? "" : " With settle:true, what is added counts against that.";
        return {
          ledger,
          title: `${nation.name}'s ${units ? "holdings" : "troops"} are adjusted`,
          lines: [
            `Reason: ${reason}`,
            ...(wroteOff ? [SETTLED] : []),
            ...(settle || !isEmpty(owed) ? [`${owedLine(owed)}${hint}`] : []),
            ...(takesAway ? fightLines(game, nation) : []),
          ],
        };
      }),
  });
}

export function nationReplenish(catalogue: Catalogue): Command {
  return defineCommand({
    name: "nation replenish",
    description: "Make good a nation's battle losses: all of them, unless you say how many",
    who: "moderator",
    input: z.object({
      name: nationName,
      troops: count("How many troops").optional(),
      units: amounts(catalogue, "How many units", "2 cruisers", refuseTroops).optional(),
    }),
    suggest: { name: offerNations },
    async run({ name, troops, units }, call) {
      const counts = Object.entries(units?.units ?? {});
      if (counts.some(([, { sign }]) => sign === "-" || sign === "="))
        throw new Refusal("Give just the number to bring back, with no sign.", "units");
      const some = { troops: troops ?? 0, units: Object.fromEntries(counts.map(([kind, { count }]) => [kind, count])) };
      try {
        return await enter(call, (game) => {
          const nation = findServing(game, name);
          const { ledger, owed } = replenish(game, nation, {
            wanted: troops === undefined && !units ? undefined : some,
            now: call.now,
            games: call.catalogue.games,
            setting: currentSettings(call),
            accepted: call.accepted,
          });
          return { ledger, title: `${nation.name} is replenished`, lines: [owedLine(owed)] };
        });
      } catch (error) {
        if (error instanceof TooSoon) return notYet(error);
        throw error;
      }
    },
  });
}

function owedLine(owed: Holding): string {
  return isEmpty(owed) ? "Nothing is left to replenish." : `${writeBriefly(owed)} are still to be replenished.`;
}

function notYet({ wait: { nation, until, wars, ready } }: TooSoon): Reply {
  const open = wars.slice(0, WARS_NAMED).map(({ id, name }) => `war ${id} (${name})`);
  if (wars.length > WARS_NAMED) open.push(`${wars.length - WARS_NAMED} more`);
  const why: Span[] = Number.isFinite(until)
    ? [`${nation} has not been at peace for long enough. It may replenish from `, { time: until }, "."]
    : [`${nation} cannot replenish while it is in ${listed(open)}. Record peace with /war peace.`];
  const some = isEmpty(ready) ? [] : [` Only ${writeBriefly(ready)} of its losses may be replenished now.`];
  return { text: [...why, ...some], private: true, refused: true };
}
