import { type Goods, goodsOf, holdingOf, TROOPS } from "../../engine/economy.ts";
import { groupsOf } from "../../engine/groups.ts";
import { countOf, together, without } from "../../engine/holding.ts";
import type { Army, Keeper, LedgerChange, Movement, Particulars, Place, UnitMovement } from "../../log/ledger.ts";
import type { Game, Nation } from "../game.ts";
import { withinLimit } from "../movements.ts";
import { edited } from "../register.ts";
import { fitted } from "../stocktake.ts";

export type Why = Pick<Movement, "cause" | "battle" | "reason">;

/** The ledger while one entry changes it: what nations hold, and the values kept on nations, armies and places. */
export class Books {
  readonly #game: Game;
  readonly #base: LedgerChange;
  readonly #holds = new Map<number, Goods>();
  readonly #armyIds: Map<number, number[]>;
  readonly #movements: Movement[] = [];
  readonly #unitMovements: UnitMovement[] = [];
  // Only those that have changed.
  readonly #nations = new Map<number, Particulars>();
  readonly #armies = new Map<number, Army>();
  readonly #places = new Map<number, Place>();

  /** `base` is what the entry does already, such as taking a battle's losses. */
  constructor(game: Game, base: LedgerChange = {}) {
    this.#game = game;
    this.#base = base;
    for (const { nation, total } of base.movements ?? []) this.#put(nation, TROOPS, total);
    for (const { nation, unit, total } of base.unitMovements ?? []) this.#put(nation, unit, total);
    for (const army of base.armies ?? []) this.#armies.set(army.id, army);
    for (const place of base.places ?? []) this.#places.set(place.id, place);
    const ids = [...new Set([...game.armies.keys(), ...this.#armies.keys()])];
    this.#armyIds = groupsOf(ids, (id) => this.#army(id)?.nation ?? 0);
  }

  holds(nation: number): Goods {
    const onFile = this.#game.nations.get(nation);
    return this.#holds.get(nation) ?? (onFile ? goodsOf(onFile) : {});
  }

  /** What it holds outside its armies. */
  reserve(nation: number): Goods {
    return goodsOf(without(holdingOf(this.holds(nation)), together(this.armiesOf(nation))));
  }

  armiesOf(nation: number): Army[] {
    return (this.#armyIds.get(nation) ?? [])
      .flatMap((id) => this.#army(id) ?? [])
      .filter(({ disbanded }) => !disbanded);
  }

  /** Adds to the reserve or, if negative, takes from it and then from the armies. Gives as much as could be moved. */
  move({ id, name }: Pick<Nation, "id" | "name">, kind: string, wanted: number, why: Why): number {
    const before = countOf(this.holds(id), kind);
    const total = Math.max(0, withinLimit(before, before + wanted));
    if (total === before) return 0;
    const movement = { nation: id, name, amount: total - before, total, ...why };
    if (kind === TROOPS) this.#movements.push(movement);
    else this.#unitMovements.push({ ...movement, unit: kind });
    this.#put(id, kind, total);
    if (wanted < 0)
      for (const army of fitted(this.armiesOf(id), holdingOf(this.holds(id)))) this.#armies.set(army.id, army);
    return movement.amount;
  }

  moveAll(nation: Pick<Nation, "id" | "name">, goods: Goods, sign: 1 | -1, why: Why): void {
    for (const [kind, count] of Object.entries(goods)) this.move(nation, kind, sign * count, why);
  }

  /** An army has its nation's, except where it has its own. */
  trait(keeper: Keeper, name: string): string | undefined {
    const { traits = {} } = this.#find(keeper) ?? {};
    if (Object.hasOwn(traits, name)) return traits[name];
    const army = keeper.of === "army" ? this.#army(keeper.id) : undefined;
    return army && this.trait({ of: "nation", id: army.nation }, name);
  }

  /** An army that was sharing its nation's value stays at the one that it `had`. */
  setTrait(keeper: Keeper, name: string, had: string, value: string): void {
    const { of, id } = keeper;
    const withValue = <T extends { traits: Record<string, string> }>(thing: T, text = value): T => ({
      ...thing,
      traits: { ...thing.traits, [name]: text },
    });
    const [nation, army, place] = [this.#nation(id), this.#army(id), this.#place(id)];
    if (of === "army" && army) this.#armies.set(id, withValue(army));
    if (of === "place" && place) this.#places.set(id, withValue(place));
    if (of !== "nation" || !nation) return;
    this.#nations.set(id, withValue(nation));
    const sharing = this.armiesOf(id).filter(({ traits }) => !Object.hasOwn(traits, name));
    for (const each of sharing) this.#armies.set(each.id, withValue(each, had));
  }

  nameOf(keeper: Keeper): string | undefined {
    return this.#find(keeper)?.name;
  }

  /** All that the entry does, `base` included. */
  change(): LedgerChange {
    const base = this.#base;
    const lists = {
      movements: [...(base.movements ?? []), ...this.#movements],
      unitMovements: [...(base.unitMovements ?? []), ...this.#unitMovements],
      unitsLeft: (base.unitsLeft ?? []).map((left) => ({ ...left, units: holdingOf(this.holds(left.nation)).units })),
      nations: [...this.#nations.values()],
      armies: [...this.#armies.values()],
      places: [...this.#places.values()],
    };
    return { ...base, ...Object.fromEntries(Object.entries(lists).filter(([, list]) => list.length > 0)) };
  }

  #put(nation: number, kind: string, total: number): void {
    this.#holds.set(nation, { ...this.holds(nation), [kind]: total });
  }

  #find({ of, id }: Keeper): Particulars | Army | Place | undefined {
    return of === "nation" ? this.#nation(id) : of === "army" ? this.#army(id) : this.#place(id);
  }

  #nation(id: number): Particulars | undefined {
    const onFile = this.#game.nations.get(id);
    return this.#nations.get(id) ?? (onFile && edited(onFile, { traits: {} }));
  }

  #army(id: number): Army | undefined {
    return this.#armies.get(id) ?? this.#game.armies.get(id);
  }

  #place(id: number): Place | undefined {
    return this.#places.get(id) ?? this.#game.places.get(id);
  }
}
