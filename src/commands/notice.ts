import { z } from "zod";
import { interpret, type Notice, noticeContext, type Target, targetsIn } from "../battles/notices.ts";
import { matchup } from "../cards/forces.ts";
import type { Button } from "../cards/message.ts";
import { termsSections } from "../cards/request.ts";
import { Ambiguity, type Reading, Refusal } from "../engine/refusal.ts";
import { namesOf, type Options, type Ruleset } from "../engine/ruleset.ts";
import type { Settings } from "../engine/settings.ts";
import { capitalised, quoted, shortened } from "../engine/words.ts";
import { LOCAL_SERVER } from "../log/entry.ts";
import { field, text } from "../reading/fields.ts";
import { readInput } from "../reading/input.ts";
import { notAmong } from "../reading/names.ts";
import { type Call, type Command, defineCommand, type Press, type Reply, refusal } from "./framework/command.ts";
import { readingButtons, saveDraft } from "./framework/drafts.ts";
import { discordId } from "./framework/fields.ts";

const noticeInput = z.object({
  text: field(
    { type: "text", description: "The notice", example: "Attacker: Norvane 400k. Defender: Eskar 250k", counts: true },
    (typed) => typed,
    z.string(),
  ),
  game: text("The game to read it for", "border-wars").optional(),
  author: discordId("member", 'Whose nation "I" and "we" are').optional(),
});

type NoticeInput = z.output<typeof noticeInput>;

const MAX_READINGS = 25;

/** A program cannot be asked, so at the terminal a notice is for the game that has notices of its own. */
function targetOf(games: readonly Ruleset[], { text, game }: NoticeInput, canAsk: boolean): Target {
  if (!text.trim()) throw new Refusal("There is no text to read. A notice in a picture or an embed must be typed out.");
  const all = targetsIn(games);
  const wanted = game?.toLowerCase();
  const targets = all.filter(({ id, ruleset }) => [undefined, id, ruleset.id].includes(wanted));
  const [first, another] = targets;
  if (!first) {
    if (!game) throw new Refusal("None of the rulesets that this server plays reads notices. Use /request.");
    const ids = all.map(({ id }) => id);
    throw notAmong(ids, game, `This server reads no notices for ${quoted(game)}.`);
  }
  const usual = canAsk ? undefined : targets.find(({ ruleset }) => ruleset.notices);
  if (usual || !another) return usual ?? first;
  throw new Ambiguity(
    "Which game is this battle in? A server that names just one with /setup rulesets is not asked.",
    targets.slice(0, MAX_READINGS).map(readingFor),
  );
}

function readingFor({ id, label }: Target): Reading {
  return { label, options: { game: id } };
}

/** The reading of a notice that left no doubt. */
function readingReply({ ruleset, battle, doubt = "", remarks }: Notice): Reply {
  if (!battle || doubt) throw new Refusal(doubt);
  return {
    card: {
      title: "Is this right?",
      tone: "waiting",
      lead: [[{ strong: matchup(namesOf(battle)) }], ...remarks.map((remark) => `⚠️ ${remark}`)],
      sections: termsSections(battle),
      footer: [`${ruleset.name} · Nothing has been sent yet`],
    },
    private: true,
    data: { input: battle.input, trail: [], outcome: { ...battle.input, remarks }, question: null },
  };
}

/** With no server behind it. */
export function practiseReading(games: readonly Ruleset[], options: Options, settings: Settings): Reply {
  const input = readInput(noticeInput, options);
  return readingReply(interpret(targetOf(games, input, false), input.text, { settings }));
}

async function offerRequest(input: NoticeInput, call: Call): Promise<Reply> {
  const { games, settings } = call.setup;
  // Where nobody has chosen any games, the likeliest reading is shown at once, with the question beside it.
  const hasChosen = settings.rulesets !== undefined || call.catalogue.rulebooks.length > 0;
  const target = targetOf(games, input, hasChosen && call.server !== LOCAL_SERVER);
  const others = hasChosen || input.game || call.server === LOCAL_SERVER ? [] : await otherGames(input, call, target);
  const known = noticeContext(call.game, input.author);
  const reading = interpret(target, input.text, { ...known, settings });
  const command = `request ${reading.ruleset.id} ${reading.action.id}`;
  const draftOf = (options: Options): Promise<string> => saveDraft(call, { invocation: { command, options } });
  const drafts = await Promise.all(reading.battles.slice(0, 5).map(draftOf));
  if (reading.doubt) {
    const label = (index: number): string => (drafts.length > 1 ? `Fill in battle ${index + 1}` : "Fill in the form");
    const buttons = drafts.map(
      (draft, index): Button => ({ id: `edit:${draft}`, label: label(index), style: "primary" }),
    );
    const [read] = reading.battle ? reading.battles : [];
    const shown = Object.entries(read ?? {}).map(
      ([option, value]) => `${capitalised(option)}: ${shortened(value, 300)}`,
    );
    const asRead: Button[] = read ? [{ id: `send:${drafts[0]}`, label: "Send it as read" }] : [];
    const lines = [reading.doubt, ...reading.remarks, ...(read ? ["", "Is this right all the same?", ...shown] : [])];
    return refusal(lines.join("\n"), [...buttons, ...asRead, ...others]);
  }
  const buttons: Button[] = [
    { id: `send:${drafts[0]}`, label: "Send the request", style: "primary" },
    { id: `edit:${drafts[0]}`, label: "Correct it" },
  ];
  const text =
    others.length > 0 ? `Which game is this for? It is read as ${target.label}, unless you choose another.` : undefined;
  return { ...readingReply(reading), text, buttons: [...buttons, ...others] };
}

function otherGames(options: NoticeInput, call: Call, shown: Target): Promise<Button[]> {
  const others = targetsIn(call.setup.games).filter(({ id }) => id !== shown.id);
  return readingButtons(call, { invocation: { command: read.name, options }, readings: others.map(readingFor) });
}

export const read: Command = defineCommand({
  name: "read",
  menu: "Request battle",
  description: "Turn a battle notice into a request",
  who: "anyone",
  private: true,
  input: noticeInput,
  run: offerRequest,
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
  run: (_, call, fields = {}) => offerRequest({ ...readInput(noticeInput, fields), author: call.member }, call),
};
