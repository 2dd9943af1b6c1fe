import { movementLines } from "../../cards/entry.ts";
import { type Line, mention } from "../../cards/message.ts";
import { proofCode } from "../../log/code.ts";
import type { LedgerChange } from "../../log/ledger.ts";
import { append } from "../../store/chain.ts";
import type { Books } from "../../store/schema.ts";
import type { Call, Reply } from "../command.ts";
import { record } from "../record.ts";

export interface Act {
  ledger: LedgerChange;
  title: string;
  lines: Line[];
}

/** Records one change to the campaign, as `decide` makes it from the locked books, and announces it. */
export async function enter(call: Call, decide: (books: Books) => Promise<Act>): Promise<Reply> {
  const { ledger, title, lines, hash } = await record(call, async (chain, signature) => {
    const act = await decide(chain);
    const entry = await append(chain, { kind: "campaign", body: { ...signature, ledger: act.ledger } });
    return { ...act, hash: entry.hash };
  });
  const code = proofCode(hash);
  const lead = [...lines, ...movementLines(ledger), `Recorded by ${mention(call.member)}`];
  return {
    text: title,
    card: { title, tone: "neutral", lead, footer: [`Proof ${code}`] },
    announces: true,
    data: { code, ledger },
  };
}
