import { Refusal } from "../../engine/refusal.ts";

interface Shares {
  /** How many jobs may run at once: in all, and for one server. */
  inAll: number;
  each: number;
  /** How many one server may have waiting. */
  waiting: number;
  /** A plural, for the refusal. */
  jobs: string;
}

/** One that is `owed` goes to the front of its server's line, however long that is. */
export type Queue = <T>(server: string, job: () => Promise<T>, owed?: boolean) => Promise<T>;

interface Line {
  running: number;
  waiting: (() => void)[];
}

/** Each server has a line of its own, and the lines take turns. So none can fill the queue, or starve another. */
export function fairQueue(most: Shares): Queue {
  // In the order of their turns.
  const lines = new Map<string, Line>();
  let running = 0;

  const startNext = (): void => {
    for (const line of lines.values()) {
      if (running === most.inAll) return;
      const start = line.running < most.each && line.waiting.shift();
      if (!start) continue;
      running += 1;
      line.running += 1;
      start();
    }
  };

  return async (server, job, owed = false) => {
    const line = lines.get(server) ?? { running: 0, waiting: [] };
    if (line.waiting.length >= most.waiting && !owed) {
      throw new Refusal(`The limit is ${most.waiting} ${most.jobs} waiting for one server. Try again in a minute.`);
    }
    await new Promise<void>((start) => {
      line.waiting[owed ? "unshift" : "push"](start);
      lines.set(server, line);
      startNext();
    });
    try {
      return await job();
    } finally {
      running -= 1;
      line.running -= 1;
      lines.delete(server);
      if (line.running + line.waiting.length > 0) lines.set(server, line);
      startNext();
    }
  };
}
