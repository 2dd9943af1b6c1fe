import { sum } from "../engine/arithmetic.ts";
import { buttonsHeight, heightOf, PHONE } from "./measure.ts";
import { type Card, type Line, type Message, mention, type Section } from "./message.ts";
import { plainLine } from "./plain.ts";
import { isDie } from "./working.ts";

const SMALL_PRINT = 7 * PHONE.footer.row;

/** A message as Discord shows it: the verdict said once, and a folding card cut to one screenshot. */
export function onPhone(message: Message): Message {
  const { text = "", card, buttons = [], files = [] } = withVerdictOnce(message);
  if (!card?.folds) return { ...message, text, card };
  const pings = (message.ping?.members ?? []).map(mention).join(" ");
  const room =
    PHONE.height - heightOf(text, PHONE.text) - (pings ? heightOf(pings, PHONE.text) : 0) - buttonsHeight(buttons);
  return { ...message, text, card: folded(card, room), files: files.filter(({ folds }) => !folds) };
}

/** The text is all there is with embeds off, so where both give the verdict it is the card that leaves it out. */
function withVerdictOnce(message: Message): Message {
  const { text, card } = message;
  const [first = "", ...lead] = card?.lead ?? [];
  if (!card || typeof text !== "string" || typeof first === "string") return message;
  const [before, after, ...more] = text.split(`: ${plainLine(first)}`);
  if (after === undefined || more.length > 0) return message;
  return { ...message, text: [`${before}: `, ...first, after], card: { ...card, lead } };
}

/** The card within `room` px. Only sections with a `fold` give way, so a card of very many marks can still be taller. */
export function folded(card: Card, room: number = PHONE.height): Card {
  const all = (card.sections ?? []).filter(({ lines }) => lines.length > 0);
  const sections = all.filter(({ fold }) => fold !== "away" && fold !== "small");
  const footer = [
    ...smallPrint(all.flatMap(({ fold, lines }) => (fold === "small" ? lines : []))),
    ...(card.footer ?? []),
  ];
  const kept = { ...card, sections, footer, folds: false };
  return { ...kept, sections: trimmed(sections, cardHeight(kept) - room) };
}

function smallPrint(lines: Line[]): string[] {
  let height = 0;
  const shown = lines.filter((line) => {
    height += heightOf(line, PHONE.footer);
    return height <= SMALL_PRINT;
  });
  return [
    ...shown.map(plainLine),
    ...(shown.length < lines.length ? [`… and ${lines.length - shown.length} more`] : []),
  ];
}

function cardHeight({ title, lead, sections = [], footer = [] }: Card): number {
  const block = (lines: Line[], type = PHONE.body): number =>
    lines.length > 0 ? PHONE.gap + sum(lines.map((line) => heightOf(line, type))) : 0;
  const fields = sections.map(({ title, lines }) => heightOf(title, PHONE.heading) + 2 + block(lines));
  return PHONE.frame + heightOf(title, PHONE.title) + block(lead) + sum(fields) + block(footer, PHONE.footer);
}

/** Takes `excess` px out of the sections that may be trimmed: words before dice, and early lines before late ones. */
function trimmed(sections: Section[], excess: number): Section[] {
  const spare = sections
    .flatMap((section) =>
      section.fold === "trim"
        ? section.lines.slice(0, -1).map((line, index) => ({ section, line, index, age: section.lines.length - index }))
        : [],
    )
    .sort((a, b) => Number(isDie(a.line)) - Number(isDie(b.line)) || b.age - a.age);

  let left = excess;
  const gone = spare.filter(({ line }) => {
    if (left <= 0) return false;
    left -= heightOf(line, PHONE.body);
    return true;
  });

  return sections.map((section) => {
    const lines = section.lines.filter((_, at) => !gone.some((cut) => cut.section === section && cut.index === at));
    return lines.length < section.lines.length ? { ...section, title: `${section.title}, in part`, lines } : section;
  });
}
