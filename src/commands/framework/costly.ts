import { fairQueue } from "../../battles/long/queue.ts";
import { paced } from "../../store/pace.ts";
import type { Call } from "./command.ts";

// Such work pauses often, so with only a little of it under way for each server, another's command is never far behind.
const inTurn = fairQueue({ inAll: Number.POSITIVE_INFINITY, each: 2, waiting: 50, jobs: "costly commands" });

/** For work that costs far more than a battle. It counts against its member's minute even if it is then refused. */
export function costly<T>({ rateLimit, server, member, now }: Call, work: () => Promise<T>): Promise<T> {
  const whose = `costly ${server} ${member}`;
  rateLimit.check(whose, now, "costly command");
  rateLimit.count(whose, now);
  return inTurn(server, () => paced(server).then(work));
}
