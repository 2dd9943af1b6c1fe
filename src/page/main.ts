import "./jitless.ts";
import type { Card } from "../cards/message.ts";
import { Refusal } from "../engine/refusal.ts";
import { grouped, listed } from "../engine/words.ts";
import { checkExport, lookUp } from "../log/check/export.ts";
import { Flaw } from "../log/check/index.ts";
import { parseReference } from "../log/code.ts";
import { builtIn } from "../rulesets/index.ts";
import { drawCard, drawProgress } from "./draw.ts";
import { flawCard, foundMessages, summaryCard, unknownCard } from "./findings.ts";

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

let parts: File[] = [];
let running = new AbortController();

/** Fills `place` with what `work` gives. Newer work cancels older, so a late answer never lands under another file. */
async function show(place: HTMLElement, work: (signal: AbortSignal) => Promise<HTMLElement[]>): Promise<void> {
  running.abort();
  running = new AbortController();
  const { signal } = running;
  place.replaceChildren(drawProgress("Reading…"));
  const drawn = await work(signal).catch((error) => [drawCard(faultCard(error))]);
  if (!signal.aborted) place.replaceChildren(...drawn);
}

function faultCard(error: unknown): Card {
  if (error instanceof Flaw) return flawCard(error);
  if (error instanceof Refusal) return { title: "That cannot be checked", tone: "muted", lead: [error.message] };
  return { title: "This page could not finish", tone: "muted", lead: ["Try a newer browser.", String(error)] };
}

function check(files: FileList | null | undefined): void {
  if (!files?.length) return;
  parts = [...files];
  find("chosen", HTMLElement).textContent = listed(parts.map(({ name }) => name));
  asking.disabled = true;
  answer.replaceChildren();
  void show(log, async (signal) => {
    const summary = await checkExport(parts, builtIn, async (entries) => {
      signal.throwIfAborted();
      log.replaceChildren(drawProgress(`Checked ${grouped(entries)} entries…`));
      // Lets the browser paint.
      await new Promise((resume) => setTimeout(resume));
    });
    signal.throwIfAborted();
    asking.disabled = false;
    return [drawCard(summaryCard(summary))];
  });
}

async function answerTo(typed: string): Promise<HTMLElement[]> {
  const reference = parseReference(typed);
  const found = await lookUp(parts, reference);
  if (!found) return [drawCard(unknownCard(reference))];
  return foundMessages(reference, found, builtIn).flatMap(({ card, files }) => (card ? drawCard(card, files) : []));
}

picker.addEventListener("change", () => {
  check(picker.files);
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
  check(event.dataTransfer?.files);
});
find("look-up", HTMLFormElement).addEventListener("submit", async (event) => {
  event.preventDefault();
  await show(answer, () => answerTo(code.value));
  answer.scrollIntoView({ block: "nearest" });
});

// A browser too old to run the rules would call a true log false.
if ("toWellFormed" in String.prototype && "DecompressionStream" in window) find("unsupported", HTMLElement).remove();
else picker.disabled = true;
