import { setImmediate as pause, setTimeout as sleep } from "node:timers/promises";

// There is one main thread. A server whose commands have held it rests for a moment, in which the others' get through.
// All times are in milliseconds.

/** An ordinary command takes less, and is not counted. */
const SLOW = 3;
const MOST_HELD = 12;
const REST = 20;
/** With no other server heard from for this long, a rest is only long enough to listen. */
const ALONE_AFTER = 1000;

/** One small record for each server that has ever been slow. */
const slow = new Map<string, { held: number; restsUntil: number }>();
const heard = { server: "", at: 0, anotherAt: Number.NEGATIVE_INFINITY };

/** Notes that work for this server has had the main thread from `began` until now. */
export function noteWork(server: string, began: number, least: number = SLOW): void {
  const now = performance.now();
  if (server !== heard.server) heard.anotherAt = heard.at;
  heard.server = server;
  heard.at = now;
  if (now - began < least) return;
  const held = (slow.get(server)?.held ?? 0) + now - began;
  const rest = now - heard.anotherAt < ALONE_AFTER ? REST : 1;
  slow.set(server, held < MOST_HELD ? { held, restsUntil: 0 } : { held: 0, restsUntil: now + rest });
}

export function restLeft(server: string): number {
  return Math.max(0, (slow.get(server)?.restsUntil ?? 0) - performance.now());
}

/** Waits out the server's rest, and notes what the caller then does before it next has to wait. */
export async function paced(server: string, least?: number): Promise<void> {
  for (;;) {
    // Node settles all the promises that it can between two such turns.
    const [before, after] = [pause(), pause()];
    await before;
    const rest = restLeft(server);
    if (rest === 0) return void after.then(noteWork.bind(null, server, performance.now(), least));
    await sleep(rest);
  }
}

/** Between the pieces of long work. Each counts however short it is, or ten such commands at once would never rest. */
export function giveWay(server: string): Promise<void> {
  return paced(server, 0);
}
