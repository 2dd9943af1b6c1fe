import type { Card, Line } from "../message.ts";
import { leadOf, plainLine } from "./plain.ts";

/** How Discord writes a custom emoji, or a member, role or channel, inside text. */
export const MENTIONS: RegExp = /<(?:a?:(\w{1,32}):|(@[!&]?|#))(\d{1,20})>/g;

export type Mentioned = "member" | "role" | "channel";

/** The name that something has today, where that is known. */
export type NameOf = (kind: Mentioned, id: string) => string | undefined;

/** Writes mentions as `:flag:`, `@Rebels` and `#front`, for titles and menus, where Discord would show raw ids. */
export function mentionsAsWords(text: string, nameOf?: NameOf): string {
  if (!text.includes("<")) return text;
  return text.replace(MENTIONS, (_, emoji: string | undefined, sign: string, id: string) => {
    if (emoji) return `:${emoji}:`;
    const kind = sign === "#" ? "channel" : sign === "@&" ? "role" : "member";
    return `${sign[0]}${nameOf?.(kind, id) ?? kind}`;
  });
}

export function membersIn(line: Line): string[] {
  const text = plainLine(line);
  return text.includes("<@") ? Array.from(text.matchAll(/<@!?(\d{1,20})>/g), ([, id = ""]) => id) : [];
}

export function membersOn(card: Card): string[] {
  const members = membersIn(card.title);
  const note = (lines: Line[] = []): void => {
    for (const line of lines) members.push(...membersIn(line));
  };
  note(leadOf(card));
  for (const { title, lines } of card.sections ?? []) if (lines.length > 0) note([title, ...lines]);
  note(card.footer);
  return members;
}
