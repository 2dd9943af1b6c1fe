import { mentionsAsWords, type NameOf } from "../cards/layout/mentions.ts";
import type { Message } from "../cards/message.ts";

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
