import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";
import { sql } from "kysely";
import { expect, onTestFinished, test } from "vitest";
import { tryWriting } from "../../src/store/servers.ts";
import { openStore } from "../../src/store/store.ts";
import { databaseAdvice, databaseTrouble } from "../../src/store/trouble.ts";
import { freshDatabase, onPostgres } from "../support/database.ts";
import { proxyTo } from "../support/proxy.ts";

const adviceOn = (url) => openStore(url).catch(databaseAdvice);

async function open(url, silence?) {
  const store = await openStore(url, silence);
  onTestFinished(store.close);
  return store;
}

test("a server with no TLS is named as the cause", async () => {
  const server = createServer((socket) => socket.once("data", () => socket.end("N"))).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const url = `postgres://me@127.0.0.1:${server.address().port}/umpire?sslmode=require`;
  expect(await adviceOn(url)).toMatch(/does not offer TLS.*sslmode=disable/);
});

test("a password that breaks the address is named as the cause", async () => {
  expect(await adviceOn("postgres://me:pa#ss@127.0.0.1:1/umpire")).toContain("%23");
});

test.each([
  ["self-signed certificate in certificate chain", "sslrootcert="],
  ["unable to verify the first certificate", "sslrootcert="],
  ["Hostname/IP does not match certificate's altnames: IP: 127.0.0.1 is not in the cert's list", "host name"],
  ['no pg_hba.conf entry for host "127.0.0.1", user "me", database "umpire", no encryption', "sslmode=require"],
  ['password authentication failed for user "me"', "user name or password"],
  ["the database system is shutting down", "try again"],
  ["the database system is starting up", "try again"],
])("%s has its remedy", (message, remedy) => {
  expect(databaseAdvice(new Error(message))).toContain(remedy);
});

test.runIf(onPostgres)("a user who may not make tables is told whose rights to change", async () => {
  const url = new URL(await freshDatabase());
  const { db } = await open(await freshDatabase());
  url.username = `umpire_test_${randomUUID().slice(0, 8)}`;
  url.password = "test";
  await sql.raw(`create role ${url.username} login password 'test'`).execute(db);
  onTestFinished(() => sql.raw(`drop role ${url.username}`).execute(db));
  expect(await adviceOn(url.href)).toMatch(/too few rights: make that user the owner/);
});

test.runIf(onPostgres).each(["silence", "cut"])("%s in mid-write fails that write alone", async (fault) => {
  const proxy = await proxyTo(await freshDatabase());
  const store = await open(proxy.url, 2000);
  const write = store.transact("1", (records) => {
    proxy[fault]();
    return tryWriting(records);
  });
  expect(await write.catch(databaseTrouble)).toBe("The database cannot be reached.");
  expect(await store.write("1", ({ game }) => game.seq)).toBe(0);
});

test.runIf(onPostgres)("the database's name never shows its password", async () => {
  const url = new URL(await freshDatabase());
  url.password ||= "hunter2";
  const { place } = await open(url.href);
  expect(place).toBe(`the PostgreSQL database ${url.pathname.slice(1)} at ${url.hostname}:${url.port || 5432}`);
});
