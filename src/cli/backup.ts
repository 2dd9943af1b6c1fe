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
import { BACKUP_BEGINS, BACKUP_ENDS, readExport } from "../log/export-reader.ts";
import { findEntry } from "../store/entries.ts";
import { chainEnds, restoreChain } from "../store/servers.ts";
import type { Store } from "../store/store.ts";

export interface Tally {
  servers: number;
  entries: number;
}

type End = Pick<Entry, "server" | "seq" | "hash">;

/** A backup is every server's whole export, one after another, between two marks. It holds no pending secret. */
export async function backUp(store: Store, path: string, only?: string): Promise<Tally> {
  if (existsSync(path)) throw new Refusal(`${path} is already there. Choose another name.`);
  const chains = (await chainEnds(store.db)).filter(({ server }) => only === undefined || server === only);
  if (chains.length === 0)
    throw new Refusal(`The database has no log${only ? ` for server ${only}` : ""}. Check DATABASE_URL.`);
  async function* lines(): AsyncGenerator<string> {
    yield `${BACKUP_BEGINS}\n`;
    for (const { server, seq } of chains) yield* chainLines(store.records(server), seq);
    yield `${BACKUP_ENDS}\n`;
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
  return tallyOf(chains);
}

function tallyOf(ends: { seq: number }[]): Tally {
  return { servers: ends.length, entries: ends.reduce((total, { seq }) => total + seq + 1, 0) };
}

/** Checks the whole file before it writes anything. Each server is one transaction, so a second run can do the rest. */
export async function restore(store: Store, path: string, catalogue: Catalogue): Promise<Tally> {
  const ends = await checkBackup(path, catalogue);
  const done = await alreadyRestored(store, ends);
  const entries = entriesOf(path, done);
  for (const { server, seq } of ends.values()) {
    if (done.has(server)) continue;
    await store.transact(server, (records) => restoreChain(records, take(entries, seq + 1), new Date().toISOString()));
  }
  await entries.return(undefined);
  return tallyOf([...ends.values()]);
}

/** The servers that an interrupted restore of this backup has loaded. Refuses any other log that is in the way. */
async function alreadyRestored(store: Store, ends: Map<string, End>): Promise<Set<string>> {
  const done = new Set<string>();
  const inTheWay: string[] = [];
  for (const { server, seq } of await chainEnds(store.db)) {
    const end = ends.get(server);
    if (!end || seq === 0) continue;
    const next = await findEntry(store.records(server), "seq", end.seq + 1);
    if (next?.kind === "rotate" && next.prev === end.hash) done.add(server);
    else inTheWay.push(server);
  }
  if (done.size === ends.size) {
    throw new Refusal("The database already has a log for every server in this backup, and was restored from it.");
  }
  if (inTheWay.length === 0) return done;
  throw new Refusal(
    `The database already has a log for server ${inTheWay.slice(0, 5).join(", ")}. Restore into an empty one, or use umpire forget first.`,
  );
}

async function* take<T>(items: AsyncIterator<T>, count: number): AsyncGenerator<T> {
  for (let taken = 0; taken < count; taken++) {
    const { done, value } = await items.next();
    if (done) throw new Refusal("The backup changed while it was being restored.");
    yield value;
  }
}

async function* entriesOf(path: string, except?: ReadonlySet<string>): AsyncGenerator<Entry> {
  if (!existsSync(path)) throw new Refusal(`There is no file ${path}.`);
  const file = await openAsBlob(path);
  for await (const line of readExport([{ name: path, stream: () => file.stream() }])) {
    const entry = entrySchema.safeParse(line);
    if (!entry.success) throw new Refusal(`${path} has a line that is not an entry this version of Umpire knows.`);
    if (!except?.has(entry.data.server)) yield entry.data;
  }
}

/** The last entry of each server, in the file's order. */
async function checkBackup(path: string, catalogue: Catalogue): Promise<Map<string, End>> {
  const ends = new Map<string, End>();
  let checker = createChecker(catalogue);
  let server = "";
  try {
    for await (const entry of entriesOf(path)) {
      if (!ends.has(entry.server)) {
        checker.summary();
        checker = createChecker(catalogue);
      }
      ({ server } = entry);
      checker.add(entry);
      if (entry.body === null) throw new Flaw(entry.seq, "It is hidden, and this export leaves its body out.");
      ends.set(server, { server, seq: entry.seq, hash: entry.hash });
    }
    checker.summary();
  } catch (error) {
    if (!(error instanceof Flaw)) throw error;
    throw new Refusal(`Entry ${error.seq} of server ${server} fails: ${error.message} Nothing was restored.`);
  }
  return ends;
}
