import { battleMessage, sinceLines } from "../cards/battle.ts";
import { type Card, type Line, type Message, mention } from "../cards/message.ts";
import { SEALED_ORDER } from "../cards/turn.ts";
import type { Catalogue } from "../engine/catalogue.ts";
import { counted, grouped, quoted } from "../engine/words.ts";
import type { Found } from "../log/check/export.ts";
import { type Flaw, type Summary, TooOld } from "../log/check/index.ts";
import { proofCode, type Reference } from "../log/code.ts";
import { type Entry, type Logged, readEntry } from "../log/entry.ts";
import { historyOf, replayHistory } from "../log/history.ts";

// What the verifier page and `umpire verify --file` say, in the same words.

const CHECKS: readonly string[] = [
  "Every entry matches its hash and links to the one before.",
  "Every secret was committed to before its roll.",
  "Every seed comes from its secret and the command's id.",
  "Run again, every rule gives the same dice and result.",
  "Battles are numbered without gaps.",
  "Requests and corrections follow the rules.",
  "Troop movements add up.",
];

const KIND_NAMES: Record<Entry["kind"], string> = {
  open: "the opening of the log",
  rotate: "a change of secret",
  step: "a roll",
  request: "a request",
  decline: "a refusal of a request or proposal",
  withdraw: "a withdrawal of a request or proposal",
  accept: "the defender's acceptance of a request",
  edit: "an edit to a request",
  "propose-void": "a proposed void",
  propose: "a proposed amendment",
  amend: "an amendment",
  void: "the voiding",
  reveal: "the revealing",
  setting: "a change of setting",
  rulebook: "a change to the server's own rulebooks",
  campaign: "a change to the campaign",
  order: "an order",
  done: "the end of a player's turn",
  close: "the closing of a turn",
  lapse: "an order that lapsed",
  report: "the end of a turn",
};

export function summaryCard({ server, entries, battles, sealed, rotations, head }: Summary): Card {
  const hidden = `${counted(sealed, "hidden roll")} cannot be replayed until revealed.`;
  const rotated = rotations.map(({ seq, at, reason }) => [
    `Entry ${grouped(seq)}, `,
    { time: Date.parse(at) },
    `: ${quoted(reason)}`,
  ]);
  return {
    title: "The log checks out",
    tone: "good",
    lead: [`${counted(battles, "battle")} in ${counted(entries, "entry", "entries")}, from server ${server}.`],
    sections: [
      { title: "Checked", lines: CHECKS.map((check) => `✓ ${check}`) },
      { title: "Sealed", lines: sealed > 0 ? [hidden] : [] },
      { title: "The secret was replaced", lines: rotated },
      {
        title: "Last entry",
        lines: [
          [{ code: proofCode(head) }],
          "A rewritten or shortened log can pass too. To rule that out, look up a code from a recent card.",
        ],
      },
    ],
  };
}

export function tooOldVerdict({ seq }: TooOld): string {
  return `The hashes hold, but this checker is too old for entry ${grouped(seq)}.`;
}

export function flawCard(flaw: Flaw): Card {
  const { seq, message } = flaw;
  if (flaw instanceof TooOld) {
    const lead = [
      [{ strong: tooOldVerdict(flaw) }],
      message,
      "That is no sign of forgery. Check it with a newer copy.",
    ];
    return { title: "This checker is too old", tone: "waiting", lead };
  }
  return {
    title: "The log does not check out",
    tone: "bad",
    lead: [[{ strong: `Entry ${grouped(seq)} fails.` }], message, "Nothing from there on can be trusted."],
  };
}

export function unknownCard(reference: Reference): Card {
  const late = "It may be newer than this export, or from another server.";
  if ("number" in reference) {
    return { title: `Battle ${reference.number} is not in this log`, tone: "bad", lead: [late] };
  }
  return {
    title: `${proofCode(reference.digits)} is not in this log`,
    tone: "bad",
    lead: [`Check the typing. ${late}`, "If not, either the card is forged or the log was rewritten or shortened."],
  };
}

/** What became of an entry, and then its battle's card as it stood at that entry. */
export function foundMessages(
  reference: Reference,
  { entry, battle, rulebooks }: Found,
  catalogue: Catalogue,
): Message[] {
  const title = `${"number" in reference ? `Battle ${reference.number}` : proofCode(entry.hash)} is in this log`;
  const ofBattle = entry.battle > 0 ? `, in battle ${entry.battle}` : "";
  const what = "number" in reference ? [] : [`Entry ${grouped(entry.seq)}: ${KIND_NAMES[entry.kind]}${ofBattle}.`];

  if (isSealed(battle)) {
    const sealed = "It is sealed: the battle is hidden, and this export leaves out its dice and result.";
    const voided = battle.some(({ kind }) => kind === "void") ? ["It has been voided."] : [];
    return [{ card: { title, tone: "waiting", lead: [...what, sealed, ...voided] } }];
  }
  if (entry.body === null) return [{ card: { title, tone: "waiting", lead: [...what, SEALED_ORDER] } }];
  if (entry.battle === 0) return [{ card: { title, tone: "good", lead: [...what, signed(readEntry(entry))] } }];

  const logged = battle.map(readEntry);
  const history = historyOf(logged);
  // A number stands for the battle's present result, which a void comes after.
  const since = sinceLines(history, "number" in reference ? history.latest.seq : entry.seq);
  const untouched = history.voided || history.amendments.length > 0 ? [] : ["It has not been voided or amended."];
  const tone = history.voided || history.latest.seq > entry.seq ? "waiting" : "good";
  const below = `Below is the battle's true card, ${"number" in reference ? "as it now stands" : "as of that entry"}.`;
  const then = historyOf(logged.filter(({ seq }) => seq <= entry.seq));
  return [
    { card: { title, tone, lead: [...what, ...since, ...untouched, below] } },
    battleMessage(replayHistory(then, { ...catalogue, rulebooks })),
  ];
}

export function isSealed(battle: readonly Entry[]): boolean {
  return battle.some(({ body }) => body === null);
}

function signed({ body }: Logged): Line {
  return ["Recorded ", { time: Date.parse(body.at) }, "by" in body ? ` by ${mention(body.by)}.` : "."];
}
