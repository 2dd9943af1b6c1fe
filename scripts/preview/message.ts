import type { Modal } from "../../test/support/discord/index.ts";
import { escapeHtml, markdownHtml, type Names, titleHtml } from "./markdown.ts";

interface Field {
  name: string;
  value: string;
  inline?: boolean;
}

interface Embed {
  color?: number;
  author?: { name: string };
  title?: string;
  description?: string;
  fields?: readonly Field[];
  image?: { url: string };
  footer?: { text: string };
}

interface Button {
  type: 2;
  style: number;
  label?: string;
  emoji?: { name?: string };
  disabled?: boolean;
}

interface Select {
  type: 3;
  placeholder?: string;
}

interface File {
  name: string;
  data: Uint8Array;
}

export interface PreviewMessage {
  /** The start of its pictures' file names. */
  name: string;
  /** As it is sent to Discord's API. */
  body: {
    content?: string | null;
    embeds?: readonly Embed[] | null;
    components?: readonly { components: readonly (Button | Select)[] }[] | null;
  };
  files?: readonly File[];
  ephemeral?: boolean;
  /** Drawn in place of the message. */
  form?: Modal;
}

const INLINE_FIELDS_A_ROW = 3;

export function messageHtml({ body, files = [], ephemeral, form }: PreviewMessage, names: Names): string {
  if (form) return formHtml(form);
  const embeds = body.embeds ?? [];
  const loose = files.filter((file) => !embeds.some((embed) => shows(embed, file)));
  const parts = [
    '<header><b>Umpire</b><span class="badge">APP</span><span class="when">Today at 20:15</span></header>',
    box("content", markdownHtml(body.content ?? "", names)),
    ...loose.map(fileHtml),
    ...embeds.map((embed) => embedHtml(embed, files, names)),
    ...(body.components ?? []).map((row) => box("buttons", row.components.map(controlHtml).join(""))),
    ephemeral ? box("private", "Only you can see this · <a>Dismiss message</a>") : "",
  ];
  const avatar = box("avatar", "🎲");
  return `<article class="${ephemeral ? "ephemeral" : ""}">${avatar}${box("message", parts.join(""))}</article>`;
}

function box(kind: string, html: string): string {
  return html ? `<div class="${kind}">${html}</div>` : "";
}

function shows(embed: Embed, file: File): boolean {
  return embed.image?.url === `attachment://${file.name}`;
}

function embedHtml(embed: Embed, files: readonly File[], names: Names): string {
  const picture = files.find((file) => shows(embed, file));
  const fieldHtml = ({ name, value }: Field): string =>
    box("field", box("name", titleHtml(name)) + box("value", markdownHtml(value, names)));
  const parts = [
    box("name", escapeHtml(embed.author?.name ?? "")),
    box("title", titleHtml(embed.title ?? "")),
    box("description", markdownHtml(embed.description ?? "", names)),
    ...fieldRows(embed.fields ?? []).map((row) => box("fields", row.map(fieldHtml).join(""))),
    picture ? imageHtml(picture) : "",
    box("footer", escapeHtml(embed.footer?.text ?? "")),
  ];
  const colour = embed.color ? `border-left-color: #${embed.color.toString(16).padStart(6, "0")}` : "";
  return `<div class="embed ${picture ? "pictured" : ""}" style="${colour}">${parts.join("")}</div>`;
}

function fieldRows(fields: readonly Field[]): Field[][] {
  const rows: Field[][] = [];
  for (const field of fields) {
    const row = rows.at(-1);
    if (field.inline && row?.[0]?.inline && row.length < INLINE_FIELDS_A_ROW) row.push(field);
    else rows.push([field]);
  }
  return rows;
}

function imageHtml({ data }: File): string {
  return `<img src="data:image/png;base64,${Buffer.from(data).toString("base64")}">`;
}

function fileHtml(file: File): string {
  if (file.name.endsWith(".png")) return imageHtml(file);
  const { length } = file.data;
  const size = length < 1024 ? `${length} bytes` : `${(length / 1024).toFixed(2)} KB`;
  return box("file", `${box("icon", "📄")}<div><a>${escapeHtml(file.name)}</a><small>${size}</small></div>`);
}

function formHtml({ title, fields }: Modal): string {
  const inputs = fields.map(({ label, description = "", value, input }) => {
    const heading = box("name", escapeHtml(label)) + box("about", escapeHtml(description));
    if (input.type === 23) return box("tick", `<input type="checkbox" ${value ? "checked" : ""}><div>${heading}</div>`);
    return heading + box(input.type === 3 ? "select" : "input", escapeHtml(String(value) || input.placeholder || " "));
  });
  return box("form", box("title", escapeHtml(title)) + inputs.join(""));
}

function controlHtml(control: Button | Select): string {
  return control.type === 3 ? box("select", escapeHtml(control.placeholder ?? " ")) : buttonHtml(control);
}

function buttonHtml({ style, label, emoji, disabled }: Button): string {
  const text = escapeHtml([emoji?.name, label].filter(Boolean).join(" "));
  return `<button class="style-${style}" ${disabled ? "disabled" : ""}>${text}</button>`;
}
