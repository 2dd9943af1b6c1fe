// A backup is every server's whole export, one after another, between two marks. It holds no pending secret.

import { randomBytes } from "node:crypto";
import { createWriteStream, existsSync, openAsBlob } from "node:fs";
import { copyFile, mkdtemp, rename, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { PassThrough } from "node:stream";
import { pipeline } from "node:stream/promises";
import { getSystemErrorMap } from "node:util";
import { createGzip } from "node:zlib";
import { z } from "zod";
import { chainLines } from "../commands/log/export.ts";
import { Refusal } from "../engine/refusal.ts";
import { type Entry, entrySchema, readEntry } from "../log/entry.ts";
import { BACKUP_BEGINS, BACKUP_ENDS, type Part, readExport } from "../log/export-reader.ts";
import { LONG_SILENCE } from "../store/database.ts";
import { chainEnds } from "../store/servers.ts";
import { openStore, type Store } from "../store/store.ts";
import { sqliteFile } from "./disk.ts";

export interface Tally {
  servers: number;
  entries: number;
}

export function tallyOf(ends: { seq: number }[]): Tally {
  return { servers: ends.length, entries: ends.reduce((total, { seq }) => total + seq + 1, 0) };
}

export function timeOf(entry: Entry): string {
  return readEntry(entry).body.at;
}

export async function backUp(store: Store, path: string, only?: string): Promise<Tally> {
  if (existsSync(path)) throw new Refusal(`${path} is already there. Choose another name.`);
  const chains = (await chainEnds(store.db)).filter(({ server, seq }) => seq >= 0 && server === (only ?? server));
  if (chains.length === 0)
    throw new Refusal(`The database has no log${only ? ` for server ${only}` : ""}. Check DATABASE_URL.`);
  await writeBackup(path, async function* () {
    for (const { server, seq } of chains) yield* chainLines(store.records(server), seq);
  });
  return tallyOf(chains);
}

/**
 * SQLite must write beside a file even to read it, which a full or read-only disk forbids. No bot can be writing to it
 * then, so it is safe to read a copy, made on the backup's disk.
 */
export async function backUpDatabase(url: string, path: string, only?: string): Promise<Tally> {
  const from = (store: Store): Promise<Tally> => backUp(store, path, only).finally(() => store.close());
  const fromCopy = async (error: unknown): Promise<Tally> => {
    const file = sqliteFile(url);
    if (!file || !existsSync(file) || error instanceof Refusal || String(error).includes("locked")) throw error;
    const folder = await mkdtemp(join(dirname(path), "umpire-copy-")).catch(refuseToWrite(path));
    try {
      const copy = join(folder, "copy.db");
      for (const suffix of ["", "-wal"].filter((suffix) => existsSync(file + suffix))) {
        await copyFile(file + suffix, copy + suffix).catch(refuseToWrite(path));
      }
      return await from(await openStore(copy));
    } finally {
      await rm(folder, { recursive: true });
    }
  };
  return openStore(url, LONG_SILENCE).then(from, fromCopy);
}

/** Deletes the backup if it held no other server. */
export async function removeFromBackup(path: string, server: string): Promise<void> {
  let others = false;
  await writeBackup(path, async function* () {
    for await (const entry of entriesIn(path)) {
      if (entry.server === server) continue;
      others = true;
      yield `${JSON.stringify(entry)}\n`;
    }
  });
  if (!others) await rm(path);
}

/** Under a name of its own until it is whole, so that a backup cut short is never taken for one. */
async function writeBackup(path: string, lines: () => AsyncIterable<string>): Promise<void> {
  async function* marked(): AsyncGenerator<string> {
    yield `${BACKUP_BEGINS}\n`;
    yield* lines();
    yield `${BACKUP_ENDS}\n`;
  }
  const partial = `${path}.${randomBytes(4).toString("hex")}.partial`;
  try {
    const file = createWriteStream(partial, { mode: 0o600, flush: true });
    await pipeline(marked, path.endsWith(".gz") ? createGzip() : new PassThrough(), file).catch(refuseToWrite(path));
    await rename(partial, path);
  } finally {
    if (existsSync(partial)) await rm(partial);
  }
}

const diskError = z.object({
  errno: z.number(),
  code: z.enum(["ENOSPC", "EDQUOT", "EFBIG", "EROFS", "EACCES", "ENOENT", "ENOTDIR", "EIO"]),
});

function refuseToWrite(path: string): (error: unknown) => never {
  return (error) => {
    const failure = diskError.safeParse(error).data;
    if (!failure) throw error;
    const [, cause = failure.code] = getSystemErrorMap().get(failure.errno) ?? [];
    throw new Refusal(
      `The backup could not be written to ${path}: ${cause}. Name a file in another folder, or on another disk.`,
    );
  };
}

export async function openBackup(path: string): Promise<Part> {
  if (!existsSync(path)) throw new Refusal(`There is no file ${path}.`);
  const file = await openAsBlob(path);
  return { name: path, stream: () => file.stream() };
}

export async function* entriesIn(path: string): AsyncGenerator<Entry> {
  for await (const line of readExport([await openBackup(path)])) {
    const entry = entrySchema.safeParse(line);
    if (!entry.success) throw new Refusal(`${path} has a line that is not an entry this version of Umpire knows.`);
    yield entry.data;
  }
}
