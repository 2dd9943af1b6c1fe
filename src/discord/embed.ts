import type { APIEmbed, APIEmbedField } from "discord.js";
import { leadOf, plainLine } from "../cards/layout/plain.ts";
import { type Card, type Line, TONE_COLOURS } from "../cards/message.ts";
import { sum } from "../engine/arithmetic.ts";
import { shortened } from "../engine/words.ts";
import { escaped, markdown } from "./markdown.ts";

const LIMITS = { title: 256, description: 4096, fields: 25, value: 1024, footer: 2048 };
/** Over all the embeds of a message. */
export const MAX_EMBED_CHARACTERS = 6000;
/** Discord has an unwritten limit of about 10,170 bytes for a whole message, which Cyrillic or Japanese reaches first. */
export const MAX_BYTES = 9500;
const CUT = "… the rest is in the attached card.txt";
const NO_NAME = "\u200b";

/** The UTF-8 bytes of all the text in a message, or in a part of one. */
export function bytesIn(part: unknown): number {
  if (typeof part === "string") return Buffer.byteLength(part);
  return part && typeof part === "object" ? sum(Object.values(part).map(bytesIn)) : 0;
}

/** Cuts the text before escaping it, so that no escape is split. */
export function markdownWithin(line: Line, limit: number): string {
  let text = markdown(line);
  for (let room = limit; text.length > limit; room = Math.floor(room * 0.9))
    text = escaped(shortened(plainLine(line), room));
  return text;
}

interface Block {
  title: string;
  narrow: boolean;
  lines: string[];
  cut: boolean;
}

function blockOf(title: string, lines: Line[], narrow = false): Block {
  const written = lines.map(markdown);
  const cut = written.some(({ length }) => length > LIMITS.value);
  const fitted = cut ? lines.map((line) => markdownWithin(line, LIMITS.value)) : written;
  return { title: markdownWithin(title, LIMITS.title), narrow, lines: fitted, cut };
}

/** `whole` is false if anything had to go. The title, the first line and the footer always stay. */
export function embedOf(card: Card, maxBytes = MAX_BYTES): { embed: APIEmbed; whole: boolean } {
  const lead = blockOf(card.title, leadOf(card));
  const sections = (card.sections ?? [])
    .filter(({ lines }) => lines.length > 0)
    .map(({ title, lines, narrow }) => blockOf(title, lines, narrow));
  const footer = shortened((card.footer ?? []).join("\n"), LIMITS.footer);

  for (;;) {
    const description = linesOf(lead).join("\n");
    const fields = fieldsOf(sections);
    const size =
      lead.title.length +
      description.length +
      footer.length +
      sum(fields.map(({ name, value }) => name.length + value.length));
    const fits =
      description.length <= LIMITS.description &&
      fields.length <= LIMITS.fields &&
      size <= MAX_EMBED_CHARACTERS &&
      bytesIn([lead.title, description, footer, fields]) <= maxBytes;
    if (fits || (sections.length === 0 && lead.lines.length <= 1)) {
      const embed: APIEmbed = { title: lead.title, color: TONE_COLOURS[card.tone], fields };
      if (description) embed.description = description;
      if (footer) embed.footer = { text: footer };
      if (card.image) embed.image = { url: `attachment://${card.image}` };
      return { embed, whole: ![lead, ...sections].some(({ cut }) => cut) };
    }
    const [longest] = (description.length > LIMITS.description ? [lead] : [lead, ...sections])
      .filter(({ lines }) => lines.length > 1)
      .sort((a, b) => b.lines.join("").length - a.lines.join("").length);
    if (longest) longest.lines.pop();
    else sections.pop();
    (longest ?? lead).cut = true;
  }
}

function linesOf({ lines, cut }: Block): string[] {
  return cut ? [...lines, CUT] : lines;
}

/** A section too long for one field runs on into nameless ones. */
function fieldsOf(sections: Block[]): APIEmbedField[] {
  return sections.flatMap((section) => {
    const values: string[] = [];
    for (const line of linesOf(section)) {
      const last = values.at(-1);
      if (last !== undefined && last.length + line.length < LIMITS.value)
        values[values.length - 1] = `${last}\n${line}`;
      else values.push(line);
    }
    const inline = section.narrow && values.length === 1;
    return values.map((value, index) => ({
      name: (index === 0 && section.title.trim()) || NO_NAME,
      value: value.trim() || NO_NAME,
      inline,
    }));
  });
}
