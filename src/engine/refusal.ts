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
