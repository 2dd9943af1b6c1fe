import { type Attachment, type Card, cssColour, type Line, type Span } from "../cards/message.ts";
import { leadOf, plainSpan, spansOf } from "../cards/plain.ts";

/** Strings become text nodes, so nothing from a log is ever read as HTML. */
function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  children: readonly (Node | string)[],
  className = "",
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export function drawCard(card: Card, files: readonly Attachment[] = []): HTMLElement {
  const sections = (card.sections ?? [])
    .filter(({ lines }) => lines.length > 0)
    .map(({ title, lines, narrow }) =>
      element("section", [element("h4", drawSpan(title)), ...lines.map(drawLine)], narrow ? "narrow" : ""),
    );
  const footer = [...(card.footer ?? []).map(drawLine), ...files.map(drawFile)];
  const article = element("article", [
    element("div", [element("h3", drawSpan(card.title)), ...leadOf(card).map(drawLine)]),
    ...sections,
    ...(footer.length > 0 ? [element("footer", footer)] : []),
  ]);
  article.style.setProperty("--tone", cssColour(card.tone));
  return article;
}

export function drawProgress(text: string): HTMLElement {
  return element("div", [text, element("progress", [])], "working");
}

function drawLine(line: Line): HTMLElement {
  return element("p", spansOf(line).flatMap(drawSpan));
}

function drawSpan(span: Span): (Node | string)[] {
  if (typeof span === "string") {
    // The log knows members by id alone. Splitting on a group leaves the ids at the odd places.
    return span.split(/<(@\d+)>/).map((piece, index) => (index % 2 ? element("span", [piece], "member") : piece));
  }
  if ("strong" in span) return [element("strong", drawSpan(span.strong))];
  if ("code" in span) return [element("code", [span.code])];
  return [plainSpan(span)];
}

function drawFile({ name, data }: Attachment): HTMLElement {
  const link = element("a", [`Save the whole trail (${name})`]);
  link.download = name;
  link.href = URL.createObjectURL(new Blob([data.slice()], { type: "text/plain;charset=utf-8" }));
  return element("p", [link]);
}
