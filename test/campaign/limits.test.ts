import { expect, test } from "vitest";
import { append } from "../../src/campaign/chain.ts";
import { fileOf, openTable } from "../support/table.ts";

const letters = (number: number) => String(number).replace(/\d/g, (digit) => "bcdfghjklm"[digit]);

test("a server has at most 1,000 armies", async () => {
  const table = await openTable();
  const mod = table.as();
  for (const name of ["North", "South"]) await mod.run("nation add", { name, troops: "1m" });
  const army = { nation: 2, troops: 1, full: 1, units: {}, traits: {}, place: null, apart: [], disbanded: false };
  const armies = Array.from({ length: 999 }, (_, place) => ({ ...army, id: place + 1, name: letters(place) }));
  const body = { by: "1", at: "2026-01-01T00:00:00Z", interaction: "1", ledger: { armies } };
  await table.store.write(table.server, (log) => append(log, { kind: "campaign", body }));
  const form = (name) => mod.run("army add", { nation: "North", name, holds: "1k" });
  expect((await form("First Army")).words).toContain("North forms First Army");
  expect((await form("Second Army")).words).toContain("The limit is 1,000 armies on one server");
});

test("a server has at most 2,000 aliases", async () => {
  const mod = (await openTable()).as();
  const aliases = (row) => Array.from({ length: 10 }, (_, place) => `A${letters(row * 10 + place)}`).join(", ");
  const rows = Array.from({ length: 200 }, (_, row) => `N${letters(row)},5000,"${aliases(row)}"`);
  const file = fileOf(["name,troops,aliases", ...rows].join("\n"));
  expect((await mod.run("nation import", { file })).words).toContain("200 nations imported");
  const more = await mod.run("nation add", { name: "Eskar", troops: "1k", aliases: "Esk" });
  expect(more.words).toContain("The limit is 2,000 aliases on one server");
}, 30_000);
