import type { Catalogue } from "../engine/catalogue.ts";
import type { Battle, Input } from "../engine/ruleset.ts";
import { bySide, type Party, type Side } from "../engine/sides.ts";
import { isOptionOf } from "../reading/challenge.ts";
import { partyList } from "../reading/party-list.ts";
import { seededDice } from "../rng/dice.ts";
import type { LoggedAs } from "./entry.ts";
import { restoreBattle } from "./history.ts";
export type Order = LoggedAs<"order">;

/** The parties that a side's option names, whether it takes one or a list. */
export function partiesIn(input: Input, side: Side): Party[] {
  return partyList.parse([input[side] ?? []].flat());
}

export function withParties(input: Input, change: (party: Party, side: Side, index: number) => Party): Input {
  const changed = bySide((side) => {
    const list = partiesIn(input, side).map((party, index) => change(party, side, index));
    return Array.isArray(input[side]) ? list : list[0];
  });
  return { ...input, ...changed };
}

/** The battle that one order asks for, or two that meet. `nameOf` gives what each nation is called by now. */
export function battleOrdered(
  orders: readonly [Order, ...Order[]],
  catalogue: Catalogue,
  nameOf: (nation: number) => string | undefined,
): Battle {
  const inputOf = ({ body }: Order): Input =>
    withParties(body.input, (party, side, index) => ({
      ...party,
      name: nameOf(body.nations[side][index] ?? 0) ?? party.name,
    }));
  const [first, second] = orders;
  const battle = restoreBattle({ ...first.body, input: inputOf(first) }, catalogue);
  const meet = battle.ruleset.turn?.meetings?.[battle.action.id];
  if (!second || !meet) return battle;
  const inputs = { attacker: battle.input, defender: inputOf(second) };
  const answering = Object.entries(inputs.defender).flatMap(([name, value]) =>
    isOptionOf("attacker", name) ? [[name.replace("attacker", "defender"), value]] : [],
  );
  return restoreBattle(
    { ...first.body, input: meet({ ...inputs.attacker, ...Object.fromEntries(answering) }, inputs) },
    catalogue,
  );
}

const LOT = 1_000_000;

/** Within one action, the lowest lot plays first. */
export function drawLots(seed: string, count: number): number[] {
  const dice = seededDice(seed);
  return Array.from({ length: count }, () => dice(LOT));
}
