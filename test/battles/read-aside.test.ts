import { expect, test } from "vitest";
import { readAside, writePatiently } from "../../src/battles/long/locked.ts";
import { Refusal } from "../../src/engine/refusal.ts";
import { onlyRefusal } from "../../src/reading/attempt.ts";
import { append } from "../../src/store/chain.ts";
import { loadSettings } from "../../src/store/settings.ts";
import { bodyOf, summaryOf } from "../log/forge.ts";
import { fileOf, openTable } from "../support/table.ts";

const setChannel = (chain, value: string) =>
  append(chain, {
    kind: "setting",
    body: { by: "1", at: "2026-01-01T00:00:00.000Z", interaction: value, key: "channel", value },
  });

/** Reads the log channel, with a break in which `meanwhile` happens. */
const longRead =
  (meanwhile: () => unknown = () => {}) =>
  async (records) => {
    const { channel } = await loadSettings(records);
    await records.giveWay?.();
    await meanwhile();
    return channel;
  };

async function openWrites() {
  const { store, server } = await openTable();
  const write = (work) => writePatiently(store, server, work);
  await write((chain) => setChannel(chain, "1"));
  return { store, server, write };
}

test("a read that never gives way is made once, in the transaction", async () => {
  const { write } = await openWrites();
  const places = [];
  await write((chain) => readAside(chain, async ({ db }) => places.push(db === chain.db)));
  expect(places).toEqual([true]);
});

test("during a long one another server writes, and its own server's writes wait", async () => {
  const { store, write } = await openWrites();
  const order = [];
  let own: Promise<unknown> | undefined;
  const meanwhile = async () => {
    own = write((chain) => setChannel(chain, "2").then(() => order.push("own")));
    await writePatiently(store, "another", async () => order.push("another's"));
  };
  await write(async (chain) => order.push(`read ${await readAside(chain, longRead(meanwhile))}`));
  await own;
  expect(order).toEqual(["another's", "read 1", "own"]);
});

test("it is made again if another process has moved the chain on", async () => {
  const { store, server, write } = await openWrites();
  const intrusions = ["2"];
  const meanwhile = () => intrusions.length > 0 && store.write(server, (chain) => setChannel(chain, intrusions.pop()));
  expect(await write((chain) => readAside(chain, longRead(meanwhile)))).toBe("2");
});

test("each of two reads gets its own answer, and a refusal is the work's to catch", async () => {
  const { write } = await openWrites();
  const refusing = longRead(() => Promise.reject(new Refusal("No.")));
  const work = async (chain) => [
    await readAside(chain, refusing).catch((error) => onlyRefusal(error).message),
    await readAside(chain, longRead()),
  ];
  expect(await write(work)).toEqual(["No.", "1"]);
});

test("after an entry is appended, it sees that entry", async () => {
  const { write } = await openWrites();
  expect(await write((chain) => setChannel(chain, "2").then(() => readAside(chain, longRead())))).toBe("2");
});

test("on a large ledger, battles with strangers are all rolled, and a slip in a name is asked about", async () => {
  const table = await openTable();
  const mod = table.as();
  const names = Array.from({ length: 600 }, (_, index) => `N${1000 + index}`);
  await mod.run("nation import", { file: fileOf(`name,troops\n${names.join(",5\n")},5\nNorvane,1000000`) });
  const raid = () => mod.run("battle kalranian roll", { attacker: "Norvane 1,000", defender: "Pirates 1,000" });
  await Promise.all([raid(), raid(), raid()]);

  const log = await table.entries();
  expect(summaryOf(log).battles).toBe(3);
  expect(log.slice(-3).map((entry) => bodyOf(entry).start.unregistered)).toEqual(Array(3).fill(["Pirates"]));
  const slip = await mod.run("battle kalranian roll", { attacker: "Norvame 1,000", defender: "Pirates 1,000" });
  expect(slip.words).toContain('Did you mean "Norvane"?');
});
