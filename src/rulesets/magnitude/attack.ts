import { z } from "zod";
import { sum } from "../../engine/arithmetic.ts";
import { type Action, defineAction } from "../../engine/ruleset.ts";
import type { Choice, Table } from "../../engine/table.ts";
import { capitalised, counted, listed } from "../../engine/words.ts";
import { choiceSetting } from "../../reading/choice-setting.ts";
import { flag, integer, oneOf } from "../../reading/fields.ts";
import { commits, muster } from "./campaign.ts";
import { degreesAbove, noteGap, opponents, rawOf, sides, standings } from "./magnitudes.ts";
import { scaleOptions, scaleSections } from "./scales.ts";

const POINTS = { min: 0, max: 99 };

const WORDS = {
  attack: { noun: "attack", succeeds: "hits", fails: "misses" },
  recon: { noun: "recon roll", succeeds: "spots", fails: "fails to spot" },
  evasion: { noun: "evasion roll", succeeds: "evades", fails: "fails to evade" },
};

const penaltyRule = choiceSetting({
  key: "magnitude.penalty",
  description: "The penalty for attacking a higher magnitude",
  default: "per-degree",
  choices: {
    "per-degree": "attacking upward costs a d10 for each degree",
    "one-die": "attacking upward costs one d10, whatever the gap",
  },
});

const input = z.object({
  ...opponents,
  degree: integer("The weapon's degree", { min: 1, max: 10 }),
  op: integer("OP added to the roll", POINTS).default(0),
  terrain: integer("Taken off every roll", POINTS).default(0),
  defence: integer("Taken off one roll", POINTS).default(0),
  penetration: flag("Roll it for each hit").default(false),
  kind: oneOf("What is attempted", ["attack", "recon", "evasion"]).default("attack"),
  ...scaleOptions,
});

const { degree, op, penetration, kind } = input.shape;

/** In a turn, the weapon and what is done with it are the attacker's to choose. */
export const choices = { degree, op, penetration, kind };

type AttackInput = z.output<typeof input>;

interface Attack {
  hit: boolean;
  value: number;
}

export const attack: Action = defineAction({
  id: "attack",
  description: "Attack, recon or evade",
  input,
  defenderOptions: ["defence"],
  settings: [penaltyRule],
  examples: [
    { attacker: "Armada", defender: "Picket", "attacker-magnitude": 3, "defender-magnitude": 1, degree: 5, defence: 3 },
    {
      attacker: "Picket",
      defender: "Armada",
      "attacker-magnitude": 1,
      "defender-magnitude": 2,
      degree: 8,
      op: 2,
      kind: "recon",
    },
  ],
  sides,

  resolve(input, table) {
    const { degree, op, terrain } = input;
    const ap = degreesAbove(input);
    noteGap(ap, table);
    table.note(() => `The normal ${WORDS[input.kind].noun} must roll under its degree, and end at 0 or more.`, "house");
    const defended = defendedAttack(input, ap.attacker, table);
    const defenceOn = (number: number): number => (number === defended ? input.defence : 0);

    const reads = (face: number): string =>
      `${titleOf(input, 1).toLowerCase()}: raw ${rawOf(face)}${rawOf(face) < degree ? " is" : ", needed"} under ${degree}°`;
    const raw = rawOf(table.roll(10, reads));
    const extras = Array.from({ length: ap.attacker }, (_, index) =>
      extra(input, index + 2, defenceOn(index + 2), table),
    );
    const penalty = rollPenalty(ap.defender, table);
    const terms = { OP: op, terrain: -terrain, defence: -defenceOn(1), penalty: -penalty };
    const value = raw + sum(Object.values(terms));
    if (raw < degree) table.note(() => `${titleOf(input, 1)}: ${working(raw, terms)}`);

    const attacks = [{ hit: raw < degree && value >= 0, value }, ...extras].map((made, index) => ({
      ...made,
      penetration: made.hit && input.penetration ? rollPenetration(input, index + 1, table) : null,
    }));
    return { attacks, ap, suppressed: ap.attacker > 0 };
  },

  report(input, { attacks, suppressed }) {
    const { noun, succeeds, fails } = WORDS[input.kind];
    const values = attacks.filter(({ hit }) => hit).map(({ value }) => String(value));
    const [actor, target] = [input.attacker.name, input.defender.name];
    const lines = attacks.map(({ hit, value, penetration }, index) => {
      const result = hit ? `${succeeds} at ${value}` : fails;
      return `${titleOf(input, index + 1)}: ${result}${penetration === null ? "" : `, penetration ${penetration}`}`;
    });
    if (suppressed) lines.push(`${target} is suppressed`);
    if (attacks.length > 1 && input.kind === "attack") lines.push("Extra attacks do not affect terrain");
    return {
      verdict:
        values.length > 0 ? `${actor} ${succeeds} ${target} at ${listed(values)}` : `${actor} ${fails} ${target}`,
      sides: standings(input),
      sections: [{ title: capitalised(counted(attacks.length, noun)), lines }, ...scaleSections(input)],
      ...(input.kind === "attack" &&
        values.length > 0 &&
        input.defender.army && {
          next: { action: "fleet", label: "Divide the fleet", options: { fleet: input.defender } },
        }),
    };
  },
  result({ attacks }) {
    const all = attacks.every(({ hit }) => hit);
    if (attacks.length === 1) return all ? "Success" : "Failure";
    return all ? "Every roll succeeds" : "Only the extra rolls succeed";
  },

  muster,
  commits,
});

/** The number of the attack that the defence applies to. The normal one is 1. */
function defendedAttack(input: AttackInput, extras: number, table: Table): number {
  if (extras === 0 || input.defence === 0) return 1;
  table.note("Defence is placed before any die is rolled.", "ruling");
  const options = Array.from(
    { length: extras + 1 },
    (_, index): Choice => ({
      id: `attack-${index + 1}`,
      label: `Defend against ${index + 1} (${index === 0 ? "normal" : "extra"})`,
      side: "defender",
    }),
  );
  const answer = table.choose({
    prompt: "Which one roll does the defence apply to?",
    options,
    default: "attack-1",
    report: () => ({
      verdict: `${input.defender.name} places its defence of ${input.defence}`,
      sides: standings(input),
      sections: scaleSections(input),
    }),
  });
  return options.findIndex(({ id }) => id === answer) + 1;
}

function extra(input: AttackInput, number: number, defence: number, table: Table): Attack {
  const valueOn = (face: number): number => rawOf(face) - input.terrain - defence;
  const reads = (face: number): string =>
    `${titleOf(input, number).toLowerCase()}: ${working(rawOf(face), { terrain: -input.terrain, defence: -defence })}` +
    (valueOn(face) < 0 ? ", raised to 0" : "");
  return { hit: true, value: Math.max(valueOn(table.roll(10, reads)), 0) };
}

function rollPenalty(degrees: number, table: Table): number {
  const rule = table.setting(penaltyRule);
  if (degrees > 1) table.note(() => `${capitalised(penaltyRule.choices?.[rule] ?? "")} (${rule}).`, "ruling");
  const dice = rule === "one-die" ? Math.min(degrees, 1) : degrees;
  return sum(table.rollMany(dice, 10, (faces) => `a penalty of ${sum(faces.map(rawOf))}`).map(rawOf));
}

function rollPenetration(input: AttackInput, number: number, table: Table): number {
  const reads = (face: number): string => `${titleOf(input, number).toLowerCase()}: penetration ${rawOf(face)}`;
  const first = rawOf(table.roll(10, (face) => `${reads(face)}${face === 1 ? ", rolled again" : ""}`));
  return first === 1 ? rawOf(table.roll(10, reads)) : first;
}

function titleOf({ kind }: AttackInput, number: number): string {
  return `${capitalised(kind)} ${number}`;
}

/** "raw 6 + 2 OP − 9 penalty = −1" */
function working(raw: number, terms: Record<string, number>): string {
  const steps = Object.entries(terms)
    .filter(([, amount]) => amount !== 0)
    .map(([name, amount]) => ` ${amount < 0 ? "−" : "+"} ${Math.abs(amount)} ${name}`);
  const total = String(raw + sum(Object.values(terms))).replace("-", "−");
  return `raw ${raw}${steps.length > 0 ? `${steps.join("")} = ${total}` : ""}`;
}
