import type { Odds } from "../../engine/odds/index.ts";
import type { Battle } from "../../engine/ruleset.ts";
import { setupOf } from "../../log/history.ts";
import { threadQueue } from "../threads.ts";

const onThread = threadQueue<unknown, Odds>("worker", import.meta.url, "Too many odds are being worked out just now.");

export function oddsOnThread(battle: Battle): Promise<Odds> {
  return onThread(setupOf(battle));
}
