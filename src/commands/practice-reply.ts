import { runPractice } from "../battles/long/runs.ts";
import { resultMessage, ruleOf } from "../cards/result.ts";
import { Refusal } from "../engine/refusal.ts";
import type { Battle } from "../engine/ruleset.ts";
import type { Question } from "../engine/table.ts";
import { quoted } from "../engine/words.ts";
import { newSecret } from "../rng/seed.ts";
import { playedData } from "./battle/announce.ts";
import type { Reply } from "./framework/command.ts";

export interface Dictation {
  answers?: string[] | undefined;
  dice?: number[] | undefined;
  seed?: string | undefined;
}

/** Nothing is stored, so the dice may be chosen. */
export async function practiceReply(
  server: string,
  battle: Battle,
  { dice, seed: given, answers = [] }: Dictation,
  title: unknown,
): Promise<Reply & { question: Question | null }> {
  if (dice && given) throw new Refusal("Give the dice or a seed, not both.");
  const seed = given?.toLowerCase() ?? newSecret();
  if (!/^[0-9a-f]{64}$/.test(seed)) throw new Refusal(`The seed ${quoted(seed)} is not 64 hexadecimal digits.`);

  const played = await runPractice(server, battle, dice ? { dice, answers } : { seed, answers });
  const { question } = played;
  const message = resultMessage(battle, played, {
    heading: "Practice",
    title: title === undefined ? undefined : String(title),
    flags: [],
    sections: [{ title: "Answers", lines: question?.options.map(({ id, label }) => `${id}: ${label}`) ?? [] }],
    footer: [
      `${ruleOf(battle)} · Practice: not recorded, so it has no proof code`,
      dice ? "Dice as given" : `Seed ${seed}`,
    ],
  });
  return { ...message, question, data: { ...playedData(battle, played), practice: true } };
}
