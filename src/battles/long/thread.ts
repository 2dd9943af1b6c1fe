import { Refusal } from "../../engine/refusal.ts";
import type { RulebookChange } from "../../engine/rulebook.ts";
import type { Battle } from "../../engine/ruleset.ts";
import { Flaw, TooOld } from "../../log/check/index.ts";
import { threadQueue } from "../threads.ts";
import type { Answer, Job, Tasks } from "./tasks.ts";

// Two queues, so that no battle waits behind odds, which take many times as long.
const odds = threadQueue<Job, Answer<never>>("worker", import.meta.url, "Too many odds are being worked out just now.");
const runs = threadQueue<Job, Answer<never>>(
  "worker",
  import.meta.url,
  "Too many long battles are being played just now.",
);

/** One that is `owed` waits its turn however long the queue is. */
export async function onThread<Task extends keyof Tasks>(job: Job<Task>, owed = false): Promise<Tasks[Task]["gives"]> {
  const answer = await (job.task === "odds" ? odds : runs)(job, owed);
  if ("result" in answer) return answer.result;
  if ("refusal" in answer) throw new Refusal(answer.refusal, answer.option);
  throw new (answer.tooOld ? TooOld : Flaw)(answer.seq, answer.flaw);
}

/** What a thread needs, besides the built-in games, to play this battle. */
export function rulebooksFor({ ruleset: { id, version, rulebook } }: Battle): RulebookChange[] {
  return rulebook ? [{ ruleset: id, version, ...rulebook }] : [];
}
