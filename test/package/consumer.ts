import * as umpire from "battle-umpire";
import { z } from "zod";

const toss = umpire.defineAction({
  id: "toss",
  description: "A coin decides",
  input: z.object({ attacker: umpire.force("Who attacks", "Attackers") }),
  examples: [{ attacker: "Eskar 100" }],
  sides: ({ attacker }) => ({ attacker }),
  resolve(_, table) {
    const winner: umpire.Side = table.roll(2, () => "attacker wins on 2") === 2 ? "attacker" : "defender";
    return { winner };
  },
  report: (_, { winner }) => ({ verdict: `The ${winner} wins` }),
  result: ({ winner }) => winner,
});
const coin: umpire.Ruleset = { id: "coin", version: 1, name: "Coin", description: "", rulings: [], actions: [toss] };

const battle = umpire.declareBattle(coin, toss, { attacker: "Eskar 100" });
const seed = "0".repeat(64);
const work = umpire.oddsOf(battle);
let odds = work.next();
while (!odds.done) odds = work.next();

// @ts-expect-error The package's types are real ones, not `any`.
export const wrong: string = odds.value.attacker;

console.log(
  JSON.stringify({
    verdict: umpire.reportOf(battle, umpire.playDictated(battle, [2])).verdict,
    replays: umpire.replay(battle, [{ seed }]).outcome?.winner === umpire.playSeeded(battle, seed).outcome?.winner,
    chance: odds.value.attacker,
    games: umpire.games.map(({ id }) => id),
  }),
);
