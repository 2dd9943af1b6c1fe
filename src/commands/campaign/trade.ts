import { z } from "zod";
import { buy, give, onSale, pricesOf } from "../../campaign/economy/trade.ts";
import type { Game, Nation } from "../../campaign/game.ts";
import { findServing } from "../../campaign/naming.ts";
import { servingNations } from "../../campaign/nations.ts";
import { unitKindsOf } from "../../campaign/traits.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import { type Goods, goodsOf } from "../../engine/economy.ts";
import { unitsAmong } from "../../engine/holding.ts";
import { Ambiguity, Refusal } from "../../engine/refusal.ts";
import type { Options } from "../../engine/ruleset.ts";
import { grouped, quoted } from "../../engine/words.ts";
import { attempt } from "../../reading/attempt.ts";
import { parseCount } from "../../reading/count.ts";
import { type Suggestion, text } from "../../reading/fields.ts";
import { type Amounts, parseAmounts, writeUnit, writeUnits } from "../../reading/holding.ts";
import { matching } from "../../reading/names.ts";
import { type Call, type Command, defineCommand } from "../framework/command.ts";
import { enter } from "./enter.ts";
import { amounts } from "./fields.ts";
import { offerNations } from "./suggest.ts";

const READINGS_SHOWN = 5;
export const ownNation: z.ZodOptional<z.ZodType<string>> = text(
  "Which of your nations, if you have several",
  "Norvane",
).optional();

/** The nation that the caller is acting for: their own or, for a moderator, one that nobody plays. */
export function actingFor(game: Game, { member, moderator }: Call, typed: string | undefined): Nation {
  if (typed === undefined) {
    const own = servingNations(game).filter(({ owner }) => owner === member);
    const [only, second] = own;
    if (only && !second) return only;
    if (!only)
      throw new Refusal(
        moderator ? "Say which nation, since you play none." : "You do not play a nation here.",
        moderator ? "nation" : undefined,
      );
    throw new Ambiguity(
      "For which of your nations?",
      own.slice(0, READINGS_SHOWN).map(({ name }) => ({ label: name, options: { nation: name } })),
    );
  }
  const named = findServing(game, typed);
  if (named.owner === member || (named.owner === null && moderator)) return named;
  throw new Refusal(
    `Only ${named.owner === null ? "a moderator" : `${named.name}'s owner`} can spend what ${named.name} has.`,
  );
}

function goodsIn({ troops, units }: Amounts): Goods {
  if ([troops, ...Object.values(units)].some((amount) => amount?.sign === "-" || amount?.sign === "=")) {
    throw new Refusal("Write just how many, with no sign.", "what");
  }
  const counts = Object.fromEntries(Object.entries(units).map(([kind, { count }]) => [kind, count]));
  const goods = unitsAmong(goodsOf({ troops: troops?.count ?? 0, units: counts }));
  if (Object.keys(goods).length === 0) throw new Refusal("That is nothing.", "what");
  return goods;
}

/** What is for sale, with its price and how many the nation can afford. A count that has been typed is kept. */
function offerGoods(typed: string, call: Call, options: Options): Suggestion[] {
  const buyer = attempt(() => actingFor(call.game, call, options.nation ? String(options.nation) : undefined));
  const [, earlier = "", figure = "", word = ""] =
    /^(.*\p{L}.*[,;] *)?(\d[\d,. ]*(?:[km](?!\p{L}))?)? *(.*)$/isu.exec(typed) ?? [];
  const typedCount = figure ? attempt(() => parseCount(figure.trim())) : undefined;
  const prices = pricesOf(call.game, call.catalogue);
  const kinds = matching(
    word,
    prices.map(({ kind }) => kind),
  );
  return prices
    .filter(({ kind }) => kinds.includes(kind))
    .flatMap((price) => {
      const count = typeof typedCount === "number" && typedCount > 0 ? typedCount : price.lot;
      const most = buyer instanceof Refusal ? undefined : price.affordable(buyer.units);
      const offer = (some: number, note: string): Suggestion => ({
        value: earlier + writeUnit(price.kind, some),
        meaning: writeUnits(price.cost(some)) + note,
      });
      if (most === undefined) return [offer(count, "")];
      return [
        offer(count, `; you can afford ${grouped(most)}`),
        ...(most > 0 && most !== count && !earlier ? [offer(most, ", the most you can afford")] : []),
      ];
    });
}

export const buyCommand: Command = defineCommand({
  name: "buy",
  description: "Recruit troops or buy units for your nation",
  who: "anyone",
  input: z.object({ what: text("Such as 5,000 troops, 3 tanks", "5,000 troops"), nation: ownNation }),
  suggest: { what: offerGoods, nation: offerNations },
  run: (input, call) =>
    enter(call, (game) => {
      const prices = pricesOf(game, call.catalogue);
      if (prices.length === 0) throw new Refusal(onSale(prices));
      const buyer = actingFor(game, call, input.nation);
      const forSale = unitKindsOf(call.catalogue).filter(({ name }) => prices.some(({ kind }) => kind === name));
      const wanted = attempt(() => parseAmounts(input.what, forSale));
      if (wanted instanceof Refusal)
        throw new Refusal(
          `${quoted(input.what)} is not a number and then something that is for sale.\n${onSale(prices)}`,
        );
      const goods = goodsIn(wanted);
      const { ledger, later, paid } = buy(game, call.catalogue, buyer, goods);
      const lines = Object.keys(later).length > 0 ? ["That joins its reserve when the turn ends."] : [];
      return { ledger, title: `${buyer.name} buys ${writeUnits(goods)} for ${writeUnits(paid)}`, lines };
    }),
});

export function giveCommand(catalogue: Catalogue): Command {
  return defineCommand({
    name: "give",
    description: "Give another nation resources, troops or units",
    who: "anyone",
    input: z.object({
      to: text("The nation that gets them", "Eskar"),
      what: amounts(catalogue, "Such as 50 gold, or 5,000 troops", "5,000 troops"),
      nation: ownNation,
    }),
    suggest: { to: offerNations, nation: offerNations },
    run: (input, call) =>
      enter(call, (game) => {
        const [giver, receiver] = [actingFor(game, call, input.nation), findServing(game, input.to)];
        const goods = goodsIn(input.what);
        const { ledger, later } = give(game, call.catalogue, giver, receiver, goods);
        const lines =
          Object.keys(later).length > 0
            ? [`When the turn ends, ${writeUnits(later)} will change hands, or as many as its reserve then has.`]
            : [];
        return { ledger, title: `${giver.name} gives ${receiver.name} ${writeUnits(goods)}`, lines };
      }),
  });
}
