import { z } from "zod";
import { parseNationName } from "../../campaign/register.ts";
import { declareWar, findOpenWar, foesNamed, makePeace } from "../../campaign/war/diplomacy.ts";
import { fighting, MAX_WAR_NAME } from "../../campaign/war/wars.ts";
import { SIDES } from "../../engine/sides.ts";
import { listed, shortened } from "../../engine/words.ts";
import type { Belligerent } from "../../log/ledger.ts";
import { field, type Suggestion, text } from "../../reading/fields.ts";
import { MAX_NATIONS } from "../../reading/forces/force.ts";
import { type Call, type Command, defineCommand } from "../framework/command.ts";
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
  description: "Record a declaration of war",
  who: "moderator",
  input: z.object({
    attacker: nations("Who declares; allies after ;"),
    defender: nations("On whom; allies after ;"),
    name: text("What the war is called", "The Winter War", MAX_WAR_NAME).optional(),
    war: warName("A war to join").optional(),
  }),
  suggest: { attacker: offerAllies, defender: offerAllies, war: offerWars },
  run: (input, call) =>
    enter(call, (game) => {
      const foes = foesNamed(game, input, call);
      const existing = input.war === undefined ? undefined : findOpenWar(game, input.war);
      const declared = declareWar(game, foes, call.now, existing);

      const war = { ...declared, name: input.name ?? declared.name };
      return {
        ledger: { wars: [war] },
        title: `War ${war.id} ${existing ? "widens" : "is declared"}: ${war.name}`,
        lines: [lineUp(fighting(war))],
      };
    }),
});

export const warPeace: Command = defineCommand({
  name: "war peace",
  description: "End a war, or make a separate peace",
  who: "moderator",
  input: z.object({
    war: warName("The war").optional(),
    nation: text("The one nation that leaves it", "Eskar").optional(),
  }),
  suggest: { war: offerWars, nation: offerNations },
  run: (terms, call) =>
    enter(call, (game) => {
      const { war, leaver } = makePeace(game, terms, call.now);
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
    }),
});
