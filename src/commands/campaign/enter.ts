import { signatureOf } from "../../battles/actor.ts";
import { append } from "../../campaign/chain.ts";
import type { Game } from "../../campaign/game.ts";
import { firstFew } from "../../cards/forces.ts";
import { forceLines } from "../../cards/ledger-change.ts";
import { type Line, mention } from "../../cards/message.ts";
import { proofCode } from "../../log/code.ts";
import type { LedgerChange } from "../../log/ledger.ts";
import type { Call, Reply } from "../framework/command.ts";
import { record } from "../framework/record.ts";

const FORCES_SHOWN = 12;

export interface Act {
  ledger: LedgerChange;
  title: string;
  lines: Line[];
  /** What the moderators are pinged to look at. */
  warning?: string | undefined;
  /** The changes to forces are not worth listing. */
  brief?: boolean;
}

/** Records one change to the campaign, as `decide` makes it from the present game, and announces it. */
export async function enter(call: Call, decide: (game: Game) => Act): Promise<Reply> {
  const { ledger, title, lines, warning, brief, hash } = await record(call, (chain) => {
    const act = decide(chain.game);
    const entry = append(chain, { kind: "campaign", body: { ...signatureOf(call), ledger: act.ledger } });
    return { ...act, hash: entry.hash };
  });
  const code = proofCode(hash);
  const lead = [
    ...(warning ? [`⚠️ ${warning}`] : []),
    ...lines,
    ...firstFew(brief ? [] : forceLines(ledger), FORCES_SHOWN),
    `Recorded by ${mention(call.member)}`,
  ];
  return {
    text: title,
    card: { title, tone: "neutral", lead, footer: [`Proof ${code}`] },
    ...(warning && { ping: { roles: call.setup.roles } }),
    announces: true,
    data: { code, ledger },
  };
}
