const LONG = new Intl.DateTimeFormat("en-GB", { dateStyle: "long", timeZone: "UTC" });

/** A game date, 1914-08-04, as "4 August 1914". */
export function writeDate(date: string): string {
  return LONG.format(new Date(date));
}
