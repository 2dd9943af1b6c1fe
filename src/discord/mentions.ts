import { mentionsAsWords, type NameOf } from "../cards/layout/mentions.ts";
import type { Line, Message } from "../cards/message.ts";

/** Discord draws no mention or custom emoji in a title, a footer or a label, and would show its raw id. */
export function withPlainHeadings(message: Message, nameOf: NameOf | undefined): Message {
  const plain = (text: string): string => mentionsAsWords(text, nameOf);
  const { card, buttons } = message;
  return {
    ...message,
    buttons: buttons?.map((button) => ({ ...button, label: plain(button.label) })),
    card: card && {
      ...card,
      title: plain(card.title),
      sections: card.sections?.map((section) => ({ ...section, title: plain(section.title) })),
      footer: card.footer?.map(plain),
    },
  };
}

/** Discord's id for each of a server's commands, by its full name, such as `turn show`. */
export type CommandIds = ReadonlyMap<string, string>;

/** Makes the commands that a message names tappable. One that this server lacks stays plain text. */
export function withCommandIds(message: Message, ids: CommandIds | undefined): Message {
  const link = (line: Line): Line =>
    typeof line === "string"
      ? line
      : line.map((span) =>
          typeof span !== "string" && "command" in span ? { ...span, id: ids?.get(span.command) } : span,
        );
  const { text, card, gathered } = message;
  return {
    ...message,
    text: text && link(text),
    card: card && {
      ...card,
      lead: card.lead.map(link),
      sections: card.sections?.map((section) => ({ ...section, lines: section.lines.map(link) })),
    },
    gathered: gathered?.map((each) => withCommandIds(each, ids)),
  };
}
