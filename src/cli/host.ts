import type { Command as Program } from "commander";
import type { Catalogue } from "../engine/catalogue.ts";
import { Refusal } from "../engine/refusal.ts";
import { counted } from "../engine/words.ts";
import { type Environment, type Finding, readEnvironment } from "../environment.ts";
import { backUpDatabase, type Tally } from "../hosting/backup.ts";
import { forgetInDailyBackups } from "../hosting/daily-backups.ts";
import { diskWarning, sqliteFile } from "../hosting/disk.ts";
import { restore } from "../hosting/restore.ts";
import { LONG_SILENCE } from "../store/database.ts";
import { chainEnds, forgetServer, tryWriting } from "../store/servers.ts";
import { openStore, type Store } from "../store/store.ts";
import { databaseAdvice } from "../store/trouble.ts";

async function withStore(work: (store: Store, url: string) => Promise<string>): Promise<void> {
  const url = readEnvironment().DATABASE_URL;
  const store = await openStore(url, LONG_SILENCE);
  console.log(await work(store, url).finally(() => store.close()));
}

const tallied = ({ servers, entries }: Tally): string =>
  `${counted(entries, "entry", "entries")} of ${counted(servers, "server")}`;

/** The commands that are for whoever runs the bot. */
export function addHostCommands(
  program: Program,
  builtIn: Catalogue,
  examineDiscord: (environment: Environment, store: Store | undefined) => Promise<Finding[]>,
): void {
  program
    .command("backup")
    .description("Write every server's log to a file; safe while the bot runs")
    .argument("[file]", "gzipped if it ends in .gz")
    .option("--file <file>", "the same as the argument")
    .option("--server <id>", "this server alone; umpire verify --file reads it as an export")
    .action(async (argument: string | undefined, { file, server }: { file?: string; server?: string }) => {
      const path =
        argument ?? file ?? `umpire-backup-${new Date().toISOString().slice(0, 19).replaceAll(":", "")}.jsonl.gz`;
      console.log(`Saved ${tallied(await backUpDatabase(readEnvironment().DATABASE_URL, path, server))} to ${path}`);
    });

  program
    .command("restore")
    .description("Check a backup, then load it into the database")
    .argument("[file]")
    .option("--file <file>", "the same as the argument")
    .option("--force", "take an export or an old backup, which may have been cut short")
    .action((argument: string | undefined, { file, force }: { file?: string; force?: boolean }) => {
      const path = argument ?? file;
      if (!path) throw new Refusal("Name the backup: umpire restore <file>");
      return withStore(
        async (store) =>
          `Restored ${tallied(await restore(store, path, builtIn, force))}. Each has a new secret, and its log says so.`,
      );
    });

  program
    .command("forget")
    .description("Delete everything stored about one server")
    .argument("<server>", "the server's id, or local")
    .option("--yes", "really delete it")
    .action((server: string, { yes }: { yes?: boolean }) =>
      withStore(async (store, url) => {
        const chain = (await chainEnds(store.db)).find((candidate) => candidate.server === server);
        if (!chain) throw new Refusal(`Nothing is stored about server ${server}.`);
        const entries = counted(chain.seq + 1, "entry", "entries");
        if (!yes)
          throw new Refusal(
            `This would delete the ${entries} of server ${server} for good, and its proof codes would no longer verify. Add --yes to do it.`,
          );
        // The backups first: if that fails, the server is still there to be forgotten again.
        const file = sqliteFile(url);
        if (file) await forgetInDailyBackups(file, server);
        await store.transact(server, forgetServer);
        await store.scrub();
        return `Deleted the ${entries} of server ${server}, and all that followed from them.`;
      }),
    );

  program
    .command("doctor")
    .description("Check the token, the database and the bot's permissions")
    .action(async () => {
      const environment = readEnvironment();
      const { store, finding } = await examineDatabase(environment.DATABASE_URL);
      const findings = [finding, ...(await examineDiscord(environment, store).finally(() => store?.close()))];
      const text = diskWarning(environment.DATABASE_URL);
      if (text) findings.push({ ok: true, warning: true, text });
      for (const { ok, warning, text } of findings) console.log(`${warning ? "!" : ok ? "✓" : "✗"} ${text}`);
      if (findings.some(({ ok }) => !ok)) process.exitCode = 1;
    });
}

async function examineDatabase(url: string): Promise<{ store: Store | undefined; finding: Finding }> {
  let store: Store | undefined;
  try {
    store = await openStore(url);
    await store.transact("doctor", tryWriting);
    const logs = counted((await chainEnds(store.db)).length, "server's log", "servers' logs");
    return {
      store,
      finding: { ok: true, text: `The database can be read and written, and holds ${logs}. It is ${store.place}.` },
    };
  } catch (error) {
    return {
      store,
      finding: {
        ok: false,
        text: databaseAdvice(error) ?? (error instanceof Error ? error.message : String(error)),
      },
    };
  }
}
