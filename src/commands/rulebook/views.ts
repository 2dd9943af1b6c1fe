import { z } from "zod";
import { findRulebook } from "../../battles/rulebooks.ts";
import type { Line } from "../../cards/message.ts";
import { economySections, optionsSection, rulebookText } from "../../cards/rulebook.ts";
import { type Catalogue, compileVersion, onOffer } from "../../engine/catalogue.ts";
import { Refusal } from "../../engine/refusal.ts";
import { integer, pick } from "../../reading/fields.ts";
import { type Command, defineCommand, numberIn, type Press } from "../framework/command.ts";
import { name, suggestRulebooks } from "./name.ts";

export const list: Command = defineCommand({
  name: "rulebook list",
  description: "This server's own games",
  who: "anyone",
  private: true,
  input: z.object({}),
  run(_, { catalogue, setup }) {
    const own = catalogue.rulesets.filter(({ rulebook }) => rulebook);
    const lines = own.map(
      (game): Line => [
        { strong: game.name },
        ` · ${game.id} · version ${game.version}${game.actions.length === 0 ? " · an economy" : setup.games.includes(game) ? "" : " · turned off"}`,
      ],
    );
    const none = "This server has no rulebook. A moderator can start from /rulebook example.";
    return {
      card: {
        title: "This server's own rules",
        tone: "neutral",
        lead: lines.length > 0 ? lines : [none],
        footer: lines.length > 0 ? ["/rulebook show gives the text of one"] : [],
      },
      private: true,
      data: {
        rulebooks: own.map(({ id, name, version, rulebook }) => ({ id, name, version, digest: rulebook?.digest })),
      },
    };
  },
});

export const show: Command = defineCommand({
  name: "rulebook show",
  description: "Read the rules of one of this server's own games",
  who: "anyone",
  private: true,
  input: z.object({ name, version: integer("An earlier version", { min: 1, max: 1_000_000 }).optional() }),
  suggest: { name: suggestRulebooks },
  run({ name, version: wanted }, { catalogue }) {
    const versions = catalogue.rulebooks.filter(({ text }) => text !== null);
    const latest = findRulebook(versions, name);
    const shown = versions.find(
      ({ ruleset, version }) => ruleset === latest.ruleset && version === (wanted ?? latest.version),
    );
    if (!shown?.text) throw new Refusal(`The latest is version ${latest.version}.`, "version");
    const { ruleset: id, version, digest, text } = shown;
    const ruleset = compileVersion(catalogue, shown);
    const isOffered = onOffer(catalogue.rulebooks).includes(shown);
    const standing = isOffered
      ? "This server's own rules"
      : shown === latest
        ? "No longer offered"
        : `Replaced: the latest is version ${latest.version}`;
    return {
      ...rulebookText(`${id}-v${version}`, text),
      card: {
        title: `${ruleset.name} · version ${version}`,
        tone: isOffered ? "neutral" : "muted",
        lead: [[{ strong: standing }]],
        sections: isOffered
          ? [...economySections(ruleset), ...ruleset.actions.map((action) => optionsSection(id, action))]
          : [],
        footer: [`Digest ${digest.slice(0, 16)}`],
      },
      private: true,
      data: { rulebook: { id, name: ruleset.name, version, digest }, text },
    };
  },
});

/** `rules:<rulebook>:<version>`, on the card of a battle that was fought under it. */
export const rulesPress: Press = {
  verb: "rules",
  run: ([name, version], call) => show.run({ name: name ?? "", version: numberIn(version) }, call),
};

export function example(catalogue: Catalogue): Command {
  const starters = catalogue.language?.starters ?? [];
  const meanings = Object.fromEntries(starters.map(({ id, description }) => [id, description]));
  return defineCommand({
    name: "rulebook example",
    description: "A starter rulebook to change into your own",
    who: "manager",
    private: true,
    input: z.object({ name: pick("Which starter; leave it out to see them all", meanings).optional() }),
    run({ name }) {
      const starter = starters.find(({ id }) => id === name);
      if (starter) {
        const buttons = [{ id: `rulebook:start:${starter.id}`, label: "Make it mine", style: "primary" } as const];
        return {
          ...rulebookText(starter.id, starter.text),
          buttons,
          private: true,
          data: { name, text: starter.text },
        };
      }
      return {
        card: {
          title: "Starter rulebooks",
          tone: "neutral",
          lead: starters.map(({ id, description }) => [{ strong: id }, ` · ${description}`]),
          footer: ["A button opens one to change. /rulebook example name: gives it as a file"],
        },
        buttons: starters.map(({ id }) => ({ id: `rulebook:start:${id}`, label: id })),
        private: true,
        data: { examples: starters },
      };
    },
  });
}
