import { beforeAll, describe, expect, test } from "vitest";
import { payloadOf } from "../../src/discord/payload.ts";
import { sum } from "../../src/engine/arithmetic.ts";
import { oddsOf } from "../../src/engine/odds/index.ts";
import { reportOf } from "../../src/engine/play.ts";
import { playSeeded } from "../../src/engine/practice.ts";
import { partiesOf, settingsOf } from "../../src/engine/ruleset.ts";
import { SIDES } from "../../src/engine/sides.ts";
import { restoreBattle, setupOf } from "../../src/log/history.ts";
import { declareBattle, optionsOf } from "../../src/reading/input.ts";
import { hash } from "../../src/rng/hash.ts";
import { plainDice } from "../../src/rulesets/dice/index.ts";
import { builtIn, games, rulesets } from "../../src/rulesets/index.ts";
import { checked, messageBody } from "../support/discord/limits.ts";
import { seedSecrets } from "../support/secrets.ts";
import { openTable } from "../support/table.ts";

// Fixed secrets, so that a card that does not fit fails on every run.
beforeAll(seedSecrets);

const SEEDS = Array.from({ length: 8 }, (_, index) => hash(`seed ${index}`));
const MAX_STEPS = 300;
/** What Discord takes as the name of a command or an option, less the underscore that no name here uses. */
const NAME = /^[a-z0-9][a-z0-9-]{0,31}$/;

const throughJson = (value) => JSON.parse(JSON.stringify(value));
const repeatsIn = (values) => values.filter((value, index) => values.indexOf(value) !== index);

/** Every step of a battle fought to its end by default answers, and at each question every other answer too. */
function* stepsOf(battle, seed, answers = []) {
  const played = playSeeded(battle, seed, answers);
  yield { seed, answers, played };
  if (!played.question) return;
  expect(answers.length, "the default answers must end the battle").toBeLessThan(MAX_STEPS);
  for (const { id } of played.question.options.filter(({ id }) => id !== played.question.default)) {
    yield { seed, answers: [...answers, id], played: playSeeded(battle, seed, [...answers, id]) };
  }
  yield* stepsOf(battle, seed, [...answers, played.question.default]);
}

/** The battle under the default settings, then under each other choice of each setting. */
function variantsOf(ruleset, action, options) {
  const others = (action.settings ?? []).flatMap(({ key, choices = {}, default: usual }) =>
    Object.keys(choices).flatMap((value) => (value === usual ? [] : [{ [key]: value }])),
  );
  return [{}, ...others].map((settings) => declareBattle(ruleset, action, options, settings));
}

function expectWholeCard(reply) {
  expect(reply.refused, reply.words).toBeFalsy();
  expect(reply.card).toBeDefined();
  expect(reply.words).not.toMatch(/\b(undefined|NaN)\b|\[object/);
  const { body, files } = payloadOf(reply, 10 * 2 ** 20);
  checked(messageBody, body);
  expect(files.map(({ name }) => name)).not.toContain("card.txt");
}

const examples = rulesets.flatMap((ruleset) =>
  ruleset.actions.flatMap((action) =>
    action.examples.map((options, index) => {
      const title = `${ruleset.id} v${ruleset.version} ${action.id}, example ${index + 1}`;
      return [title, ruleset, action, options];
    }),
  ),
);

describe.each(examples)("%s", (_, ruleset, action, options) => {
  const everyStep = () =>
    variantsOf(ruleset, action, options).flatMap((battle, variant) =>
      SEEDS.slice(0, variant === 0 ? undefined : 2)
        .flatMap((seed) => [...stepsOf(battle, seed)])
        .map((step) => ({ battle, ...step })),
    );

  test("each step replays from what the log would hold", () => {
    for (const { battle, seed, answers, played } of everyStep()) {
      const restored = restoreBattle(throughJson(setupOf(battle)), builtIn);
      const again = playSeeded(restored, seed, answers);
      expect(restored.input).toEqual(battle.input);
      expect([again.trail, again.outcome]).toEqual([played.trail, played.outcome]);
      expect(reportOf(restored, again)).toEqual(reportOf(battle, played));
    }
  });

  test("an outcome is plain JSON, and nobody loses more troops than they brought", () => {
    for (const { battle, played } of everyStep().filter(({ played }) => played.outcome)) {
      expect(throughJson(played.outcome)).toEqual(played.outcome);
      const { losses } = played.outcome;
      for (const side of losses ? SIDES : []) {
        const parties = partiesOf(battle)[side];
        expect(losses[side]).toHaveLength(parties.length);
        for (const [index, lost] of losses[side].entries()) {
          expect(lost).toSatisfy((lost) => Number.isSafeInteger(lost) && lost >= 0);
          expect(lost).toBeLessThanOrEqual(parties[index].troops ?? Infinity);
        }
      }
    }
  });

  test("its odds finish and add up", () => {
    const work = oddsOf(declareBattle(ruleset, action, options));
    let step = work.next();
    while (!step.done) step = work.next();
    expect(step.value.unfinished).toBe(0);
    expect(sum(step.value.results.map(({ chance }) => chance))).toBeCloseTo(1);
  });

  // An old version can be replayed, but has no command.
  if (!games.includes(ruleset) && ruleset !== plainDice) return;

  test("its card fits Discord uncut at every step", async () => {
    const moderator = (await openTable()).as();
    const command = ruleset === plainDice ? action.id : `battle ${ruleset.id} ${action.id}`;
    const answersIn = ({ buttons = [] }) => buttons.filter(({ id }) => id.startsWith("step:"));
    for (const first of [0, 1, 2]) {
      let reply = await moderator.run(command, options);
      expectWholeCard(reply);
      for (let step = 0, answers = answersIn(reply); answers.length > 0; step++, answers = answersIn(reply)) {
        const answer = (step === 0 && answers[first]) || answers.find(({ style }) => style === "primary");
        reply = await moderator.press(reply, answer.label);
        expectWholeCard(reply);
      }
    }
  });
});

describe.each(rulesets)("$id v$version", (ruleset) => {
  test("its names are ones that Discord takes", () => {
    const actions = ruleset.actions.map(({ id }) => id);
    const options = ruleset.actions.flatMap(({ input }) => optionsOf(input).map(({ name }) => name));
    const names = [ruleset.id, ...actions, ...options, ...Object.keys(ruleset.traits ?? {})];
    expect(names.filter((name) => !NAME.test(name))).toEqual([]);
    expect(repeatsIn(actions)).toEqual([]);
  });

  test.each(settingsOf(ruleset))("$key is named for its ruleset, and its default is tidy", (setting) => {
    expect(setting.key.split(".")).toEqual([ruleset.id, expect.stringMatching(NAME)]);
    for (const value of [setting.default, ...Object.keys(setting.choices ?? {})]) {
      expect(setting.tidy(value)).toBe(value);
    }
  });
});

test("no two rulesets share a version, a setting or a trait", () => {
  expect(repeatsIn(rulesets.map(({ id, version }) => `${id} ${version}`))).toEqual([]);
  expect(repeatsIn(games.map(({ id }) => id))).toEqual([]);
  expect(repeatsIn(games.flatMap(settingsOf).map(({ key }) => key))).toEqual([]);
  expect(repeatsIn(games.flatMap(({ traits = {} }) => Object.keys(traits)))).toEqual([]);
});
