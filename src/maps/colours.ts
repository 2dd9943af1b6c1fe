import { sum } from "../engine/arithmetic.ts";
import { capitalised } from "../engine/words.ts";
import { NAMED_COLOURS } from "../reading/colour.ts";

/** After Okabe and Ito's palette and Paul Tol's, which were chosen for colour-blind readers. The most distinct come first. */
const PALETTE = [
  "#e69f00",
  "#3d8bc4",
  "#2fae88",
  "#d4542e",
  "#f0e442",
  "#cc79a7",
  "#88d4ee",
  "#8470c4",
  "#a8c83c",
  "#a4744c",
  "#f5b8b8",
  "#7a8c3a",
];

export function channelsOf(colour: string): [red: number, green: number, blue: number] {
  const number = Number.parseInt(colour.slice(1), 16);
  return [number >> 16, (number >> 8) & 255, number & 255];
}

export function difference(one: string, other: string): number {
  const theirs = channelsOf(other);
  return Math.hypot(...channelsOf(one).map((channel, index) => channel - (theirs[index] ?? 0)));
}

/** From 1 for the same colour down to 0. Red against green counts for little, as many people cannot see it. */
function likeness(one: string, other: string): number {
  const theirs = channelsOf(other);
  const [red = 0, green = 0, blue = 0] = channelsOf(one).map((channel, index) => channel - (theirs[index] ?? 0));
  const yellow = 0.35 * red + 0.65 * green;
  return Math.exp(-Math.hypot(1.6 * yellow, 0.7 * (blue - yellow), 0.25 * (red - green)) / 30);
}

/** The nearest word for it, with a capital. */
export function colourName(colour: string): string {
  const [name = ""] =
    Object.entries(NAMED_COLOURS).sort((a, b) => difference(a[1], colour) - difference(b[1], colour))[0] ?? [];
  return capitalised(name);
}

/** `share` of the way from one colour to the other. */
export function mixed(one: string, other: string, share: number): string {
  const theirs = channelsOf(other);
  const channels = channelsOf(one).map((channel, index) =>
    Math.round(channel + ((theirs[index] ?? 0) - channel) * share),
  );
  return `#${channels.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
}

/** For a nation that has never been given one. */
export const defaultColour = (nation: number): string => PALETTE[(nation - 1) % PALETTE.length] ?? "#999999";

/** Gives each nation in `wanting` the colour that is least like its neighbours', then their neighbours', then any other. The first get the best. */
export function chooseColours<Nation>(
  wanting: readonly Nation[],
  taken: ReadonlyMap<Nation, string>,
  neighbours: ReadonlyMap<Nation, ReadonlySet<Nation>>,
): Map<Nation, string> {
  const colours = new Map(taken);
  const uses = new Map<string, number>();
  for (const colour of taken.values()) uses.set(colour, (uses.get(colour) ?? 0) + 1);
  const beside = (nation: Nation): Nation[] => [...(neighbours.get(nation) ?? [])];
  for (const nation of wanting) {
    const coloursOf = (nations: Nation[]): string[] =>
      [...new Set(nations)].flatMap((other) => colours.get(other) ?? []);
    const [near, further] = [coloursOf(beside(nation)), coloursOf(beside(nation).flatMap(beside))];
    const clash = (colour: string, others: string[]): number => sum(others.map((other) => likeness(colour, other)));
    const cost = (colour: string): number =>
      60 * clash(colour, near) + 3 * clash(colour, further) + 8 * (uses.get(colour) ?? 0) + PALETTE.indexOf(colour) / 2;
    const [{ colour } = { colour: "" }] = PALETTE.map((each) => ({ colour: each, cost: cost(each) })).sort(
      (a, b) => a.cost - b.cost,
    );
    colours.set(nation, colour);
    uses.set(colour, (uses.get(colour) ?? 0) + 1);
  }
  return colours;
}
