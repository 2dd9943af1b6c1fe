import type { Point } from "../borders.ts";

/** A phone shows this at about 390 px, so no text is smaller than `TEXT`. */
export const WIDTH = 1000;
export const TEXT = 28;

export const INK = {
  sea: "#1f3a56",
  seaBorder: "#55779a",
  seaName: "#a9c6e2",
  scenery: "#4a5560",
  unowned: "#e6e2d8",
  dark: "#15181d",
  light: "#ffffff",
};

const tenth = (number: number): number => Math.round(number * 10) / 10;

export function pathOf(lines: readonly (readonly Point[])[], end: "" | "Z" = ""): string {
  return lines.map((points) => `M${points.map(({ x, y }) => `${tenth(x)} ${tenth(y)}`).join(" ")}${end}`).join("");
}

export function stroke(colour: string, width: number): Record<string, string | number> {
  return { fill: "none", stroke: colour, "stroke-width": width, "stroke-linejoin": "round", "stroke-linecap": "round" };
}
