import { Refusal } from "../engine/refusal.ts";
import { didYouMean, nameKey } from "./names.ts";

export const NAMED_COLOURS: Readonly<Record<string, string>> = {
  red: "#d42a2a",
  "dark red": "#801818",
  orange: "#f09a1e",
  yellow: "#f0e442",
  olive: "#999933",
  lime: "#a6d838",
  green: "#3aa04a",
  "dark green": "#0c4a14",
  teal: "#148a94",
  cyan: "#50d8e0",
  blue: "#3d7bd0",
  navy: "#1c2c78",
  purple: "#8858b0",
  lavender: "#b0a4e0",
  mint: "#70d0b0",
  magenta: "#cc3fa8",
  pink: "#ffaabb",
  brown: "#96581c",
  tan: "#ecd09c",
  grey: "#8a9098",
  black: "#303030",
  white: "#fafafa",
};

/** A name such as `dark green`, or a code such as `#c33`, as `#rrggbb`. */
export function readColour(typed: string): string | undefined {
  const key = nameKey(typed).replace("gray", "grey");
  if (Object.hasOwn(NAMED_COLOURS, key)) return NAMED_COLOURS[key];
  const [, digits] = /^#?([\da-f]{6}|[\da-f]{3})$/.exec(key) ?? [];
  return digits && `#${digits.length === 3 ? digits.replace(/./g, "$&$&") : digits}`;
}

export function parseColour(typed: string): string {
  const colour = readColour(typed);
  if (colour) return colour;
  throw new Refusal(
    `Give a code such as #3d8bc4, or a colour's name. ${didYouMean(typed, Object.keys(NAMED_COLOURS))}`,
  );
}
