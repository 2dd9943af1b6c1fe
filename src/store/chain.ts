import { codeDigits } from "../log/code.ts";
import { type Entry, type Logged, NO_HASH, seal } from "../log/entry.ts";
import type { Event } from "../log/events.ts";
import { hash, newSecret } from "../rng/hash.ts";
import { project } from "./project.ts";
import type { Books, Tables } from "./schema.ts";

type Head = Tables["servers"];

/** One server's chain, locked for the length of a transaction. */
export interface Chain extends Books {
  /** Where the chain ends now, and the pending secret. */
  head: Head;
}

interface Placing {
  battle?: number;
  hidden?: boolean;
}

export async function lockChain(books: Books): Promise<Chain> {
  const { db, server } = books;
  // An update that changes nothing is the one row lock that both databases understand.
  const head = await db
    .updateTable("servers")
    .set({ server })
    .where("server", "=", server)
    .returningAll()
    .executeTakeFirst();
  if (head) return { db, server, head };

  const chain = await claimChain(books);
  if (!chain) return lockChain(books);
  await append(chain, { kind: "open", body: { at: new Date().toISOString() } });
  return chain;
}

/** Makes an empty chain, unless the server has one. */
export async function claimChain({ db, server }: Books): Promise<Chain | undefined> {
  const head = await db
    .insertInto("servers")
    .values({ server, seq: -1, hash: NO_HASH, battles: 0, secret: newSecret() })
    .onConflict((conflict) => conflict.doNothing())
    .returningAll()
    .executeTakeFirst();
  return head && { db, server, head };
}

export async function append<E extends Event>(
  chain: Chain,
  event: E,
  { battle = 0, hidden = false }: Placing = {},
): Promise<Omit<Entry, "kind" | "body"> & E> {
  const { db, server, head } = chain;
  const secret = event.kind === "step" || event.kind === "rotate" ? newSecret() : head.secret;
  const place = { server, seq: head.seq + 1, prev: head.hash, next: hash(secret), battle, hidden };
  const entry = seal({ ...place, kind: event.kind, body: JSON.stringify(event.body) });
  const logged = { ...entry, ...event };
  await file(chain, entry, logged);

  const moved = { seq: entry.seq, hash: entry.hash, battles: Math.max(head.battles, battle), secret };
  await db.updateTable("servers").set(moved).where("server", "=", server).execute();
  chain.head = { server, ...moved };
  return logged;
}

/** Stores an entry and all that follows from it. */
export async function file(books: Books, entry: Entry, logged: Logged): Promise<void> {
  await books.db
    .insertInto("entries")
    .values({
      ...entry,
      body: entry.body ?? "",
      hidden: entry.hidden ? 1 : 0,
      code: codeDigits(entry.hash),
      interaction: "interaction" in logged.body ? logged.body.interaction : null,
    })
    .execute();
  await project(books, logged);
}
