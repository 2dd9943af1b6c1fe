import { type Catalogue, findRuleset, onOffer } from "../../engine/catalogue.ts";
import { type Goods, plusGoods, TROOPS, type TurnInput, traitOf } from "../../engine/economy.ts";
import { NO_HOLDING, unitsAmong } from "../../engine/holding.ts";
import { playTurn } from "../../engine/play.ts";
import { nameKey } from "../../reading/names.ts";
import { hash } from "../../rng/hash.ts";
import { diceOfRun, ledgerKind, NATIONS_AN_ENTRY, turnInputs } from "../economy.ts";
import type { Entry, Logged, LoggedAs } from "../entry.ts";
import type { LedgerChange, Particulars, Place, War } from "../ledger.ts";
import { demand } from "./flaw.ts";
import type { Holdings } from "./holdings.ts";
import { sameJson } from "./json.ts";
import { CHOSEN } from "./seal.ts";

const MISCOUNTED = "A nation's income or spending is not what the rules give.";

/** An entry that ends the turns from `first` to `last`. */
interface Ending {
  seq: number;
  interaction: string;
  commitment: string;
  first: number;
  last: number;
  /** By turn and rulebook, the nations that are still to be run. */
  due: Map<string, [nation: number, input: TurnInput][]>;
}

/** Replays `every turn`. It must be given each entry before `holdings` are. */
export function followEconomy(
  holdings: Holdings,
): (entry: Entry, logged: Logged | undefined, catalogue: Catalogue) => void {
  const nations = new Map<number, Particulars>();
  const places = new Map<number, Place>();
  const wars = new Map<number, War>();
  let turn: number | undefined;
  let ending: Ending | undefined;

  const follow = (ledger: LedgerChange): void => {
    const newcomers = new Map(
      ledger.nations?.flatMap(({ id, name }) => (nations.has(id) ? [] : [[nameKey(name), id]])),
    );
    for (const nation of ledger.nations ?? []) nations.set(nation.id, nation);
    // As on the ledger, a new nation takes over the wars that were fought under its name.
    for (const war of newcomers.size > 0 ? wars.values() : []) {
      wars.set(war.id, {
        ...war,
        belligerents: war.belligerents.map((foe) => ({
          ...foe,
          nation: foe.nation ?? newcomers.get(nameKey(foe.name)) ?? null,
        })),
      });
    }
    const idOf = (name: string): number | null =>
      [...nations.values()].find((nation) => nameKey(nation.name) === nameKey(name))?.id ?? null;
    for (const war of ledger.wars ?? []) {
      wars.set(war.id, {
        ...war,
        belligerents: war.belligerents.map((foe) =>
          foe.nation === undefined ? { ...foe, nation: idOf(foe.name) } : foe,
        ),
      });
    }
    if (ledger.map) places.clear();
    for (const place of ledger.places ?? []) {
      if (place.removed) places.delete(place.id);
      else places.set(place.id, place);
    }
    turn = ledger.calendar?.turn ?? turn;
  };

  const check = (entry: LoggedAs<"economy">, catalogue: Catalogue): void => {
    const { of, secret, rule, runs = [], ledger } = entry.body;
    const ends = ending?.seq === of && entry.body.turn >= ending.first && entry.body.turn <= ending.last;
    demand(ending && ends, entry, "It is not part of the end of a turn.");
    demand(
      hash(secret) === ending.commitment,
      entry,
      "Its secret is not the one that the log had committed to.",
      CHOSEN,
    );
    demand(rule || runs.length === 0, entry, "It does not name the rulebook that it ran.");
    if (!rule) return;

    const isOffered = onOffer(catalogue.rulebooks).some(({ digest }) => digest === rule.digest);
    const everyTurn = findRuleset(catalogue, rule.ruleset, rule.version, rule.digest)?.economy?.everyTurn;
    demand(isOffered && everyTurn, entry, "It runs a rulebook that is not on offer, or that has no every turn.");
    const key = `${entry.body.turn} ${rule.ruleset}`;
    const held = (): Map<number, Particulars & typeof NO_HOLDING> =>
      new Map([...nations].map(([id, nation]) => [id, { ...nation, ...(holdings.get(id) ?? NO_HOLDING) }]));
    const due = ending.due.get(key) ?? [
      ...turnInputs({ nations: held(), places, wars }, everyTurn, rule.kinds, entry.body.turn),
    ];
    ending.due.set(key, due);
    const expected = due.splice(0, NATIONS_AN_ENTRY);
    demand(
      sameJson(
        runs.map(({ nation, input }) => [nation, input]),
        expected,
      ),
      entry,
      "Its nations, or what they had, are not those on the ledger.",
      MISCOUNTED,
    );

    const moved = new Map<number, Goods>();
    for (const { nation, amount, unit } of [
      ...(ledger.movements ?? []).map((each) => ({ ...each, unit: TROOPS })),
      ...(ledger.unitMovements ?? []),
    ]) {
      moved.set(nation, plusGoods(moved.get(nation) ?? {}, { [unit]: amount }));
    }
    for (const { nation, input, dice, outcome } of runs) {
      const played = playTurn(
        everyTurn,
        input,
        diceOfRun({ secret, interaction: ending.interaction }, entry.body.turn, rule.ruleset, nation),
        true,
      );
      demand(
        sameJson(played.rolls, dice ?? played.rolls),
        entry,
        "Its dice are not the ones that its seed gives.",
        CHOSEN,
      );
      demand(
        sameJson(played.outcome, outcome),
        entry,
        "Its outcome is not what the rule gives for those dice.",
        MISCOUNTED,
      );
      const net = Object.entries(unitsAmong(plusGoods(outcome.gained, outcome.lost, -1))).map(([word, count]) => [
        ledgerKind(rule.kinds, word),
        count,
      ]);
      const traits = ledger.nations?.find(({ id }) => id === nation)?.traits;
      const isKept = Object.entries(outcome.kept).every(([name, value]) => traits?.[name] === traitOf(value));
      demand(
        isKept && sameJson(Object.fromEntries(net), unitsAmong(moved.get(nation) ?? {})),
        entry,
        "Its ledger is not what its outcomes come to.",
        MISCOUNTED,
      );
      moved.delete(nation);
    }
    demand(moved.size === 0, entry, "Its ledger changes a nation that it did not run.", MISCOUNTED);
  };

  return (entry, logged, catalogue) => {
    if (logged?.kind === "economy") check(logged, catalogue);
    else if (logged?.kind === "roll" && turn !== undefined) {
      const { interaction, secret } = logged.body;
      ending = { seq: entry.seq, interaction, commitment: hash(secret), first: turn, last: turn, due: new Map() };
    } else if (logged?.kind === "campaign" && logged.body.ledger.calendar && turn !== undefined) {
      const last = logged.body.ledger.calendar.turn - 1;
      ending = {
        seq: entry.seq,
        interaction: logged.body.interaction,
        commitment: entry.next,
        first: turn,
        last,
        due: new Map(),
      };
    } else if (logged?.kind !== "result" && logged?.kind !== "step") ending = undefined;
    if (logged?.kind === "season-end") {
      for (const known of [nations, places, wars]) known.clear();
      turn = undefined;
    }
    if (logged && "ledger" in logged.body && logged.body.ledger) follow(logged.body.ledger);
  };
}
