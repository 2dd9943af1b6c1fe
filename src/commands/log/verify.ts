import { z } from "zod";
import { entryWithCode, maySee } from "../../battles/find.ts";
import { linked, runChecks } from "../../battles/long/checks.ts";
import { runHistory } from "../../battles/long/runs.ts";
import { possibleRerolls } from "../../campaign/rerolls.ts";
import { meetingLines, sinceLines, stubMessage } from "../../cards/battle.ts";
import { changesPlaces, entryCard } from "../../cards/entry.ts";
import { type Card, type Line, textFile, unfolded } from "../../cards/message.ts";
import { planCard, SEALED_ORDER } from "../../cards/orders.ts";
import { reportCard } from "../../cards/turn-report.ts";
import { TooOld } from "../../log/check/flaw.ts";
import { Flaw } from "../../log/check/index.ts";
import { checkEntry } from "../../log/check/one-battle.ts";
import type { Reference } from "../../log/code.ts";
import { readEntry } from "../../log/entry.ts";
import { battleOf, type History, historyOf, lineupOf } from "../../log/history.ts";
import { buildVerifierPage } from "../../page/build.ts";
import { flawCard, tooOldVerdict } from "../../page/verdicts.ts";
import { loadEntries } from "../../store/entries.ts";
import { foldLog } from "../../store/games.ts";
import { battleReply } from "../battle/announce.ts";
import { pendingReply } from "../battle/pending-reply.ts";
import { type Call, type Command, defineCommand, type Reply } from "../framework/command.ts";
import { code } from "../framework/fields.ts";
import { readPlan } from "../turn/plan.ts";
import { reportAt } from "../turn/report.ts";
import { suggestBattles } from "./summary.ts";

const SEAL_CHECKED = "Its hash is right, and it follows the entry before it.";

export function laterMeetings({ game, catalogue }: Call, history: History): Line[] {
  const battle = { number: history.number, at: Date.parse(history.first.body.at) };
  return meetingLines(possibleRerolls(game, battleOf(history, catalogue), lineupOf(history), battle, "later"), "after");
}

function verified(reply: Reply & { card: Card }, since: Line[], checks: string[]): Reply {
  const { lead, sections = [] } = reply.card;
  const checked = { title: "✅ Verified", lines: checks.map((check) => `✓ ${check}`) };
  return {
    ...reply,
    text: `✅ Verified. ${typeof reply.text === "string" ? reply.text : ""}`.trim(),
    card: unfolded({ ...reply.card, lead: [...lead, ...since], sections: [...sections, checked] }),
    buttons: [],
    data: { ...reply.data, verified: true, checks },
  };
}

async function verifyBattle(call: Call, number: number, seq: number): Promise<Reply> {
  const checks = await runChecks(call.records, number, call.catalogue);

  const logged = await loadEntries(call.records, number);
  const history = historyOf(logged);
  const later = laterMeetings(call, history);
  // The checks themselves would say how many steps and dice a hidden battle has.
  if (!maySee(call, history))
    return verified(stubMessage(history, battleOf(history, call.catalogue)), later, [SEAL_CHECKED]);

  // The card as it was when this code was printed on it, though no longer hidden if it has been revealed.
  const then = { ...historyOf(logged.filter((entry) => entry.seq <= seq)), revealed: history.revealed };
  const reply = battleReply(await runHistory(then, call.catalogue));
  const data = { ...reply.data, void: history.voided !== undefined, amended: history.amendments.length > 0 };
  const text = `${reply.text}${overtaken(history, seq)}`;
  return verified({ ...reply, text, data }, [...sinceLines(history, seq), ...later], checks);
}

/** With embeds off the text is all there is, and it must not vouch for a result that no longer stands. */
function overtaken({ voided, amendments }: History, seq: number): string {
  if (voided) return voided.seq > seq ? " (since voided)" : "";
  return amendments.some((amendment) => amendment.seq > seq) ? " (since amended)" : "";
}

async function verifyRecord(call: Call, reference: Reference): Promise<Reply> {
  if ("number" in reference) return verifyBattle(call, reference.number, Number.POSITIVE_INFINITY);
  const entry = await entryWithCode(call.records, reference.digits);
  if (entry.battle > 0 && entry.kind !== "propose" && entry.kind !== "propose-void")
    return verifyBattle(call, entry.battle, entry.seq);

  const [link] = entry.seq > 0 ? await linked(call.records, [entry]) : [];
  checkEntry(entry, link?.previous);
  if ((await call.store.game(call.server)).sealed.has(entry.seq)) {
    return verified(
      { card: { title: `Log entry ${entry.seq}`, tone: "good", lead: [SEALED_ORDER] } },
      [],
      [SEAL_CHECKED],
    );
  }
  const logged = readEntry(entry);
  if (logged.kind === "report")
    return verified({ card: reportCard(await reportAt(call, logged.seq)) }, [], [SEAL_CHECKED]);
  if (logged.kind === "plan") {
    return verified({ card: planCard(logged, (await readPlan(call, logged)).rows) }, [], [SEAL_CHECKED]);
  }
  const pending = await pendingReply(call, logged, logged.seq);
  const { nations } = changesPlaces(logged) ? await foldLog(call.records, logged.seq) : call.game;
  return verified({ card: pending?.card ?? entryCard(logged, call.catalogue, nations) }, [], [SEAL_CHECKED]);
}

export const verify: Command = defineCommand({
  name: "verify",
  description: "Check a card against the log, and see the true one",
  who: "anyone",
  costly: true,
  input: z.object({ code }),
  suggest: { code: suggestBattles },
  async run({ code }, call) {
    try {
      return await verifyRecord(call, code);
    } catch (error) {
      if (error instanceof TooOld) {
        return {
          text: tooOldVerdict(error),
          card: flawCard(error),
          refused: true,
          data: { tooOld: true, seq: error.seq },
        };
      }
      if (!(error instanceof Flaw)) throw error;
      const lead: Line[] = [
        [{ strong: "The log does not hold up here" }],
        error.message,
        "Keep this message, and /log export.",
      ];
      const text = `❌ Verification failed at entry ${error.seq}: ${error.message}`;
      return { text, card: { title: `Entry ${error.seq} fails`, tone: "bad", lead }, refused: true };
    }
  },
});

export const verifier: Command = defineCommand({
  name: "log verifier",
  description: "A web page that checks an export, with no bot and no network",
  who: "anyone",
  costly: true,
  private: true,
  input: z.object({}),
  run: async () => ({
    private: true,
    text: "Save this page and open it in a browser. Give it the file from /log export, then type a code from any card. It sends nothing anywhere.",
    files: [textFile("umpire-verifier.html", await buildVerifierPage())],
  }),
});
