export interface Recent<T> {
  get(key: string): T | undefined;
  /** Gives the value back. */
  set(key: string, value: T): T;
}

/** A cache that forgets what was used longest ago, once its values weigh more than `most` together. */
export function recentlyUsed<T>(most: number, weightOf: (value: T) => number): Recent<T> {
  const values = new Map<string, T>();
  let weight = 0;
  const take = (key: string): T | undefined => {
    const value = values.get(key);
    if (value !== undefined && values.delete(key)) weight -= weightOf(value);
    return value;
  };
  const set = (key: string, value: T): T => {
    take(key);
    for (const oldest of values.keys()) {
      if (weight + weightOf(value) <= most) break;
      take(oldest);
    }
    values.set(key, value);
    weight += weightOf(value);
    return value;
  };
  return {
    set,
    get(key) {
      const value = take(key);
      return value === undefined ? undefined : set(key, value);
    },
  };
}

/** Does `work` once for each key of up to `longest` characters. When it has `most` it forgets them all, which is quick. */
export function remembered<T>(most: number, work: (key: string) => T, longest = Infinity): (key: string) => T {
  const known = new Map<string, T>();
  return (key) => {
    let value = known.get(key);
    if (value !== undefined) return value;
    value = work(key);
    if (known.size >= most) known.clear();
    if (key.length <= longest) known.set(key, value);
    return value;
  };
}

const NAMES_KEPT = 20_000;
const LONGEST_KEPT = 100;

/** For what is worked out from each of a ledger's names, time after time. */
export function byName(work: (name: string) => string): (name: string) => string {
  return remembered(NAMES_KEPT, work, LONGEST_KEPT);
}

export { oncePer } from "./once.ts";
