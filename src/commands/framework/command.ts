import type { z } from "zod";
import type { Actor } from "../../battles/actor.ts";
import type { Game } from "../../campaign/game.ts";
import type { Button, Message } from "../../cards/message.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import { unknownButton } from "../../engine/refusal.ts";
import type { Options, Ruleset } from "../../engine/ruleset.ts";
import { quoted } from "../../engine/words.ts";
import type { Suggestion } from "../../reading/fields.ts";
import { notAmong } from "../../reading/names.ts";
import type { Records } from "../../store/schema.ts";
import type { Store } from "../../store/store.ts";
import type { RateLimit } from "./rate-limit.ts";
import type { ServerSetup } from "./server-setup.ts";

/** What every command shares. */
export interface Umpire {
  store: Store;
  clock(): number;
  rateLimit: RateLimit;
  /** What every server has. */
  builtIn: Catalogue;
}

/** Who is asking, as Discord or the terminal tells it. */
export interface Caller {
  server: string;
  member: string;
  roles: readonly string[];
  /** Has Manage Server. */
  manager: boolean;
  interaction: string;
  /** The most bytes that one reply may attach. */
  uploadLimit: number;
  /** The language of the member's Discord, such as `de` or `en-GB`. */
  locale?: string | undefined;
  /** Where the command was given, in Discord. */
  channel?: string | undefined;
  /** Umpire may not post in this channel, and can only reply there. */
  repliesOnly?: boolean;
  /** Whether a mention of the role would notify nobody here. */
  cannotPing?(role: string): boolean;
  /** Who runs the bot, if Discord has said. */
  host?: string | undefined;
}

export interface Call extends Umpire, Caller, Actor {
  /** As it stood when the command arrived, or once `record` has finished. Decide from the log that `record` passes. */
  game: Game;
  records: Records;
  setup: ServerSetup;
  commands: readonly Command[];
  /** What the commands would be if the server had other rulebooks. */
  commandsOf(catalogue: Catalogue): readonly Command[];
  /** The draft being acted on, which recording uses up. */
  draft?: string;
}

/** A slash command with its options, or a button with whatever its form was filled with. */
export type Invocation = { command: string; options: Options } | { button: string; fields?: Options };

export interface Form {
  /** Submitting is a press of this button, with the fields. */
  id: string;
  title: string;
  fields: Field[];
}

/** Whatever its kind, it comes back as the text that could have been typed. */
export interface Field {
  name: string;
  label: string;
  description?: string;
  hint?: string;
  value?: string;
  long?: boolean;
  optional?: boolean;
  max?: number;
  /** Makes it a select, of at most 25. Where `several` may be picked, commas part them. */
  choices?: Suggestion[];
  several?: boolean;
  /** Its value is "true" or "false". */
  checkbox?: boolean;
  /** Comes back as an `Upload`, and not as text. Only Discord shows it, so it must be optional. */
  file?: boolean;
}

export interface Reply extends Message {
  followUps?: Message[];
  /** Private follow-ups that are too large to hold together. Each is made once the one before has been sent. */
  more?: AsyncIterable<Message>;
  /** What a battle's earlier card is changed to, where that can still be done. */
  revises?: Message & { battle: number };
  /** Opens instead of any message. */
  form?: Form;
  /** For programs: what `--json` prints beside `ok`. */
  data?: Record<string, unknown>;
  /** Nothing was done, and `text` says why. */
  refused?: boolean;
  /** The interaction had been recorded already, so its first answer may still be on its way. */
  repeat?: boolean;
  /** A rolled turn's posts are waiting for the bot to send them. */
  owes?: boolean;
  /** The server's set-up is now different, and perhaps its list of commands. */
  reconfigures?: boolean;
}

/** `buttons` are the ways to go on. */
export function refusal(text: string, buttons?: Button[]): Reply {
  return { text, private: true, refused: true, ...(buttons && { buttons }) };
}

export function messagesOf(reply: Reply): Message[] {
  return [reply, ...(reply.followUps ?? [])];
}

export type Rank = "anyone" | "moderator" | "manager";

export interface Command<Schema extends z.ZodObject = z.ZodObject> {
  /** The words after the slash. */
  name: string;
  description: string;
  who: Rank;
  input: Schema;
  /** It usually answers privately. Discord must be told so before a slow answer is ready. */
  private?: true;
  /** It can cost far more than a battle, so it is rate-limited. */
  costly?: true;
  /** In Discord it is this item of a message's Apps menu, which gives the message as `text`. */
  menu?: string;
  /** The ruleset that the server must be playing. */
  ruleset?: Ruleset;
  /** What to offer someone who may not use it. */
  instead?(options: Options): { label: string; invocation: Invocation } | undefined;
  /** Autocomplete that needs the server's records, by option. */
  suggest?: Record<string, (typed: string, call: Call, options: Options) => Suggestion[] | Promise<Suggestion[]>>;
  /** Spells out what only the server's records can read, before the options are parsed. */
  prepare?(options: Options, call: Call): Options;
  run(input: z.output<Schema>, call: Call): Reply | Promise<Reply>;
}

/** Checks a command against its own input type. */
export function defineCommand<Schema extends z.ZodObject>(command: Command<Schema>): Command {
  return command;
}

/** Handles the buttons whose id begins with `verb:`. It decides for itself who may press. */
export interface Press {
  verb: string;
  /** As for a command. */
  costly?: true;
  run(args: string[], call: Call, fields: Options | undefined): Reply | Promise<Reply>;
}

/** A number out of a button's id. */
export function numberIn(argument: string | undefined): number {
  if (!/^\d{1,9}$/.test(argument ?? "")) throw unknownButton();
  return Number(argument);
}

/** By its name, or by its item in a message's menu. */
export function findCommand(commands: readonly Command[], name: string): Command {
  const command = commands.find((candidate) => candidate.name === name || candidate.menu === name);
  if (command) return command;
  const names = commands.map((candidate) => candidate.name);
  throw notAmong(names, name, `There is no command ${quoted(name)}.`);
}
