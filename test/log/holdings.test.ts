import { expect, test } from "vitest";
import { followHoldings } from "../../src/log/check/holdings.ts";

const troops = (amount, total) => ({ movements: [{ nation: 1, amount, total }] });
const cruisers = (amount, total) => ({ unitMovements: [{ nation: 1, unit: "cruisers", amount, total }] });
const army = (id, holds) => ({ armies: [{ id, nation: 1, troops: 0, units: {}, disbanded: false, ...holds }] });

function follow(...changes) {
  const holdings = new Map();
  for (const [seq, ledger] of [troops(100, 100), cruisers(5, 5), ...changes].entries())
    followHoldings(holdings, { seq, body: { ledger } });
}

test.each([
  ["units from nowhere", [cruisers(1, 7)], "do not add up"],
  ["two armies of the same troops", [army(1, { troops: 60 }), army(2, { troops: 60 })], "hold more than it has"],
  ["a fleet of ships that its nation lacks", [army(1, { units: { cruisers: 6 } })], "hold more than it has"],
  ["an army that outlives its nation's losses", [army(1, { troops: 100 }), troops(-1, 99)], "hold more than it has"],
])("the checker finds %s", (_, changes, flaw) => {
  expect(() => follow(...changes)).toThrow(flaw);
});

test("what a disbanded army held is free for another", () => {
  expect(() => follow(army(1, { troops: 100 }), army(1, { disbanded: true }), army(2, { troops: 100 }))).not.toThrow();
});
