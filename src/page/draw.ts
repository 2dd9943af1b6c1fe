import { firstFew } from "../cards/forces.ts";
import { leadOf } from "../cards/layout/plain.ts";
import { type Attachment, type Card, cssColour, type Line, type Section } from "../cards/message.ts";
import { shortened } from "../engine/words.ts";
import type { Row } from "./battle-list.ts";
import { element, type Writer, writerFor } from "./text.ts";
import type { View, WorkerAnswer } from "./worker.ts";

/** A hostile log could give a card any number. */
const MOST_LINES = 250;
const MOST_SECTIONS = 25;

export function drawViews({ views = [], names = [] }: WorkerAnswer): HTMLElement[] {
  const drawn = views.map((view) => drawView(view, names));
  const hasMembers = drawn.some((view) => view.querySelector(".member"));
  const note = "The log knows members by their Discord ID, where Discord shows their name.";
  return hasMembers ? [...drawn, element("p", [note], "note")] : drawn;
}

function drawView({ text, card, whole, files = [] }: View, names: string[]): HTMLElement {
  const cards = card ? [drawCard(card, writerFor(names))] : [];
  if (!whole) return element("div", cards);
  const unfolded = { ...whole, sections: whole.sections?.map(({ title, lines }) => ({ title, lines })) };
  const working = folding("Working", [drawCard(unfolded, writerFor(names)), ...files.map(drawFile)]);
  return element("div", [element("p", writerFor(names)(text ?? "")), ...cards, working], "message");
}

function drawCard(card: Card, write: Writer): HTMLElement {
  const paragraphs = (lines: Line[]): HTMLElement[] =>
    firstFew(lines, MOST_LINES).map((line) => element("p", write(line)));
  const drawSection = ({ title, lines, narrow, fold }: Section): HTMLElement =>
    fold === "away"
      ? folding(title, paragraphs(lines))
      : element("section", [element("h4", write(title)), ...paragraphs(lines)], narrow ? "narrow" : "");
  const { sections = [], footer = [] } = card;
  const article = element("article", [
    element("div", [element("h3", write(card.title)), ...paragraphs(leadOf(card))]),
    ...sections
      .filter(({ lines }) => lines.length > 0)
      .slice(0, MOST_SECTIONS)
      .map(drawSection),
    ...(footer.length > 0 ? [element("footer", paragraphs(footer))] : []),
  ]);
  article.style.setProperty("--tone", cssColour(card.tone));
  return article;
}

function folding(title: string, children: HTMLElement[]): HTMLElement {
  return element("details", [element("summary", [title]), ...children]);
}

/** `fill` is given the place for the battle's card when the row is opened. */
export function drawRow(
  { number, label, verdict, tone, marks, time, names }: Row,
  fill: (place: HTMLElement) => void,
): HTMLElement {
  const write = writerFor(names);
  const place = element("div", []);
  const summary = element("summary", [
    element("b", [`#${number} `]),
    element("strong", write(shortened(label, 120))),
    element("span", write(shortened(verdict, 120))),
    element("small", [
      ...(time === undefined ? [] : write([{ time }])),
      ...marks.map((mark) => element("mark", [mark])),
    ]),
  ]);
  const row = element("details", [summary, place], "battle");
  row.style.setProperty("--tone", cssColour(tone));
  row.addEventListener("toggle", () => fill(place), { once: true });
  return row;
}

export function drawProgress(text: string, share?: number): HTMLElement {
  const bar = element("progress", []);
  if (share !== undefined) bar.value = share;
  return element("div", [text, bar], "working");
}

function drawFile({ name, data }: Attachment): HTMLElement {
  const link = element("a", [`Save every die (${name})`]);
  link.download = name;
  link.href = URL.createObjectURL(new Blob([data.slice()], { type: "text/plain;charset=utf-8" }));
  return element("p", [link]);
}
