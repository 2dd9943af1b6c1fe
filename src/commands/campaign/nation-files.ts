import { z } from "zod";
import { servingNations } from "../../campaign/nations.ts";
import { enrol } from "../../campaign/register.ts";
import { type NationSheet, readNations, writeNations } from "../../campaign/spreadsheet.ts";
import { textFile } from "../../cards/message.ts";
import { askFirst, Refusal } from "../../engine/refusal.ts";
import { counted, grouped, listed, quoted, shortened } from "../../engine/words.ts";
import { oneOf, text } from "../../reading/fields.ts";
import { writeBriefly } from "../../reading/holding.ts";
import { type Command, defineCommand } from "../framework/command.ts";
import { upload } from "../framework/fields.ts";
import { checkRate } from "../framework/record.ts";
import { CHECK_LETTERS, openUpload, sheet } from "../framework/uploads.ts";
import { enter } from "./enter.ts";
import { SETTLED } from "./troops.ts";

const PREVIEWED = 8;

export const nationImport: Command = defineCommand({
  name: "nation import",
  description: "Register or update nations from a spreadsheet",
  who: "moderator",
  costly: true,
  input: z.object({
    file: upload("A CSV or .xlsx file with the nations' names and troops"),
    column: text("The heading of the troops, if it is not clear, or none", "Active personnel").optional(),
    scale: oneOf("What the troops are counted in", ["ones", "hundreds", "thousands", "millions"]).optional(),
    sheet,
  }),
  async run({ file, sheet, ...choices }, call) {
    checkRate(call);
    const { grids, unusualEncoding } = await openUpload(call.server, file, sheet);

    const nations = await readNations(grids, choices, call.game, call.catalogue);
    const { enrolments, read, ignored, skipped } = nations;
    if (enrolments.length === 0)
      throw new Refusal(["That file has no nation with troops.", ...leftOut(nations)].join("\n"));
    const inferred = [...nations.inferred, ...(unusualEncoding ? [CHECK_LETTERS] : [])];
    askFirst(call, inferred, "Import", preview(nations));

    const reply = await enter(call, (game) => {
      const ledger = enrol(game, enrolments, "import");
      const changed = new Set([
        ...ledger.nations.map(({ id }) => id),
        ...[...ledger.movements, ...(ledger.unitMovements ?? [])].map(({ nation }) => nation),
      ]);
      if (changed.size === 0) throw new Refusal(["That file would change nothing.", ...leftOut(nations)].join("\n"));
      const added = [...changed].filter((id) => !game.nations.has(id)).length;
      const tally = `${added} new, ${changed.size - added} updated, ${enrolments.length - changed.size} unchanged`;
      const lines = [
        tally,
        ...named("Columns read", read),
        ...leftOut(nations),
        ...(ledger.engagements ? [SETTLED] : []),
      ];
      return { ledger, title: `${counted(enrolments.length, "nation")} imported`, lines };
    });
    return { ...reply, data: { ...reply.data, read, ignored, skipped: [...skipped.totals, ...skipped.noFigure] } };
  },
});

function preview(nations: NationSheet): string {
  const { enrolments } = nations;
  const shown = enrolments.slice(0, PREVIEWED).map(({ name, troops, units }) => {
    const held =
      troops === undefined && !units ? "as on file" : writeBriefly({ troops: troops ?? 0, units: units ?? {} });
    return `${name}: ${shortened(held, 80)}`;
  });
  const more = enrolments.length > PREVIEWED ? [`… and ${grouped(enrolments.length - PREVIEWED)} more`] : [];
  return ["", ...shown, ...more, ...leftOut(nations), "", "Is this right? Nothing has been imported yet."].join("\n");
}

function leftOut({ ignored, skipped }: NationSheet): string[] {
  return [
    ...named("Skipped as totals", skipped.totals),
    ...named("Skipped for having no troops", skipped.noFigure),
    ...named("Columns not read", ignored),
  ];
}

/** As many as fit a line or two, and how many more there are. */
function named(label: string, names: string[]): string[] {
  const shown = names.slice(0, PREVIEWED).map((name) => quoted(shortened(name, 30)));
  const more = names.length > PREVIEWED ? [`${grouped(names.length - PREVIEWED)} more`] : [];
  return names.length > 0 ? [`${label}: ${listed([...shown, ...more])}`] : [];
}

export const nationExport: Command = defineCommand({
  name: "nation export",
  private: true,
  description: "The nations as a spreadsheet",
  who: "anyone",
  costly: true,
  input: z.object({}),
  run(_, { game, catalogue }) {
    const nations = servingNations(game);
    return {
      text: `${counted(nations.length, "nation")}. A moderator can edit this file and send it to /nation import.`,
      // Without the mark, Excel misreads accents.
      files: [textFile("nations.csv", `\ufeff${writeNations(nations, catalogue)}`)],
      private: true,
      data: { nations: nations.length },
    };
  },
});
