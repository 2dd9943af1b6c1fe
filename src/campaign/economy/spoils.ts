// What a battle gains and keeps, and how a void or an amendment takes that back.
import { type Catalogue, economiesOf, keptIn } from "../../engine/catalogue.ts";
import { type Goods, type Kept, plusGoods, traitOf } from "../../engine/economy.ts";
import { countOf, mapUnits, unitsAmong } from "../../engine/holding.ts";
import { type Battle, namesOf, type Outcome, partiesOf } from "../../engine/ruleset.ts";
import { type Party, SIDES, type Side } from "../../engine/sides.ts";
import type { Engagement, Keeper, KeptChange, LedgerChange, Place } from "../../log/ledger.ts";
import { writeUnit } from "../../reading/holding.ts";
import { nameKey } from "../../reading/names.ts";
import type { Game, Nation } from "../game.ts";
import type { Holders } from "../parts.ts";
import { holdersAt } from "../parts.ts";
import { placesByName } from "../places.ts";
import { calendarOf } from "../time/turns.ts";
import { Books } from "./books.ts";

const MAX_RECOVERIES = 1000;

interface Ending {
  battle: Battle;
  outcome: Outcome;
  holders: Holders;
  /** The place that was fought over. With none, its values are kept on the defenders. */
  place: number | undefined;
}

/** For a correction: the engagements that it replaces, and how values have recovered since. */
interface Earlier {
  engagements: readonly Engagement[];
  kept: readonly Kept[];
}

/** One value that the battle changes, from whatever its keeper `had`. */
interface Due extends Keeper {
  nation: number;
  name: string;
  usual: string;
  after(had: string): string;
}

/**
 * Adds the spoils to a ledger that has the battle's losses and engagements. A void has no `ending`. Whatever has an
 * obstacle is left as it is.
 */
export function withSpoils(
  game: Game,
  ledger: LedgerChange,
  ending: Ending | undefined,
  earlier?: Earlier,
): { ledger: LedgerChange; obstacles: string[] } {
  const { gains, values } = ending ? dueAfter(ending) : { gains: new Map<number, Goods>(), values: [] };
  const hadAny = earlier?.engagements.some(({ gained, kept }) => gained || kept);
  if (gains.size + values.length === 0 && !hadAny) return { ledger, obstacles: [] };

  const books = new Books(game, ledger);
  if (!earlier) withholdUnpaid(books, gains);
  const obstacles: string[] = [];
  const engagements = (ledger.engagements ?? []).map((row): Engagement => {
    const nation = game.nations.get(row.nation);
    if (!nation) return row;
    const before = earlier?.engagements.find((other) => other.nation === row.nation);
    const gained = settleGains(books, nation, row, gains.get(nation.id) ?? {}, earlier && (before ?? {}), obstacles);
    const turns = row.turn === null ? 0 : (calendarOf(game)?.turn ?? 0) - row.turn;
    const recover = (name: string, trait: string): string => recovered(earlier?.kept ?? [], name, trait, turns);
    const due = values.filter((value) => value.nation === nation.id);
    const kept = settleValues(books, due, before?.kept ?? [], recover, obstacles);
    return {
      ...row,
      gained: Object.keys(gained).length > 0 ? gained : undefined,
      kept: kept.length > 0 ? kept : undefined,
    };
  });
  return { ledger: { ...books.change(), engagements }, obstacles };
}

/** The same for a void or an amendment, whose other changes are in `change`. */
export function correctSpoils(
  game: Game,
  catalogue: Catalogue,
  number: number,
  change: LedgerChange | undefined,
  amended: Pick<Ending, "battle" | "outcome"> | undefined,
): { change: LedgerChange | undefined; obstacles: string[] } {
  const record = game.battles[number - 1];
  if (!change || !record) return { change, obstacles: [] };
  const { engagements, seq } = record;
  const keptOn = engagements.flatMap(({ kept = [] }) => kept).find(({ of }) => of === "place")?.id;
  const ending = amended && {
    ...amended,
    holders: holdersAt(game, namesOf(amended.battle), seq),
    place: record.place ?? keptOn ?? placeDefended(game, amended.battle)?.id,
  };
  const { ledger, obstacles } = withSpoils(game, change, ending, {
    engagements,
    kept: keptIn(economiesOf(catalogue, game.settings)),
  });
  return { change: ledger, obstacles };
}

/** On a map, where the defender's first army stands. It matters only to a game that keeps values. */
export function placeDefended(game: Game, battle: Battle): Place | undefined {
  const army = battle.action.spoils && partiesOf(battle).defender.find((party) => party.army)?.army;
  const name = army && game.armies.get(army.id)?.place;
  return name ? placesByName(game).get(nameKey(name)) : undefined;
}

function dueAfter({ battle, outcome, holders, place }: Ending): { gains: Map<number, Goods>; values: Due[] } {
  const spoils = battle.action.spoils?.(battle.input, outcome);
  const gains = new Map<number, Goods>();
  if (!spoils) return { gains, values: [] };
  const parties = partiesOf(battle);
  const nationOf = ({ name }: Party): Nation | undefined => holders.get(nameKey(name));
  for (const side of SIDES) {
    for (const [index, party] of parties[side].entries()) {
      const [nation, goods = {}] = [nationOf(party), spoils.gains[side][index]];
      if (nation && Object.keys(goods).length > 0) gains.set(nation.id, plusGoods(gains.get(nation.id) ?? {}, goods));
    }
  }

  const forcesOf = (side: Side): (Keeper & { nation: number })[] =>
    parties[side].flatMap((party) => {
      const nation = nationOf(party)?.id;
      return nation
        ? {
            nation,
            ...(party.army ? ({ of: "army", id: party.army.id } as const) : ({ of: "nation", id: nation } as const)),
          }
        : [];
    });
  // A place's values are recorded with one nation's part in the battle, so that a void finds them.
  const [recorder] = [...forcesOf("defender"), ...forcesOf("attacker")];
  const ground =
    place === undefined ? forcesOf("defender") : recorder ? [{ ...recorder, of: "place", id: place } as const] : [];
  const values = spoils.kept.flatMap(({ name, side, from, to }) => {
    const rule = battle.ruleset.economy?.kept.find((kept) => kept.name === name);
    if (!rule) return [];
    const usual = traitOf(rule.read(undefined) ?? from);
    return (side ? forcesOf(side) : ground).map(
      (keeper): Due => ({ ...keeper, name, usual, after: (had) => rule.moved(had, from, to) }),
    );
  });
  return { gains, values };
}

/** A nation may have less than when a hidden battle was rolled. What it cannot pay, nobody gains. */
function withholdUnpaid(books: Books, gains: Map<number, Goods>): void {
  let unpaid: Goods = {};
  for (const [nation, goods] of gains) {
    unpaid = plusGoods(
      unpaid,
      mapUnits(goods, (count, kind) => Math.max(0, -count - countOf(books.holds(nation), kind))),
    );
  }
  for (const [nation, goods] of gains) {
    const withheld = mapUnits(goods, (count, kind) => Math.max(0, Math.min(count, countOf(unpaid, kind))));
    gains.set(nation, plusGoods(goods, withheld, -1));
    unpaid = plusGoods(unpaid, withheld, -1);
  }
}

/** Gives what the nation has now gained by the battle. Only a correction has a `before`, and can meet an obstacle. */
function settleGains(
  books: Books,
  nation: Nation,
  { battle }: Engagement,
  due: Goods,
  before: Pick<Engagement, "gained" | "gainsSettled"> | undefined,
  obstacles: string[],
): Goods {
  const { gained = {}, gainsSettled = [] } = before ?? {};
  const moved = Object.entries(unitsAmong(plusGoods(due, gained, -1))).flatMap(([kind, amount]) => {
    const held = writeUnit(kind, countOf(books.holds(nation.id), kind));
    const free = countOf(books.reserve(nation.id), kind);
    const obstacle = gainsSettled.includes(kind)
      ? `${nation.name} has been given a new total of ${kind} since this battle.`
      : before &&
        free + amount < 0 &&
        `${nation.name} would have to give up ${writeUnit(kind, -amount)}, and has only ${writeUnit(kind, free)} in reserve.`;
    if (!obstacle) return [[kind, books.move(nation, kind, amount, { cause: "gain", battle })] as const];
    obstacles.push(`${obstacle}\nIt would be left with ${held}, for you to correct with /nation adjust.`);
    return [];
  });
  return unitsAmong(plusGoods(gained, Object.fromEntries(moved)));
}

/** Gives the changes that now stand. */
function settleValues(
  books: Books,
  due: readonly Due[],
  before: readonly KeptChange[],
  recover: (name: string, trait: string) => string,
  obstacles: string[],
): KeptChange[] {
  const isSame = (a: Due | KeptChange, b: Due | KeptChange): boolean =>
    a.of === b.of && a.id === b.id && a.name === b.name;
  const corrected = before.flatMap((change): KeptChange[] => {
    const { name, from, to } = change;
    const wanted = due.find((value) => isSame(value, change))?.after(from) ?? from;
    const [now, keeper] = [books.trait(change, name), books.nameOf(change)];
    if (wanted === to || keeper === undefined) return [change];
    const hasRecovered = now === recover(name, to);
    if (now === undefined || (now !== to && !hasRecovered)) {
      obstacles.push(
        `${keeper}'s ${name} went from ${from} to ${to} in this battle, and has changed again since.\nIt would be left at ${now ?? "its default"}, for you to correct with traits.`,
      );
      return [change];
    }
    books.setTrait(change, name, now, hasRecovered ? recover(name, wanted) : wanted);
    return wanted === from ? [] : [{ ...change, to: wanted }];
  });
  const added = due
    .filter((value) => !before.some((change) => isSame(value, change)))
    .flatMap(({ of, id, name, usual, after }): KeptChange[] => {
      const from = books.trait({ of, id }, name) ?? usual;
      const to = after(from);
      if (to === from) return [];
      books.setTrait({ of, id }, name, from, to);
      return [{ of, id, name, from, to }];
    });
  return [...corrected, ...added];
}

function recovered(kept: readonly Kept[], name: string, trait: string, turns: number): string {
  const rule = kept.find((each) => each.name === name);
  let now = trait;
  for (let turn = 0; turn < Math.min(turns, MAX_RECOVERIES); turn++) now = rule?.recovered?.(now) ?? now;
  return now;
}
