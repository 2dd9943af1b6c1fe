import { SqliteAdapter } from "kysely";
import { codeDigits } from "../log/code.ts";
import { type Entry, type Logged, NO_HASH, renewsSecret } from "../log/entry.ts";
import type { Event } from "../log/events.ts";
import { seal } from "../log/seal.ts";
import { withDice } from "../log/written-dice.ts";
import { hash } from "../rng/hash.ts";
import { newSecret } from "../rng/seed.ts";
import { compiledOnce } from "./compiled.ts";
import { countWrittenFaces } from "./faces.ts";
import { project } from "./project.ts";
import type { Records, Schema } from "./schema.ts";

type Head = Schema["servers"];

/** One server's chain, locked for the length of a transaction. */
export interface Chain extends Records {
  /** Where the chain ends now, and the pending secret. */
  head: Head;
}

interface Placing {
  battle?: number;
  hidden?: boolean;
  /** A long step's `rolls`, as JSON. The event then has none of its own. */
  dice?: string | undefined;
}

// On SQLite the transaction holds the one lock there is.
const lockHead = compiledOnce(({ db, server }) => {
  const head = db.selectFrom("servers").selectAll().where("server", "=", server);
  return db.getExecutor().adapter instanceof SqliteAdapter ? head : head.forUpdate();
});
const moveHead = compiledOnce(({ db, server }, { seq, hash, battles, secret, hides }: Head) =>
  db.updateTable("servers").set({ seq, hash, battles, secret, hides }).where("server", "=", server),
);
const insertEntry = compiledOnce(({ db }, row: Schema["entries"]) => db.insertInto("entries").values(row));

export async function lockChain(records: Records): Promise<Chain> {
  const { db, server } = records;
  const [head] = await lockHead(records);
  if (head) return { db, server, head };

  const chain = await claimChain(records);
  if (!chain) return lockChain(records);
  await append(chain, { kind: "open", body: { at: new Date().toISOString() } });
  return chain;
}

/** Makes an empty chain, unless the server has one. */
export async function claimChain({ db, server }: Records): Promise<Chain | undefined> {
  const head = await db
    .insertInto("servers")
    .values({ server, seq: -1, hash: NO_HASH, battles: 0, secret: newSecret(), hides: 0 })
    .onConflict((conflict) => conflict.doNothing())
    .returningAll()
    .executeTakeFirst();
  return head && { db, server, head };
}

export async function append<E extends Event>(
  chain: Chain,
  event: E,
  { battle = 0, hidden = false, dice }: Placing = {},
): Promise<Omit<Entry, "kind" | "body"> & E> {
  const { server, head } = chain;
  const secret = renewsSecret(event) ? newSecret() : head.secret;
  const { kind } = event;
  const body = dice ? withDice(event.body, dice) : JSON.stringify(event.body);
  const entry = seal({ server, seq: head.seq + 1, prev: head.hash, next: hash(secret), kind, battle, hidden, body });
  const logged = { ...entry, ...event };
  await file(chain, entry, logged);
  if (dice && !hidden) await countWrittenFaces(chain, dice);

  chain.head = headAfter(head, entry, secret);
  await moveHead(chain, chain.head);
  return logged;
}

export function headAfter(head: Head, { server, seq, hash, battle, hidden }: Entry, secret = head.secret): Head {
  return {
    server,
    seq,
    hash,
    battles: Math.max(head.battles, battle),
    secret,
    hides: hidden && battle > 0 ? 1 : head.hides,
  };
}

/** Stores an entry and all that follows from it. */
export async function file(records: Records, entry: Entry, logged: Logged): Promise<void> {
  const interaction = "interaction" in logged.body ? logged.body.interaction : null;
  const code = codeDigits(entry.hash);
  await insertEntry(records, { code, interaction, ...entry, hidden: entry.hidden ? 1 : 0, body: entry.body ?? "" });
  await project(records, logged);
}
