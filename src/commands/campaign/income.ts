import { runIncome } from "../../battles/long/runs.ts";
import { accountsIn, writeAccount } from "../../cards/economy.ts";
import { firstFew } from "../../cards/forces.ts";
import { writeCard } from "../../cards/layout/plain.ts";
import { type Card, textFile } from "../../cards/message.ts";
import { trailLine } from "../../cards/working.ts";
import { unknownButton } from "../../engine/refusal.ts";
import { grouped } from "../../engine/words.ts";
import { proofCode } from "../../log/code.ts";
import { type LoggedAs, readEntry } from "../../log/entry.ts";
import { findEntry } from "../../store/entries.ts";
import { type Call, numberIn, type Press } from "../framework/command.ts";

const NATIONS_SHOWN = 3;
const LINES_SHOWN = 12;

/** `income:<entry>:<nation>`. With nation 0 it shows the presser's own nations, and has everyone's in a file. */
export const incomePress: Press = {
  verb: "income",
  costly: true,
  async run([first, chosen], call) {
    const nation = numberIn(chosen) || undefined;
    const entries = await entriesFrom(call, numberIn(first));
    const [entry] = entries;
    const stored = entry && (await findEntry(call.records, "seq", entry.body.of));
    const cause = stored && readEntry(stored).body;
    if (!entry || !cause || !("interaction" in cause)) throw unknownButton();

    const income = { bodies: entries.map(({ body }) => body), interaction: cause.interaction, nation };
    const workings = await runIncome(call.server, income, call.catalogue);
    const accounts = accountsIn(entries).filter((account) => account.nation === (nation ?? account.nation));
    const own = accounts.filter((account) => nation || call.game.nations.get(account.nation)?.owner === call.member);
    const title = `Income of turn ${grouped(entry.body.turn)}`;
    const cardOf = (shown: typeof accounts, maxLines: number): Card => ({
      title,
      tone: "neutral",
      lead: [],
      sections: shown.map((account) => ({
        title: account.name,
        lines: [
          [{ strong: writeAccount(account) }],
          ...firstFew(
            (workings.get(account.nation) ?? []).map((line) => trailLine(line)),
            maxLines,
          ),
        ],
      })),
      footer: [`Proof ${proofCode(entry.hash)}`],
    });
    const shown = (own.length > 0 ? own : accounts).slice(0, NATIONS_SHOWN);
    const isWhole =
      shown.length === accounts.length && [...workings.values()].every(({ length }) => length <= LINES_SHOWN);
    return {
      card: cardOf(shown, LINES_SHOWN),
      files: isWhole ? [] : [textFile(`income-${entry.body.turn}.txt`, writeCard(cardOf(accounts, Infinity)))],
      private: true,
      data: { accounts },
    };
  },
};

/** The entry `seq`, and those after it that end the same turn. */
async function entriesFrom({ records }: Call, seq: number): Promise<LoggedAs<"economy">[]> {
  const entries: LoggedAs<"economy">[] = [];
  for (;;) {
    const stored = await findEntry(records, "seq", seq + entries.length);
    const entry = stored?.kind === "economy" ? readEntry(stored) : undefined;
    if (entry?.kind !== "economy" || entry.body.turn !== (entries[0] ?? entry).body.turn) return entries;
    entries.push(entry);
  }
}
