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

/** Stops a command until its caller confirms; it then runs again with `confirmed`. */
export class Unconfirmed extends Error {
  readonly label: string;

  constructor(warning: string, label: string) {
    super(warning);
    this.label = label;
  }
}

/** One way to take what was typed, and the options that would say so beyond doubt. */
export interface Reading {
  label: string;
  options: Readonly<Record<string, unknown>>;
}

/** What was typed could mean several things. Each reading gets a button that carries the command on with it. */
export class Ambiguity extends Refusal {
  readonly readings: readonly Reading[];

  constructor(question: string, readings: readonly Reading[]) {
    super(question);
    this.readings = readings;
  }
}
