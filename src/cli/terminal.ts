import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { styleText } from "node:util";
import { type Pen, plainLine, plainSpan, spansOf, writeCard } from "../cards/layout/plain.ts";
import type { Attachment, Button, Line, Message } from "../cards/message.ts";
import { messagesOf, type Reply } from "../commands/framework/command.ts";

const colourful = process.stdout.isTTY && process.stdout.hasColors();
const bold = (text: string): string => (colourful ? styleText("bold", text) : text);

const pen: Pen = {
  heading: bold,
  line: (line: Line) =>
    spansOf(line)
      .map((span) => (typeof span !== "string" && "strong" in span ? bold(span.strong) : plainSpan(span)))
      .join(""),
  indent: "  ",
};

export function jsonOf(reply: Reply): Record<string, unknown> {
  const text = plainLine(reply.text ?? "");
  const buttons = buttonsOf(reply).map(({ id, label }) => ({ id, label }));
  const more = { ...(buttons.length > 0 && { buttons }), ...(reply.form && { form: reply.form }) };
  if (reply.refused) return { ok: false, error: text, ...reply.data, ...more };
  return { ok: true, ...(reply.data ?? { text: reply.card ? writeCard(reply.card) : text }), ...more };
}

export function buttonsOf(reply: Reply): Button[] {
  return messagesOf(reply).flatMap(({ buttons = [] }) => buttons);
}

/** Never over a file that is already there. */
function save({ name, data }: Attachment, folder: string): string {
  mkdirSync(folder, { recursive: true });
  let path = join(folder, name);
  for (let copy = 2; existsSync(path); copy++) path = join(folder, name.replace(/(\.\w+(\.gz)?)?$/, `-${copy}$1`));
  writeFileSync(path, data);
  return path;
}

/** A file that is the whole answer is saved here and now. One that only goes with a card is saved if there is an `out`. */
export function saveFiles(reply: Reply, out: string | undefined): { saved: string[]; left: string[] } {
  const saved: string[] = [];
  const left: string[] = [];
  for (const { files = [], card } of messagesOf(reply)) {
    for (const file of files) {
      if (card && out === undefined) left.push(file.name);
      else saved.push(save(file, out ?? "."));
    }
  }
  return { saved, left };
}

export function writeReply(reply: Reply, out: string | undefined): string {
  const write = ({ card, text = "" }: Message): string => (card ? writeCard(card, pen) : pen.line(text));
  const { saved, left } = saveFiles(reply, out);
  return [
    ...messagesOf(reply).map(write),
    ...saved.map((path) => `Saved ${path}`),
    left.length > 0 ? `Attached: ${left.join(", ")} (saved only with --out <folder>)` : "",
  ]
    .filter(Boolean)
    .join("\n\n");
}
