import { z } from "zod";
import { byAndWhen } from "../../cards/battle.ts";
import { matchup } from "../../cards/forces.ts";
import type { Button, Line } from "../../cards/message.ts";
import { namesOf } from "../../engine/ruleset.ts";
import { shortened } from "../../engine/words.ts";
import { codeDigits, proofCode } from "../../log/code.ts";
import type { Logged } from "../../log/entry.ts";
import { restoreBattle } from "../../log/history.ts";
import { rulesets } from "../../rulesets/index.ts";
import { listBattles } from "../../store/battles.ts";
import { openPetitions } from "../../store/petitions.ts";
import { unshownBattles } from "../../store/unshown.ts";
import { type Command, defineCommand } from "../command.ts";
import { entryAt } from "../lookup.ts";
import { summaryLine } from "./summary.ts";

const EACH = 8;

function petitionLabel(entry: Logged): string {
  if (entry.kind !== "request") return `Amend #${entry.battle}`;
  return shortened(entry.body.title ?? matchup(namesOf(restoreBattle(entry.body, rulesets))), 60);
}

/** Each list is fetched one longer than is shown, to know whether to say that there are more. */
function section<T>(title: string, items: T[], line: (item: T) => Line): { title: string; lines: Line[] } {
  return {
    title,
    lines: [...items.slice(0, EACH).map(line), ...(items.length > EACH ? ["… and more, once these are settled"] : [])],
  };
}

export const pending: Command = defineCommand({
  name: "log pending",
  description: "Requests, amendments and fights that are waiting for someone",
  who: "anyone",
  private: true,
  input: z.object({}),
  async run(_, { books, moderator }) {
    const petitions = await Promise.all((await openPetitions(books, EACH + 1)).map((seq) => entryAt(books, seq)));
    const fights = await listBattles(books, { state: "open", publicOnly: !moderator }, EACH + 1);
    const unshown = await unshownBattles(books, EACH + 1);
    const data = {
      petitions: petitions.map(({ hash }) => proofCode(hash)),
      unfinished: fights.map(({ number }) => number),
      unshown: unshown.map(({ number }) => number),
    };
    if (petitions.length + fights.length + unshown.length === 0)
      return { text: "Nothing is waiting.", private: true, data };

    const sections = [
      section("Waiting for a moderator", petitions, (entry) => [
        { strong: petitionLabel(entry) },
        ...("by" in entry.body ? ["\nFrom ", ...byAndWhen({ body: entry.body })] : []),
      ]),
      section("Unfinished", fights, summaryLine),
      section("Recorded, but the card may not have reached the channel", unshown, summaryLine),
    ];
    const numbers = new Set([...data.unfinished.slice(0, EACH), ...data.unshown.slice(0, EACH)]);
    const buttons: Button[] = [
      ...petitions
        .slice(0, EACH)
        .map((entry) => ({ id: `show:${codeDigits(entry.hash)}`, label: petitionLabel(entry) })),
      ...[...numbers].map((number) => ({ id: `show:${number}`, label: `#${number}` })),
    ];
    return {
      card: { title: "Pending", tone: "waiting", lead: ["Press one to open it."], sections },
      buttons,
      private: true,
      data,
    };
  },
});
