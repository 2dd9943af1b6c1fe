import { z } from "zod";
import { entryAt } from "../../battles/find.ts";
import { isThisSeason, listBattles } from "../../campaign/battles.ts";
import { byAndWhen } from "../../cards/battle.ts";
import { matchup } from "../../cards/forces.ts";
import type { Button, Line } from "../../cards/message.ts";
import { offerLine } from "../../cards/offer.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import { namesOf } from "../../engine/ruleset.ts";
import { shortened } from "../../engine/words.ts";
import { codeDigits, proofCode } from "../../log/code.ts";
import type { Logged } from "../../log/entry.ts";
import { battleAsked, termsOf } from "../../log/terms.ts";
import { unshownBattles } from "../../store/cards.ts";
import { type Command, defineCommand } from "../framework/command.ts";
import { summaryLine } from "./summary.ts";

const EACH = 8;

function pendingLabel(entry: Logged, catalogue: Catalogue): string {
  if (entry.kind === "offer") return shortened(offerLine(entry.body), 60);
  if (entry.kind !== "request") return `${entry.kind === "propose" ? "Amend" : "Void"} #${entry.battle}`;
  return shortened(entry.body.title ?? matchup(namesOf(battleAsked(termsOf(entry), catalogue))), 60);
}

/** Each list is one longer than is shown, to know whether to say that there are more. */
function section<T>(title: string, items: T[], line: (item: T) => Line): { title: string; lines: Line[] } {
  return {
    title,
    lines: [...items.slice(0, EACH).map(line), ...(items.length > EACH ? ["… and more, once these are settled"] : [])],
  };
}

export const pending: Command = defineCommand({
  name: "log pending",
  description: "Requests, corrections, fights and hidden battles that wait for someone",
  who: "anyone",
  private: true,
  input: z.object({}),
  async run(_, { records, game, moderator, catalogue }) {
    const seqs = [...game.asked].flatMap(([seq, { answer }]) =>
      answer === undefined && game.offers.get(seq)?.awaited.length !== 0 ? seq : [],
    );
    const waiting = await Promise.all(seqs.slice(0, EACH + 1).map((seq) => entryAt(records, seq)));
    const fights = listBattles(game, { state: "open", publicOnly: !moderator })
      .filter((fight) => isThisSeason(game, fight))
      .slice(0, EACH + 1);
    const unshown = (await unshownBattles(records))
      .slice(0, EACH + 1)
      .flatMap((number) => game.battles[number - 1] ?? []);
    // Nobody is waiting to learn what plain dice were.
    const hidden = game.battles
      .filter(
        ({ hidden, state, ruleset }) => hidden && state !== "void" && !catalogue.dice.some(({ id }) => id === ruleset),
      )
      .slice(0, EACH + 1);
    const data = {
      petitions: waiting.map(({ hash }) => proofCode(hash)),
      unfinished: fights.map(({ number }) => number),
      hidden: hidden.map(({ number }) => number),
      unshown: unshown.map(({ number }) => number),
    };
    if (waiting.length + fights.length + hidden.length + unshown.length === 0)
      return { text: "Nothing is waiting.", private: true, data };

    const sections = [
      section("Waiting for an answer", waiting, (entry) => [
        { strong: pendingLabel(entry, catalogue) },
        ...("by" in entry.body ? ["\nFrom ", ...byAndWhen({ body: entry.body })] : []),
      ]),
      section("Unfinished", fights, (row) => summaryLine(row, catalogue)),
      section("Hidden, and not yet revealed", hidden, (row) => summaryLine(row, catalogue)),
      section("Recorded, but the card may not have reached the channel", unshown, (row) => summaryLine(row, catalogue)),
    ];
    const numbers = new Set([...data.unfinished.slice(0, EACH), ...data.unshown.slice(0, EACH)]);
    const buttons: Button[] = [
      ...waiting
        .slice(0, EACH)
        .map((entry) => ({ id: `show:${codeDigits(entry.hash)}`, label: pendingLabel(entry, catalogue) })),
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
