import type Fraction from "fraction.js";

/** 1234567 as "1,234,567", whatever the host's locale. */
export function grouped(whole: number | bigint): string {
  const digits = String(whole);
  return digits.length < 4 ? digits : digits.replace(/\B(?=(\d{3})+$)/g, ",");
}

/** Rounds down and drops trailing zeros, so that 1.999 is never shown as reaching a threshold of 2. */
export function cutDecimal(value: Fraction, places: number): string {
  const scale = 10n ** BigInt(places);
  const scaled = (value.n * scale) / value.d;
  const decimals = String(scaled % scale)
    .padStart(places, "0")
    .replace(/0+$/, "");
  return `${value.s < 0n ? "−" : ""}${grouped(scaled / scale)}${decimals && `.${decimals}`}`;
}

export function signed(number: number): string {
  return `${number < 0 ? "−" : "+"}${grouped(Math.abs(number))}`;
}

export function counted(number: number, singular: string, plural = `${singular}s`): string {
  return `${grouped(number)} ${number === 1 ? singular : plural}`;
}

export function listed(items: readonly string[], last: "and" | "or" = "and"): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} ${last} ${items.at(-1)}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Shortens to `length` UTF-16 units, which is within Discord's count, without splitting a character or a mention. */
export function shortened(text: string, length: number): string {
  return text.length <= length
    ? text
    : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$|<(?:a?:\w*:?|[@#][!&]?)\d*$/u, "")}…`;
}

/** Makes one line of it, without the invisible characters that could move, hide or reverse the text around it. */
export function oneLine(text: string): string {
  if (/^[!-~]+$/.test(text)) return text;
  return text
    .toWellFormed()
    .replace(/[\p{Bidi_Control}\u00ad\u200b\u2060\ufeff]/gu, "")
    .replace(/[\p{Cc}\s]+/gu, " ")
    .trim();
}

export function quoted(text: string): string {
  return `"${shortened(oneLine(text), 100)}"`;
}
