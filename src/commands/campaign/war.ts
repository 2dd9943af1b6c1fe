import { z } from "zod";
import type { Game } from "../../campaign/game.ts";
import { parseNationName } from "../../campaign/register.ts";
import { declareWar, findOpenWar, foesNamed, peaceMeant } from "../../campaign/war/diplomacy.ts";
import { fighting, MAX_WAR_NAME, madePeace } from "../../campaign/war/wars.ts";
import type { BySide } from "../../engine/sides.ts";
import { SIDES } from "../../engine/sides.ts";
import { listed, shortened } from "../../engine/words.ts";
import type { Belligerent, Foe, War } from "../../log/ledger.ts";
import { field, type Suggestion, text } from "../../reading/fields.ts";
import { MAX_NATIONS } from "../../reading/forces/force.ts";
import { type Call, type Command, defineCommand } from "../framework/command.ts";
import { asAPlayer, declaration, peaceOffer, propose } from "../season/offers.ts";
import { enter } from "./enter.ts";
import { warName } from "./fields.ts";
import { offerNations, offerWars } from "./suggest.ts";

function nations(description: string): z.ZodType<string[]> {
  const parse = (typed: string): string[] =>
    typed
      .split(/[;；]/)
      .filter((name) => name.trim() !== "")
      .map((name) => (/^\s*<@!?\d+>\s*$/.test(name) ? name.trim() : parseNationName(name)));
  const parsed = z.array(z.string()).min(1, "It needs a name.").max(MAX_NATIONS, `The limit is ${MAX_NATIONS} a side.`);
  return field({ type: "text", description, example: "Norvane; Eskar" }, parse, parsed);
}

function offerAllies(typed: string, call: Call): Suggestion[] {
  const allies = typed.split(";").map((name) => name.trim());
  const offers = offerNations(allies.pop() ?? "", call);
  return offers
    .filter(({ value }) => !allies.includes(value))
    .map((offer) => ({ ...offer, value: [...allies, offer.value].join("; ") }));
}

function lineUp(members: Belligerent[]): string {
  const sides = SIDES.map((side) => members.filter((member) => member.side === side).map(({ name }) => name));
  return sides.map((names) => shortened(listed(names), 400)).join(" against ");
}

export const warDeclare: Command = defineCommand({
  name: "war declare",
  description: "Declare war for your nation or, as a moderator, for any",
  who: "anyone",
  input: z.object({
    attacker: nations("Who declares; allies after ;"),
    defender: nations("On whom; allies after ;"),
    name: text("What the war is called", "The Winter War", MAX_WAR_NAME).optional(),
    war: warName("A war to join").optional(),
  }),
  suggest: { attacker: offerAllies, defender: offerAllies, war: offerWars },
  run(input, call) {
    const read = (game: Game): [BySide<Foe[]>, War | undefined] => [
      foesNamed(game, input, call),
      input.war === undefined ? undefined : findOpenWar(game, input.war),
    ];
    if (asAPlayer(call, read(call.game)[0].attacker))
      return propose(call, (game) => declaration(game, call, input.name, ...read(game)));
    return enter(call, (game) => {
      const [foes, existing] = read(game);
      const declared = declareWar(game, foes, call.now, existing);

      const war = { ...declared, name: input.name ?? declared.name };
      return {
        ledger: { wars: [war] },
        title: `War ${war.id} ${existing ? "widens" : "is declared"}: ${war.name}`,
        lines: [lineUp(fighting(war))],
      };
    });
  },
});

export const warPeace: Command = defineCommand({
  name: "war peace",
  description: "Offer peace or, as a moderator, record it",
  who: "anyone",
  input: z.object({
    war: warName("The war").optional(),
    nation: text("The one nation that leaves it", "Eskar").optional(),
  }),
  suggest: { war: offerWars, nation: offerNations },
  run(terms, call) {
    const read = (game: Game): [War, Belligerent | undefined] => peaceMeant(game, terms, call.member);
    if (asAPlayer(call, fighting(read(call.game)[0])))
      return propose(call, (game) => peaceOffer(game, call, ...read(game)));
    return enter(call, (game) => {
      const [before, leaver] = read(game);
      const war = madePeace(before, call.now, leaver);
      const ledger = { wars: [war] };
      if (war.ended !== null)
        return {
          ledger,
          title: `War ${war.id} is over: ${war.name}`,
          lines: [["Peace was made ", { time: call.now }]],
        };

      return {
        ledger,
        title: `${leaver?.name} makes a separate peace`,
        lines: [`War ${war.id} goes on: ${lineUp(fighting(war))}`],
      };
    });
  },
});
