// Setting a deadline, and keeping it.

import { z } from "zod";
import { signatureOf } from "../../battles/actor.ts";
import { append } from "../../campaign/chain.ts";
import type { Game } from "../../campaign/game.ts";
import { parseMoment, parseZone, zonesMatching } from "../../campaign/time/clock-time.ts";
import { deadlineOf, parsePeriod } from "../../campaign/time/deadline.ts";
import { calendarInPlay } from "../../campaign/time/turns.ts";
import { byAndWhen } from "../../cards/battle.ts";
import { deadlineLine } from "../../cards/deadline.ts";
import type { Message } from "../../cards/message.ts";
import { DAY } from "../../engine/arithmetic.ts";
import { Refusal } from "../../engine/refusal.ts";
import { proofCode } from "../../log/code.ts";
import { LOCAL_SERVER } from "../../log/entry.ts";
import type { Signature } from "../../log/events.ts";
import type { Deadline, Period } from "../../log/seasons.ts";
import { deadline } from "../../log/seasons.ts";
import { onlyRefusal } from "../../reading/attempt.ts";
import { field, flag, text } from "../../reading/fields.ts";
import { findDraft, putDraft } from "../../store/drafts.ts";
import { closeTurn } from "../../turns/close.ts";
import { progress } from "../../turns/sealing.ts";
import type { Call, Command, Umpire } from "../framework/command.ts";
import { defineCommand } from "../framework/command.ts";
import { ownersToPing } from "../framework/pings.ts";
import { record } from "../framework/record.ts";
import { serverOf } from "../framework/server-setup.ts";
import { planReply } from "../turn/plan.ts";
import { rollClosedTurn } from "../turn/roll.ts";

/** Who the log says closed or rolled the turn. */
const AUTHOR = "the deadline";

const NO_CHANNEL =
  "Umpire cannot post in this channel by itself, so no deadline was set. Give it View Channel, Send Messages, Embed Links and Attach Files here, or use another channel.";

export const deadlineFields = {
  every: field(
    { type: "text", description: "How often it comes again", example: "1 week" },
    parsePeriod,
    deadline.shape.every.unwrap(),
  ).optional(),
  zone: field(
    {
      type: "text",
      description: "Your time zone, by a city in it",
      example: "Berlin",
      suggest: (typed) => zonesMatching(typed).map((value) => ({ value })),
    },
    parseZone,
    z.string(),
  ).optional(),
};

export function canPost({ channel, repliesOnly }: Call): boolean {
  return channel !== undefined && !repliesOnly;
}

/** `option` is the one in which the time was typed. */
export async function readDeadline(
  call: Call,
  option: string,
  { at, every, zone, roll }: { at: string; every?: Period | undefined; zone?: string | undefined; roll: boolean },
): Promise<Deadline> {
  if (call.server === LOCAL_SERVER) throw new Refusal("A deadline needs the bot, so it can be set only in Discord.");
  if (!call.channel || !canPost(call)) throw new Refusal(NO_CHANNEL);
  const time = await parseMoment(at, zone ?? call.game.zone, call.now, option);
  if (time <= call.now) throw new Refusal("That time has passed.", option);
  if (time > call.now + 366 * DAY) throw new Refusal("That is more than a year away.", option);
  return { at: time, every, roll, channel: call.channel };
}

export const turnDeadline: Command = defineCommand({
  name: "turn deadline",
  description: "Have Umpire close each turn by itself, in this channel",
  who: "moderator",
  input: z.object({
    at: text("Such as Friday 20:00, in 2 hours, or off", "Friday 20:00"),
    ...deadlineFields,
    roll: flag("Roll the turn too, with no moderator").default(false),
  }),
  async run(input, call) {
    const deadline = /^(off|none)$/i.test(input.at) ? null : await readDeadline(call, "at", input);
    const entry = await record(call, (chain) => {
      if (deadline) calendarInPlay(chain.game);
      else if (!deadlineOf(chain.game)) throw new Refusal("There is no deadline.");
      return append(chain, {
        kind: "deadline",
        body: { ...signatureOf(call), deadline, zone: input.zone ?? chain.game.zone },
      });
    });
    const code = proofCode(entry.hash);
    const headline = deadline ? deadlineLine(deadline) : "There is no longer a deadline. A moderator closes each turn.";
    return {
      text: headline,
      card: {
        title: "Deadline",
        tone: "neutral",
        lead: [
          headline,
          ...(deadline ? ["Whoever is not done gets one reminder."] : []),
          ["Set by ", ...byAndWhen(entry)],
        ],
        footer: [`Proof ${code}`],
      },
      announces: true,
      data: { code, deadline, zone: entry.body.zone ?? null },
    };
  },
});

/** Sends a message to a channel, and gives its id. All that are sent with the same `key` become one message. */
export type Post = (channel: string, message: Message, key: string) => Promise<string>;

/**
 * Does whatever a server's deadline calls for just now. It can be run at any time, again after a failure, and by two
 * processes at once. A turn is rolled only once its plan is posted, since that message's id goes into the dice.
 */
export async function keepDeadline({ store, builtIn, clock }: Umpire, server: string, post: Post): Promise<void> {
  const records = store.records(server);
  const now = clock();
  const game = await store.game(server);
  const due = deadlineOf(game);
  if (!due || now < due.reminder) return;

  const postOnce = async (what: string, messages: () => Promise<Message[]>): Promise<void> => {
    const id = `${what} ${due.key}`;
    if (await findDraft(records, id, now)) return;
    for (const [index, message] of (await messages()).entries()) await post(due.channel, message, `${id} ${index}`);
    const note = { id, member: AUTHOR, content: "", expires: now + 366 * DAY };
    await store.transact(server, (writing) => putDraft(writing, note, now));
  };
  if (now < due.at) return game.closed ? undefined : postOnce("reminder", async () => reminders(game, due));

  const { catalogue, setup } = serverOf(game, builtIn);
  const signatureFor = (interaction: string): Signature => ({
    by: AUTHOR,
    at: new Date(now).toISOString(),
    interaction,
  });
  const author = { signature: signatureFor(`deadline-${due.key}`), moderator: true, catalogue, accepted: [] };
  const plan = await store
    .write(server, (log) => (deadlineOf(log.game)?.key === due.key ? closeTurn(log, author, setup.games) : undefined))
    .catch(onlyRefusal);
  if (plan instanceof Refusal) {
    const text = [
      "⏰ The deadline has passed, but a moderator must use ",
      { command: "turn close" },
      `. ${plan.message}`,
    ];
    return postOnce("trouble", async () => [{ text, ping: { roles: setup.roles } }]);
  }
  if (!plan) return;

  const shown = async (): Promise<Message> => planReply({ records, game: await store.game(server), catalogue }, plan);
  if (!due.roll) {
    // A moderator who closed the turn has posted its plan.
    if (plan.body.by === AUTHOR)
      await postOnce("plan", async () => [{ ...(await shown()), ping: { roles: setup.roles } }]);
    return;
  }
  const message = await post(due.channel, { ...(await shown()), buttons: [] }, `plan ${due.key}`);
  await store.write(server, async (log) => {
    if (log.game.closed?.plan?.seq === plan.seq)
      await rollClosedTurn(log, catalogue, signatureFor(message), due.channel);
  });
}

function reminders(game: Game, due: Deadline): Message[] {
  const text = [
    ...deadlineLine({ ...due, every: undefined }),
    ". Give your orders and press Done, in ",
    { command: "turn show" },
  ];
  return ownersToPing(progress(game).waiting).map((members) => ({ text, ping: { members } }));
}
