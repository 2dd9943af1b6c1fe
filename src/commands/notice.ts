import { z } from "zod";
import { matchup, NATIONS_SHOWN, sideSections } from "../cards/forces.ts";
import type { Button } from "../cards/message.ts";
import { Refusal } from "../engine/refusal.ts";
import { type Action, type NoticeReading, namesOf, type Ruleset } from "../engine/ruleset.ts";
import { field } from "../reading/fields.ts";
import { declareBattle, readInput } from "../reading/input.ts";
import { type Call, type Command, defineCommand, type Press, type Reply } from "./framework/command.ts";
import { saveDraft } from "./framework/drafts.ts";

export const noticeInput: z.ZodObject<{ text: z.ZodType<string> }> = z.object({
  text: field(
    { type: "text", description: "The notice", example: "Attacker: Norvane 400k. Defender: Eskar 250k" },
    (typed) => typed,
    z.string(),
  ),
});

interface Notice extends NoticeReading {
  ruleset: Ruleset;
  action: Action;
}

export function readNotice(games: readonly Ruleset[], text: string): Notice {
  if (!text.trim()) throw new Refusal("There is no text to read. A notice in a picture or an embed must be typed out.");
  const ruleset = games.find(({ notices }) => notices);
  if (!ruleset?.notices) throw new Refusal("None of the rulesets that this server plays reads notices. Use /request.");
  return { ruleset, action: ruleset.notices.action, ...ruleset.notices.read(text) };
}

/** The reading of a notice that left no doubt. */
export function readingReply({ ruleset, action, battles: [forces], doubt, remarks }: Notice): Reply {
  if (doubt) throw new Refusal(doubt);
  const battle = declareBattle(ruleset, action, forces ?? {});
  return {
    card: {
      title: "Is this right?",
      tone: "waiting",
      lead: [[{ strong: matchup(namesOf(battle)) }], ...remarks.map((remark) => `⚠️ ${remark}`)],
      sections: sideSections(battle, 2 * NATIONS_SHOWN),
      footer: [`${ruleset.name} · Nothing has been sent yet`],
    },
    private: true,
    data: { input: battle.input, trail: [], outcome: { ...battle.input, remarks }, question: null },
  };
}

async function offerRequest(call: Call, text: string): Promise<Reply> {
  const reading = readNotice(call.setup.games, text);
  const command = `request ${reading.ruleset.id} ${reading.action.id}`;
  const battles = reading.battles.length > 0 ? reading.battles.slice(0, 5) : [{}];
  const drafts = await Promise.all(battles.map((options) => saveDraft(call, { invocation: { command, options } })));
  if (reading.doubt) {
    const label = (index: number): string => (drafts.length > 1 ? `Fill in battle ${index + 1}` : "Fill in the form");
    const buttons = drafts.map(
      (draft, index): Button => ({ id: `edit:${draft}`, label: label(index), style: "primary" }),
    );
    return { text: [reading.doubt, ...reading.remarks].join("\n"), buttons, private: true, refused: true };
  }
  const buttons: Button[] = [
    { id: `send:${drafts[0]}`, label: "Send the request", style: "primary" },
    { id: `edit:${drafts[0]}`, label: "Correct it" },
  ];
  return { ...readingReply(reading), buttons };
}

export const read: Command = defineCommand({
  name: "read",
  menu: "Request battle",
  description: "Turn a battle notice into a request",
  who: "anyone",
  private: true,
  input: noticeInput,
  run: ({ text }, call) => offerRequest(call, text),
});

export const paste: Command = defineCommand({
  name: "paste",
  description: "Paste a battle notice, and have it read into a request",
  who: "anyone",
  private: true,
  input: z.object({}),
  run: async () => ({
    form: { id: "pasted", title: "Paste a battle notice", fields: [{ name: "text", label: "The notice", long: true }] },
  }),
});

export const pasted: Press = {
  verb: "pasted",
  run: (_, call, fields = {}) => offerRequest(call, readInput(noticeInput, fields).text),
};
