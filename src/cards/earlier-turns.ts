// Turns that an earlier release played, in which an order was a whole battle.
import type { Catalogue } from "../engine/catalogue.ts";
import { type Battle, partiesOf } from "../engine/ruleset.ts";
import { bySide, type Party, SIDES } from "../engine/sides.ts";
import { capitalised, counted, grouped, listed, shortened } from "../engine/words.ts";
import type { Logged, LoggedAs } from "../log/entry.ts";
import { restoreBattle } from "../log/history.ts";
import { partiesIn } from "../log/orders.ts";
import { writeDate } from "./date.ts";
import { labelOf, matchup } from "./forces.ts";
import type { Line, Section } from "./message.ts";
import { optionsGiven } from "./request.ts";

export function matchupOf(battle: Battle): string {
  const parties = partiesOf(battle);
  return matchup(bySide((side) => parties[side].map(labelOf)));
}

/** "First Army (Germany) 200,000 → France · gas: attacker" */
export function earlierOrderLine({ body }: LoggedAs<"order">, catalogue: Catalogue): string {
  const battle = restoreBattle(body, catalogue);
  const parties = partiesOf(battle);
  const written = (party: Party & { notes?: string[] }): string =>
    [
      labelOf(party),
      party.all || party.troops === undefined ? "" : grouped(party.troops),
      party.notes ? `[${party.notes.join(", ")}]` : "",
    ]
      .filter(Boolean)
      .join(" ");
  const sides = SIDES.map((side) => shortened(parties[side].map(written).join("; "), 150)).join(" → ");
  return [sides, ...optionsGiven(battle).map((option) => shortened(option, 80))].join(" · ");
}

/** The order of play that a close drew. `entries` hold the orders that it opened. */
export function drawnPlan({ body }: LoggedAs<"close">, entries: readonly Logged[], catalogue: Catalogue): Section {
  const orders = entries.filter((entry) => entry.kind === "order");
  const lines = body.plan.map((item, index): Line => {
    const own = orders.filter(({ seq }) => item.orders.includes(seq));
    return [
      { strong: `${index + 1}. ${capitalised(item.action)}${own.length > 1 ? ", a meeting" : ""}` },
      ...own.map((order) => `\n${earlierOrderLine(order, catalogue)}`),
    ];
  });
  return { title: "Order of play", lines };
}

export function earlierEntryLines(entry: LoggedAs<"order" | "done" | "close" | "lapse">): Line[] {
  switch (entry.kind) {
    case "order": {
      const { turn, title, action, input } = entry.body;
      const sides = SIDES.map((side) => listed(partiesIn(input, side).map(labelOf))).join(" → ");
      return [
        [{ strong: `An order for turn ${turn}${title ? ` · ${title}` : ""}` }],
        `${capitalised(action)}: ${sides}`,
      ];
    }
    case "done":
      return [[{ strong: `A player was done with turn ${entry.body.turn}` }]];
    case "close":
      return [
        [{ strong: `Turn ${entry.body.turn} was closed · ${writeDate(entry.body.date)}` }],
        `${counted(entry.body.orders.length, "order")} opened, and the order of play drawn`,
      ];
    case "lapse":
      return [[{ strong: `Item ${entry.body.item + 1} of a turn's plan lapsed` }], entry.body.reason];
  }
}
