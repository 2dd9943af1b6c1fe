// Made on first use, because it loads a locale's data.
let long: Intl.DateTimeFormat | undefined;

/** A game date, 1914-08-04, as "4 August 1914". */
export function writeDate(date: string): string {
  long ??= new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });
  return long.format(new Date(date));
}
