import { z } from "zod";
import { edited, enrol, findServing, isUnchanged } from "../../campaign/register.ts";
import type { Traits } from "../../campaign/traits.ts";
import { madePeace } from "../../campaign/wars.ts";
import { mention } from "../../cards/message.ts";
import { Refusal } from "../../engine/refusal.ts";
import { capitalised, grouped } from "../../engine/words.ts";
import type { Particulars } from "../../log/ledger.ts";
import { count, listOf } from "../../reading/fields.ts";
import { nameKey } from "../../reading/names.ts";
import { allNations, nationsNamed } from "../../store/ledger/nations.ts";
import { warsOf } from "../../store/ledger/wars.ts";
import { type Command, defineCommand } from "../framework/command.ts";
import { discordId } from "../framework/fields.ts";
import { enter } from "./enter.ts";
import { nationName, newName, offerNations } from "./fields.ts";

const owner = discordId("member", "The member who plays it").optional();

export function particularLines({ owner, traits }: Particulars): string[] {
  const known = Object.entries(traits).map(([trait, value]) => `${capitalised(trait)}: ${value}`);
  return [owner === null ? "No owner" : `Owner: ${mention(owner)}`, ...known];
}

export function nationAdd(traits: Traits): Command {
  return defineCommand({
    name: "nation add",
    description: "Register a nation, so that its losses are kept",
    who: "moderator",
    input: z.object({ name: newName("The nation"), troops: count("Its troops"), owner, ...traits.fields }),
    run: (input, call) =>
      enter(call, async (records) => {
        const onFile = await allNations(records);
        const known = onFile.find(({ key }) => key === nameKey(input.name));
        if (known && !known.retired) {
          throw new Refusal(`${known.name} is already registered. Change it with /nation edit or /nation adjust.`);
        }
        const { name, troops, owner } = input;
        const ledger = await enrol(records, onFile, [{ name, troops, owner, traits: traits.among(input) }], "add");
        const title = known ? `${known.name} is back from retirement` : `${name} is registered`;
        return { ledger, title, lines: ledger.nations.flatMap(particularLines) };
      }),
  });
}

export function nationEdit(known: Traits): Command {
  const clearable = Object.fromEntries(["owner", ...known.names].map((name) => [name, `No ${name} on file`]));
  return defineCommand({
    name: "nation edit",
    description: "Change a nation's name, owner or traits",
    who: "moderator",
    input: z.object({
      name: nationName,
      rename: newName("Its new name").optional(),
      owner,
      ...known.fields,
      clear: listOf("What to take off its file", clearable, "owner").optional(),
    }),
    suggest: { name: offerNations },
    run: (input, call) =>
      enter(call, async (records) => {
        const before = await findServing(records, input.name);
        const { rename: name = before.name, clear = [] } = input;
        const [namesake] = await nationsNamed(records, [name]);
        if (namesake && namesake.id !== before.id)
          throw new Refusal(`${namesake.name} is already registered. Choose another name.`);
        const given = { ...known.among(input), ...(input.owner && { owner: input.owner }) };
        const both = clear.find((cleared) => cleared in given);
        if (both) throw new Refusal(`That both sets and clears ${both}. Do one or the other.`);

        const { owner, ...traits } = { ...given, ...Object.fromEntries(clear.map((cleared) => [cleared, null])) };
        const after = { ...edited(before, { owner, traits }), name };
        if (isUnchanged(before, after))
          throw new Refusal("That would change nothing. Give a new name, owner or trait.");
        const title = name === before.name ? `${name} is updated` : `${before.name} is now ${name}`;
        return { ledger: { nations: [after] }, title, lines: particularLines(after) };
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
    enter(call, async (records) => {
      const nation = await findServing(records, input.name);
      const wars = (await warsOf(records, [nation.name])).map((war) => madePeace(war, call.now, nation.name));
      return {
        ledger: { nations: [{ ...edited(nation, { traits: {} }), retired: true }], wars },
        title: `${nation.name} is retired`,
        lines: [
          `It had ${grouped(nation.troops)} troops. /nation add brings it back.`,
          ...wars.map(({ id, name, ended }) => `${ended === null ? "It leaves" : "This ends"} war ${id}, ${name}.`),
        ],
      };
    }),
});
