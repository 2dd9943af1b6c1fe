import { Refusal } from "../engine/refusal.ts";
import { listed, quoted } from "../engine/words.ts";

/** An option's text could mean several things. Each of `spellings` says one of them beyond doubt. */
export class Unclear extends Refusal {
  readonly spellings: readonly string[];

  constructor(doubt: string, spellings: readonly string[]) {
    const choices = listed(spellings.map(quoted), "or");
    super(choices ? `${doubt} Did you mean ${choices}?` : `${doubt} Write just "Name: count", with ; between allies.`);
    this.spellings = spellings;
  }
}

/** For a `catch`: any other error is thrown again. */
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
