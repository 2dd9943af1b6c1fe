import { z } from "zod";
import type { BattleRecord, Game } from "../../campaign/game.ts";
import { type Attachment, type Message, mention } from "../../cards/message.ts";
import { sum } from "../../engine/arithmetic.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import { partiesOf } from "../../engine/ruleset.ts";
import { SIDES, troopsOf } from "../../engine/sides.ts";
import { counted } from "../../engine/words.ts";
import { proofCode } from "../../log/code.ts";
import type { Entry } from "../../log/entry.ts";
import { flag, oneOf } from "../../reading/fields.ts";
import { writeCsv } from "../../reading/sheets/write.ts";
import { entryPages } from "../../store/entries.ts";
import type { Records } from "../../store/schema.ts";
import { type Command, defineCommand } from "../framework/command.ts";
import { pack } from "./parts.ts";
import { summarise } from "./summary.ts";

/** The chain up to `last`, with the bodies of the `sealed` entries left blank. */
export async function* chainLines(
  records: Records,
  last: number,
  sealed: (entry: Entry) => boolean = () => false,
): AsyncGenerator<string> {
  for await (const page of entryPages(records, last)) {
    for (const entry of page) {
      yield `${JSON.stringify(entry.hidden && sealed(entry) ? { ...entry, body: null } : entry)}\n`;
    }
  }
}

const COLUMNS = [
  ...["number", "time", "ruleset", "action", "title", "status", "winner", "verdict"],
  ...SIDES.flatMap((side) => [side, `${side} troops`, `${side} losses`]),
  ...["rolled by", "code"],
];

function csvRow(row: BattleRecord, catalogue: Catalogue): (string | number)[] {
  const { battle, title, outcome, verdict, status } = summarise(row, catalogue);
  const parties = partiesOf(battle);
  const sides = SIDES.flatMap((side) => [
    parties[side].map(({ name }) => name).join("; "),
    (!row.hidden && troopsOf(parties[side])) || "",
    outcome?.losses ? sum(outcome.losses[side]) : "",
  ]);
  const facts = [row.number, new Date(row.at).toISOString(), row.ruleset, row.hidden ? "" : row.action, title, status];
  return [
    ...facts,
    outcome?.winner ?? "",
    verdict,
    ...sides,
    mention(row.roller),
    row.hidden ? "" : proofCode(row.hash),
  ];
}

async function* csvLines({ battles }: Game, catalogue: Catalogue): AsyncGenerator<string> {
  yield `\ufeff${writeCsv([COLUMNS])}`;
  for (const battle of battles.toReversed()) yield writeCsv([csvRow(battle, catalogue)]);
}

async function* laterParts(files: AsyncIterable<Attachment>, count: number): AsyncGenerator<Message> {
  let number = 1;
  for await (const file of files) yield { text: `Part ${++number} of ${count}`, files: [file], private: true };
}

export const exportLog: Command = defineCommand({
  name: "log export",
  description: "The whole log as a file, to check without the bot or to open in a spreadsheet",
  who: "anyone",
  costly: true,
  private: true,
  input: z.object({
    format: oneOf("jsonl is the checkable log; csv lists the battles", ["jsonl", "csv"]).default("jsonl"),
    public: flag("Leave hidden results out even for a moderator, so that the file can be shared").optional(),
  }),
  async run({ format, public: shareable }, call) {
    const { records, server, uploadLimit } = call;
    // A write, so that a server that has done nothing yet has a log to export.
    const game = await call.store.write(server, (log) => log.game);
    const last = game.seq;
    const hidden = new Set(game.battles.flatMap(({ number, hidden }) => (hidden ? number : [])));
    const whole = call.moderator && !shareable;
    const lines = (): AsyncIterable<string> =>
      format === "csv"
        ? csvLines(game, call.catalogue)
        : chainLines(records, last, ({ seq, battle }) => game.sealed.has(seq) || (!whole && hidden.has(battle)));
    const { count, files } = await pack(`umpire-${server}`, format, lines, uploadLimit);
    const first = await files.next();

    const warning =
      whole && hidden.size > 0
        ? `\n⚠️ It holds ${counted(hidden.size, "hidden result")}. For a file to share, add public:true.`
        : "";
    const log = `The log, with ${counted(last + 1, "entry", "entries")}. Check it with the page from /log verifier, or with umpire verify --file.${warning}`;
    const split = count > 1 ? `\nPart 1 of ${count}. Save them all: they belong together.` : "";
    return {
      text: `${format === "csv" ? "The battles, newest first." : log}${split}`,
      files: first.done ? [] : [first.value],
      more: laterParts(files, count),
      private: true,
    };
  },
});
