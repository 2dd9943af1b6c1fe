import type { Updateable } from "kysely";
import { codeDigits } from "../log/code.ts";
import type { Logged, LoggedAs } from "../log/entry.ts";
import type { Start } from "../log/events.ts";
import { diceIn } from "../log/written-dice.ts";
import { compiledOnce } from "./compiled.ts";
import { battleOutline, battlePages } from "./entries.ts";
import { countFaces, countWrittenFaces } from "./faces.ts";
import { applyLedger } from "./ledger/apply.ts";
import { sidesOnFile } from "./meetings.ts";
import { addPending, addResponse, answerPending } from "./pending.ts";
import { projectTurns } from "./project-turns.ts";
import { listRulebook } from "./rulebooks.ts";
import type { Records, Schema } from "./schema.ts";
import { putSetting } from "./settings.ts";
import { tagBattle } from "./tags.ts";

/** Brings every derived table up to date with one more entry. Appending and restoring both come through here. */
export async function project(records: Records, entry: Logged): Promise<void> {
  await projectKind(records, entry);
  await projectTurns(records, entry);
  if ("ledger" in entry.body && entry.body.ledger) await applyLedger(records, entry, entry.body.ledger);
}

async function projectKind(records: Records, entry: Logged): Promise<void> {
  const update = async (changes: Updateable<Schema["battles"]>): Promise<void> => {
    const { db, server } = records;
    await db
      .updateTable("battles")
      .set(changes)
      .where("server", "=", server)
      .where("number", "=", entry.battle)
      .execute();
  };
  const reveal = async (): Promise<void> => {
    await update({ hidden: 0 });
    for await (const page of battlePages(records, entry.battle)) {
      for (const { kind, body } of page) if (kind === "step" && body) await countWrittenFaces(records, diceIn(body));
    }
  };

  switch (entry.kind) {
    case "step": {
      const { start, outcome, rolls } = entry.body;
      if (start) await addBattle(records, entry, start);
      else if (outcome) await update({ outcome: JSON.stringify(outcome), state: "done", code: codeDigits(entry.hash) });
      if (!entry.hidden) await countFaces(records, rolls);
      return;
    }
    case "amend": {
      const { input, outcome, proposal } = entry.body;
      await update({
        input: JSON.stringify(input),
        outcome: JSON.stringify(outcome),
        amended: 1,
        sides: sidesOnFile(entry.body),
        code: codeDigits(entry.hash),
      });
      await tagBattle(records, entry.battle, entry.body, []);
      if (proposal) await answerPending(records, proposal.seq, entry.seq);
      return;
    }
    case "reveal":
      return reveal();
    case "void":
      for (const { kind, seq } of await battleOutline(records, entry.battle)) {
        if (kind === "propose" || kind === "propose-void") await answerPending(records, seq, entry.seq);
      }
      if (entry.body.reveals) await reveal();
      return update({ state: "void" });
    case "request":
    case "propose":
    case "propose-void":
      return addPending(records, entry.seq);
    case "accept":
    case "edit":
      return addResponse(records, entry.body.of, entry.seq);
    case "decline":
    case "withdraw":
      return answerPending(records, entry.body.of, entry.seq);
    case "setting":
      return putSetting(records, entry.body.key, entry.body.value);
    case "rulebook":
      return listRulebook(records, entry);
    case "open":
    case "rotate":
    case "campaign":
    case "order":
    case "done":
    case "close":
    case "lapse":
    case "report":
      return;
  }
}

const insertBattle = compiledOnce(({ db }, row: Schema["battles"]) => db.insertInto("battles").values(row));

async function addBattle(records: Records, entry: LoggedAs<"step">, start: Start): Promise<void> {
  const { by, at, outcome } = entry.body;
  await insertBattle(records, {
    server: records.server,
    number: entry.battle,
    ruleset: start.ruleset,
    version: start.version,
    action: start.action,
    title: start.title ?? null,
    input: JSON.stringify(start.input),
    outcome: outcome && JSON.stringify(outcome),
    roller: by,
    code: codeDigits(entry.hash),
    at: Date.parse(at),
    state: outcome ? "done" : "open",
    hidden: entry.hidden ? 1 : 0,
    amended: 0,
    sides: sidesOnFile(start),
  });
  await tagBattle(records, entry.battle, start, start.request ? [by, start.request.by] : [by]);
  if (start.request) await answerPending(records, start.request.seq, entry.seq);
}
