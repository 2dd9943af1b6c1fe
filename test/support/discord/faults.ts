import type { ErrorCode } from "./errors.ts";
import { ignorable, type World } from "./world.ts";

/** Looked for in a request's method and path, as in `POST /channels/1/messages`. */
type Match = string | RegExp;

interface FailOptions {
  /** How many requests to fail: one by default. discord.js tries four times on a 500. */
  times?: number;
  /** Carry the request out, and only then answer with the error. */
  applied?: boolean;
  /** Seconds to wait after a 429. */
  retryAfter?: number;
}

interface Fault extends FailOptions {
  match: Match;
  times: number;
  error?: ErrorCode;
  released?: Promise<void>;
}

interface Planted {
  /** Resolves once every request it was meant for has arrived. */
  struck(): Promise<unknown>;
  /** Lets go of what is held, and spares any request still to come. */
  release(): void;
}

export interface Faults {
  /** Answers the next matching requests with an error. These are not counted among the refusals. */
  fail(match: Match, error: ErrorCode, options?: FailOptions): Planted;
  /** Keeps the next matching requests waiting until `release`; with `applied`, only their responses wait. */
  hold(match: Match, options?: Omit<FailOptions, "retryAfter">): Planted;
  take(line: string): Fault | undefined;
}

export function createFaults(until: World["until"]): Faults {
  const faults = new Set<Fault>();

  function plant(fault: Fault, letGo?: () => void): Planted {
    faults.add(fault);
    return {
      struck: () => ignorable(until(() => fault.times === 0, `a request matching ${fault.match}`)),
      release() {
        faults.delete(fault);
        letGo?.();
      },
    };
  }

  return {
    fail: (match, error, options) => plant({ match, error, times: 1, ...options }),
    hold(match, options) {
      let letGo = () => {};
      const released = new Promise<void>((resolve) => {
        letGo = resolve;
      });
      return plant({ match, released, times: 1, ...options }, letGo);
    },
    take(line) {
      for (const fault of faults) {
        if (typeof fault.match === "string" ? !line.includes(fault.match) : !line.match(fault.match)) continue;
        if (--fault.times === 0) faults.delete(fault);
        return fault;
      }
      return undefined;
    },
  };
}
