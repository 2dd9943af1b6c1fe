import { gzipSync } from "node:zlib";
import type { APIInteractionResponseCallbackData } from "discord.js";
import { onPhone } from "../cards/layout/fold.ts";
import { membersIn, membersOn, mentionsAsWords, type NameOf } from "../cards/layout/mentions.ts";
import { plainLine, writeCard } from "../cards/layout/plain.ts";
import { type Attachment, type Message, mention, textFile } from "../cards/message.ts";
import { shortened } from "../engine/words.ts";
import { rowsOf } from "./components.ts";
import { bytesIn, embedOf, MAX_BYTES, markdownWithin } from "./embed.ts";
import { withPlainHeadings } from "./mentions.ts";

const MAX_CONTENT = 2000;
/** More mentions than this would crowd the verdict out of the content. */
const MAX_MENTIONS = 60;
/** A log shrinks several times over, and whatever reads one also reads it gzipped. */
const MAX_PLAIN_LOG = 2 ** 20;

export interface Payload {
  body: APIInteractionResponseCallbackData;
  files: Attachment[];
}

/** Every field is always set, so that an edit leaves nothing of the message it replaces. */
export function payloadOf(whole: Message, uploadLimit: number, nameOf?: NameOf): Payload {
  if (whole.gathered) return gatheredPayload(whole.gathered, uploadLimit, nameOf);
  const folded = onPhone(whole);
  const message = withPlainHeadings(folded, nameOf);
  const roles = [...new Set(message.ping?.roles)].slice(0, MAX_MENTIONS);
  const users = [...new Set(message.ping?.members)].slice(0, MAX_MENTIONS - roles.length);
  const named = [...new Set([...users, ...strangersIn(folded)])].slice(0, MAX_MENTIONS - roles.length);
  const mentions = [...roles.map((role) => `<@&${role}>`), ...named.map(mention)].join(" ");
  const text = markdownWithin(message.text ?? "", MAX_CONTENT - mentions.length - 1);

  const content = [text, mentions].filter(Boolean).join("\n");
  const components = rowsOf(message.buttons ?? []);

  const { card } = message;
  const drawn = card && embedOf(card, MAX_BYTES - bytesIn([content, components]));
  const overflow = card && !drawn?.whole ? [textFile("card.txt", mentionsAsWords(writeCard(card), nameOf))] : [];
  const files = [...(message.files ?? []), ...overflow].map((file) => packed(file, uploadLimit));

  const body = {
    content,
    embeds: drawn ? [drawn.embed] : [],
    components,
    attachments: files.map(({ name, alt }, id) => ({
      id: String(id),
      filename: name,
      ...(alt && { description: alt }),
    })),
    allowed_mentions: { parse: [], users, roles },
  };
  return { body, files };
}

function packed(file: Attachment, uploadLimit: number): Attachment {
  const limit = file.name.endsWith(".jsonl") ? Math.min(uploadLimit, MAX_PLAIN_LOG) : uploadLimit;
  return file.data.length > limit ? { name: `${file.name}.gz`, data: gzipSync(file.data, { level: 1 }) } : file;
}

/** The text lists the verdicts, for a reader with embeds off. */
function gatheredPayload(messages: Message[], uploadLimit: number, nameOf: NameOf | undefined): Payload {
  const text = messages.map(({ text = "" }) => shortened(plainLine(text), 150)).join("\n");
  const embeds = messages.flatMap(({ card }) => payloadOf({ card }, uploadLimit, nameOf).body.embeds ?? []);
  return { body: { ...payloadOf({ text }, uploadLimit, nameOf).body, embeds }, files: [] };
}

/** In an embed a member is a bare id to any reader whose app has not met them. A mention in the text introduces them. */
function strangersIn({ text = "", card }: Message): string[] {
  const introduced = membersIn(text);
  return card ? membersOn(card).filter((member) => !introduced.includes(member)) : [];
}
