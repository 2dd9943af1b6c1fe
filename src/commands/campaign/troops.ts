import { z } from "zod";
import { move } from "../../campaign/movements.ts";
import { findServing } from "../../campaign/naming.ts";
import { replenish, TooSoon } from "../../campaign/replenish.ts";
import type { Span } from "../../cards/message.ts";
import { sum } from "../../engine/arithmetic.ts";
import { Refusal } from "../../engine/refusal.ts";
import { grouped, listed } from "../../engine/words.ts";
import { MAX_TROOPS, parseCount } from "../../reading/count.ts";
import { count, field } from "../../reading/fields.ts";
import { type Command, defineCommand, type Reply } from "../framework/command.ts";
import { reason } from "../framework/fields.ts";
import { currentSettings } from "../framework/server-setup.ts";
import { enter } from "./enter.ts";
import { nationName, offerNations } from "./fields.ts";

const WARS_NAMED = 10;

function parseAdjustment(typed: string): { by: number } | { to: number } {
  const [, sign, figure = ""] = /^([-−–+=]?)(.*)$/s.exec(typed.normalize("NFKC").trim()) ?? [];
  const troops = parseCount(figure.trim());
  if (sign === "=") return { to: troops };
  if (sign) return { by: sign === "+" ? troops : -troops };
  throw new Refusal(`That could mean two things. Write +${figure} to add them, or =${figure} to set the total.`);
}

export const nationAdjust: Command = defineCommand({
  name: "nation adjust",
  description: "Add, remove or set a nation's troops, with a reason",
  who: "moderator",
  input: z.object({
    name: nationName,
    troops: field(
      { type: "text", description: "+5k adds, -5k removes, =5k sets the total", example: "+5,000" },
      parseAdjustment,
      z.union([z.object({ by: z.int() }), z.object({ to: z.int() })]),
    ),
    reason,
  }),
  suggest: { name: offerNations },
  run: ({ name, troops, reason }, call) =>
    enter(call, async (records) => {
      const nation = await findServing(records, name);
      const amount = "by" in troops ? troops.by : troops.to - nation.troops;
      const movement = move(nation, amount, { cause: "adjust", reason });
      const has = `${nation.name} has ${grouped(nation.troops)}`;
      if (amount === 0) throw new Refusal(`${has}, so that would change nothing.`);
      if (movement.total < 0)
        throw new Refusal(`${has}, so it cannot lose ${grouped(-amount)}. Write =0 to take them all.`);
      if (movement.total > MAX_TROOPS) throw new Refusal(`${has}, and the limit is ${grouped(MAX_TROOPS)}.`);
      return {
        ledger: { movements: [movement] },
        title: `${nation.name}'s troops are adjusted`,
        lines: [`Reason: ${reason}`],
      };
    }),
});

export const nationReplenish: Command = defineCommand({
  name: "nation replenish",
  description: "Make good a nation's battle losses",
  who: "moderator",
  input: z.object({ name: nationName, troops: count("How many; all if left out").optional() }),
  suggest: { name: offerNations },
  async run({ name, troops }, call) {
    try {
      return await enter(call, async (records) => {
        const nation = await findServing(records, name);
        const ledger = await replenish(records, nation, {
          troops,
          now: call.now,
          games: call.catalogue.games,
          setting: currentSettings(call),
        });
        const left = nation.missing - sum((ledger.movements ?? []).map(({ amount }) => amount));
        const lines = [left > 0 ? `${grouped(left)} are still to be replenished.` : "Nothing is left to replenish."];
        return { ledger, title: `${nation.name} is replenished`, lines };
      });
    } catch (error) {
      if (error instanceof TooSoon) return notYet(error);
      throw error;
    }
  },
});

function notYet({ wait: { nation, until, wars, ready } }: TooSoon): Reply {
  const open = wars.slice(0, WARS_NAMED).map(({ id, name }) => `war ${id} (${name})`);
  if (wars.length > WARS_NAMED) open.push(`${wars.length - WARS_NAMED} more`);
  const why: Span[] = Number.isFinite(until)
    ? [`${nation} has not been at peace for long enough. It may replenish from `, { time: until }, "."]
    : [`${nation} cannot replenish while it is in ${listed(open)}. Record peace with /war peace.`];
  const some = ready > 0 ? [` Only ${grouped(ready)} of its losses may be replenished now.`] : [];
  return { text: [...why, ...some], private: true, refused: true };
}
