import { MENTIONS } from "../cards/layout/mentions.ts";
import { plainSpan, spansOf } from "../cards/layout/plain.ts";
import type { Line, Span } from "../cards/message.ts";
import { shortened } from "../engine/words.ts";

/** No real card reaches these limits. Laying out a forged one whole could hang the page. */
const MAX_CHARACTERS = 2000;
const MAX_IN_A_CARD = 30_000;
const MAX_ISOLATED = 500;
const MAX_SPANS = 60;
const MAX_NAMES = 200;

const LETTER = String.raw`[\p{scx=Arabic}\p{scx=Hebrew}\p{scx=Syriac}\p{scx=Thaana}\p{scx=Nko}\p{scx=Adlam}]`;
const RIGHT_TO_LEFT = new RegExp(String.raw`${LETTER}+(?:[ \u200c\u200d'"-]${LETTER}+)*`, "u");

const CODE = /(?:[0-9A-F]{4}-){3}[0-9A-F]{4}/;

const WHEN = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** Strings become text nodes, so nothing from a log is ever read as HTML. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  children: readonly (Node | string)[],
  className = "",
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

export type Writer = (line: Line) => (Node | string)[];

/**
 * Writes one card. Arabic or Hebrew would drag the numbers and names beside it out of order, so each of `names` that has any is
 * isolated whole, and so is every other run of it.
 */
export function writerFor(names: readonly string[]): Writer {
  const known = [...new Set(names)]
    .filter((name) => name.length <= MAX_CHARACTERS && RIGHT_TO_LEFT.test(name))
    .slice(0, MAX_NAMES)
    .sort((a, b) => b.length - a.length)
    .map((name) => `${name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}(?!\\p{L})`);
  const isolated = new RegExp(`(${[...known, RIGHT_TO_LEFT.source, CODE.source].join("|")}|<[@#][!&]?\\d{1,20}>)`, "u");

  let isolates = MAX_ISOLATED;
  let room = MAX_IN_A_CARD;
  const cut = (text: string): string => {
    const kept = shortened(text, Math.max(1, Math.min(room, MAX_CHARACTERS)));
    room -= kept.length;
    return kept;
  };

  const words = (text: string): (Node | string)[] => {
    const shown = cut(text)
      .replace(/\p{Bidi_Control}/gu, "")
      .replace(MENTIONS, (mention, emoji) => (emoji ? `:${emoji}:` : mention));
    if (isolates <= 0) return [shown];
    const pieces = shown.split(isolated);
    isolates -= Math.floor(pieces.length / 2);
    // Splitting on a group leaves what it matched at the odd indexes.
    return pieces.map((piece, index) => (index % 2 ? isolate(piece) : piece));
  };

  const span = (part: Span): (Node | string)[] => {
    if (typeof part === "string") return words(part);
    if ("strong" in part) return [element("strong", words(part.strong))];
    if ("small" in part) return [element("small", words(part.small))];
    if ("code" in part) return [element("code", words(part.code))];
    // In the reader's own time, as Discord shows it.
    if ("time" in part) return [element("time", [WHEN.format(part.time)])];
    return words(plainSpan(part));
  };
  return (line) => spansOf(line).slice(0, MAX_SPANS).flatMap(span);
}

function isolate(piece: string): HTMLElement {
  // The log knows members, roles and channels by id alone.
  if (/^<.*\d>$/.test(piece)) return element("bdi", [piece.slice(1, -1)], "member");
  return element("bdi", [piece], CODE.test(piece) ? "proof" : "");
}
