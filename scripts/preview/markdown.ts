import { parse } from "discord-markdown-parser";

/** Display names of members, roles and channels, by id. */
export type Names = Record<string, string>;

type Node = ReturnType<typeof parse>[number];

const TAGS: Record<string, string> = {
  strong: "strong",
  em: "em",
  underline: "u",
  strikethrough: "s",
  subtext: "small",
  spoiler: "mark",
  blockQuote: "blockquote",
  link: "a",
  url: "a",
  autolink: "a",
};

const TIME_STYLES: Record<string, Intl.DateTimeFormatOptions> = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  f: { dateStyle: "long", timeStyle: "short" },
  F: { dateStyle: "full", timeStyle: "short" },
};

const SECONDS_IN = [
  ["year", 31_536_000],
  ["month", 2_592_000],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

/** Code blocks, quotes and lists. The parser knows no lists, and misses subtext straight after a quote. */
const BLOCK = /(```[\s\S]+?```\n?|(?:^> .*\n?)+|(?:^ *[-*] .*\n?)+|(?:^ *\d+\. .*\n?)+)/m;

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function markdownHtml(text: string, names: Names): string {
  return text
    .split(BLOCK)
    .map((part, index) => (index % 2 === 1 ? blockHtml(part.trimEnd(), names) : inlineHtml(part, names)))
    .join("");
}

/** A title or a field's name has bold and the like, but shows a mention or a timestamp as it was typed. */
export function titleHtml(text: string): string {
  return inlineHtml(text.replace(/(?<!\\)(<(?=[@#]|t:)|@(?=everyone|here))/g, "\\$1"), {});
}

function blockHtml(block: string, names: Names): string {
  if (block.startsWith("```")) return inlineHtml(block, names);
  if (block.startsWith(">")) return `<blockquote>${markdownHtml(block.replace(/^> /gm, ""), names)}</blockquote>`;
  const items = block.split("\n").map((line) => `<li>${inlineHtml(line.replace(/^ *\S+ /, ""), names)}</li>`);
  const start = Number.parseInt(block, 10);
  return Number.isNaN(start) ? `<ul>${items.join("")}</ul>` : `<ol start="${start}">${items.join("")}</ol>`;
}

function inlineHtml(text: string, names: Names): string {
  return nodesHtml(parse(text, "extended"), names);
}

function nodesHtml(nodes: Node[], names: Names): string {
  return nodes.map((node) => nodeHtml(node, names)).join("");
}

function nodeHtml(node: Node, names: Names): string {
  const tag = node.type === "heading" ? `h${node.level}` : TAGS[node.type];
  if (tag) return `<${tag}>${nodesHtml(node.content, names)}</${tag}>`;
  switch (node.type) {
    case "br":
    case "newline":
      return "\n";
    case "inlineCode":
      return `<code>${escapeHtml(node.content)}</code>`;
    case "codeBlock":
      return `<pre>${escapeHtml(node.content)}</pre>`;
    case "user":
    case "role":
      return mention(`@${names[node.id] ?? `unknown-${node.type}`}`);
    case "channel":
      return mention(`#${names[node.id] ?? "unknown"}`);
    case "everyone":
    case "here":
      return mention(`@${node.type}`);
    case "slashCommand":
      return mention(`/${node.fullName}`);
    case "timestamp":
      return `<time>${timeText(Number(node.timestamp), node.format ?? "f")}</time>`;
    default:
      return escapeHtml(node.content ?? node.name);
  }
}

function mention(text: string): string {
  return `<span class="mention">${escapeHtml(text)}</span>`;
}

function timeText(seconds: number, format: string): string {
  if (format !== "R")
    return new Date(seconds * 1000).toLocaleString("en-GB", { ...TIME_STYLES[format], timeZone: "UTC" });
  const ahead = seconds - Date.now() / 1000;
  const [unit, length] = SECONDS_IN.find(([, length]) => Math.abs(ahead) >= length) ?? ["second", 1];
  return new Intl.RelativeTimeFormat("en").format(Math.round(ahead / length), unit);
}
