import type { Kysely } from "kysely";
import type { Side } from "../engine/sides.ts";
import type { Entry } from "../log/entry.ts";
import type { LedgerSchema } from "./ledger/schema.ts";
import type { TurnSchema } from "./turns.ts";

/** SQLite has no booleans, so neither database gets them. */
export type Bit = 0 | 1;

export interface Schema extends LedgerSchema, TurnSchema {
  /** The end of each chain. Its row is the lock that orders a server's writes. */
  servers: {
    server: string;
    seq: number;
    hash: string;
    battles: number;
    secret: string;
    /** It has had a hidden battle. Until then no battle need look for unrevealed ones. */
    hides: Bit;
  };
  entries: Omit<Entry, "hidden" | "body"> & { hidden: Bit; body: string; code: string; interaction: string | null };

  // These follow from the entries.
  battles: {
    server: string;
    number: number;
    ruleset: string;
    version: number;
    action: string;
    title: string | null;
    input: string;
    outcome: string | null;
    roller: string;
    /** Of the entry that gave the present result. */
    code: string;
    at: number;
    state: "open" | "done" | "void";
    hidden: Bit;
    amended: Bit;
    /** Each side's names, where it has two. */
    sides: string | null;
  };
  /** Finds battles by nation or member. */
  tags: { server: string; tag: string; battle: number; side: Side | null };
  /** What is or was pending: requests and proposals. `answer` is the entry that closed one, or 0. */
  petitions: { server: string; seq: number; answer: number };
  /** The entries that accept or edit a request. */
  responses: { server: string; request: number; seq: number };
  settings: { server: string; key: string; value: string };
  faces: { server: string; sides: number; face: number; count: number };

  // These are working state, and losing them loses no record.
  unshown: { server: string; battle: number };
  cards: { server: string; battle: number; channel: string; message: string };
  drafts: { server: string; id: string; member: string; content: string; expires: number };
  registrations: { server: string; digest: string };
}

/** One server's records, on the database or inside a transaction. */
export interface Records {
  db: Kysely<Schema>;
  server: string;
  /** Lets other servers in during long work. A transaction has none, since they would only wait for its lock. */
  giveWay?(): Promise<void>;
}
