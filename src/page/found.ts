import { battleMessage, sinceLines } from "../cards/battle.ts";
import { drawnPlan } from "../cards/earlier-turns.ts";
import { entryCard, KIND_NAMES } from "../cards/entry.ts";
import { type Card, type Line, type Message, mention, type Section } from "../cards/message.ts";
import { ordersIn, planCard, planRows, SEALED_ORDER } from "../cards/orders.ts";
import { amendmentCard, pendingCard } from "../cards/pending.ts";
import { readTurn, reportCard } from "../cards/turn-report.ts";
import type { Catalogue } from "../engine/catalogue.ts";
import { Refusal } from "../engine/refusal.ts";
import { grouped } from "../engine/words.ts";
import { proofCode, type Reference } from "../log/code.ts";
import { type Entry, type Logged, readEntry } from "../log/entry.ts";
import type { Setup } from "../log/events.ts";
import { battleOf, type History, historyOf, outcomeOf, replayHistory } from "../log/history.ts";
import { readWithoutDice } from "../log/written-dice.ts";
import { attempt } from "../reading/attempt.ts";
import { type Found, isSealed } from "./look-up.ts";
import { ordersCard } from "./orders.ts";

const AMENDMENTS_SHOWN = 20;

const COMPARE: Line = [
  { strong: "Now compare the card below with your screenshot." },
  " A true code can be pasted on a false card, so every name and number must agree.",
];

const COMPARE_BY_NUMBER: Line = [
  { strong: "Compare the card below with your screenshot." },
  " If their proof codes differ, look up yours.",
];

/** A message, with the server's own rules that it speaks of. */
export interface Finding extends Message {
  rules?: Section | undefined;
}

/** The answer to a look-up: first a card that says what became of the entry, then the card that showed its code. */
export async function foundMessages(reference: Reference, found: Found, builtIn: Catalogue): Promise<Finding[]> {
  const { entry, battle, pending, rulebooks } = found;
  const catalogue = { ...builtIn, rulebooks };
  const title = `${"number" in reference ? `Battle ${reference.number}` : proofCode(entry.hash)} is in this log`;
  const ofBattle = entry.battle > 0 ? `, in battle ${entry.battle}` : "";
  const what = "number" in reference ? [] : [`Entry ${grouped(entry.seq)}: ${KIND_NAMES[entry.kind]}${ofBattle}.`];
  const finding = (tone: Card["tone"], lines: Line[]): Message => ({
    card: { title, tone, lead: [...what, ...lines] },
  });
  const ordersBehind = (wanted: (seq: number) => boolean): Message[] => {
    const card = attempt(() => ordersCard(readable(found.turn), wanted, catalogue));
    return card && !(card instanceof Refusal) ? [{ card }] : [];
  };

  if (entry.body !== null && (pending.length > 0 || entry.battle === 0)) {
    const { body } = pending[0] ?? readEntry(entry);
    const rules = "action" in body && "version" in body ? rulesOf(body, found) : undefined;
    const card = await cardOf(found, catalogue).catch(unreadableCard);
    const isPlan = entry.kind === "plan" || entry.kind === "close";
    return [finding("good", [COMPARE]), { card, rules }, ...ordersBehind((seq) => isPlan || seq === entry.seq)];
  }
  if (entry.kind === "order" || entry.kind === "sealed") return [finding("waiting", [SEALED_ORDER])];
  if (isSealed(battle)) {
    const sealed =
      "It is sealed: it was still hidden when this export was made. Once it is revealed, a newer export will show it.";
    return [
      finding("waiting", [sealed, ...(battle.some(({ kind }) => kind === "void") ? ["It has been voided."] : [])]),
    ];
  }

  const logged = battle.map(readEntry);
  const history = historyOf(logged);
  const { first, revealed, voided, amendments, latest } = history;
  // A hidden battle's stub showed the code of its first step, so that code leads to the result that was revealed.
  const seq = entry.seq === first.seq && revealed ? revealed.seq : entry.seq;
  const then = { ...historyOf(logged.filter((step) => step.seq <= seq)), revealed };
  const lines = [
    ...revealLines(history),
    // A look-up by number shows the latest result, so only a void can have happened since.
    ...sinceLines(history, "number" in reference ? latest.seq : Math.min(seq, (voided?.seq ?? seq + 1) - 1)),
    ...(latest.seq > seq && !voided ? resultLines(history, catalogue) : []),
    ...(amendments.length > 0 ? ["It was amended. Before and after are under its card."] : []),
    ...(voided || amendments.length > 0 ? [] : ["It has not been voided or amended."]),
    "number" in reference ? COMPARE_BY_NUMBER : COMPARE,
  ];
  return [
    finding(voided || latest.seq > seq ? "waiting" : "good", lines),
    { ...battleMessage(replayHistory(then, catalogue)), rules: rulesOf(history.start, found) },
    ...ordersBehind((order) => (history.start.ordered ?? history.start.turn)?.orders.includes(order) ?? false),
    ...amendments.slice(-AMENDMENTS_SHOWN).map((amendment) => ({ card: amendmentCard(amendment, history, catalogue) })),
  ];
}

function rulesOf({ ruleset, version, digest }: Setup, { rulebooks }: Found): Section | undefined {
  const text = rulebooks.find((rulebook) => rulebook.digest === digest && rulebook.text !== null)?.text;
  if (!text) return undefined;
  return { title: `Rules: ${ruleset}, version ${version}`, lines: text.trim().split(/\r\n?|\n/), verbatim: true };
}

/** The card of any entry that is not shown as a battle. */
async function cardOf({ entry, battle, pending, turn, owners }: Found, catalogue: Catalogue): Promise<Card> {
  if (pending.length > 0)
    return pendingCard(pending, entry.seq, isSealed(battle) ? [] : battle.map(readEntry), catalogue);
  const logged = readEntry(entry);
  if (logged.kind === "report") return reportCard(await readTurn([turn], logged, catalogue));
  if (logged.kind === "plan") {
    const wording = { names: logged.body.names, catalogue };
    return planCard(logged, planRows(logged, ordersIn(logged, readable(turn)), new Set(), wording));
  }
  const card = entryCard(logged, catalogue, owners, Number.POSITIVE_INFINITY);
  if (logged.kind !== "close") return card;
  return { ...card, sections: [drawnPlan(logged, readable(turn), catalogue), ...(card.sections ?? [])] };
}

function readable(entries: Entry[]): Logged[] {
  return entries.filter(({ body }) => body !== null).map(readWithoutDice);
}

/**
 * The checker does not read the input of a request or an order that was never rolled, so it may be unreadable even in a
 * true log.
 */
function unreadableCard(error: unknown): Card {
  const why = error instanceof Refusal ? error.message : "What it asks for is not something that its rule takes.";
  return { title: "It cannot be shown", tone: "muted", lead: [why] };
}

function revealLines({ revealed, first }: History): Line[] {
  if (!revealed) return [];
  const { by, at } = revealed.body;
  return [
    [
      `🔓 It was rolled in secret under the code ${proofCode(first.hash)}, and revealed on `,
      { time: Date.parse(at) },
      ` by ${mention(by)}.`,
    ],
  ];
}

function resultLines(history: History, catalogue: Catalogue): Line[] {
  const outcome = outcomeOf(history);
  const { action, input } = battleOf(history, catalogue);
  return outcome ? [["The result that stands: ", { strong: action.report(input, outcome).verdict }]] : [];
}
