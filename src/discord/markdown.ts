import { MENTIONS } from "../cards/layout/mentions.ts";
import { spansOf } from "../cards/layout/plain.ts";
import type { Line, Span } from "../cards/message.ts";

const FORMATTING = /[\\*_~`|[\]<]|@(?=everyone|here)|:(?=\/\/)/;
const MARKS = new RegExp(`${MENTIONS.source}|${FORMATTING.source}`, "g");

/** Makes Discord show `text` as it is. Only mentions and custom emoji are let through, and those ping nobody. */
export function escaped(text: string): string {
  if (!/[\\*_~`|[\]<>@#.-]|:\//.test(text)) return text;
  return text
    .replace(MARKS, (found) => (found.length > 1 ? found : `\\${found}`))
    .replace(/^( *)([>-]|#(?=#* ))/gm, "$1\\$2")
    .replace(/^( *\d+)\. /gm, "$1\\. ");
}

function spanMarkdown(span: Span): string {
  if (typeof span === "string") return escaped(span);
  if ("strong" in span) return span.strong && `**${escaped(span.strong)}**`;
  if ("small" in span) return `-# ${escaped(span.small)}`;
  if ("time" in span) return `<t:${Math.ceil(span.time / 1000)}:f>`;
  if ("role" in span) return `<@&${span.role}>`;
  if ("channel" in span) return `<#${span.channel}>`;
  if ("command" in span) return span.id ? `</${span.command}:${span.id}>` : escaped(`/${span.command}`);
  // Nothing can be escaped inside code, so a backtick becomes its look-alike.
  const code = span.code.replaceAll("`", "ˋ");
  return code.includes("\n") ? `\`\`\`\n${code}\n\`\`\`` : `\`${code}\``;
}

export function markdown(line: Line): string {
  return spansOf(line).map(spanMarkdown).join("");
}
