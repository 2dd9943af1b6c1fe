import { describe, expect, test } from "vitest";
import { playTurn } from "../../../src/engine/play.ts";
import { withFaces } from "../../../src/engine/practice.ts";
import { writeUnit } from "../../../src/reading/holding.ts";
import { language } from "../../../src/rulesets/rulebook/index.ts";
import { STARTERS } from "../../../src/rulesets/rulebook/starters.ts";
import { resolve } from "../../support/rules.ts";
import { FORCES, review, rulebookIn } from "./support.ts";

/** The lines begin on line 3. */
const book = (lines) => `rulebook 2: Trial\nresource gold\n${lines}`;
const fight = (lines, options = {}, practice = {}) =>
  resolve(language.compile(book(lines)), "roll", { ...FORCES, ...options }, practice);
const UNITS = "units army\ntable army\n| kind | pay |\n| infantry | 1 |\n| tanks | 5 |\n";

function turn(steps, nation = {}, above = "", faces = []) {
  const { everyTurn } = language.compile(book(`${above}\nevery turn\n${steps}\nend`)).economy;
  const input = { name: "Kest", turn: 1, nations: 1, atWar: false, holds: {}, kept: {}, places: [], ...nation };
  return withFaces(faces, (dice) => playTurn(everyTurn, input, dice));
}

describe("a rulebook 1 with its number changed", () => {
  test.each(["border-wars", "column-push", "share-of-the-field", "slow-siege", "tenfold-field", "trenches"])(
    "%s plays the same",
    (name) => {
      const text = rulebookIn(`${name}.txt`);
      const [one, two] = [text, text.replace(/rulebook 1/i, "rulebook 2")].map((each) => language.compile(each));
      const [{ id, examples }] = one.actions;
      const [before, after] = [one, two].map((ruleset) =>
        resolve(
          ruleset,
          id,
          { ...examples[0], ...(name === "slow-siege" && { attacker: "Kest: 20,000" }) },
          { seed: "a".repeat(64) },
        ),
      );
      expect([after.outcome, after.trail]).toEqual([before.outcome, before.trail]);
    },
  );

  test.each("resource price choice keep ground every gains else nation places turn at_war recovers".split(" "))(
    "may still use %s as a name",
    (word) => {
      const { trail } = fight(
        `${word} = 2\neach ${word} = 3\nattacker.${word} = ${word} + defender.${word}\nsay "{attacker.${word}}"`,
      );
      expect(trail.at(-1).text).toBe("5");
    },
  );
});

describe("in a battle", () => {
  test("allies share gains by their troops, and pay from what each has", () => {
    const options = { attacker: "Kest 3,000; Pell 1,000", defender: "Yarrow 1; Dun 999", "defender-gold": "30; 10" };
    const { outcome } = fight(
      "loot = min(100, defender.gold)\ndefender loses 100 gold\nattacker gains loot gold\nattacker gains 10.5 troops",
      options,
    );
    expect(outcome.gains.attacker).toEqual([
      { gold: 30, troops: 8 },
      { gold: 10, troops: 3 },
    ]);
    expect(outcome.resourcesLost.defender).toEqual([{ gold: 30 }, { gold: 10 }]);
    expect(outcome.losses).toEqual({ attacker: [0, 0], defender: [0, 0] });
  });

  test("a kept value is rounded and held within its range, and only those in use are options", () => {
    const lines =
      "keep each morale: number 0 to 12, default 9\nkeep siege: number 0 to 3\nkeep income: number 0 to 9\ndefender.morale = defender.morale - 20\nsiege = siege + 1.5";
    expect(fight(lines).outcome.kept).toEqual({ "defender-morale": 0, siege: 2 });
    expect(Object.keys(language.compile(book(lines)).actions[0].input.shape)).toEqual([
      "attacker",
      "defender",
      "defender-morale",
      "siege",
    ]);
  });

  test("a fault takes back the gains and the kept values", () => {
    const { outcome } = fight("keep siege: number 0 to 3\nsiege = d2\nattacker gains 5 gold\nx = 1 / 0");
    expect(outcome).toEqual({ winner: null, losses: { attacker: [0], defender: [0] }, fault: "line 6: x = 1 / 0" });
  });

  test("text names the nations, and else is otherwise", () => {
    const { outcome, trail } = fight(
      'if no\ndraw\nelse if no\ndraw\nelse\ndefender wins "{winner} holds off {attacker}"\nend\nsay "{loser} runs"',
    );
    expect([outcome.verdict, trail.at(-1).text]).toEqual(["Yarrow holds off Kest", "Kest runs"]);
  });

  test("choices and the ground action reach the turn", () => {
    const { turn } = language.compile(
      book("ground storm\nchoice each go_all_in: yes or no\naction raid\nx = attacker.gold\naction storm\ndraw"),
    );
    expect({ ...turn, choices: Object.keys(turn.choices) }).toMatchObject({
      ground: "storm",
      choices: ["go-all-in"],
      reserved: ["attacker-gold", "defender-gold"],
    });
  });
});

describe("every turn", () => {
  test("adds up places, rolling for each", () => {
    const places = [
      { count: 2, kept: { income: 5 } },
      { count: 1, kept: {} },
    ];
    const { outcome } = turn(
      "nation gains 100 * places + places(income) + places(d6) gold",
      { places },
      "keep income: number 0 to 9, default 1",
      [1, 2, 3],
    );
    expect(outcome.gained).toEqual({ gold: 317 });
  });

  test("takes no more than there is, and remembers how low a kind went", () => {
    const { outcome } = turn(
      "nation loses 500 troops\nnation gains 200 troops\nnation loses 9 gold\nnation gains -turn + 1 gold",
      { holds: { troops: 600, gold: 4 }, turn: 3 },
    );
    expect(outcome).toEqual({
      gained: { troops: 200 },
      lost: { troops: 500, gold: 4 },
      least: { troops: 100, gold: 0 },
      kept: {},
    });
  });

  test("in a game of units, troops are all the units", () => {
    const holds = { infantry: 30, tanks: 10, gold: 100 };
    const { outcome } = turn(
      "nation loses units(number * pay) gold\nnation loses (10% of nation.troops) troops",
      { holds },
      `${UNITS}draw`,
    );
    expect(outcome.lost).toEqual({ gold: 80, infantry: 3, tanks: 1 });
  });

  test("a fault or a limit leaves the nation as it was", () => {
    expect(turn("nation gains 5 gold\nx = 1 / places").outcome).toEqual({
      gained: {},
      lost: {},
      least: {},
      kept: {},
      fault: "line 6: x = 1 / places",
    });
    expect(turn("repeat 1000 times\nrepeat 1000 times\nx = 1\nend\nend").trail.at(-1).text).toContain("100,000 steps");
    expect(turn("repeat 1000 times\nrepeat 9 times\nx = 1\nend\nend", { nations: 2000 }).trail.at(-1).text).toContain(
      "50,000 sums",
    );
  });

  test("alone, it is an economy with no battle, which may read another game's units", () => {
    const text = book(
      "price 1 battleship: 50 gold\nevery turn\nnation gains 2 * nation.economy + nation.battleships gold\nend",
    );
    expect(language.compile(text)).toMatchObject({ actions: [], economy: { borrowed: ["battleship", "economy"] } });
    expect(review(text).season.at(-1)).toContain("150 gold");
  });

  test("a kept value recovers towards its default, and no further", () => {
    const [{ recovered }] = language.compile(book("keep each morale: number 0 to 12, default 9, recovers 2")).economy
      .kept;
    expect(["3", "8", "9", "12", "40"].map(recovered)).toEqual(["5", "9", "9", "10", "10"]);
  });
});

test("a part of a lot costs its share, rounded up", () => {
  const [price] = language.compile(book("resource food\nprice 1,000 troops: 4 gold, 0.5 food")).economy.prices;
  expect([price.cost(1), price.cost(2500)]).toEqual([
    { gold: 1, food: 1 },
    { gold: 10, food: 2 },
  ]);
  expect(price.affordable({ gold: 9, food: 5 })).toBe(2250);
});

test.each([
  ["every turn\nnation gains 10 * places\nend", 4, "nation gains (10 * places) gold"],
  ["every turn\nnation loses 10% of nation.troops\nend", 4, "nation loses (10% of nation.troops) troops"],
  ["attacker gains 5", 3, "attacker gains 5 gold"],
  ["attacker gains 5 glod", 3, 'did you mean "gold"'],
  ["every turn\nnation gains 5 food\nend", 4, "resource food"],
  ["every turn\nnation gains nation.glod gold\nend", 4, 'did you mean "gold"'],
  ["every turn\nnation gains incom gold\nend", 4, 'Nothing is called "incom"'],
  ["resource morale", 3, "resource morale points"],
  ["price 1 dragon: 5 gold", 3, 'called "dragon"'],
  ["price 1,000 troops: 5 silver", 3, "resource silver"],
  ["price 1,000 troops 5 gold", 3, "a colon"],
  ["price 1,000 troops: 0 gold", 3, "above 0"],
  [`${UNITS}draw\nprice 10 troops: 1 gold`, 9, '"infantry"'],
  ["every turn\nnation gains -5 gold\nend", 4, 'Write "loses"'],
  ["cost = -attacker.troops / 1000\nattacker loses cost gold", 4, 'Write "gains"'],
  ["every turn\nnation.gold = 5\nend", 4, "nation gains 10 gold"],
  ["every turn\ngold = gold + 5\nend", 4, "nation gains 10 gold"],
  ["every turn\nnation gains 5 gold", 3, "never closed"],
  ["every turn\nattacker gains 5 gold\nend", 4, "about one nation"],
  ['every turn\nx = ask attacker "Pay?": pay, refuse\nend', 4, "cannot ask"],
  ["nation gains 5 gold", 3, '"every turn"'],
  ["keep income: number 0 to 9\nevery turn\nnation gains income gold\nend", 5, "places(income)"],
  ["keep each morale: number 0 to 9\nmorale = 3", 4, "attacker.morale"],
  ["keep siege: number 0 to 9\ndefender.siege = 3", 4, "siege = …"],
  ['keep each mood: one of calm, angry\nattacker.mood = "sad"', 4, '"calm" or "angry"'],
  ["keep each mood: yes or no, recovers 1", 3, "Only a number"],
  ["ground storm\ndraw", 3, '"roll"'],
  ["x = places", 3, '"every turn"'],
  [
    "every turn\nnation gains 5 gold\nend\ntable examples\n| nation | nation after |\n| 1 gold | 7 gold |",
    8,
    "6 gold, not 7 gold",
  ],
])("%j is a mistake on line %i", (lines, line, fix) => {
  expect(() => review(book(lines))).toThrow(`line ${line}:`);
  expect(() => review(book(lines))).toThrow(fix);
});

test("a new word in a rulebook 1 says how to get it", () => {
  expect(() => review("rulebook 1: Trial\nresource gold")).toThrow('to "rulebook 2"');
});

test("a line that breaks down for a nation with nothing is pointed out", () => {
  expect(review(book("every turn\nnation gains 100 / places gold\nend")).remarks).toEqual([
    expect.stringContaining("nothing left"),
  ]);
});

test.each(STARTERS)("the starter $id is a rulebook 2 with nothing to point out", ({ text }) => {
  expect([text.slice(0, 10), review(text).remarks]).toEqual(["rulebook 2", []]);
});

test.each([
  ["territories", "1 territory"],
  ["men at arms", "1 man at arms"],
  ["heavy-cruisers", "1 heavy cruiser"],
  ["gas", "1 gas"],
  ["horses", "1 horse"],
  ["militia", "1 militia"],
])("one of %s is %s", (kind, words) => expect(writeUnit(kind, 1)).toBe(words));
