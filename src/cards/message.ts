/**
 * Strings are plain text everywhere, and whatever shows them escapes them. The exceptions are Discord's
 * mentions and custom emoji, which ping nobody.
 */
export type Span =
  | string
  | { strong: string }
  | { small: string }
  | { code: string }
  | { time: number }
  | { role: string }
  | { channel: string }
  /** A command's full name, such as `turn show`. In Discord it can be tapped, once Discord's side has added its `id`. */
  | { command: string; id?: string | undefined };

export type Line = string | Span[];

export interface Section {
  title: string;
  lines: Line[];
  /** May stand beside the next section on a wide screen. */
  narrow?: boolean;
  /**
   * How it gives way on a card that folds. `trim` loses its earliest lines, `small` its last and `tail` all but its
   * first, and `away` is left out. In Discord a `small` section is always the footer's small print.
   */
  fold?: "trim" | "tail" | "small" | "away";
  /** The lines come from a file, such as a rulebook. The verifier page shows them all, in a fixed-width font. */
  verbatim?: boolean;
  /** The lines of a `trim` section that outlast all its others, dice included. */
  highlights?: Line[];
}

export type Tone = "attacker" | "defender" | "neutral" | "waiting" | "good" | "bad" | "muted";

export interface Card {
  title: string;
  tone: Tone;
  /** The lines under the title. The first is never cut. */
  lead: Line[];
  /** Who did it. It follows the lead. */
  byline?: string;
  sections?: Section[];
  footer?: string[];
  /** The name of one of the message's files. */
  image?: string;
  /** Discord shows only what fits a phone's screenshot, and a button has the rest. Elsewhere it is shown whole. */
  folds?: boolean;
}

export interface Button {
  /** `verb:argument:argument`, at most 100 characters. It stays in old messages, so its form is kept for ever. */
  id: string;
  label: string;
  style?: "primary" | "danger";
  /** In Discord it is an entry of the message's one drop-down menu, which holds 25. */
  menu?: { title: string; detail?: string | undefined };
}

export interface Attachment {
  name: string;
  data: Uint8Array;
  /** What a picture shows, for a screen reader. At most 1,024 characters. */
  alt?: string;
  /** Left off while the card is folded. */
  folds?: true;
}

export interface Message {
  text?: Line;
  card?: Card;
  buttons?: Button[];
  files?: Attachment[];
  /** The only ones who are pinged. Their mentions are added to the text. */
  ping?: { members?: string[]; roles?: string[] };
  /** Seen by the caller alone. */
  private?: boolean;
  /**
   * Goes to the channel as a post of its own, since anyone can tap a reply and read the command's options. The private
   * message that follows it is then the reply.
   */
  apart?: boolean;
  /** Takes the place of the message whose button was pressed, if that has the same audience. */
  replaces?: boolean;
  /** Announces something just recorded, so it must reach the channel even if the reply fails. */
  announces?: boolean;
  /** The number of the battle that this message announces, which is marked as shown once the message is sent. */
  shows?: number;
  /** Its card may share a message with its neighbours'. */
  gathers?: boolean;
  /** The other messages whose cards are sent in this one. */
  gathered?: Message[];
}

export const TONE_COLOURS: Record<Tone, number> = {
  attacker: 0xe5624d,
  defender: 0x4d8fe5,
  neutral: 0xc9a75c,
  waiting: 0xf0b232,
  good: 0x3ba55d,
  bad: 0xda373c,
  muted: 0x80848e,
};

export function cssColour(tone: Tone): string {
  return `#${TONE_COLOURS[tone].toString(16).padStart(6, "0")}`;
}

/** Members are Discord ids, except for the CLI's local moderator. */
export function mention(member: string): string {
  return /^\d+$/.test(member) ? `<@${member}>` : member;
}

export function unfolded(card: Card): Card {
  return { ...card, folds: false };
}

export function textFile(name: string, text: string): Attachment {
  return { name, data: new TextEncoder().encode(text) };
}

/** A Discord message holds 2,000 characters, and on a phone a message is far easier to read and copy than a file. */
export const FITS_A_MESSAGE = 1900;
