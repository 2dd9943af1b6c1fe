import type { Card } from "../cards/message.ts";
import { counted, grouped, quoted } from "../engine/words.ts";
import type { Checked } from "../log/check/export.ts";
import { type Flaw, TooOld } from "../log/check/flaw.ts";
import { BadParts } from "../log/check/parts.ts";
import { proofCode, type Reference } from "../log/code.ts";
import type { Suspect } from "./suspect.ts";

// The verdicts of the verifier page and `umpire verify --file`, in the same words. A section that folds away is for
// those who know the log's format; all the rest is for any player.

const CHECKS: readonly string[] = [
  "Every entry matches its hash and links to the one before.",
  "Every secret was committed to before its roll.",
  "Every seed comes from its secret and the command's id.",
  "Run again, every rule gives the same dice and result.",
  "Battles are numbered without gaps.",
  "Each turn has one secret and one id, and each of its orders ends once.",
  "Requests and corrections follow the rules.",
  "Troop movements add up.",
];

export function summaryCard({ server, entries, battles, sealed, sealedOrders, rotations, head, until }: Checked): Card {
  const rotated = rotations.map(({ seq, at, reason }) => [
    `Entry ${grouped(seq)}, `,
    { time: Date.parse(at) },
    `: ${quoted(reason)}`,
  ]);
  return {
    title: "The log checks out",
    tone: "good",
    lead: [
      [`${counted(battles, "battle")}, up to `, { time: Date.parse(until) }, ". Every result follows from its dice."],
      ...(sealed > 0 ? [`🔒 ${counted(sealed, "hidden roll")} cannot be checked until revealed.`] : []),
      ...(sealedOrders > 0
        ? [
            `🔒 ${counted(sealedOrders, "sealed order")} cannot be read: until the turn closes or, if withdrawn, ever. A press of Done counts as one until then.`,
          ]
        : []),
      "A log that was rewritten or cut short can pass too. To rule that out, look up the code on a recent card.",
    ],
    sections: [
      { title: "The host reset the dice, as after restoring a backup", lines: rotated },
      {
        title: "What was checked",
        lines: [
          ...CHECKS.map((check) => `✓ ${check}`),
          [`${counted(entries, "entry", "entries")} from server ${server}. The last is `, { code: proofCode(head) }],
        ],
        fold: "away",
      },
    ],
  };
}

export function tooOldVerdict({ seq }: TooOld): string {
  return `The hashes hold, but this checker is too old for entry ${grouped(seq)}.`;
}

export function flawCard(flaw: Flaw, suspect?: Suspect): Card {
  const { seq, message, plainly } = flaw;
  if (flaw instanceof TooOld) {
    const advice = "That is no sign of forgery. Check it with a newer copy: /log verifier gives one.";
    return {
      title: "This checker is too old",
      tone: "waiting",
      lead: [[{ strong: tooOldVerdict(flaw) }], message, advice],
    };
  }
  if (flaw instanceof BadParts) {
    const advice = "This says nothing yet about the log. Give every part of one export, each once, all together.";
    return { title: flaw.verdict, tone: "waiting", lead: [message, advice] };
  }
  return {
    title: "The log does not check out",
    tone: "bad",
    lead: [
      ...(suspect ? [[{ strong: suspect.label }]] : []),
      plainly,
      "Nothing from there on can be trusted. Fetch the log yourself with /log export. If that fails too, keep the file and show it to the other players.",
    ],
    sections: [{ title: "In detail", lines: [`Entry ${grouped(seq)} fails. ${message}`], fold: "away" }],
  };
}

export function unknownCard(reference: Reference, { until, battles }: Checked): Card {
  const last = battles > 0 ? `, and its last battle is #${battles}` : "";
  const newer = [
    ["This export ends on ", { time: Date.parse(until) }, `${last}.`],
    [{ strong: "If your card is newer than that, fetch a newer export" }, " with /log export."],
  ];
  if ("number" in reference)
    return { title: `Battle ${reference.number} is not in this log`, tone: "waiting", lead: newer };
  return {
    title: `${proofCode(reference.digits)} is not in this log`,
    tone: "waiting",
    lead: [
      ...newer,
      "If it is older, check the typing, and that the card is from this server. If both are right, either the card is forged or the log was rewritten.",
    ],
  };
}
