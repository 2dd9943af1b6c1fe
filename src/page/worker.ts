import "./jitless.ts";
import { onPhone } from "../cards/layout/fold.ts";
import type { Card } from "../cards/message.ts";
import { sum } from "../engine/arithmetic.ts";
import { Refusal } from "../engine/refusal.ts";
import { type Checked, checkExport } from "../log/check/export.ts";
import { Flaw } from "../log/check/flaw.ts";
import { parseReference } from "../log/code.ts";
import type { Part } from "../log/export-reader.ts";
import { builtIn } from "../rulesets/index.ts";
import { namesIn, type Row, rowOf } from "./battle-list.ts";
import { type Finding, foundMessages } from "./found.ts";
import { lookUp, rulebooksOn } from "./look-up.ts";
import { battleIndex } from "./search.ts";
import { boxing } from "./shelf.ts";
import { suspectOf } from "./suspect.ts";
import { flawCard, summaryCard, unknownCard } from "./verdicts.ts";

// Everything that reads an export happens here, so that no export, however large or hostile, can freeze the page.
// One worker serves one export.

export type WorkerQuestion = { check: File[] } | { find: string } | { search: string; skip: number };

/** A message as Discord shows it. `whole` is the unfolded card that its Working button gives. */
export interface View extends Finding {
  whole?: Card;
}

export interface WorkerAnswer {
  views?: View[];
  /** The names that may appear in `views`, so that right-to-left ones can be kept in one piece. */
  names?: string[];
  isTrue?: boolean;
  list?: { rows: Row[]; total: number; suggestions: string[] };
}

/** The worker sends any number of progress reports to the question's port, and then one answer. */
export type Report = { progress: number; entries: number } | { answer: WorkerAnswer };

const ROWS_AT_ONCE = 20;

const boxes = boxing();
const index = battleIndex();
let checked: Checked;

async function check(files: File[], port: MessagePort): Promise<WorkerAnswer> {
  const { parts, progress } = watched(files);
  try {
    const report = (entries: number): void => port.postMessage({ progress: progress(), entries } satisfies Report);
    checked = await checkExport(parts, builtIn, report, (entry) => {
      boxes.keep(entry);
      index.keep(entry);
    });
    return { views: [{ card: summaryCard(checked) }], isTrue: true };
  } catch (error) {
    if (!(error instanceof Flaw)) throw error;
    return { views: [{ card: flawCard(error, await suspectOf(error, files)) }] };
  }
}

/** The same files, and the share of their bytes that has been read. */
function watched(files: File[]): { parts: Part[]; progress(): number } {
  const read = new Map<File, number>();
  const counting = (file: File): TransformStream<Uint8Array<ArrayBuffer>, Uint8Array<ArrayBuffer>> => {
    let bytes = 0;
    return new TransformStream({
      transform(chunk, stream) {
        bytes += chunk.length;
        read.set(file, bytes);
        stream.enqueue(chunk);
      },
    });
  };
  return {
    parts: files.map((file) => ({ name: file.name, stream: () => file.stream().pipeThrough(counting(file)) })),
    progress: () => sum([...read.values()]) / sum(files.map(({ size }) => size)),
  };
}

async function find(typed: string): Promise<WorkerAnswer> {
  const reference = parseReference(typed);
  const found = await lookUp(boxes.shelf, reference);
  if (!found) return { views: [{ card: unknownCard(reference, checked) }] };
  const views = (await foundMessages(reference, found, builtIn)).map((message): View => {
    const { card, files, rules } = message;
    return card?.folds ? { ...onPhone(message), whole: card, files, rules } : message;
  });
  return { views, names: namesIn(found.battle) };
}

async function search(typed: string, skip: number): Promise<WorkerAnswer> {
  const numbers = index.search(typed);
  const catalogue = { ...builtIn, rulebooks: await rulebooksOn(boxes.shelf) };
  const shown = numbers.slice(skip, skip + ROWS_AT_ONCE);
  const rows = await Promise.all(
    shown.map(async (number) => rowOf(number, await boxes.shelf("battle", number), catalogue)),
  );
  return { list: { rows, total: numbers.length, suggestions: numbers.length > 0 ? [] : index.suggest(typed) } };
}

function answerTo(question: WorkerQuestion, port: MessagePort): Promise<WorkerAnswer> {
  if ("check" in question) return check(question.check, port);
  return "find" in question ? find(question.find) : search(question.search, question.skip);
}

function faultCard(error: unknown): Card {
  if (error instanceof Refusal) return { title: "That cannot be checked", tone: "muted", lead: [error.message] };
  return { title: "This page could not finish", tone: "muted", lead: ["Try a newer browser.", String(error)] };
}

addEventListener("message", async ({ data, ports: [port] }: MessageEvent<WorkerQuestion>) => {
  if (!port) return;
  const answer = await answerTo(data, port).catch((error) => ({ views: [{ card: faultCard(error) }] }));
  port.postMessage({ answer } satisfies Report);
});
