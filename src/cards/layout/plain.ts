import type { Card, Line, Span } from "../message.ts";

export function spansOf(line: Line): Span[] {
  return typeof line === "string" ? [line] : line;
}

export function plainSpan(span: Span): string {
  if (typeof span === "string") return span;
  if ("strong" in span) return span.strong;
  if ("small" in span) return span.small;
  if ("code" in span) return span.code;
  if ("role" in span) return `<@&${span.role}>`;
  if ("channel" in span) return `<#${span.channel}>`;
  if ("command" in span) return `/${span.command}`;
  return `${new Date(span.time).toISOString().slice(0, 16).replace("T", " ")} UTC`;
}

export function plainLine(line: Line): string {
  return typeof line === "string" ? line : line.reduce<string>((text, span) => text + plainSpan(span), "");
}

export function leadOf({ lead, byline }: Card): Line[] {
  return byline ? [...lead, byline] : lead;
}

/** How one medium writes a card's parts. */
export interface Pen {
  line(line: Line): string;
  heading(text: string): string;
  indent: string;
}

export const PLAIN: Pen = { line: plainLine, heading: (text) => text, indent: "  " };

export function writeCard(card: Card, pen: Pen = PLAIN): string {
  const indented = (line: Line): string => pen.indent + pen.line(line).replaceAll("\n", `\n${pen.indent}`);
  const blocks = [
    [pen.heading(card.title), ...leadOf(card).map(pen.line)],
    ...(card.sections ?? [])
      .filter(({ lines }) => lines.length > 0)
      .map(({ title, lines }) => [pen.heading(title), ...lines.map(indented)]),
    (card.footer ?? []).map(pen.line),
  ];
  return blocks
    .filter((block) => block.length > 0)
    .map((block) => block.join("\n"))
    .join("\n\n");
}
