import { PNG } from "pngjs";
import { expect, test } from "vitest";
import { chooseColours, mixed } from "../../src/maps/colours.ts";
import { drawMap, svgOf } from "../../src/maps/picture/draw.ts";
import { frontsOf } from "../../src/maps/picture/fronts.ts";
import { readWorld } from "../../src/maps/sources/world.ts";

const europe = readWorld({ map: "provinces", only: ["Europe"] });
const id = (name) => europe.places.findIndex((place) => place.name === name) + 1;
const nations = [
  { id: 1, name: "France", colour: "#3d8bc4" },
  { id: 2, name: "Germany", colour: "#e69f00" },
];
const places = europe.places.map(({ name, sea, owner, neighbours }, index) => ({
  id: index + 1,
  name,
  sea,
  owner: nations.find((nation) => nation.name === owner)?.id ?? null,
  neighbours: neighbours.map(id),
}));
const attack = (from, to) => ({ from: id(from), to: id(to), nation: 2, kind: "attack" });
const sceneWith = (arrows, more = {}) => ({
  title: "Turn 1",
  places,
  nations,
  shapes: europe.shapes,
  arrows,
  focus: arrows.flatMap(({ from, to }) => [from, to]),
  ...more,
});

test("a front is drawn in its owners' colours, and said in words", async () => {
  const { png, alt } = await drawMap(
    sceneWith([attack("Rhineland", "Lorraine")], { markers: [{ place: id("Lorraine"), nation: 1, size: 250_000 }] }),
  );
  const { width, data } = PNG.sync.read(Buffer.from(png));
  const pixelsOf = (colour) => data.toString("hex").split(`${mixed(colour, "#ffffff", 0.2).slice(1)}ff`).length;
  expect(width).toBe(1000);
  for (const { colour } of nations) expect(pixelsOf(colour)).toBeGreaterThan(100_000);
  expect(alt).toContain("Germany attacks Lorraine from Rhineland.");
  expect(alt).toContain("250K of France in Lorraine");
});

test("no text is too small for a phone, and the places fought over are named", () => {
  const svg = svgOf(sceneWith([attack("Rhineland", "Lorraine"), attack("Westphalia", "Wallonia")])).parts.join("");
  expect(Math.min(...[...svg.matchAll(/font-size="([\d.]+)"/g)].map(([, size]) => Number(size)))).toBe(28);
  for (const name of ["Lorraine", "Wallonia", "Rhineland", "Westphalia"]) expect(svg).toContain(`>${name}<`);
});

test("names stay text", async () => {
  const name = '<a href="x"/>&';
  const scene = {
    title: name,
    nations: [{ id: 1, name, colour: "#cc0000" }],
    places: [{ id: 1, name, sea: false, owner: 1, neighbours: [] }],
  };
  expect(svgOf(scene).parts.join("")).not.toContain("<a ");
  expect((await drawMap(scene)).png.length).toBeGreaterThan(1000);
});

test("fronts that are far apart get a picture each", () => {
  const west = [attack("Rhineland", "Lorraine"), attack("Westphalia", "Wallonia")];
  expect(frontsOf(sceneWith(west))).toHaveLength(1);
  const fronts = frontsOf(sceneWith([...west, attack("Kyiv", "Poltava")]));
  expect(fronts.map(({ title }) => title)).toEqual(["Turn 1 (1 of 2)", "Turn 1 (2 of 2)"]);
  expect(svgOf(fronts[1]).alt).toMatch(/^Map: Turn 1 \(2 of 2\)\. Germany attacks Poltava from Kyiv\./);
});

test("no two countries that touch are given one colour", () => {
  const land = readWorld({ map: "countries" }).places.filter(({ sea }) => !sea);
  const names = land.map(({ name }) => name);
  const beside = new Map(
    land.map(({ name, neighbours }) => [name, new Set(neighbours.filter((other) => names.includes(other)))]),
  );
  const colours = chooseColours(names, new Map(), beside);
  expect(
    names.filter((name) => [...beside.get(name)].some((other) => colours.get(other) === colours.get(name))),
  ).toEqual([]);
});
