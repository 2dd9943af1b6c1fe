/** How Discord writes a custom emoji, or a member, role or channel, inside text. */
export const MENTIONS: RegExp = /<(?:a?:(\w{1,32}):|(@[!&]?|#))(\d{1,20})>/g;

export type Mentioned = "member" | "role" | "channel";

/** The name that something has today, where that is known. */
export type NameOf = (kind: Mentioned, id: string) => string | undefined;

/** For places where Discord draws none of them: `:flag:`, `@Rebels`, `#front`. */
export function mentionsAsWords(text: string, nameOf?: NameOf): string {
  return text.replace(MENTIONS, (_, emoji: string | undefined, sign: string, id: string) => {
    if (emoji) return `:${emoji}:`;
    const kind = sign === "#" ? "channel" : sign === "@&" ? "role" : "member";
    return `${sign[0]}${nameOf?.(kind, id) ?? kind}`;
  });
}

export function membersIn(text: string): string[] {
  return Array.from(text.matchAll(/<@!?(\d{1,20})>/g)).flatMap(([, id]) => id ?? []);
}
