import { readFileSync, writeFileSync } from "node:fs";
import { sql } from "kysely";
import { onTestFinished } from "vitest";
import { plainLine, writeCard } from "../../src/cards/layout/plain.ts";
import { autocomplete } from "../../src/commands/framework/autocomplete.ts";
import { findCommand } from "../../src/commands/framework/command.ts";
import { dispatch, openCall } from "../../src/commands/framework/dispatch.ts";
import { createRateLimit } from "../../src/commands/framework/rate-limit.ts";
import { builtIn } from "../../src/rulesets/index.ts";
import { entryPages, lastSeq } from "../../src/store/entries.ts";
import { restoreChain } from "../../src/store/restore.ts";
import { openStore } from "../../src/store/store.ts";
import { freshDatabase, onPostgres } from "./database.ts";

/** Members 1 to 9 have Manage Server; the others are players. */
export const MOD = "1";
export const OTHER_MOD = "2";
export const ANN = "100000000000000011";
export const BOB = "100000000000000012";

/** Shared, since two tables may write to one log. */
let interactions = 0;

/** Every word of a reply and its follow-ups. */
export function wordsOf(reply) {
  return [reply, ...(reply.followUps ?? [])]
    .flatMap(({ text, card }) => [text ? plainLine(text) : "", card ? writeCard(card) : ""])
    .join("\n");
}

export const fileOf = (text, name = "file.csv") => ({ name, read: async () => Buffer.from(text) });

let migrated: Buffer | undefined;

/** Migrating costs more than most tests do, so on SQLite one result of it is copied. */
async function migratedDatabase() {
  const url = await freshDatabase();
  if (onPostgres) return url;
  if (migrated) writeFileSync(url, migrated, { mode: 0o600 });
  else {
    await (await openStore(url)).close();
    migrated = readFileSync(url);
  }
  return url;
}

/** The real commands on a fresh database, with no Discord and a clock that the test sets. */
export async function openTable({
  server = "900",
  perMinute = 0,
  database = "",
  closeWithTest = true,
  catalogue = builtIn,
} = {}) {
  const url = database || (await migratedDatabase());
  const store = await openStore(url);
  // A test in one process cannot tell whether a commit was synced.
  if (url.endsWith(".db")) await sql`pragma synchronous = off`.execute(store.db);
  if (closeWithTest) onTestFinished(() => store.close());

  const table = {
    store,
    database: url,
    server,
    records: store.records(server),
    /** Milliseconds. */
    clock: Date.parse("2026-01-01T12:00:00Z"),
    as(member = MOD, overrides = {}) {
      const call = () =>
        openCall(umpire, {
          server,
          member,
          roles: [],
          manager: member.length === 1,
          interaction: `${1_400_000_000_000_000_000n + BigInt(++interactions)}`,
          uploadLimit: 10 * 2 ** 20,
          ...overrides,
        });
      const send = async (invocation) => {
        const reply = await dispatch(await call(), invocation);
        return { ...reply, words: wordsOf(reply) };
      };
      return {
        run: (command, options = {}) => send({ command, options }),
        /** By label, or by the end of its id, such as "fight-on". */
        press(reply, label) {
          const buttons = [reply, ...(reply.followUps ?? [])].flatMap((message) => message.buttons ?? []);
          const button = buttons.find((b) => b.label === label || b.id.endsWith(`:${label}`));
          if (!button) throw new Error(`No button ${label} in: ${wordsOf(reply)}`);
          return send({ button: button.id });
        },
        submit: (reply, fields) => send({ button: reply.form.id, fields }),
        suggest: async (command, name, options) => {
          const opened = await call();
          return autocomplete(opened, findCommand(opened.commands, command), name, options);
        },
      };
    },
    game: () => store.game(server),
    /** Loads a log, as `umpire restore` does. */
    restore: (entries) => restoreChain(store, server, entries, "2026-01-01T00:00:00Z"),
    /** The whole chain, hidden bodies included. */
    async entries() {
      const entries = [];
      for await (const page of entryPages(table.records, await lastSeq(table.records))) entries.push(...page);
      return entries;
    },
  };
  const umpire = {
    store,
    clock: () => table.clock,
    rateLimit: createRateLimit(perMinute),
    builtIn: catalogue,
  };
  return table;
}
