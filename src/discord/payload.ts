import { gzipSync } from "node:zlib";
import {
  type APIActionRowComponent,
  type APIButtonComponentWithCustomId,
  type APIInteractionResponseCallbackData,
  type APIModalInteractionResponseCallbackData,
  ButtonStyle,
  ComponentType,
  TextInputStyle,
} from "discord.js";
import { onPhone } from "../cards/fold.ts";
import type { NameOf } from "../cards/mentions.ts";
import { membersIn, mentionsAsWords } from "../cards/mentions.ts";
import { type Attachment, type Button, type Message, mention, textFile } from "../cards/message.ts";
import { plainLine, writeCard } from "../cards/plain.ts";
import type { Form } from "../commands/framework/command.ts";
import { shortened } from "../engine/words.ts";
import { embedOf, markdownWithin } from "./embed.ts";
import { withPlainHeadings } from "./headings.ts";

const MOST_CONTENT = 2000;
/** More mentions than this would crowd the verdict out of the content. */
const MOST_MENTIONS = 60;
const STYLES = { primary: ButtonStyle.Primary, danger: ButtonStyle.Danger, plain: ButtonStyle.Secondary } as const;

export interface Payload {
  body: APIInteractionResponseCallbackData;
  files: Attachment[];
}

/** Every field is always set, so that an edit leaves nothing of the message it replaces. */
export function payloadOf(whole: Message, uploadLimit: number, nameOf?: NameOf): Payload {
  if (whole.gathered) return gatheredPayload(whole.gathered, uploadLimit, nameOf);
  const folded = onPhone(whole);
  const message = withPlainHeadings(folded, nameOf);
  const roles = [...new Set(message.ping?.roles)].slice(0, MOST_MENTIONS);
  const users = [...new Set(message.ping?.members)].slice(0, MOST_MENTIONS - roles.length);
  const named = [...new Set([...users, ...strangersIn(folded)])].slice(0, MOST_MENTIONS - roles.length);
  const mentions = [...roles.map((role) => `<@&${role}>`), ...named.map(mention)].join(" ");
  const text = markdownWithin(message.text ?? "", MOST_CONTENT - mentions.length - 1);

  const { card } = message;
  const drawn = card && embedOf(card);
  const overflow = card && !drawn?.whole ? [textFile("card.txt", mentionsAsWords(writeCard(card), nameOf))] : [];
  const files = [...(message.files ?? []), ...overflow].map((file) =>
    file.data.length > uploadLimit ? { name: `${file.name}.gz`, data: gzipSync(file.data, { level: 1 }) } : file,
  );

  const body = {
    content: [text, mentions].filter(Boolean).join("\n"),
    embeds: drawn ? [drawn.embed] : [],
    components: rowsOf(message.buttons ?? []),
    attachments: files.map(({ name }, id) => ({ id: String(id), filename: name })),
    allowed_mentions: { parse: [], users, roles },
  };
  return { body, files };
}

/** The text lists the verdicts, for a reader with embeds off. */
function gatheredPayload(messages: Message[], uploadLimit: number, nameOf: NameOf | undefined): Payload {
  const text = messages.map(({ text = "" }) => shortened(plainLine(text), 150)).join("\n");
  const embeds = messages.flatMap(({ card }) => payloadOf({ card }, uploadLimit, nameOf).body.embeds ?? []);
  return { body: { ...payloadOf({ text }, uploadLimit, nameOf).body, embeds }, files: [] };
}

/** In an embed a member is a bare id to any reader whose app has not met them. A mention in the text introduces them. */
function strangersIn({ text = "", card }: Message): string[] {
  const introduced = membersIn(plainLine(text));
  return card ? membersIn(writeCard(card)).filter((member) => !introduced.includes(member)) : [];
}

function rowsOf(buttons: Button[]): APIActionRowComponent<APIButtonComponentWithCustomId>[] {
  // Two to a row stay readable on a phone, for as long as five rows can hold them.
  const width = buttons.length <= 3 ? 3 : Math.max(2, Math.ceil(buttons.length / 5));
  return Array.from({ length: Math.ceil(buttons.length / width) }, (_, row) => ({
    type: ComponentType.ActionRow,
    components: buttons.slice(row * width, (row + 1) * width).map(({ id, label, style }) => ({
      type: ComponentType.Button,
      custom_id: id,
      label: shortened(label, 80),
      style: STYLES[style ?? "plain"],
    })),
  }));
}

export function modalOf({ id, title, fields }: Form): APIModalInteractionResponseCallbackData {
  return {
    custom_id: id,
    title: shortened(mentionsAsWords(title), 45),
    components: fields.map(({ name, label, hint, value, long, optional, max = 4000 }) => ({
      type: ComponentType.Label,
      label: shortened(label, 45),
      component: {
        type: ComponentType.TextInput,
        custom_id: name,
        style: long ? TextInputStyle.Paragraph : TextInputStyle.Short,
        max_length: max,
        ...(optional && { required: false }),
        ...(hint && { placeholder: shortened(hint, 100) }),
        // Better empty than cut, which could change a number.
        ...(value && value.length <= max && { value }),
      },
    })),
  };
}
