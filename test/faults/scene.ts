import { sql } from "kysely";
import { expect, onTestFinished } from "vitest";
import { createChecker } from "../../src/log/check/index.ts";
import { proofCode } from "../../src/log/code.ts";
import { builtIn } from "../../src/rulesets/index.ts";
import { entryPages, lastSeq } from "../../src/store/entries.ts";
import { openStore } from "../../src/store/store.ts";
import { startBot } from "../support/bot.ts";
import { onPostgres } from "../support/database.ts";
import { startDiscord } from "../support/discord/index.ts";

export const FORCES = { attacker: "Norvane 400k", defender: "Eskar 250k" };
/** On a battle's card, and not on a hidden battle's stub. */
export const RESULT = /d10 = /;

export const codeOn = (message) => /[0-9A-F]{4}(-[0-9A-F]{4}){3}/.exec(message.text)?.[0];

export async function discordForTest(options = {}) {
  const discord = await startDiscord(options);
  onTestFinished(() => discord.close());
  return discord;
}

/** The real bot, and a store of the test's own on the same database. */
export async function openScene(discord, env = {}) {
  const bot = await startBot(discord, { env: { LOG_LEVEL: "trace", ...env } });
  const store = await openStore(bot.database);
  discord.onClose(() => store.close());
  return { discord, bot, store };
}

export type Scene = Awaited<ReturnType<typeof openScene>>;

/** A new server for each test lets many share one process. */
export async function joinServer({ discord, bot, store }) {
  const server = discord.addServer();
  await bot.logged(`"server":"${server.id}","msg":"Registered commands"`);
  return seatsAt(server, store);
}

export function seatsAt(server, store) {
  const mod = server.member({ manager: true });
  return {
    server,
    mod,
    posted: server.channel.messages,
    battle: (options = {}) => mod.command("battle kalranian roll", { ...FORCES, ...options }),
    pending: async () => (await mod.command("log pending")).message,
    /** Waits until a battle is on record and none is left to show. */
    async shown() {
      const rowsOf = (table) => store.db.selectFrom(table).selectAll().where("server", "=", server.id).execute();
      await eventually(async () => (await store.game(server.id)).battles).not.toEqual([]);
      await eventually(() => rowsOf("unshown")).toEqual([]);
    },
    /** The proof code of each step, from a chain that verifies. */
    async codes() {
      const records = store.records(server.id);
      const checker = createChecker(builtIn);
      const entries = [];
      for await (const page of entryPages(records, await lastSeq(records))) entries.push(...page.map(checker.add));
      return entries.filter(({ kind }) => kind === "step").map(({ hash }) => proofCode(hash));
    },
  };
}

export const eventually = (look) => expect.poll(look, { timeout: 20_000 });

/** Holds the lock that writers need, as another program might. Gives the function that lets go. */
export async function lock(database) {
  const store = await openStore(database);
  const release = await new Promise((held) => {
    const holding = store.transact("lock", async ({ db }) => {
      if (onPostgres) await sql`lock table servers, drafts in exclusive mode`.execute(db);
      await new Promise((letGo) =>
        held(() => {
          letGo();
          return holding;
        }),
      );
    });
  });
  onTestFinished(() => release().finally(store.close));
  return release;
}
