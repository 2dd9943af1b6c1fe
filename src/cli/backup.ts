import { createWriteStream, existsSync, openAsBlob } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { PassThrough } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { chainLines } from "../commands/log/export.ts";
import type { Catalogue } from "../engine/catalogue.ts";
import { Refusal } from "../engine/refusal.ts";
import { createChecker, Flaw } from "../log/check/index.ts";
import { type Entry, entrySchema } from "../log/entry.ts";
import { readExport } from "../log/export-reader.ts";
import { chainEnds, restoreChain } from "../store/servers.ts";
import type { Store } from "../store/store.ts";

export interface Tally {
  servers: number;
  entries: number;
}

/** A backup is every server's whole export, one after another. It holds no pending secret. */
export async function backUp(store: Store, path: string, only?: string): Promise<Tally> {
  if (existsSync(path)) throw new Refusal(`${path} is already there. Choose another name.`);
  const chains = (await chainEnds(store.db)).filter(({ server }) => only === undefined || server === only);
  if (chains.length === 0)
    throw new Refusal(`The database has no log${only ? ` for server ${only}` : ""}. Check DATABASE_URL.`);
  async function* lines(): AsyncGenerator<string> {
    for (const { server, seq } of chains) yield* chainLines(store.records(server), seq, new Set());
  }

  // Under another name until it is whole, so that a backup cut short is never taken for one.
  const partial = `${path}.partial`;
  try {
    await pipeline(
      lines,
      path.endsWith(".gz") ? createGzip() : new PassThrough(),
      createWriteStream(partial, { mode: 0o600, flush: true }),
    );
    await rename(partial, path);
  } finally {
    await rm(partial, { force: true });
  }
  return { servers: chains.length, entries: chains.reduce((total, { seq }) => total + seq + 1, 0) };
}

/** Checks the whole file, and that the database has none of its servers, before it writes anything. */
export async function restore(store: Store, path: string, catalogue: Catalogue): Promise<Tally> {
  const counts = await checkBackup(path, catalogue);
  const present = (await chainEnds(store.db)).filter(({ server, seq }) => counts.has(server) && seq > 0);
  if (present.length > 0) {
    const servers = present.slice(0, 5).map(({ server }) => server);
    throw new Refusal(
      `The database already has a log for server ${servers.join(", ")}. Restore into an empty one, or use umpire forget first.`,
    );
  }

  const entries = entriesOf(path);
  let total = 0;
  for (const [server, count] of counts) {
    await store.transact(server, (records) => restoreChain(records, take(entries, count), new Date().toISOString()));
    total += count;
  }
  await entries.return(undefined);
  return { servers: counts.size, entries: total };
}

async function* take<T>(items: AsyncIterator<T>, count: number): AsyncGenerator<T> {
  for (let taken = 0; taken < count; taken++) {
    const { done, value } = await items.next();
    if (done) throw new Refusal("The backup changed while it was being restored.");
    yield value;
  }
}

async function* entriesOf(path: string): AsyncGenerator<Entry> {
  if (!existsSync(path)) throw new Refusal(`There is no file ${path}.`);
  const file = await openAsBlob(path);
  for await (const line of readExport([{ name: path, stream: () => file.stream() }])) {
    const entry = entrySchema.safeParse(line);
    if (!entry.success) throw new Refusal(`${path} has a line that is not an entry this version of Umpire knows.`);
    yield entry.data;
  }
}

/** The number of entries for each server, in the file's order. */
async function checkBackup(path: string, catalogue: Catalogue): Promise<Map<string, number>> {
  const counts = new Map<string, number>();
  let checker = createChecker(catalogue);
  let server = "";
  try {
    for await (const entry of entriesOf(path)) {
      if (!counts.has(entry.server)) {
        checker.summary();
        checker = createChecker(catalogue);
      }
      ({ server } = entry);
      checker.add(entry);
      if (entry.body === null) throw new Flaw(entry.seq, "It is hidden, and this export leaves its body out.");
      counts.set(server, entry.seq + 1);
    }
    checker.summary();
  } catch (error) {
    if (!(error instanceof Flaw)) throw error;
    throw new Refusal(`Entry ${error.seq} of server ${server} fails: ${error.message} Nothing was restored.`);
  }
  return counts;
}
