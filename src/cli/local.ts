import { randomBytes } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { type Command, type Invocation, messagesOf, type Reply, type Umpire } from "../commands/framework/command.ts";
import { dispatch, openCall } from "../commands/framework/dispatch.ts";
import type { Upload } from "../commands/framework/fields.ts";
import { createRateLimit } from "../commands/framework/rate-limit.ts";
import type { Catalogue } from "../engine/catalogue.ts";
import { Refusal } from "../engine/refusal.ts";
import type { Options } from "../engine/ruleset.ts";
import { LOCAL_SERVER } from "../log/entry.ts";
import { MAX_FILE_BYTES, overLimit } from "../reading/decode.ts";
import { optionsOf } from "../reading/input.ts";
import { markShown } from "../store/cards.ts";
import { openStore } from "../store/store.ts";

export async function openUmpire(database: string, builtIn: Catalogue, perMinute = 0): Promise<Umpire> {
  return {
    store: await openStore(database),
    clock: Date.now,
    rateLimit: createRateLimit(perMinute),
    builtIn,
  };
}

/** Carries out an invocation as the local moderator, on the CLI's own chain, and has `show` put the reply out. */
export async function runLocally(
  umpire: Umpire,
  invocation: Invocation,
  show: (reply: Reply) => void,
  member = "the local moderator",
): Promise<Reply> {
  const call = await openCall(umpire, {
    server: LOCAL_SERVER,
    member,
    roles: [],
    manager: true,
    interaction: randomBytes(16).toString("hex"),
    uploadLimit: 100 * 2 ** 20,
  });
  const reply = await dispatch(call, invocation);
  for await (const message of reply.more ?? []) reply.followUps = [...(reply.followUps ?? []), message];
  show(reply);
  for (const { shows } of messagesOf(reply)) {
    if (shows !== undefined) await umpire.store.transact(LOCAL_SERVER, (records) => markShown(records, shows));
  }
  return reply;
}

export function localFile(path: string): Upload {
  return {
    name: basename(path),
    async read(maxBytes = MAX_FILE_BYTES) {
      const found = await stat(path).catch(() => undefined);
      if (!found || found.isDirectory()) throw new Refusal(`There is no file ${path}.`);
      if (found.size > maxBytes) throw overLimit(path, maxBytes);
      return readFile(path);
    },
  };
}

/** On a terminal, a file option is a path. */
export function withFiles(command: Command, options: Options): Options {
  const files = optionsOf(command.input).filter(({ type, name }) => type === "file" && options[name] !== undefined);
  return { ...options, ...Object.fromEntries(files.map(({ name }) => [name, localFile(String(options[name]))])) };
}
