import { expect, test } from "vitest";
import { reportOf } from "../../../src/engine/play.ts";
import { playSeeded } from "../../../src/engine/practice.ts";
import { Refusal } from "../../../src/engine/refusal.ts";
import { outcome as loggedOutcome } from "../../../src/log/events.ts";
import { declareBattle } from "../../../src/reading/input.ts";
import { simulationDice } from "../../../src/rng/dice.ts";
import { hash } from "../../../src/rng/hash.ts";
import { language } from "../../../src/rulesets/rulebook/index.ts";
import { review } from "./support.ts";

/** FUZZ=100000 for a long run. */
const TEXTS = Number(process.env.FUZZ ?? 600);

const HEAD = `rulebook 2: Fuzz
resource gold
price 2 tanks: 0.5 gold
keep each m: number -3 to 3, recovers 1
keep s: decimal 0 to 1
input f: any of t, default rain
input each e: decimal -1 to 1, default 0.5
units t
table t
| k | 1:2 | 2 | w |
| rain | 2d6 | 10% | x |
| tank | -1 | | 3:2 |
table n
| k | v |
| 1-2 | d4! |
| 3+ | rain |
a = 1
each b = 2
`;
const ATOMS =
  `0 1 2 7 0.5 1,000 99999999999999999999 d6 3d6! 4d6kh3 a b e f yes "rain" "w" attacker.b enemy.b winner.troops
  defender.lost attacker.tanks round number w constructor s attacker.m loser.gold`.split(/\s+/);
const SIGNS = "+ - * / of ^ = <> < >= and or".split(" ");
const CALLS = "min max abs floor ceil round sqrt if dice count large small sum product units".split(" ");
const NOISE = [
  ...'()"|{}#,.:%!=\n\t-',
  "end",
  "if",
  "each",
  "\ud800",
  "—",
  "北",
  "table",
  "\n```\n",
  "__proto__",
  "0",
  "d0",
];

function generator(seed) {
  const die = simulationDice(hash(seed));
  const one = (items) => items[die(items.length) - 1];
  const some = (most, make) => Array.from({ length: die(most) }, make);
  const formula = (depth = 0) =>
    depth > 2 || die(3) === 1
      ? one(die(3) === 1 ? ATOMS : ATOMS.slice(0, 11))
      : one([
          () => `(${formula(depth + 1)} ${one(SIGNS)} ${formula(depth + 1)})`,
          () => `${formula(depth + 1)} ${one(SIGNS.slice(0, 4))} ${formula(depth + 1)}`,
          () => `(${one(["-", "not "])}(${formula(depth + 1)})%)`,
          () => `${one(CALLS)}(${some(2, () => formula(depth + 1)).join(", ")})`,
          () => `lookup(${one(["t", "n"])}, ${some(3, () => formula(depth + 1)).join(", ")})`,
        ])();
  const block = (depth) => some(3, () => step(depth)).join("\n");
  const step = (depth) =>
    one([
      () => `${one(["a", "each b", "attacker.b", "winner.b", "s", "each m"])} = ${formula()}`,
      () => `${one(["each", "defender", "loser"])} loses ${formula()} ${one(["", "in order", "tank"])}`,
      () => `${one(["each", "attacker", "winner"])} ${one(["gains", "loses"])} ${formula()} ${one(["gold", "tank"])}`,
      () => one(["attacker wins", 'draw "even"', "stop", 'a = ask attacker "?": x, y', `say "{${formula(2)}}"`]),
      ...(depth < 2
        ? [
            () => `if ${formula()}\n${block(depth + 1)}\notherwise\n${block(depth + 1)}\nend`,
            () =>
              `repeat ${one([`min(9, ${formula()}) times`, `until round > 5 or ${formula()}`])}\n${block(depth + 1)}\nend`,
          ]
        : []),
    ])();
  const damaged = (text) => {
    const at = die(text.length) - 1;
    return text.slice(0, at) + one(NOISE) + text.slice(at + die(4) - 1);
  };
  const ofNation = (steps) =>
    steps
      .replace(/attacker|defender|winner|loser|enemy|each(?= (gains|loses))/g, "nation")
      .replace(/each /g, "nation.")
      .replace(/\bs\b/g, "places(s)");
  const whole = () => HEAD + (die(4) === 1 ? `every turn\na = 1\nnation.b = 2\n${ofNation(block(1))}\nend` : block(0));
  return () => (die(3) === 1 ? damaged(damaged(one([whole(), one(language.starters).text]))) : whole());
}

function playOut(text, seed) {
  expect(JSON.stringify(review(text))).not.toMatch(/undefined|NaN|\[object/);
  const ruleset = language.compile(text);
  const [action] = ruleset.actions;
  const battle = declareBattle(ruleset, action, action.examples[0]);
  const answers = [];
  let played = playSeeded(battle, seed);
  while (played.question && answers.push(played.question.default) < 4) played = playSeeded(battle, seed, answers);
  if (!played.outcome) return "asking";

  const stored = { ...battle, input: action.input.parse(JSON.parse(JSON.stringify(battle.input))) };
  const { rolls, outcome } = playSeeded(stored, seed, answers);
  expect(JSON.parse(JSON.stringify({ rolls, outcome: loggedOutcome.parse(outcome) }))).toEqual({
    rolls: played.rolls,
    outcome: played.outcome,
  });
  expect(JSON.stringify([played.trail, reportOf(battle, played)])).not.toMatch(/undefined|NaN|\[object/);
  return outcome.fault ? "fault" : "result";
}

test("any text gives a result that replays, or a refusal with a line", { timeout: 10_000 + TEXTS * 20 }, () => {
  const next = generator("rulebooks");
  const ends = new Set();
  for (let count = 0; count < TEXTS; count++) {
    const text = next();
    try {
      ends.add(playOut(text, hash(text)));
    } catch (error) {
      if (!(error instanceof Refusal && /line \d+/.test(error.message)))
        throw new Error(`On this text:\n${text}`, { cause: error });
      ends.add("refusal");
    }
  }
  expect([...ends]).toEqual(expect.arrayContaining(["result", "fault", "refusal"]));
});
