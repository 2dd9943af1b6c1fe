import { z } from "zod";
import type { Card, Line, Tone } from "../../cards/message.ts";
import { facesChart } from "../../charts/faces.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Roll } from "../../engine/table.ts";
import { counted, grouped, listed } from "../../engine/words.ts";
import { integer } from "../../reading/fields.ts";
import { entryPages } from "../../store/entries.ts";
import type { Log } from "../../store/games.ts";
import { type Command, defineCommand } from "../framework/command.ts";
import { type DieRecord, recordOf, worstOf } from "./fairness.ts";

const TITLE = "This server's dice";
const CHART = "faces.png";
const MAX_LISTED = 12;
/** Bigger dice are never rolled often enough to judge. */
const MAX_SIDES_COUNTED = 100;

const UNUSUAL = 0.05;
const SUSPICIOUS = 0.001;

export const stats: Command = defineCommand({
  name: "log stats",
  description: "Are this server's dice fair?",
  who: "anyone",
  costly: true,
  input: z.object({
    sides: integer("The die to chart, such as 10", { min: 2, max: MAX_SIDES_COUNTED }).optional(),
  }),

  async run({ sides }, call) {
    const dice = [...(await faceCounts(call)).values()]
      .filter((counts) => counts.length > 1)
      .map(recordOf)
      .sort((a, b) => b.rolls - a.rolls || a.sides - b.sides);
    const worst = worstOf(dice);
    const data = { dice, chance: worst?.chance ?? null };
    if (dice.length === 0) {
      return { card: { title: TITLE, tone: "muted", lead: ["No dice have been rolled in the open here yet."] }, data };
    }

    const charted = dice.find((die) => sides === undefined || die.sides === sides);
    if (!charted) {
      const rolled = dice.slice(0, MAX_LISTED).map((die) => String(die.sides));
      throw new Refusal(`No d${sides} has been rolled in the open here. Try ${listed(rolled, "or")}.`);
    }

    const { tone, verdict, reason } = judge(worst);
    const lines = dice.filter((die, index) => index < MAX_LISTED || die === charted).map(describeDie);
    if (lines.length < dice.length) lines.push(`and ${counted(dice.length - lines.length, "rarer kind")}`);
    const card: Card = {
      title: TITLE,
      tone,
      lead: [[{ strong: verdict }], reason],
      sections: [{ title: "Rolls and their mean (fair mean)", lines }],
      footer: [`Leaves out hidden battles, and dice of over ${MAX_SIDES_COUNTED} sides`],
      image: CHART,
    };
    return { card, files: [{ name: CHART, data: await facesChart(charted.counts) }], data };
  },
});

/** For each kind of die, how often each face has come up in the open, from 1 upward. */
async function faceCounts({ records, game }: Log): Promise<Map<number, number[]>> {
  const dice = new Map<number, number[]>();
  for await (const page of entryPages(records, game.seq)) {
    const shown = page.filter(({ kind, battle }) => kind === "step" && !game.battles[battle - 1]?.hidden);
    const rolls = shown.flatMap(({ body }): Roll[] => JSON.parse(body ?? "").rolls);
    for (const { sides, faces } of rolls.filter((roll) => roll.sides <= MAX_SIDES_COUNTED)) {
      const counts = dice.get(sides) ?? new Array<number>(sides).fill(0);
      for (const face of faces) counts[face - 1] = (counts[face - 1] ?? 0) + 1;
      dice.set(sides, counts);
    }
  }
  return dice;
}

function describeDie({ sides, rolls, mean, expectedMean }: DieRecord): Line {
  return [{ strong: `d${sides}` }, ` ${counted(rolls, "roll")}: ${mean.toFixed(2)} (${expectedMean})`];
}

function judge(worst: ReturnType<typeof worstOf>): { tone: Tone; verdict: string; reason: string } {
  if (!worst) {
    return { tone: "muted", verdict: "Too few rolls to judge.", reason: "It takes a dozen or so of one kind of die." };
  }
  const { sides, chance } = worst;
  const reason = `Fair dice look at least this uneven ${howOften(chance)}.`;
  if (chance >= UNUSUAL) return { tone: "good", verdict: "Chance explains these rolls.", reason };
  if (chance >= SUSPICIOUS) {
    return { tone: "waiting", verdict: `The d${sides} is uneven, but chance can explain it.`, reason };
  }
  return {
    tone: "bad",
    verdict: `Chance hardly explains the d${sides}.`,
    reason: `${reason} Check the record with /log export.`,
  };
}

function howOften(chance: number): string {
  if (chance >= UNUSUAL) return `about ${Math.min(99, Math.round(chance * 100))} times in 100`;
  if (chance < 1e-6) return "less than once in a million times";
  return `about once in ${grouped(Number((1 / chance).toPrecision(2)))} times`;
}
