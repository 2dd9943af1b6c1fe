import { fileURLToPath } from "node:url";
import { cssColour } from "../cards/message.ts";
import { MAIN_FONT, OTHER_FONTS } from "./fonts.ts";

/** A phone shows a chart about this wide, so sizes here are the sizes that people see. */
export const WIDTH = 360;
export const LEFT = 14;
export const RIGHT = WIDTH - LEFT;
const PIXELS_A_UNIT = 2.5;

export const COLOURS = {
  attacker: cssColour("attacker"),
  defender: cssColour("defender"),
  neutral: cssColour("neutral"),
  background: "#2b2d31",
  well: "#1e1f22",
  die: "#f4efe2",
  grid: "#404249",
  faint: "#b5bac1",
  text: "#f2f3f5",
};

const FOREIGN_RUN = new RegExp(`(${OTHER_FONTS.map(({ letters }) => `[${letters}]+(?: [${letters}]+)*`).join("|")})`);

type Attributes = Record<string, string | number>;

export function shape(name: "rect" | "path" | "circle", attributes: Attributes): string {
  return `<${name} ${written(attributes)}/>`;
}

export interface Lettering {
  size?: number;
  fill?: string;
  bold?: boolean;
  anchor?: "start" | "middle" | "end";
  /** The colour of a rim around the letters, which keeps them legible on any ground. */
  halo?: string;
}

/** `y` is the baseline. Words from users go through `labels.ts` first. */
export function text(words: string, x: number, y: number, lettering: Lettering = {}): string {
  const { size = 13, fill = COLOURS.text, anchor = "start", bold, halo } = lettering;
  const escaped = words.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
  // A `y` starts a new chunk. resvg draws boxes where one chunk needs two fonts, and would reorder the words around Arabic.
  const chunks = escaped.split(FOREIGN_RUN).flatMap((run) => (run ? `<tspan y="${y}">${run}</tspan>` : []));
  // Only the regular weight is shipped, so bold is an outline.
  const weight = bold ? { stroke: fill, "stroke-width": size / 30 } : undefined;
  const layer = (look?: Attributes): string =>
    `<text ${written({ x, y, fill, "font-size": size, "text-anchor": anchor, ...look })} xml:space="preserve">${chunks.join("")}</text>`;
  return (halo ? layer({ stroke: halo, "stroke-width": size / 5, "stroke-linejoin": "round" }) : "") + layer(weight);
}

export interface Drawing {
  height: number;
  parts: readonly string[];
}

/** Loaded late, since most of the command line draws nothing. */
export function loadRenderer(): Promise<typeof import("@resvg/resvg-js")> {
  return import("@resvg/resvg-js");
}

/** A chart is drawn in a phone's units, and enlarged. A map gives its own `width`, and a `zoom` of 1. */
export async function png(
  height: number,
  parts: readonly string[],
  { width = WIDTH, zoom = PIXELS_A_UNIT } = {},
): Promise<Uint8Array> {
  const { renderAsync } = await loadRenderer();
  const frame = written({ xmlns: "http://www.w3.org/2000/svg", width, height, "font-family": MAIN_FONT.family });
  const body = parts.join("");
  const fonts = [MAIN_FONT, ...OTHER_FONTS.filter(({ letters }) => new RegExp(`[${letters}]`).test(body))];
  const fontFiles = fonts.map(({ file }) => fileURLToPath(new URL(`../../assets/${file}`, import.meta.url)));
  const image = await renderAsync(`<svg ${frame}>${body}</svg>`, {
    background: COLOURS.background,
    fitTo: { mode: "zoom", value: zoom },
    font: { loadSystemFonts: false, fontFiles },
  });
  return image.asPng();
}

function written(attributes: Attributes): string {
  return Object.entries(attributes)
    .map(([name, value]) => `${name}="${value}"`)
    .join(" ");
}
