import { z } from "zod";
import { entryAt } from "../../battles/find.ts";
import { servingNations } from "../../campaign/nations.ts";
import { writeDate } from "../../cards/date.ts";
import { incomeButtons } from "../../cards/economy.ts";
import { writeCard } from "../../cards/layout/plain.ts";
import { textFile } from "../../cards/message.ts";
import { readTurn, reportCard, type TurnReport } from "../../cards/turn-report.ts";
import { Refusal, unknownButton } from "../../engine/refusal.ts";
import { grouped } from "../../engine/words.ts";
import { integer } from "../../reading/fields.ts";
import { entryPages, loadEntries } from "../../store/entries.ts";
import { type Command, defineCommand, type Press, type Reply } from "../framework/command.ts";
import { pageOf, turning } from "../framework/pages.ts";
import { gameOfSeason, pastSeason } from "../season/end.ts";
import { pagesOf } from "./pages.ts";
import { withOutcome } from "./pictures.ts";
import { readPlan, type Source } from "./plan.ts";

/** The turn that entry `seq` ended, with present names and with any corrections made since. */
export async function reportAt({ records, game, catalogue }: Source, seq: number): Promise<TurnReport> {
  const report = await entryAt(records, seq);
  if (report.kind !== "report") throw unknownButton();
  const hasPlayers = servingNations(game).some(({ owner }) => owner);
  return readTurn(entryPages(records, seq, report.body.since + 1), report, catalogue, {
    entriesOf: async (number) => {
      const battle = game.battles[number - 1];
      const isCorrected = battle && (battle.state === "void" || battle.lineups.length > 1);
      return isCorrected ? loadEntries(records, number) : [];
    },
    nameOf: (kind, id) => game[kind].get(id)?.name,
    isPlayed: (nation) => !hasPlayers || Boolean(game.nations.get(nation)?.owner),
  });
}

export function reportReply(seq: number, report: TurnReport, wanted = 1): Reply {
  const { rows, rolled: _, ...facts } = report;
  const { turn, next, code } = report;
  const pages = pagesOf(rows);
  const { start, footer, buttons } = pageOf(`report:${seq}`, wanted, pages.length, 1);
  return {
    text: `The report on turn ${grouped(turn)}.${next ? ` It is now ${writeDate(next.date)}, turn ${grouped(next.turn)}.` : ""}`,
    card: {
      ...reportCard(report, pages[start]),
      footer: [...footer, `/log show gives any battle in full · Proof ${code}`],
    },
    buttons: [...buttons, ...incomeButtons(report.accounts)],
    files: buttons.length > 0 ? [textFile(`turn-${turn}.txt`, writeCard(reportCard(report)))] : [],
    data: { report: facts },
  };
}

/** The first page comes with the map. */
export async function reportWithMap(source: Source, seq: number, report: TurnReport, wanted = 1): Promise<Reply> {
  const reply = reportReply(seq, report, wanted);
  return wanted === 1 ? withOutcome(reply, source, seq, async (plan) => (await readPlan(source, plan)).orders) : reply;
}

export const turnReport: Command = defineCommand({
  name: "turn report",
  description: "A past turn's battles and losses",
  who: "anyone",
  costly: true,
  input: z.object({
    turn: integer("The turn; the last if left out", { min: 0, max: 1_000_000 }).optional(),
    season: pastSeason,
  }),
  async run({ turn, season }, asking) {
    const call = { ...asking, game: await gameOfSeason(asking, season) };
    const { turns } = call.game;
    const closed =
      turns.findLast((one) => (turn === undefined ? one.report : one.turn === turn)) ??
      (turn === undefined ? turns.at(-1) : undefined);
    if (closed?.report) return reportWithMap(call, closed.report, await reportAt(call, closed.report));
    throw new Refusal(
      closed ? `Turn ${grouped(closed.turn)} is closed, but not rolled yet.` : "No such turn has been rolled here.",
    );
  },
});

export const reportPages: Press = {
  ...turning("report", async (call, wanted, seq) => reportWithMap(call, seq, await reportAt(call, seq), wanted)),
  costly: true,
};
