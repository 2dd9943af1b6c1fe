import { Refusal } from "../../engine/refusal.ts";
import { counted } from "../../engine/words.ts";

const MINUTE = 60_000;

export interface RateLimit {
  /** Refuses a member who has used up their minute. */
  check(member: string, now: number, what: string): void;
  count(member: string, now: number): void;
}

/** A `perMinute` of 0 is no limit. */
export function createRateLimit(perMinute: number): RateLimit {
  // In order of last use, so that idle members can be dropped from the front.
  const uses = new Map<string, number[]>();
  const recent = (member: string, now: number): number[] => (uses.get(member) ?? []).filter((at) => at > now - MINUTE);

  return {
    check(member, now, what) {
      const times = recent(member, now);
      if (perMinute === 0 || times.length < perMinute) return;
      const wait = counted(Math.ceil(((times[0] ?? now) + MINUTE - now) / 1000), "second");
      throw new Refusal(`The limit is ${counted(perMinute, what)} a minute for one member. Try again in ${wait}.`);
    },
    count(member, now) {
      if (perMinute === 0) return;
      const times = [...recent(member, now), now];
      uses.delete(member);
      uses.set(member, times);
      for (const idle of uses.keys()) {
        if (recent(idle, now).length > 0) break;
        uses.delete(idle);
      }
    },
  };
}
