import { reportOf } from "../engine/play.ts";
import type { Battle } from "../engine/ruleset.ts";
import { listed } from "../engine/words.ts";
import { proofCode } from "../log/code.ts";
import { LOCAL_SERVER, type Logged, type LoggedAs } from "../log/entry.ts";
import { type History, isHidden, lineupOf, type Replayed, stakeholdersOf } from "../log/history.ts";
import { campaignMarks, remainderLines } from "./campaign.ts";
import { firstFew, matchup, NATIONS_SHOWN } from "./forces.ts";
import { correctedBy, marked, marksOf, unrevealedMarks } from "./marks.ts";
import { type Button, type Card, type Line, type Message, mention, type Span } from "./message.ts";
import { type Frame, nounOf, resultMessage, ruleOf } from "./result.ts";

/** As many as a Discord message holds. A question with very many answers leaves no room for the rest. */
const MAX_BUTTONS = 25;

export function battleMessage(replayed: Replayed): Message & { card: Card } {
  const { history, battle, played } = replayed;
  const { text, card, files } = resultMessage(battle, played, frameOf(replayed));
  const buttons = [...(history.voided ? [] : playButtons(replayed)), ...viewButtons(history, battle)].slice(
    0,
    MAX_BUTTONS,
  );
  const message = { text, card: { folds: true, ...card }, files, buttons, private: isHidden(history) };
  return history.voided ? { ...message, text: `${text} (void)`, card: { ...message.card, tone: "muted" } } : message;
}

/** All that the public may know of a hidden battle. */
export function stubMessage(history: History, battle: Battle): Message & { card: Card } {
  const heading = headingOf(history, battle);
  return {
    text: `${heading}: hidden until it is revealed`,
    card: {
      title: `${heading} · hidden`,
      tone: "muted",
      lead: [
        [{ strong: matchup(history.start.names) || "Rolled in secret" }],
        "🔒 The result is on record and cannot change. Only its roller and the moderators can see it.",
        ...meetingLines(history.start.earlier ?? [], "before"),
        ...unrevealedMarks(history),
        ...voidLines(history),
        ["Rolled by ", ...byAndWhen(history.first)],
      ],
      footer: [`${battle.ruleset.name} · Proof ${proofCode(history.first.hash)}`],
    },
  };
}

function headingOf(history: History, battle: Battle): string {
  return `${nounOf(battle)} #${history.number}`;
}

export function frameOf({ history, battle }: Replayed): Frame {
  const { start, latest, first, steps } = history;
  const flags: Line[] = [
    ...voidLines(history),
    ...history.amendments.slice(-3).map((amendment) => `✏️ Amended ${amendedBy(amendment, history)}`),
    ...meetingLines(lineupOf(history).earlier ?? [], "before"),
    ...marksOf(history),
    ...campaignMarks(history),
    ...(isHidden(history) ? ["🔒 Hidden until it is revealed with /log reveal"] : []),
    ...(first.server === LOCAL_SERVER ? ["Rolled from the command line, not in a Discord server"] : []),
    ...(history.revealed ? [`🔓 Revealed by ${mention(history.revealed.body.by)}`] : []),
  ];
  return {
    heading: headingOf(history, battle),
    title: start.title,
    flags,
    byline: byline(history),
    sections: [
      { title: "Campaign", lines: campaignLines(history), fold: "trim" },
      { title: "On record", lines: recordLines(history), fold: "away" },
    ],
    footer: [
      `${ruleOf(battle)}${steps.length > 1 ? ` · step ${steps.length}` : ""}`,
      `Proof ${proofCode(latest.hash)}`,
    ],
  };
}

export function byAndWhen({ body }: { body: { by: string; at: string } }): Span[] {
  return [`${mention(body.by)}\n`, { time: Date.parse(body.at) }];
}

function named(member: string, history: History): string {
  return marked(member, stakeholdersOf(history).includes(member));
}

function amendedBy(amendment: LoggedAs<"amend">, history: History): string {
  return `${correctedBy(amendment, history)} (${amendment.body.option}): ${amendment.body.reason}`;
}

function voidLines(history: History): Line[] {
  const { voided } = history;
  return voided ? [["🚫 ", { strong: "Void" }, `, ${correctedBy(voided, history)}: ${voided.body.reason}`]] : [];
}

export function meetingLines(numbers: readonly number[], when: "before" | "after"): Line[] {
  if (numbers.length === 0) return [];
  return [`🔁 These sides also met in the day ${when}: ${listed(numbers.map((number) => `#${number}`))}`];
}

function byline(history: History): string {
  const { start, first, steps } = history;
  const { by, agreed, step } = (steps.at(-1) ?? first).body;
  const stepper = agreed ? `${mention(agreed)} and ${mention(by)}` : named(by, history);
  return [
    ...(start.request ? [`Asked for by ${mention(start.request.by)}`] : []),
    ...(start.orderedBy ? [`Ordered by ${listed(start.orderedBy.map(mention))}`] : []),
    `Rolled by ${named(first.body.by, history)}`,
    ...(step > 0 && (agreed || by !== first.body.by) ? [`Last step by ${stepper}`] : []),
  ].join(" · ");
}

function recordLines({ first, steps, revealed }: History): Line[] {
  const { at, seed } = (steps.at(-1) ?? first).body;
  return [
    [{ time: Date.parse(at) }],
    ...(revealed ? [["Revealed ", { time: Date.parse(revealed.body.at) }]] : []),
    `Seed ${seed}`,
  ];
}

/** What the ledger filled in, and each nation's total just after this battle last moved it. */
function campaignLines(history: History): Line[] {
  const { start, amendments } = history;
  // After an amendment the notes may speak of a force that is no longer there.
  const notes = amendments.length > 0 ? [] : (start.notes ?? []);
  return [...firstFew(notes, NATIONS_SHOWN), ...firstFew(remainderLines(history), NATIONS_SHOWN)];
}

/** Each names the entry or the version that the card shows, since both may have moved on by the time it is pressed. */
function viewButtons({ number, latest }: History, { ruleset }: Battle): Button[] {
  return [
    { id: `working:${number}:${latest.seq}`, label: "Working" },
    { id: `picture:${number}:${latest.seq}`, label: "Picture" },
    ...(ruleset.rulebook ? [{ id: `rules:${ruleset.id}:${ruleset.version}`, label: "Rules" }] : []),
  ];
}

function playButtons({ history, battle, played }: Replayed): Button[] {
  const { question } = played;
  if (question) {
    return question.options.map(({ id, label }) => ({
      id: `step:${history.number}:${history.steps.length}:${id}`,
      label,
      ...(id === question.default && { style: "primary" }),
    }));
  }
  const { next } = reportOf(battle, played);
  return next ? [{ id: `next:${history.number}`, label: next.label, style: "primary" }] : [];
}

/** What has happened to a battle since the entry `seq`, for someone holding that entry's card. */
export function sinceLines(history: History, seq: number): Line[] {
  const isLater = (entry: Logged): boolean => entry.seq > seq;
  const lines: Line[] = history.amendments
    .filter(isLater)
    .map((amendment) => `✏️ Since amended ${amendedBy(amendment, history)}. See ${proofCode(amendment.hash)}`);
  const last = history.steps.filter(isLater).at(-1);
  if (last) lines.push(`▸ It has gone on since. Its latest step is ${proofCode(last.hash)}`);
  const { voided } = history;
  if (voided && isLater(voided)) {
    lines.push(["🚫 ", { strong: "Since voided" }, ` ${correctedBy(voided, history)}: ${voided.body.reason}`]);
  }
  return lines;
}
