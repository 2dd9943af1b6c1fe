// What `every turn` does to a sample nation, so that its author sees the economy before it is added.
import { type Economy, type Goods, plusGoods, TROOPS, type TurnInput, traitOf } from "../../engine/economy.ts";
import { meteredTurn } from "../../engine/meter.ts";
import { playTurn } from "../../engine/play.ts";
import { counted } from "../../engine/words.ts";
import { writeUnits } from "../../reading/holding.ts";
import { seededDice } from "../../rng/dice.ts";
import { hash } from "../../rng/hash.ts";

const TURNS = 5;
const PLACES = 5;

export function sampleSeason(
  { everyTurn, resources }: Economy,
  spend: (work: number) => void,
): { lines: string[]; remarks: string[] } {
  if (!everyTurn) return { lines: [], remarks: [] };
  const rule = meteredTurn(everyTurn, spend);
  const faults = new Map<string, string>();
  const playOne = (who: string, input: TurnInput): TurnInput => {
    const { outcome, trail } = playTurn(rule, input, seededDice(hash(`${who} ${input.turn}`)));
    if (outcome.fault && !faults.has(outcome.fault))
      faults.set(outcome.fault, `Tried with ${who}. ${trail.at(-1)?.text.replace("\n", ". ")}`);
    const holds = plusGoods(plusGoods(input.holds, outcome.gained), outcome.lost, -1);
    return { ...input, turn: input.turn + 1, holds, kept: { ...input.kept, ...outcome.kept } };
  };

  const forces = everyTurn.kinds.filter((kind) => !resources.includes(kind));
  const holds: Goods = Object.fromEntries(forces.map((kind) => [kind, kind === TROOPS ? 10_000 : 10]));
  const empty: TurnInput = { name: "Kest", turn: 1, nations: 1, atWar: true, holds: {}, kept: {}, places: [] };
  let nation: TurnInput = { ...empty, atWar: false, holds, places: [{ count: PLACES, kept: {} }] };
  const lines = [`At peace, with ${[counted(PLACES, "place"), writeUnits(holds)].filter(Boolean).join(", ")}`];
  for (let turn = 1; turn <= TURNS; turn++) {
    nation = playOne("the sample nation", nation);
    const kept = Object.entries(nation.kept).map(([name, value]) => ` · ${name} ${traitOf(value)}`);
    lines.push(`After turn ${turn}: ${writeUnits(nation.holds) || "nothing"}${kept.join("")}`);
  }
  playOne("a nation at war that has nothing left", empty);
  return { lines, remarks: [...faults.values()] };
}
