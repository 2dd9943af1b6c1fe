import { grouped, listed, quoted } from "../../engine/words.ts";
import { type Envelope, envelopeSchema } from "../entry.ts";
import { inOrder, type Part, readPart } from "../export-reader.ts";
import { labelOn } from "../part-label.ts";
import { Flaw } from "./flaw.ts";

/** No verdict on the log: the files that were given do not make one whole export. */
export class BadParts extends Flaw {
  override name = "BadParts";
  readonly verdict: string;

  constructor(seq: number, verdict: string, why: string) {
    super(seq, why);
    this.verdict = verdict;
  }
}

/** A part, and its first entry. */
interface Opened {
  part: Part;
  first: Envelope;
}

/** Reads each line of an export, and throws `BadParts` if one part does not begin where the last ended. */
export async function* readJoined(parts: readonly Part[]): AsyncGenerator<unknown> {
  let previous: Opened | undefined;
  let due = 0;
  for (const part of await inOrder(parts)) {
    let isFirst = true;
    for await (const line of readPart(part)) {
      const first = isFirst ? envelopeSchema.safeParse(line).data : undefined;
      if (first) {
        await checkJoint(previous, { part, first }, due);
        previous = { part, first };
      }
      isFirst = false;
      due += 1;
      yield line;
    }
  }
  if (previous) await checkEnd(previous.part, due);
}

async function checkJoint(previous: Opened | undefined, { part, first }: Opened, due: number): Promise<void> {
  const both = `${quoted(previous?.part.name ?? "")} and ${quoted(part.name)}`;
  if (previous && previous.first.server !== first.server) {
    throw new BadParts(due, "These files are of two servers", `${both} are different logs. Check one at a time.`);
  }
  if (previous?.first.hash === first.hash) {
    const number = await numberOf(part);
    const verdict = `${number ? `Part ${number}` : "A part"} was given twice`;
    throw new BadParts(due, verdict, `${both} begin alike. Leave one out; if one is from an older export, that one.`);
  }
  if (first.seq < due) {
    throw new BadParts(
      due,
      "Two parts overlap",
      `${both} both hold entry ${grouped(first.seq)}. Use the parts of one export only.`,
    );
  }
  if (first.seq === due) return;
  const [before, after] = [previous ? await numberOf(previous.part) : 0, await numberOf(part)];
  const where = previous ? `between ${both}` : `before ${quoted(part.name)}`;
  const verdict = before === undefined || after === undefined ? missing() : missing(before + 1, after - 1);
  throw new BadParts(
    due,
    verdict,
    `There is a gap ${where}, from entry ${grouped(due)} to ${grouped(first.seq - 1)}. Is a part left out?`,
  );
}

async function checkEnd(last: Part, due: number): Promise<void> {
  const label = await labelOn(last);
  if (!label || due >= label.lines) return;
  const why = `This export came in ${label.of} parts, and nothing follows ${quoted(last.name)}. Is a part left out?`;
  throw new BadParts(due, missing(label.number + 1, label.of), why);
}

async function numberOf(part: Part): Promise<number | undefined> {
  return (await labelOn(part))?.number ?? (Number(/part ?(\d{1,3})(?!\d)/i.exec(part.name)?.[1]) || undefined);
}

function missing(from = 1, to = 0): string {
  const numbers = Array.from({ length: to - from + 1 }, (_, index) => `${from + index}`);
  if (numbers.length === 0) return "A part is missing";
  return numbers.length === 1 ? `Part ${from} is missing` : `Parts ${listed(numbers)} are missing`;
}
