import { counted, grouped, listed, quoted } from "../engine/words.ts";
import { parseReference, type Reference } from "../log/code.ts";
import { drawProgress, drawRow, drawViews } from "./draw.ts";
import { element } from "./text.ts";
import type { Report, WorkerAnswer, WorkerQuestion } from "./worker.ts";

/** The bundle of worker.ts, put in by build.ts. */
declare const WORKER_SOURCE: string;

const PART_OF_A_CODE = /^(?=.*\d)[\da-f\s-]{4,}$|[\da-f]{4}-[\da-f]{4}/i;
const SEVERAL_CODES = /(?:[\da-f]{4}-){3}.*(?:[\da-f]{4}-){3}/i;

function find<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`The page has no #${id}`);
  return found;
}

const picker = find("files", HTMLInputElement);
const drop = find("drop", HTMLElement);
const log = find("log", HTMLElement);
const asking = find("asking", HTMLFieldSetElement);
const code = find("code", HTMLInputElement);
const answer = find("answer", HTMLElement);
const count = find("count", HTMLElement);
const battles = find("battles", HTMLElement);
const more = find("more", HTMLButtonElement);

const workerAddress = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
let worker: Worker | undefined;
/** For each element that waits for the worker, the port on which its answer will arrive. */
const awaited = new WeakMap<HTMLElement, MessagePort>();

/** Cancels any earlier question for the same element, so that a slow answer cannot overwrite a newer one. */
function ask(target: HTMLElement, question: WorkerQuestion): Promise<WorkerAnswer> {
  awaited.get(target)?.close();
  const { port1, port2 } = new MessageChannel();
  awaited.set(target, port1);
  worker?.postMessage(question, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }: MessageEvent<Report>) => {
      if ("answer" in data) resolve(data.answer);
      else target.replaceChildren(drawProgress(`Checked ${grouped(data.entries)} entries…`, data.progress));
    };
  });
}

function clear(...targets: HTMLElement[]): void {
  for (const target of targets) {
    awaited.get(target)?.close();
    target.replaceChildren();
  }
}

async function show(target: HTMLElement, question: WorkerQuestion): Promise<WorkerAnswer> {
  target.replaceChildren(drawProgress("Reading…"));
  const answered = await ask(target, question);
  target.replaceChildren(...drawViews(answered));
  return answered;
}

async function check(files: File[]): Promise<void> {
  if (files.length === 0) return;
  worker?.terminate();
  worker = new Worker(workerAddress);
  worker.onerror = () => log.replaceChildren("This page could not finish. Try a newer browser, or a computer.");
  document.body.classList.add("opened");
  find("chosen", HTMLElement).textContent = listed(files.map(({ name }) => name));
  asking.disabled = more.hidden = true;
  clear(answer, count, battles);
  if (!(await show(log, { check: files })).isTrue) return;
  asking.disabled = false;
  // Someone who was told to fetch a newer export still has their code in the box, so look it up again.
  search();
}

function referenceIn(typed: string): Reference | undefined {
  try {
    return parseReference(typed);
  } catch {
    return undefined;
  }
}

/** A code is looked up as soon as it is whole. Anything else narrows the list. */
function search(): void {
  const reference = referenceIn(code.value);
  more.hidden = true;
  clear(answer);
  if (reference && "digits" in reference) void lookUp();
  else void list(0);
}

async function lookUp(): Promise<void> {
  more.hidden = true;
  clear(count, battles);
  await show(answer, { find: code.value });
  asking.scrollIntoView();
}

/** Gives the numbers of the battles that it drew. */
async function list(skip: number): Promise<number[]> {
  const typed = code.value.trim();
  const answered = await ask(battles, { search: typed, skip });
  if (!answered.list) {
    battles.replaceChildren(...drawViews(answered));
    return [];
  }
  const { rows, total, suggestions } = answered.list;
  if (skip === 0) battles.replaceChildren();
  battles.append(...rows.map((row) => drawRow(row, (target) => show(target, { find: `#${row.number}` }))));
  more.hidden = battles.childElementCount >= total;
  count.replaceChildren(...(total > 0 || !typed ? [countLine(total)] : noMatch(typed, suggestions)));
  return rows.map(({ number }) => number);
}

function countLine(total: number): string {
  return `${counted(total, "battle")}${total > 1 ? ", newest first" : ""}. ${total > 0 ? "Tap one for its card." : ""}`;
}

function noMatch(typed: string, suggestions: string[]): (Node | string)[] {
  const buttons = suggestions.map((name) => {
    const button = element("button", [name]);
    button.addEventListener("click", () => {
      code.value = name;
      search();
    });
    return button;
  });
  const sentence = `No battle matches ${quoted(typed)}.`;
  if (buttons.length > 0) return [`${sentence} Did you mean:`, element("br", []), ...buttons];
  return [
    PART_OF_A_CODE.test(typed) ? `${sentence} A whole proof code has 16 digits and letters from A to F.` : sentence,
  ];
}

/** Find keeps what typing found. It goes further only where a code or a number has one thing to show. */
async function submit(): Promise<void> {
  const reference = referenceIn(code.value);
  if (reference && "digits" in reference) return lookUp();
  clear(answer);
  const numbers = await list(0);
  const hasOneAnswer = reference
    ? numbers.every((number) => number === reference.number)
    : SEVERAL_CODES.test(code.value);
  if (hasOneAnswer) await lookUp();
  else asking.scrollIntoView();
}

picker.addEventListener("change", () => {
  void check([...(picker.files ?? [])]);
  // Otherwise choosing a newer file of the same name would not count as a change.
  picker.value = "";
});
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  drop.classList.add("over");
});
document.addEventListener("dragleave", () => drop.classList.remove("over"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  drop.classList.remove("over");
  void check([...(event.dataTransfer?.files ?? [])]);
});
code.addEventListener("input", search);
more.addEventListener("click", () => list(battles.childElementCount));
find("look-up", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  // On a phone the keyboard would cover the answer.
  code.blur();
  void submit();
});

// A browser too old to run the rules would call a true log false.
if ("toWellFormed" in String.prototype && "DecompressionStream" in window) find("unsupported", HTMLElement).remove();
else picker.disabled = true;
