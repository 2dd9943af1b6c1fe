import { z } from "zod";
import type { BattleFilter } from "../../campaign/battles.ts";
import { listBattles } from "../../campaign/battles.ts";
import { directoryOf } from "../../campaign/naming.ts";
import type { Card } from "../../cards/message.ts";
import { type Catalogue, perCatalogue } from "../../engine/catalogue.ts";
import { integer, pick, text } from "../../reading/fields.ts";
import { offerNations } from "../campaign/suggest.ts";
import { type Call, type Command, defineCommand, numberIn, type Press, type Reply } from "../framework/command.ts";
import { loadDraft, saveDraft } from "../framework/drafts.ts";
import { discordId } from "../framework/fields.ts";
import { summarise, summaryLine } from "./summary.ts";

const PAGE = 8;

const inputOf = perCatalogue(({ games, dice }) =>
  z.object({
    nation: text("Only battles that this nation was in", "Candensia", 80).optional(),
    member: discordId("member", "Only those that this member rolled, asked for or played in").optional(),
    ruleset: pick(
      "Only this ruleset",
      Object.fromEntries([...games, ...dice].map(({ id, name }) => [id, name])),
    ).optional(),
    before: integer("Only numbers below this one", { min: 1, max: 999_999_999 }).optional(),
  }),
);

async function page(call: Call, { before, ...filter }: BattleFilter, draft?: string): Promise<Reply> {
  const found = listBattles(call.game, { ...filter, before });
  const rows = found.slice(0, PAGE);
  const filtered = Object.keys(filter).length > 0;
  const battles = rows.map((row) => {
    const { sides, title, outcome, status } = summarise(row, call.catalogue);
    return { number: row.number, ruleset: row.ruleset, sides, title, outcome, status };
  });
  if (rows.length === 0) {
    return {
      text: filtered || before ? "No battle matches that." : "Nothing has been rolled here yet.",
      private: true,
      data: { battles },
    };
  }

  // A nation's name may not fit in a button's id, so a filter waits in a draft.
  const paged = found.length > PAGE || before !== undefined;
  const kept =
    draft ?? (filtered && paged ? await saveDraft(call, { invocation: { command: "log list", options: filter } }) : "");
  const buttons = [
    ...(before === undefined ? [] : [{ id: `list:0:${kept}`, label: "Newest" }]),
    ...(found.length > PAGE ? [{ id: `list:${rows.at(-1)?.number}:${kept}`, label: "Older" }] : []),
  ];
  const card: Card = {
    title: "Battles",
    tone: "neutral",
    lead: rows.map((row) => summaryLine(row, call.catalogue)),
    footer: ["/log show gives one in full"],
  };
  return { card, buttons, private: true, data: { battles } };
}

export function list(catalogue: Catalogue): Command {
  return defineCommand({
    name: "log list",
    description: "Battles and rolls, newest first",
    who: "anyone",
    private: true,
    input: inputOf(catalogue),
    suggest: { nation: offerNations },
    run(filter, call) {
      const registered = filter.nation && directoryOf(call.game).called(filter.nation);
      return page(call, registered ? { ...filter, nation: registered.name } : filter);
    },
  });
}

/** `list:<before, or 0>:<the filter's draft, if any>` */
export const listPage: Press = {
  verb: "list",
  async run([before, draft = ""], call) {
    const invocation = draft ? (await loadDraft(call, draft)).invocation : undefined;
    const filter = inputOf(call.catalogue).parse(invocation && "options" in invocation ? invocation.options : {});
    return { ...(await page(call, { ...filter, before: numberIn(before) || undefined }, draft)), replaces: true };
  },
};
