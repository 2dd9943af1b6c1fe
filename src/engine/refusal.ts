/** Something a user asked for cannot be done. The message is for them, in whole sentences; any other error is a fault. */
export class Refusal extends Error {
  /** The option to blame. Its name, its value and an example are added when the refusal is shown. */
  readonly option: string | undefined;

  constructor(message: string, option?: string) {
    super(message);
    this.name = "Refusal";
    this.option = option;
  }
}

export function unknownButton(): Refusal {
  return new Refusal("That is not one of Umpire's buttons.");
}

const WARNINGS_AT_ONCE = 8;

/** The warnings that a caller has gone past and the readings that they have chosen, for one command. */
export interface Confirmations {
  accepted: readonly string[];
}

/** Stops a command until its caller confirms; it then runs again with `warnings` accepted. */
export class Unconfirmed extends Error {
  readonly warnings: readonly string[];
  readonly label: string;

  constructor(warnings: readonly string[], closing: string, label: string) {
    super([...warnings, closing].join("\n").trim());
    this.warnings = warnings;
    this.label = label;
  }
}

/** Goes on only once the caller has been shown each of these very warnings, and pressed `label`. */
export function askFirst({ accepted }: Confirmations, warnings: readonly string[], label: string, closing = ""): void {
  const unseen = warnings.filter((warning) => !accepted.includes(warning));
  if (unseen.length > 0) throw new Unconfirmed(unseen.slice(0, WARNINGS_AT_ONCE), closing, label);
}

/** One way to take what was typed, and the options that would say so beyond doubt. */
export interface Reading {
  label: string;
  options: Readonly<Record<string, unknown>>;
  /** For a reading that no option can spell: a statement of it, which the command then finds among `accepted`. */
  accepts?: string;
}

/** What was typed could mean several things. Each reading gets a button that carries the command on with it. */
export class Ambiguity extends Refusal {
  readonly readings: readonly Reading[];

  constructor(question: string, readings: readonly Reading[]) {
    super(question);
    this.readings = readings;
  }
}
