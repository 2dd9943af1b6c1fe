import { sum } from "../../engine/arithmetic.ts";
import { type Card, type Line, type Message, mention, type Section } from "../message.ts";
import { isDie, summaryOf } from "../working.ts";
import { buttonsHeight, heightOf, isOneRow, PHONE } from "./measure.ts";
import { membersOn } from "./mentions.ts";
import { leadOf, plainLine, spansOf } from "./plain.ts";

/** This many of the working's last sentences are kept for longer than the small print. */
const LAST_WORDS = 3;

/** A message as Discord shows it: the verdict said once, and a folding card cut to one screenshot. */
export function onPhone(whole: Message): Message {
  const message = withVerdictOnce(whole);
  const { text = "", buttons = [], files = [], ping } = message;
  if (!message.card || text === "") return { ...message, card: message.card && fitted(message.card, PHONE.height) };
  // The message's text must mention every member on the card anyway, so the byline moves there to save room.
  const { byline = "", ...card } = message.card;
  const others = [...(ping?.members ?? []), ...membersOn(card).filter((id) => !byline.includes(id))];
  const around = [
    heightOf(text, PHONE.text),
    heightOf(byline, PHONE.small),
    heightOf([...new Set(others)].map(mention).join(" "), PHONE.text),
    buttonsHeight(buttons),
  ];
  return {
    ...message,
    text: byline ? [...spansOf(text), "\n", { small: byline }] : text,
    card: fitted(card, PHONE.height - sum(around)),
    files: files.filter(({ folds }) => !(folds && card.folds)),
  };
}

function fitted(card: Card, room: number): Card {
  return card.folds ? folded(card, room) : withSmallPrint(card);
}

function withSmallPrint(card: Card): Card {
  const { sections = [], footer = [] } = card;
  const smallPrint = sections.flatMap(({ fold, lines }) => (fold === "small" ? lines.map(plainLine) : []));
  return { ...card, sections: sections.filter(({ fold }) => fold !== "small"), footer: [...smallPrint, ...footer] };
}

/** If both the text and the card give the verdict, the card drops it. The text is all that shows with embeds off. */
function withVerdictOnce(message: Message): Message {
  const { text, card } = message;
  const [first = "", ...lead] = card?.lead ?? [];
  if (!card || typeof text !== "string" || typeof first === "string") return message;
  const [before, after, ...more] = text.split(`: ${plainLine(first)}`);
  if (after === undefined || more.length > 0) return message;
  return { ...message, text: [`${before}: `, ...first, after], card: { ...card, lead } };
}

/** A line of a section, and as much of it as is still shown. */
interface Piece {
  section: Section;
  index: number;
  shown: Line | undefined;
}

interface Cut {
  pieces: Piece[];
  /** The pieces are shortened to their headings, and not removed. */
  summarises: boolean;
}

/**
 * Cuts the card to `room` px. Only sections with a `fold` are cut, so a card with very many marks can still be taller.
 */
export function folded(card: Card, room: number = PHONE.height): Card {
  const sections = (card.sections ?? []).filter(({ fold }) => fold !== "away");
  const joined = (card.footer ?? []).join(" · ");
  const footer = isOneRow(joined, PHONE.footer) ? [joined] : (card.footer ?? []);
  const showing = (kept: Section[]): Card =>
    withSmallPrint({ ...card, sections: kept.filter(({ lines }) => lines.length > 0), footer, folds: false });

  const uncut = showing(sections);
  let excess = cardHeight(uncut) - room;
  if (excess <= 0) return uncut;

  const pieces = sections.flatMap((section) => section.lines.map((shown, index): Piece => ({ section, index, shown })));
  const draw = (): Card => showing(sections.map((section) => shownOf(section, pieces)));
  for (const cut of cutsOf(pieces)) {
    if (excess <= 0) break;
    for (const piece of cut.pieces) {
      const type = piece.section.fold === "small" ? PHONE.footer : PHONE.body;
      const before = piece.shown ?? "";
      piece.shown = cut.summarises ? summaryOf(before) : undefined;
      excess -= heightOf(before, type) - heightOf(piece.shown ?? "", type);
    }
    // Measure again, because the "+2 more" that a cut leaves can take a row of its own.
    if (excess <= 0) excess = cardHeight(draw()) - room;
  }
  return draw();
}

/** The cuts to make, in order. Labelled dice and highlights go last, and the working's last line always stays. */
function cutsOf(pieces: Piece[]): Cut[] {
  const having = (fold: Section["fold"]): Piece[] => pieces.filter(({ section }) => section.fold === fold);
  const each = (some: Piece[], summarises = false): Cut[] => some.map((piece) => ({ pieces: [piece], summarises }));
  const highlights = pieces.filter(({ section, shown = "" }) => section.highlights?.includes(shown));
  // A rulebook's dice have no labels, and its lines of words give each roll again.
  const bareDice = pieces.filter(({ section, shown = "" }) => section.highlights && isDie(shown));
  const working = having("trim").filter((piece) => !highlights.includes(piece) && !bareDice.includes(piece));
  const words = working.filter(({ shown = "" }) => !isDie(shown));
  // Both sides are cut together, so that neither is shown in more detail than the other.
  const tails = { pieces: having("tail").filter(({ index }) => index > 0), summarises: false };
  return [
    { pieces: bareDice, summarises: false },
    ...each(words.slice(0, -1), true),
    ...each(words.slice(0, -LAST_WORDS)),
    ...each(having("small").slice(1).toReversed()),
    tails,
    ...each(words.slice(-1), true),
    ...each(words.filter((piece) => piece !== working.at(-1))),
    ...each([...working, ...highlights].slice(0, -1)),
  ];
}

/** What is left of a section. The working and the small print are marked if anything was cut. */
function shownOf(section: Section, pieces: Piece[]): Section {
  const lines = pieces.flatMap((piece) => (piece.section === section && piece.shown ? [piece.shown] : []));
  if (section.lines.every((line, index) => line === lines[index])) return section;
  if (section.fold === "tail") return { ...section, lines };
  if (section.fold === "trim") return { ...section, title: `${section.title}, in short`, lines };
  return {
    ...section,
    lines: lines.with(-1, `${plainLine(lines.at(-1) ?? "")} +${section.lines.length - lines.length} more`),
  };
}

function cardHeight(card: Card): number {
  const { title, sections = [], footer = [] } = card;
  const block = (lines: Line[], type = PHONE.body): number =>
    lines.length > 0 ? PHONE.gap + sum(lines.map((line) => heightOf(line, type))) : 0;
  const fields = sections.map(({ title, lines }) => heightOf(title, PHONE.heading) + 2 + block(lines));
  return PHONE.frame + heightOf(title, PHONE.title) + block(leadOf(card)) + sum(fields) + block(footer, PHONE.footer);
}
