import { SIDES } from "../engine/sides.ts";
import { counted, grouped, listed, signed } from "../engine/words.ts";
import type { Army, LedgerChange, Movement, Particulars, Place, War } from "../log/ledger.ts";
import { writeUnit, writeUnits } from "../reading/holding.ts";
import { describeArmy } from "./campaign.ts";
import { writeDate } from "./date.ts";
import { type Line, mention, type Section } from "./message.ts";

/** Nations by id, as they were called at the time. */
export type Owners = ReadonlyMap<number, { name: string }>;

/** Everything in a change to the ledger. The log holds only the new values, so the old ones cannot be shown. */
export function ledgerSections(ledger: LedgerChange, owners: Owners): Section[] {
  const { nations = [], wars = [], calendar } = ledger;
  return [
    { title: "Calendar", lines: calendar ? [`Turn ${calendar.turn}, ${writeDate(calendar.date)}`] : [] },
    { title: "Nations", lines: nations.map(nationLine) },
    { title: "Forces", lines: forceLines(ledger, ({ reason }) => (reason ? ` (${reason})` : "")) },
    {
      title: ledger.map ? "A new map" : "Places",
      lines: (ledger.places ?? []).map((place) => placeLine(place, owners)),
    },
    { title: "To arrive when the turn ends", lines: (ledger.deliveries ?? []).map(({ goods }) => writeUnits(goods)) },
    { title: "Wars", lines: wars.map(warLine) },
  ];
}

export function forceLines(
  { movements = [], unitMovements = [], armies = [] }: LedgerChange,
  why: (movement: Movement) => string = () => "",
): Line[] {
  const moved = (movement: Movement, total: string): string =>
    `${movement.name}: ${signed(movement.amount)}, now ${total}${why(movement)}`;
  const withUnits = new Set(unitMovements.map(({ nation }) => nation));
  return [
    ...movements
      .filter(({ nation, amount, total }) => amount !== 0 || total > 0 || !withUnits.has(nation))
      .map((movement) => moved(movement, grouped(movement.total))),
    ...unitMovements.map((movement) => moved(movement, writeUnit(movement.unit, movement.total))),
    ...armies.map(armyLine),
  ];
}

function armyLine(army: Army): string {
  return `${army.name}: ${army.disbanded ? "disbanded" : [describeArmy(army), ...traitsOf(army)].join(" · ")}`;
}

function placeLine(place: Place, owners: Owners): string {
  const { name, sea, owner, neighbours, removed } = place;
  const held = sea ? "sea" : owner === null ? "no owner" : `held by ${owners.get(owner)?.name ?? `nation ${owner}`}`;
  return `${name}: ${removed ? "merged away" : [held, counted(neighbours.length, "neighbour"), ...traitsOf(place)].join(" · ")}`;
}

function nationLine(nation: Particulars): Line {
  const { name, aliases = [], owner, retired } = nation;
  const facts = [
    retired ? "retired" : owner ? `played by ${mention(owner)}` : "no player",
    ...(aliases.length > 0 ? [`also called ${listed(aliases)}`] : []),
    ...traitsOf(nation),
  ];
  return [{ strong: name }, `: ${facts.join(" · ")}`];
}

function traitsOf({ traits }: Army | Particulars | Place): string[] {
  return Object.entries(traits).map(([trait, value]) => `${trait} ${value}`);
}

function warLine({ id, name, ended, belligerents }: War): Line {
  const sides = SIDES.map((side) =>
    listed(
      belligerents
        .filter((foe) => foe.side === side)
        .map(({ name, left }) => (left && !ended ? `${name} (left)` : name)),
    ),
  );
  return [
    { strong: `War ${id}` },
    `: ${[...new Set([name, sides.join(" v ")])].join(" · ")}${ended === null ? "" : " · ended"}`,
  ];
}
