import { randomBytes } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];
const drops = new Map<string, () => Promise<void>>();

/** A `DATABASE_URL` with nothing in it: on the PostgreSQL server at `TEST_DATABASE_URL` if set, else a SQLite file. */
export function freshDatabase(): Promise<string> {
  const server = process.env.TEST_DATABASE_URL;
  return server ? freshPostgres(server) : freshSqlite();
}

export async function freshSqlite(): Promise<string> {
  const folder = await mkdtemp(join(tmpdir(), "umpire-db-"));
  const path = join(folder, "umpire.db");
  drops.set(path, () => rm(folder, { recursive: true, force: true }));
  return path;
}

async function freshPostgres(server: string): Promise<string> {
  const url = new URL(server);
  if (!/^postgres(ql)?:$/.test(url.protocol) || !LOOPBACK.includes(url.hostname) || url.searchParams.has("host")) {
    throw new Error("TEST_DATABASE_URL must be a postgres:// URL on loopback, since tests create and drop databases.");
  }
  const name = `umpire_test_${randomBytes(8).toString("hex")}`;
  await execute(server, `create database ${name}`);
  url.pathname = name;
  drops.set(url.href, () => execute(server, `drop database ${name} with (force)`));
  return url.href;
}

async function execute(server: string, statement: string): Promise<void> {
  const client = new pg.Client(server);
  await client.connect();
  await client.query(statement).finally(() => client.end());
}

/** Lets a database outlast its test file. Gives the function that drops it. */
export function keepDatabase(url: string): () => Promise<void> {
  const drop = drops.get(url);
  drops.delete(url);
  return async () => drop?.();
}

export const dropDatabase = (url: string): Promise<void> => keepDatabase(url)();

/** Drops every database made here that is still there. */
export async function dropDatabases(): Promise<void> {
  for (const url of drops.keys()) await dropDatabase(url);
}

export const onPostgres = Boolean(process.env.TEST_DATABASE_URL);
