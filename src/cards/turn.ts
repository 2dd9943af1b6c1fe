import { countOf, type Holding, isEmpty, type Units, unitsAmong } from "../engine/holding.ts";
import { type Battle, partiesOf } from "../engine/ruleset.ts";
import { bySide, type Party, SIDES } from "../engine/sides.ts";
import { capitalised, counted, grouped, listed, oneLine, shortened } from "../engine/words.ts";
import type { LoggedAs } from "../log/entry.ts";
import type { Calendar } from "../log/ledger.ts";
import { partiesIn } from "../log/orders.ts";
import { writeHolding, writeUnit } from "../reading/holding.ts";
import { labelOf, matchup } from "./forces.ts";
import { type Button, type Line, mention, type Section } from "./message.ts";
import { optionsGiven } from "./request.ts";

/** One item of a turn's plan. */
export interface PlanLine {
  number: number;
  action: string;
  /** The armies that meet unordered. */
  patrol: string[];
  orders: { seq: number; battle: Battle; waiting: boolean; marks: string[] }[];
}

/** What a turn did to one nation. `left` has only what changed. */
export interface Toll {
  name: string;
  lost: Holding;
  returned: number;
  left: { troops: number | null; units: Units };
}

interface BattleLine {
  number: number;
  sides: string;
  verdict: string | null;
  state: "done" | "waiting" | "void";
}

export interface TurnReport {
  turn: number;
  date: string;
  opening: (BattleLine & { noun: string }) | undefined;
  battles: BattleLine[];
  nations: Toll[];
  lapsed: { what: string; why: string }[];
  /** What was done by hand once the orders could be read. */
  afterClose: { by: string; what: string; code: string }[];
  /** How many orders were never opened, since their nation changed hands or their turn was left by hand. */
  unopened: number;
  next: Calendar | undefined;
  code: string;
}

export function matchupOf(battle: Battle): string {
  const parties = partiesOf(battle);
  return matchup(bySide((side) => parties[side].map(labelOf)));
}

/** "First Army (Germany) 200,000 → France · gas: attacker" */
export function orderLine(battle: Battle): string {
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

export function planSection({ number, action, patrol, orders }: PlanLine): Line {
  const lines = orders.map(({ battle, waiting, marks }) =>
    ["", ...(waiting ? [orderLine(battle), ...marks] : [`${orderLine(battle)} (settled)`])].join("\n"),
  );
  const title = `${number}. ${capitalised(action)}${orders.length > 1 ? ", a meeting" : ""}`;
  return [{ strong: title }, patrol.length > 0 ? `\n${patrol.join(" v ")}` : "", ...lines];
}

export function declineButtons({ number, orders }: PlanLine): Button[] {
  return orders.flatMap(({ seq, waiting }, place) =>
    waiting ? { id: `decline:${seq}`, label: `Decline ${number}${orders.length > 1 ? "ab"[place] : ""}` } : [],
  );
}

export function reportSections({ battles, nations, lapsed, afterClose, unopened }: TurnReport): Section[] {
  const never = `${counted(unopened, "order")} lapsed unopened: the nation changed hands or retired, or the turn was left by hand.`;
  return [
    {
      title: "⚠️ Done after the orders were opened",
      lines: afterClose.map(({ by, what, code }) => `${mention(by)}: ${shortened(what, 150)} · ${code}`),
    },
    { title: "Battles", lines: battles.length > 0 ? battles.map(battleLine) : ["None were fought."] },
    { title: "Losses", lines: nations.filter(({ lost }) => !isEmpty(lost)).map(tollLine) },
    {
      title: "Wounded return",
      lines: nations.flatMap(({ name, returned, left }) =>
        returned > 0 ? `${name}: +${grouped(returned)} · now ${grouped(left.troops ?? 0)}` : [],
      ),
    },
    {
      title: "Not rolled",
      lines: [
        ...lapsed.map(({ what, why }) => shortened(`${what}: ${oneLine(why)}`, 300)),
        ...(unopened > 0 ? [never] : []),
      ],
    },
  ];
}

function battleLine({ number, sides, verdict, state }: BattleLine): Line {
  const result = state === "done" ? verdict : state === "void" ? "void" : "waiting for its players";
  return [{ strong: `#${number}` }, ` ${shortened(sides, 90)}: ${shortened(result ?? "", 90)}`];
}

function tollLine({ name, lost, left }: Toll): Line {
  const kinds = Object.keys(unitsAmong(lost.units));
  const remains = [
    ...(lost.troops > 0 ? [grouped(left.troops ?? 0)] : []),
    ...kinds.map((kind) => writeUnit(kind, countOf(left.units, kind))),
  ];
  return [{ strong: name }, shortened(` lost ${writeHolding(lost)} · ${remains.join(", ")} left`, 200)];
}

/** For `/verify` and the verifier page. An order that is still sealed has no body to tell of. */
export function turnEntryLines(entry: LoggedAs<"order" | "done" | "close" | "lapse" | "report">): Line[] {
  switch (entry.kind) {
    case "order": {
      const sides = SIDES.map((side) => listed(partiesIn(entry.body.input, side).map(labelOf))).join(" → ");
      return [[{ strong: `An order for turn ${entry.body.turn}` }], `${capitalised(entry.body.action)}: ${sides}`];
    }
    case "done":
      return [[{ strong: `A player was done with turn ${entry.body.turn}` }]];
    case "close":
      return [
        [{ strong: `Turn ${entry.body.turn} was closed` }],
        `${counted(entry.body.orders.length, "order")} opened, and the order of play drawn`,
      ];
    case "lapse":
      return [[{ strong: `Item ${entry.body.item + 1} of a turn's plan lapsed` }], entry.body.reason];
    case "report":
      return [[{ strong: `A turn was rolled, and turn ${entry.body.ledger.calendar?.turn} began` }]];
  }
}

export const SEALED_ORDER =
  "It is a sealed order. Nobody can read it until its turn closes, nor ever if it is withdrawn.";
