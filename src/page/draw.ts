import { firstFew } from "../cards/forces.ts";
import { leadOf, plainLine } from "../cards/layout/plain.ts";
import { type Attachment, type Card, cssColour, type Line, type Section } from "../cards/message.ts";
import { shortened } from "../engine/words.ts";
import type { Row } from "./battle-list.ts";
import { element, type Writer, writerFor } from "./text.ts";
import type { View, WorkerAnswer } from "./worker.ts";

// A forged log could make a card of any size, which would hang the page.
const MAX_LINES = 250;
const MAX_SECTIONS = 25;
const MAX_VERBATIM = 300_000;

/** Two or more lines in a row that each have cells. */
const TABLE_ROWS = /((?:^(?=.*(?:\||\S\t)).*\n?){2,})/m;

export function drawViews({ views = [], names = [] }: WorkerAnswer): HTMLElement[] {
  const drawn = views.map((view) => drawView(view, names));
  const hasMembers = drawn.some((view) => view.querySelector(".member"));
  const note = "The log knows members by their Discord ID, where Discord shows their name.";
  return hasMembers ? [...drawn, element("p", [note], "note")] : drawn;
}

function drawView({ text, card, whole, rules, files = [] }: View, names: string[]): HTMLElement {
  const cards = card ? [drawCard(card, writerFor(names))] : [];
  const rulebook = rules ? [folding(shortened(rules.title, 120), [drawVerbatim(rules.lines)])] : [];
  if (!whole) return element("div", [...cards, ...rulebook]);
  const unfolded = { ...whole, sections: whole.sections?.map(({ title, lines }) => ({ title, lines })) };
  const working = folding("Working", [drawCard(unfolded, writerFor(names)), ...files.map(drawFile)]);
  return element("div", [element("p", writerFor(names)(text ?? "")), ...cards, working, ...rulebook], "message");
}

/** Sentences wrap to the screen. A table keeps its columns, and scrolls sideways. */
function drawVerbatim(lines: Line[]): HTMLElement {
  const text = shortened(lines.map(plainLine).join("\n"), MAX_VERBATIM).replace(/\p{Bidi_Control}/gu, "");
  // Splitting on a group leaves what it matched at the odd indexes.
  const blocks = text.split(TABLE_ROWS).map((block, index) => element("pre", [block], index % 2 ? "table" : ""));
  return element(
    "div",
    blocks.filter(({ textContent }) => textContent),
    "verbatim",
  );
}

function drawCard(card: Card, write: Writer): HTMLElement {
  const paragraphs = (lines: Line[]): HTMLElement[] =>
    firstFew(lines, MAX_LINES).map((line) => element("p", write(line)));
  const drawSection = ({ title, lines, narrow, fold, verbatim }: Section): HTMLElement => {
    const content = verbatim ? [drawVerbatim(lines)] : paragraphs(lines);
    if (fold === "away") return folding(title, content);
    return element("section", [element("h4", write(title)), ...content], narrow ? "narrow" : "");
  };
  const { sections = [], footer = [] } = card;
  const article = element("article", [
    element("div", [element("h3", write(card.title)), ...paragraphs(leadOf(card))]),
    ...sections
      .filter(({ lines }) => lines.length > 0)
      .slice(0, MAX_SECTIONS)
      .map(drawSection),
    ...(footer.length > 0 ? [element("footer", paragraphs(footer))] : []),
  ]);
  article.style.setProperty("--tone", cssColour(card.tone));
  return article;
}

function folding(title: string, children: HTMLElement[]): HTMLElement {
  return element("details", [element("summary", [title]), ...children]);
}

/** When the row is first opened, `fill` is called with the element that is to hold the battle's card. */
export function drawRow(
  { number, label, verdict, tone, marks, time, names }: Row,
  fill: (target: HTMLElement) => void,
): HTMLElement {
  const write = writerFor(names);
  const target = element("div", []);
  const summary = element("summary", [
    element("b", [`#${number} `]),
    element("strong", write(shortened(label, 120))),
    element("span", write(shortened(verdict, 120))),
    element("small", [
      ...(time === undefined ? [] : write([{ time }])),
      ...marks.map((mark) => element("mark", [mark])),
    ]),
  ]);
  const row = element("details", [summary, target], "battle");
  row.style.setProperty("--tone", cssColour(tone));
  row.addEventListener("toggle", () => fill(target), { once: true });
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
