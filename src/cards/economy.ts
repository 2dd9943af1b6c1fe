import type { Goods, Price } from "../engine/economy.ts";
import { holdingOf, TROOPS } from "../engine/economy.ts";
import { shortened } from "../engine/words.ts";
import { type Account, addToAccounts } from "../log/economy.ts";
import type { LoggedAs } from "../log/entry.ts";
import { writeUnit, writeUnits } from "../reading/holding.ts";
import type { Button, Line } from "./message.ts";

/** "income 45 gold · spending 60 gold · 5,000 troops arrived" */
export function writeAccount({ income, spending, arrived, fault }: Account): string {
  const part = (goods: Goods, write: (list: string) => string): string[] =>
    writeUnits(goods) ? [write(writeUnits(goods))] : [];
  const { troops, units: spent } = holdingOf(spending);
  const parts = [
    ...(fault ? [`⚠️ the rulebook broke down on ${fault.split(":")[0]}, and changed nothing`] : []),
    ...part(income, (list) => `income ${list}`),
    ...part(spent, (list) => `spending ${list}`),
    ...part({ [TROOPS]: troops }, (list) => `${list} lost`),
    ...part(arrived, (list) => `${list} arrived`),
  ];
  return shortened(parts.join(" · "), 200) || "no income or spending";
}

/** Each nation's account for the last turn that these entries end, with any faults first and then by name. */
export function accountsIn(entries: readonly LoggedAs<"economy">[]): Account[] {
  const accounts = new Map<number, Account>();
  for (const { seq, body } of entries) if (body.turn === entries.at(-1)?.body.turn) addToAccounts(accounts, seq, body);
  return [...accounts.values()].sort(
    (a, b) => Number(!a.fault) - Number(!b.fault) || a.name.localeCompare(b.name, "en"),
  );
}

export function accountLine(account: Account): Line {
  return [{ strong: account.name }, `: ${writeAccount(account)}`];
}

/** The way to the working of these accounts, if there are any. */
export function incomeButtons(accounts: readonly Account[]): Button[] {
  const [only, second] = accounts;
  if (!only) return [];
  return [{ id: `income:${Math.min(...accounts.map(({ seq }) => seq))}:${second ? 0 : only.nation}`, label: "Income" }];
}

export function writePrice({ kind, lot, cost }: Price): string {
  return `${writeUnit(kind, lot)} for ${writeUnits(cost(lot))}`;
}
