import { z } from "zod";
import { recounted } from "../../campaign/amounts.ts";
import { fightLines } from "../../campaign/free.ts";
import { directoryOf, findServing, refuseSharedNames } from "../../campaign/naming.ts";
import { edited, enrol, isUnchanged, parseAliases } from "../../campaign/register.ts";
import { traitsOf } from "../../campaign/traits.ts";
import { foeOf, madePeace, warsOf } from "../../campaign/war/wars.ts";
import { mention } from "../../cards/message.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import { NO_HOLDING } from "../../engine/holding.ts";
import { Refusal } from "../../engine/refusal.ts";
import { listed, shortened } from "../../engine/words.ts";
import type { Particulars } from "../../log/ledger.ts";
import { NAMED_COLOURS, parseColour } from "../../reading/colour.ts";
import { count, field, text } from "../../reading/fields.ts";
import { writeHolding } from "../../reading/holding.ts";
import { matching } from "../../reading/names.ts";
import { type Command, defineCommand } from "../framework/command.ts";
import { discordId } from "../framework/fields.ts";
import { traitLines } from "./army.ts";
import { enter, enterOrSeal, handoverWaits } from "./enter.ts";
import { amounts, clearing, nationName, newName, refuseTroops, traitsField, withCleared } from "./fields.ts";
import { offerNations } from "./suggest.ts";

const owner = discordId("member", "The member who plays it").optional();

const aliases = field(
  { type: "text", description: "Other names that it goes by", example: "UK, Britain" },
  parseAliases,
  z.array(z.string()),
).optional();

const colour = field(
  {
    type: "text",
    description: "Its colour on the map",
    example: "#3d8bc4",
    suggest: (typed) => matching(typed, Object.keys(NAMED_COLOURS)).map((value) => ({ value })),
  },
  parseColour,
  z.string(),
).optional();

const alliance = text("Nations with the same one are allies", "Entente", 60).optional();

export function particularLines({ aliases = [], owner, traits, alliance }: Particulars): string[] {
  return [
    ...(aliases.length > 0 ? [`Also called ${listed(aliases)}`] : []),
    owner === null ? "No owner" : `Owner: ${mention(owner)}`,
    ...(alliance ? [`Alliance: ${alliance}`] : []),
    ...traitLines(traits),
  ];
}

export function nationAdd(catalogue: Catalogue): Command {
  const traits = traitsOf(catalogue);
  const units = amounts(catalogue, "What else it holds", "12 battleships, 30 fighters", refuseTroops).optional();
  return defineCommand({
    name: "nation add",
    description: "Register a nation, so that its losses are kept",
    who: "moderator",
    input: z.object({
      name: newName("The nation"),
      troops: count("Its troops").optional(),
      owner,
      aliases,
      colour,
      units,
      ...traits.fields,
      alliance,
      traits: traitsField(catalogue),
    }),
    run: (input, call) =>
      enter(call, (game) => {
        const known = directoryOf(game).called(input.name);
        if (known && !known.retired) {
          throw new Refusal(`${known.name} is already registered. Change it with /nation edit or /nation adjust.`);
        }
        const { name, troops, owner, aliases, colour, alliance } = input;
        if (!known && troops === undefined && !input.units)
          throw new Refusal("Give its troops, its units or both. For a nation with nothing yet, write troops:0.");
        const units = input.units && recounted(name, known ?? NO_HOLDING, input.units).units;
        const ledger = enrol(
          game,
          [
            {
              name,
              troops,
              units,
              owner,
              aliases,
              colour,
              alliance,
              traits: { ...input.traits, ...traits.among(input) },
            },
          ],
          "add",
        );
        const title = known ? `${known.name} is back from retirement` : `${name} is registered`;
        return { ledger, title, lines: ledger.nations.flatMap(particularLines) };
      }),
  });
}

export function nationEdit(catalogue: Catalogue): Command {
  const known = traitsOf(catalogue);
  return defineCommand({
    name: "nation edit",
    description: "Change a nation's name, owner or traits",
    who: "moderator",
    input: z.object({
      name: nationName,
      rename: newName("Its new name").optional(),
      owner,
      aliases,
      colour,
      ...known.fields,
      alliance,
      traits: traitsField(catalogue),
      clear: clearing(["owner", "aliases", "alliance", ...known.names]),
    }),
    suggest: { name: offerNations },
    run: (input, call) =>
      enterOrSeal(call, (game) => {
        const before = findServing(game, input.name);
        const { rename: name = before.name, clear = [] } = input;

        const given = {
          ...known.among(input),
          ...(input.owner && { owner: input.owner }),
          ...(input.aliases && { aliases: "" }),
          ...(input.alliance && { alliance: input.alliance }),
        };
        const { owner, aliases, alliance, ...traits } = withCleared(given, clear);
        const waits = owner !== undefined && owner !== before.owner && handoverWaits(game, call, before);
        const later = waits ? [{ type: "handover", nation: before.id, owner } as const] : [];
        const edits = {
          owner: waits ? undefined : owner,
          alliance,
          colour: input.colour,
          aliases: aliases === null ? [] : input.aliases,
        };
        const after = { ...edited(before, { ...edits, traits: { ...input.traits, ...traits } }), name };
        refuseSharedNames(game, [after]);
        if (isUnchanged(before, after)) {
          if (waits) return { later, open: true };
          throw new Refusal("That would change nothing. Give a new name, owner or trait.");
        }
        const title = name === before.name ? `${name} is updated` : `${before.name} is now ${name}`;
        const lines = [...particularLines(after), ...(input.colour ? [`Colour: ${input.colour}`] : [])];
        return { now: { ledger: { nations: [after] }, title, lines }, later, open: true };
      }),
  });
}

export const nationRetire: Command = defineCommand({
  name: "nation retire",
  description: "Take a nation out of play, keeping its record",
  who: "moderator",
  input: z.object({ name: nationName }),
  suggest: { name: offerNations },
  run: (input, call) =>
    enter(call, (game) => {
      const nation = findServing(game, input.name);
      const wars = warsOf(game, [foeOf(nation)]).map((war) => madePeace(war, call.now, foeOf(nation)));
      return {
        ledger: { nations: [{ ...edited(nation, { traits: {} }), retired: true }], wars },
        title: `${nation.name} is retired`,
        lines: [
          `It had ${shortened(writeHolding(nation), 300)}. /nation add brings it back.`,
          ...fightLines(game, nation),
          ...wars.map(({ id, name, ended }) => `${ended === null ? "It leaves" : "This ends"} war ${id}, ${name}.`),
        ],
      };
    }),
});
