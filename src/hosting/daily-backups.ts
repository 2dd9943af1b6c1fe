import { existsSync } from "node:fs";
import { mkdir, readdir, rm } from "node:fs/promises";
import { dirname, join, parse } from "node:path";
import { findEntry } from "../store/entries.ts";
import { chainEnds } from "../store/servers.ts";
import type { Store } from "../store/store.ts";
import { backUp, removeFromBackup, timeOf } from "./backup.ts";

const ENDING = /^(\d{4}-\d\d-\d\d)\.jsonl\.gz(\.\w+\.partial)?$/;

interface DailyBackup {
  path: string;
  day: string;
  /** The bot was stopped while it wrote this one. */
  partial: boolean;
}

const folderOf = (database: string): string => join(dirname(database), "backups");
const prefixOf = (database: string): string => `${parse(database).name}-`;

/** Oldest first. Files that the host has put in the folder are left out. */
async function dailyBackupsOf(database: string): Promise<DailyBackup[]> {
  const [folder, prefix] = [folderOf(database), prefixOf(database)];
  const names = existsSync(folder) ? await readdir(folder) : [];
  return names.sort().flatMap((name) => {
    const [, day, partial] = (name.startsWith(prefix) && ENDING.exec(name.slice(prefix.length))) || [];
    return day ? [{ path: join(folder, name), day, partial: partial !== undefined }] : [];
  });
}

/**
 * Makes today's backup of a SQLite file if it is due, and gives its path. None is due while nothing is recorded, so a
 * quiet week, or a database that was lost and is empty, pushes no good backup out.
 */
export async function backUpDaily(
  store: Store,
  database: string,
  kept: number,
  now = new Date(),
): Promise<string | undefined> {
  const today = now.toISOString().slice(0, 10);
  const found = await dailyBackupsOf(database);
  const earlier = found.filter(({ partial, day }) => !partial && day <= today);
  const latest = earlier.at(-1)?.day ?? "";
  if (latest === today || !(await hasEntrySince(store, latest))) return undefined;

  await mkdir(folderOf(database), { recursive: true, mode: 0o700 });
  const path = join(folderOf(database), `${prefixOf(database)}${today}.jsonl.gz`);
  await backUp(store, path);
  const surplus = earlier.slice(0, Math.max(0, earlier.length + 1 - kept));
  const abandoned = found.filter(({ partial, day }) => partial && day < today);
  for (const old of [...surplus, ...abandoned]) await rm(old.path, { force: true });
  return path;
}

/** A log's first entry only opens it, and does not count. */
async function hasEntrySince(store: Store, day: string): Promise<boolean> {
  for (const { server, seq } of await chainEnds(store.db)) {
    const last = seq > 0 && (await findEntry(store.records(server), "seq", seq));
    if (last && timeOf(last) >= day) return true;
  }
  return false;
}

export async function forgetInDailyBackups(database: string, server: string): Promise<void> {
  for (const { path, partial } of await dailyBackupsOf(database)) {
    await (partial ? rm(path, { force: true }) : removeFromBackup(path, server));
  }
}
