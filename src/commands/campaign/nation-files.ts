import { z } from "zod";
import { enrol } from "../../campaign/register.ts";
import { readNations, writeNations } from "../../campaign/spreadsheet.ts";
import { traitsOf } from "../../campaign/traits.ts";
import { textFile } from "../../cards/message.ts";
import { Refusal } from "../../engine/refusal.ts";
import { counted, listed, quoted, shortened } from "../../engine/words.ts";
import { decodeText } from "../../reading/decode.ts";
import { allNations } from "../../store/ledger/nations.ts";
import { type Command, defineCommand } from "../framework/command.ts";
import { upload } from "../framework/fields.ts";
import { checkRate } from "../framework/record.ts";
import { enter } from "./enter.ts";

export const nationImport: Command = defineCommand({
  name: "nation import",
  description: "Register or update nations from a spreadsheet",
  who: "moderator",
  input: z.object({ file: upload("A CSV with name and troops columns") }),
  async run({ file }, call) {
    checkRate(call);
    const text = decodeText(await file.read());
    return enter(call, async (records) => {
      const onFile = await allNations(records);
      const { enrolments, ignored } = readNations(text, onFile, traitsOf(call.catalogue));
      const ledger = await enrol(records, onFile, enrolments, "import");
      const unread = ignored.length > 0 ? [`Columns not read: ${shortened(listed(ignored.map(quoted)), 200)}`] : [];
      const changed = new Set([...ledger.nations.map(({ id }) => id), ...ledger.movements.map(({ nation }) => nation)]);
      if (changed.size === 0) throw new Refusal(["That file would change nothing.", ...unread].join(" "));
      const added = [...changed].filter((id) => id > onFile.length).length;
      const tally = `${added} new, ${changed.size - added} updated, ${enrolments.length - changed.size} unchanged`;
      return { ledger, title: `${counted(enrolments.length, "nation")} imported`, lines: [tally, ...unread] };
    });
  },
});

export const nationExport: Command = defineCommand({
  name: "nation export",
  private: true,
  description: "The nations as a spreadsheet",
  who: "anyone",
  input: z.object({}),
  async run(_, { records, catalogue }) {
    const nations = (await allNations(records)).filter(({ retired }) => !retired);
    return {
      text: `${counted(nations.length, "nation")}. A moderator can edit this file and send it to /nation import.`,
      // Without the mark, Excel misreads accents.
      files: [textFile("nations.csv", `\ufeff${writeNations(nations, traitsOf(catalogue))}`)],
      private: true,
      data: { nations: nations.length },
    };
  },
});
