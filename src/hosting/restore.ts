import type { Catalogue } from "../engine/catalogue.ts";
import { Refusal } from "../engine/refusal.ts";
import { createChecker, Flaw } from "../log/check/index.ts";
import { proofCode } from "../log/code.ts";
import type { Entry } from "../log/entry.ts";
import { BACKUP_ENDS, textOf } from "../log/export-reader.ts";
import { findEntry } from "../store/entries.ts";
import { restoreChain } from "../store/restore.ts";
import { chainEnds } from "../store/servers.ts";
import type { Store } from "../store/store.ts";
import { entriesIn, openBackup, type Tally, tallyOf, timeOf } from "./backup.ts";

/** The last entry of each server, in the file's order. */
type Ends = Map<string, Entry>;

/** Checks the whole file before it writes anything. If it is interrupted, a second run does the rest. */
export async function restore(store: Store, path: string, catalogue: Catalogue, force = false): Promise<Tally> {
  const ends = await checkBackup(path, catalogue);
  const done = await alreadyRestored(store, ends);
  if (!force) await requireLastLine(path, ends);
  const entries = except(done, entriesIn(path));
  for (const { server, seq } of ends.values()) {
    if (!done.has(server)) await restoreChain(store, server, take(entries, seq + 1), new Date().toISOString());
  }
  await entries.return(undefined);
  return tallyOf([...ends.values()]);
}

async function checkBackup(path: string, catalogue: Catalogue): Promise<Ends> {
  const ends: Ends = new Map();
  let checker = createChecker(catalogue);
  let server = "";
  try {
    for await (const entry of entriesIn(path)) {
      if (!ends.has(entry.server)) {
        checker.summary();
        checker = createChecker(catalogue);
      }
      ({ server } = entry);
      checker.add(entry);
      if (entry.body === null) throw new Flaw(entry.seq, "It is hidden, and this export leaves its body out.");
      ends.set(server, entry);
    }
    checker.summary();
  } catch (error) {
    if (!(error instanceof Flaw)) throw error;
    throw new Refusal(`Entry ${error.seq} of server ${server} fails: ${error.message} Nothing was restored.`);
  }
  return ends;
}

/** A log that is cut between two entries is still a valid log, so only the host can tell that an export is whole. */
async function requireLastLine(path: string, ends: Ends): Promise<void> {
  let tail = "";
  for await (const text of textOf(await openBackup(path))) tail = (tail + text).trimEnd().slice(-BACKUP_ENDS.length);
  if (tail === BACKUP_ENDS) return;
  const lines = [...ends.values()].map(
    (last) =>
      `Server ${last.server} ends with ${proofCode(last.hash)}, at ${timeOf(last).slice(0, 16).replace("T", " ")} UTC.`,
  );
  throw new Refusal(
    `${path} is an export or an old backup, so nothing in it shows whether it was cut short.\n${lines.join("\n")}\nNothing was restored. If that is where the game stopped, run this again with --force.`,
  );
}

/** The servers that an interrupted restore of this backup has loaded. Refuses any other log that is in the way. */
async function alreadyRestored(store: Store, ends: Ends): Promise<Set<string>> {
  const done = new Set<string>();
  const inTheWay: string[] = [];
  for (const { server, seq } of await chainEnds(store.db)) {
    const end = ends.get(server);
    if (!end || seq <= 0) continue;
    const next = await findEntry(store.records(server), "seq", end.seq + 1);
    if (next?.kind === "rotate" && next.prev === end.hash) done.add(server);
    else inTheWay.push(server);
  }
  if (done.size === ends.size) {
    throw new Refusal("The database already has a log for every server in this backup, and was restored from it.");
  }
  if (inTheWay.length === 0) return done;
  throw new Refusal(
    `The database already has a log for server ${inTheWay.slice(0, 5).join(", ")}. Restore into an empty database: with SQLite, stop the bot and move its file away.`,
  );
}

async function* except(servers: ReadonlySet<string>, entries: AsyncIterable<Entry>): AsyncGenerator<Entry> {
  for await (const entry of entries) if (!servers.has(entry.server)) yield entry;
}

async function* take<T>(items: AsyncIterator<T>, count: number): AsyncGenerator<T> {
  for (let taken = 0; taken < count; taken++) {
    const { done, value } = await items.next();
    if (done) throw new Refusal("The backup changed while it was being restored.");
    yield value;
  }
}
