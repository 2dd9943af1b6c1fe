// What became of a turn's orders, in words.
import { groupsOf } from "../engine/groups.ts";
import { bySide } from "../engine/sides.ts";
import { listed, oneLine, shortened } from "../engine/words.ts";
import type { Cause, ForceId, Names, Order, Result } from "../log/turns.ts";
import { nameKey } from "../reading/names.ts";
import type { Line } from "./message.ts";
import { forceLabel, orderLine, type Row, type Wording } from "./orders.ts";

const CAUSES: Record<Exclude<Cause["code"], "not-at-war" | "refused">, string> = {
  "turned-back": "it had been turned back",
  "called-off": "its attack had been called off",
  beaten: "it had been beaten",
  retreated: "it had retreated",
  "earlier-lapse": "its earlier order had lapsed",
  "force-gone": "it had nothing left to send",
  "target-gone": "there was nothing left to attack",
  "out-of-reach": "that was no longer in reach",
  "no-fleet": "no friendly fleet held the sea",
  "already-friendly": "that land was friendly by then",
  "not-in-one-sea": "the two fleets were not in one sea",
  "not-on-own-land": "that was not in its nation's land by then",
  "reserve-empty": "the reserve had nothing left for it",
  "did-not-hold": "it did not hold all turn",
  superseded: "it had no step left for that",
  "other-game": "the turn was played in another game",
  "no-such-order": "the game has no such order",
};

/** A battle of the turn as it now stands. */
export interface BattleLine {
  number: number;
  sides: string;
  verdict: string | null;
  state: "done" | "waiting" | "void";
}

export interface Conquest {
  place: number;
  from: number | null;
  to: number;
}

/** Why an order came to nothing, if it did. */
export function whyNot({ ending, cause }: Result, { nations }: Names): string | undefined {
  if (ending === "turned-back") return "turned back by a stronger attack";
  if (ending === "called-off") return "called off, as far too weak";
  if (!cause) return undefined;
  if (cause.code === "refused") return oneLine(cause.reason);
  return cause.code === "not-at-war" ? `not at war with ${nations[cause.nation]}` : CAUSES[cause.code];
}

function nationsIn(forces: readonly ForceId[], { nations }: Names): string {
  const names = [...new Set(forces.map(({ nation }) => nations[nation] ?? ""))];
  return names.length > 3 ? `${names[0]} and ${names.length - 1} allies` : listed(names);
}

/** "Ash takes it from Elm", for a fight over land. */
function forLand({ ending, forces, taken, winner }: Result, names: Names): string {
  const sides = bySide((side) => nationsIn(forces?.[side] ?? [], names));
  if (!taken) {
    if (winner === "attacker") return `a narrow win for ${sides.attacker} takes no land from ${sides.defender}`;
    return `held by ${sides.defender} against ${sides.attacker}${winner ? "" : ", in a draw"}`;
  }
  const how = ending === "fought" ? "" : ending === "overrun" ? ", overrunning its defenders" : ", unopposed";
  return `${names.nations[taken.to]} takes it${taken.from ? ` from ${names.nations[taken.from]}` : ""}${how}`;
}

/** One line for what an attack, a raid or a search came to. `overLand` says that a place was at stake. */
export function resultLine(result: Result, overLand: boolean, battles: BattleLine[], names: Names): Line {
  const { forces, place, winner } = result;
  const numbers = battles.map(({ number, state }) => `#${number}${state === "void" ? " void" : ""}`).join(", ");
  const where = names.places[place ?? 0];
  const sides = bySide((side) => {
    const all = forces?.[side] ?? [];
    return all.length > 2 ? nationsIn(all, names) : listed(all.map((force) => forceLabel(names, force)));
  });
  const fight = ((): string => {
    if (battles.length > 0 && battles.every(({ state }) => state === "void"))
      return `${sides.attacker} v ${sides.defender}`;
    if (overLand) return forLand(result, names);
    if (winner === "attacker") return `${sides.attacker} beat ${sides.defender}`;
    if (winner === "defender") return `${sides.defender} held off ${sides.attacker}`;
    if (winner === null) return `${sides.attacker} drew with ${sides.defender}`;
    return `${sides.attacker} → ${sides.defender}: ${battles.map(({ verdict }) => verdict).join("; ")}`;
  })();
  if (where) return [{ strong: where }, `: ${shortened(fight, 250)}${numbers && ` · ${numbers}`}`];
  return [{ strong: numbers }, ` ${shortened(fight, 250)}`];
}

/** Each place that has another owner than when the turn began. */
export function conquestsIn(results: readonly Result[]): Conquest[] {
  const taken = results.flatMap(({ place, taken }) => (place && taken ? { place, ...taken } : []));
  return [...groupsOf(taken, ({ place }) => place)].flatMap(([place, changes]) => {
    const [from = null, to] = [changes[0]?.from, changes.at(-1)?.to];
    return to && to !== from ? { place, from, to } : [];
  });
}

/** `battles` are by number. A result whose battle is void has been undone. */
export function resultRows(
  results: Result[],
  orders: Map<number, Order>,
  battles: Map<number, BattleLine>,
  wording: Wording,
): Row[] {
  const { names } = wording;
  const battlesOf = (result: Result): BattleLine[] =>
    (result.battles ?? []).flatMap((number) => battles.get(number) ?? []);
  const standing = results.filter((result) => !battlesOf(result).some(({ state }) => state === "void"));
  const placeOf = ({ place }: Result): string => nameKey(names.places[place ?? 0] ?? "");

  const fights = results
    .filter(({ forces, ending }) => forces && ["fought", "overrun", "unopposed"].includes(ending))
    .sort((a, b) => Number(placeOf(a) > placeOf(b)) - Number(placeOf(a) < placeOf(b)))
    .map((result) => resultLine(result, orders.get(result.orders[0] ?? 0)?.type === "move", battlesOf(result), names));
  const gains = [...groupsOf(conquestsIn(standing), ({ to }) => to)].map(([nation, gained]): Line => {
    const places = gained.map(({ place }) => names.places[place] ?? "").sort();
    return [{ strong: names.nations[nation] ?? "" }, ` gains ${shortened(listed(places), 400)}`];
  });
  const retreats = standing.flatMap(({ place, retreats = [] }) =>
    retreats.map(({ army, to }) => {
      const from = names.places[place ?? 0];
      return to
        ? `${names.armies[army]}: ${from} → ${names.places[to]}`
        : `${names.armies[army]} is disbanded${from ? ` at ${from}` : ""}`;
    }),
  );
  const carriedOut = (ending: Result["ending"]): string[] =>
    results.flatMap((result) =>
      result.ending === ending
        ? result.orders
            .flatMap((seq) => orders.get(seq) ?? [])
            .map((order) => shortened(orderLine(order, wording), 250))
        : [],
    );
  const rows = (section: string, lines: Line[]): Row[] => lines.map((line) => ({ section, line }));
  return [
    ...rows("⚔️ Battles", fights),
    ...rows("🚩 Changed hands", gains),
    ...rows("🏳️ Retreats", retreats),
    ...rows("➡️ Moves", carriedOut("moved")),
    ...rows("As the turn ended", carriedOut("done")),
  ];
}
