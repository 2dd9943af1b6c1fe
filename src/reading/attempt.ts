import { Refusal } from "../engine/refusal.ts";

/** For a `catch`: a fault is thrown on. */
export function onlyRefusal(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  throw error;
}

export function attempt<T>(work: () => T): T | Refusal {
  try {
    return work();
  } catch (error) {
    return onlyRefusal(error);
  }
}
