import { randomUUID } from "node:crypto";
import { BOT_ID } from "./ids.ts";
import type { Choice, Input } from "./limits.ts";
import { type Member, memberJson } from "./members.ts";
import { type Message, messageJson, type Upload } from "./messages.ts";
import { bitfield, ORDINARY } from "./permissions.ts";
import { type Channel, channelJson } from "./servers.ts";
import { ignorable, listed, PATIENCE, type World } from "./world.ts";

export const INTERACTION = { command: 2, button: 3, autocomplete: 4, submit: 5 } as const;

/** Something a member did. */
export interface Act {
  id: string;
  type: (typeof INTERACTION)[keyof typeof INTERACTION];
  data: object;
  member: Member;
  channel: Channel;
  uploadLimit: number;
  /** The message whose button was pressed, or whose button opened the form. */
  source: Message | undefined;
}

/** Typed in a box, ticked or not, picked from a select, or uploaded. */
export type Entered = string | boolean | string[] | Upload;

export interface Modal {
  id: string;
  title: string;
  fields: {
    id: string;
    label: string;
    description: string | undefined;
    value: Entered;
    required: boolean;
    input: Input;
  }[];
  shownTo: string;
  channel: Channel;
  source: Message | undefined;
}

export interface Answer {
  message?: Message;
  modal?: Modal;
  choices?: Choice[];
}

/** One delivery of an act to the bot, under one token. */
export interface Interaction extends Act {
  token: string;
  sentAt: number;
  acknowledged?: { callback: number; after: number };
  original?: Message;
  followUps: Message[];
  /** Tells the waiting test what the member saw. Only the first call counts. */
  show(answer: Answer): void;
}

interface Delivery {
  id: string;
  token: string;
  /** Dispatches the very same event again. */
  repeat(): void;
  /** Dispatches the same interaction id under a new token, so that the bot can answer again. */
  resend(): Sent;
}

/** Rejects if the bot misses its deadline. A test that expects no answer can leave it unawaited. */
export type Sent = Promise<Seen> & Delivery;

/** Reading `message`, `modal` or `choices` throws if the bot answered with something else. */
export interface Seen extends Delivery, Readonly<Required<Answer>> {
  /** The type of the first response: 4 reply, 5 and 6 deferred, 7 update, 8 choices, 9 modal. */
  callback: number;
  /** In milliseconds. */
  acknowledgedAfter: number;
  followUps: Message[];
  /** Waits for a follow-up message, the first by default. */
  followUp(index?: number): Promise<Message>;
}

export function interact(world: World, act: Act): Sent {
  const token = `interaction-${randomUUID()}`;
  const event = eventJson(world, act, token);
  const repeat = () => {
    if (!world.application.interactions_endpoint_url)
      world.dispatch(act.channel.server.id, "INTERACTION_CREATE", event);
  };
  const delivery: Delivery = { id: act.id, token, repeat, resend: () => interact(world, act) };

  const seen = new Promise<Seen>((resolve, reject) => {
    const interaction: Interaction = {
      ...act,
      token,
      sentAt: performance.now(),
      followUps: [],
      show(answer) {
        clearTimeout(timer);
        // Long enough for a follow-up, and short enough that a benchmark's memory stays flat.
        if (world.lean) timer = setTimeout(() => world.interactions.delete(token), 1000).unref();
        resolve(asSeen(world, interaction, delivery, answer));
      },
    };
    const giveUp = (why: string) => {
      const refusals = world.refusals.filter(({ request }) => request.includes(token));
      reject(new Error(`The bot ${why}: ${JSON.stringify(act.data).slice(0, 300)}${listed(refusals)}`));
    };
    let timer = setTimeout(() => {
      if (!interaction.acknowledged) return giveUp(`did not respond within ${world.deadline} ms`);
      timer = setTimeout(giveUp, PATIENCE, "deferred its answer and never gave it").unref();
    }, world.deadline).unref();
    world.interactions.set(token, interaction);
  });
  repeat();
  return Object.assign(ignorable(seen), delivery);
}

function asSeen(world: World, { acknowledged, followUps }: Interaction, delivery: Delivery, answer: Answer): Seen {
  const absent = (wanted: string): never => {
    throw new Error(`The bot showed no ${wanted}, but: ${answer.message?.text ?? answer.modal?.title ?? "choices"}`);
  };
  return {
    ...delivery,
    callback: acknowledged?.callback ?? 0,
    acknowledgedAfter: acknowledged?.after ?? 0,
    followUps,
    followUp: (index = 0) => world.until(() => followUps[index], `follow-up ${index}`),
    get message() {
      return answer.message ?? absent("message");
    },
    get modal() {
      return answer.modal ?? absent("modal");
    },
    get choices() {
      return answer.choices ?? absent("choices");
    },
  };
}

function eventJson(world: World, { id, type, data, member, channel, uploadLimit, source }: Act, token: string) {
  return {
    id,
    type,
    token,
    data,
    version: 1,
    application_id: BOT_ID,
    guild_id: channel.server.id,
    channel_id: channel.id,
    channel: channelJson(channel),
    member: memberJson(member),
    message: source && messageJson(world, source),
    app_permissions: bitfield(ORDINARY.filter(channel.allows)),
    attachment_size_limit: uploadLimit,
    locale: "en-US",
    guild_locale: "en-US",
    context: 0,
    entitlements: [],
    authorizing_integration_owners: {},
  };
}
