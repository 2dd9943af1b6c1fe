import { existsSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { parseNationName } from "../../src/campaign/register.ts";
import { boxOf, middleOf, ringsByPlace, unpacked } from "../../src/maps/borders.ts";
import { readMapFile } from "../../src/maps/sources/file.ts";
import { readWorld } from "../../src/maps/sources/world.ts";
import { nameKey } from "../../src/reading/names.ts";
import { COLOURS, honeycomb, pngOf, SEA } from "./paint.ts";

const read = (content, more = {}) =>
  readMapFile({
    bytes: Buffer.from(typeof content === "object" && !Buffer.isBuffer(content) ? JSON.stringify(content) : content),
    present: [],
    ...more,
  });
const neighbours = ({ places }, name) => places.find((place) => place.name === name).neighbours.toSorted();
const land = ({ places }) => places.filter(({ sea }) => !sea);

/** `numberAt` says which of the painted shapes a point is in. */
function bordersOf({ places, shapes }, numberAt) {
  const rings = ringsByPlace(shapes.borders.map(unpacked));
  const numbers = new Map(
    places.map(({ name }, index) => [name, numberAt(middleOf(boxOf(rings.get(index + 1).flat())))]),
  );
  return places
    .flatMap(({ name, neighbours }) => neighbours.map((other) => [numbers.get(name), numbers.get(other)]))
    .flatMap(([one, other]) => (one < other ? `${one}-${other}` : []))
    .sort();
}

function seasFrom({ places }, start) {
  const seas = new Map(places.filter(({ sea }) => sea).map((sea) => [sea.name, sea]));
  const reached = new Set([start]);
  for (const name of reached) for (const next of seas.get(name).neighbours) if (seas.has(next)) reached.add(next);
  return [...seas.keys()].filter((name) => !reached.has(name));
}

describe("the built-in world", () => {
  const [provinces, countries] = [readWorld({ map: "provinces" }), readWorld({ map: "countries" })];

  test("has names that are unique and make sense alone, and owners that can be nations", () => {
    for (const { places } of [provinces, countries]) {
      expect(new Set(places.map(({ name }) => nameKey(name))).size).toBe(places.length);
      expect(
        places.filter(({ name }) => /^(north|south|east|west|central)(ern)?$|;|^$/i.test(name) || name.length > 60),
      ).toEqual([]);
      expect(places.filter(({ neighbours }) => neighbours.length === 0)).toEqual([]);
    }
    for (const { owner } of land(countries)) if (owner) expect(parseNationName(owner)).toBe(owner);
  });

  test("has the borders of an atlas", () => {
    expect(neighbours(countries, "Switzerland")).toEqual(["Austria", "France", "Germany", "Italy", "Liechtenstein"]);
    expect(neighbours(countries, "Bolivia")).toEqual(["Argentina", "Brazil", "Chile", "Paraguay", "Peru"]);
    expect(neighbours(countries, "France")).not.toContain("Brazil");
    expect(land(countries).find(({ name }) => name === "French Guiana").owner).toBe("France");
    expect(land(countries).find(({ name }) => name === "Greenland").owner).toBe("Denmark");
  });

  test("gives no coast to a landlocked country", () => {
    const landlocked = [
      "Austria",
      "Serbia",
      "Ethiopia",
      "Laos",
      "Eswatini",
      "Belarus",
      "North Macedonia",
      "Andorra",
      "Armenia",
    ];
    const seas = new Set(countries.places.filter(({ sea }) => sea).map(({ name }) => name));
    expect(landlocked.filter((name) => neighbours(countries, name).some((other) => seas.has(other)))).toEqual([]);
  });

  test("has seas that join up, also in a part of it", () => {
    expect(seasFrom(provinces, "Sea of Azov")).toEqual(["Caspian Sea"]);
    const part = readWorld({ map: "countries", only: ["uk", "Bulgaria", "France"] });
    expect(land(part).map(({ name }) => name)).toEqual(["Bulgaria", "France", "United Kingdom"]);
    expect(seasFrom(part, "North Sea")).toEqual([]);
  });

  test("says what was perhaps meant", () => {
    expect(() => readWorld({ map: "countries", only: ["Eurpoe"] })).toThrow('Did you mean "Europe"?');
  });
});

describe("a painted map", () => {
  test.each([0, 1, 2, 3, 4, 5, 6, 7, 8])(
    "gives exactly its places and borders, with outlines of %i px",
    async (outline) => {
      const { width, height, colourAt, numberAt, borders } = honeycomb(6, 5, 60, outline);
      const map = await read(pngOf(width, height, colourAt));
      expect(map.places).toHaveLength(30);
      expect(bordersOf(map, numberAt)).toEqual(borders);
    },
  );

  test.each([0, 1, 4, 7])(
    "makes no border where four places meet at a corner, with outlines of %i px",
    async (outline) => {
      const isLine = (at) => at >= 100 && at < 100 + outline;
      const map = await read(
        pngOf(200, 200, (x, y) => (isLine(x) || isLine(y) ? 0 : COLOURS[Number(x >= 100) + 2 * Number(y >= 100)])),
      );
      expect(bordersOf(map, ({ x, y }) => 1 + Number(x > 100) + 2 * Number(y > 100))).toEqual([
        "1-2",
        "1-3",
        "2-4",
        "3-4",
      ]);
    },
  );

  test("takes specks, lettering and a legend for no places, and splits the ocean", async () => {
    const within = (x, y, left, top, width, height) => x >= left && x < left + width && y >= top && y < top + height;
    const map = await read(
      pngOf(600, 400, (x, y) => {
        if (within(x, y, 150, 150, 16, 24)) return within(x, y, 154, 154, 8, 16) ? COLOURS[0] : 0;
        if (within(x, y, 350, 150, 24, 4) || within(x, y, 360, 150, 4, 26)) return 0xffffff;
        if (within(x, y, 200, 200, 3, 3)) return COLOURS[2];
        if (within(x, y, 20, 330, 14, 14)) return COLOURS[0];
        if (within(x, y, 20, 355, 14, 14)) return COLOURS[1];
        if (within(x, y, 10, 320, 80, 60)) return 0xffffff;
        if (within(x, y, 298, 100, 3, 180)) return 0;
        return within(x, y, 100, 100, 400, 180) ? COLOURS[Number(x > 300)] : SEA;
      }),
    );
    expect(land(map).map(({ name, owner }) => [name, owner])).toEqual([
      ["Place 1", "Red"],
      ["Place 2", "Green"],
    ]);
    expect(map.places.length).toBeGreaterThan(10);
    expect(seasFrom(map, "Sea 1")).toEqual([]);
  });
});

describe("GeoJSON", () => {
  const square = (x, y, properties, size = 1000) => ({
    type: "Feature",
    properties,
    geometry: {
      type: "Polygon",
      coordinates: [
        [
          [x, y],
          [x + size, y],
          [x + size, y + size],
          [x, y + size],
          [x, y],
        ],
      ],
    },
  });
  const collection = (...features) => ({ type: "FeatureCollection", features });

  test("finds borders even where outlines share no points, and joins a country's islands", async () => {
    const map = await read(
      collection(
        square(0, 0, { NAME: "A", owner: "Norvane" }),
        square(1000, 300, { NAME: "B" }),
        square(5000, 0, { NAME: "B" }),
        square(3000, 0, { NAME: "C" }),
      ),
    );
    expect(map.places.map(({ name, owner, neighbours }) => [name, owner, neighbours])).toEqual([
      ["A", "Norvane", ["B"]],
      ["B", null, ["A"]],
      ["C", null, []],
    ]);
  });

  test("asks which property is the name", async () => {
    const file = collection(
      square(0, 0, { nom: "Aube", chef: "Troyes" }),
      square(1000, 0, { nom: "Marne", chef: "Châlons" }),
    );
    await expect(read(file)).rejects.toMatchObject({
      readings: [{ options: { property: "nom" } }, { options: { property: "chef" } }],
    });
    expect(neighbours(await read(file, { property: "nom" }), "Aube")).toEqual(["Marne"]);
  });

  test("gives a map of the real world its seas", async () => {
    const map = await read(collection(square(-1, 44, { name: "Gaul" }, 5.4), square(4.4, 45, { name: "Burgundy" }, 4)));
    expect(neighbours(map, "Gaul")).toEqual(expect.arrayContaining(["Burgundy", "English Channel"]));
  });

  test("is read from TopoJSON too", async () => {
    const map = await read({
      type: "Topology",
      arcs: [
        [
          [500, 0],
          [500, 500],
        ],
        [
          [500, 500],
          [0, 500],
          [0, 0],
          [500, 0],
        ],
        [
          [500, 0],
          [900, 0],
          [900, 500],
          [500, 500],
        ],
      ],
      objects: {
        land: {
          type: "GeometryCollection",
          geometries: [
            { type: "Polygon", arcs: [[0, 1]], properties: { name: "A" } },
            { type: "Polygon", arcs: [[2, -1]], properties: { name: "B" } },
          ],
        },
      },
    });
    expect(neighbours(map, "A")).toEqual(["B"]);
  });
});

test("Azgaar's PackCells gives provinces, states and water", async () => {
  const vertices = Array.from({ length: 10 }, (_, index) => ({ p: [(index >> 1) * 100, (index % 2) * 100] }));
  const cell = (at, h, state, province) => ({
    v: [2 * at, 2 * at + 2, 2 * at + 3, 2 * at + 1],
    c: [],
    p: [at * 100 + 50, 50],
    h,
    state,
    province,
  });
  const cells = [cell(0, 30, 1, 1), cell(1, 30, 1, 2), cell(2, 30, 0, 0), cell(3, 5, 0, 0)];
  const states = [{ name: "Neutrals" }, { name: "Norvane", color: "#66c2a5" }];
  const map = await read({ cells: { cells, vertices, states, provinces: [0, { name: "Ash" }, { name: "Elm" }] } });
  expect(land(map).map(({ name, owner }) => [name, owner])).toEqual([
    ["Ash", "Norvane"],
    ["Elm", "Norvane"],
    ["Elm Wilds", null],
  ]);
  expect(map.colours).toEqual([["Norvane", "#66c2a5"]]);
});

test("a MapChart save of subdivisions brings the provinces, and lists what it could not match", async () => {
  const map = await read({
    groups: { "#cc3333": { label: "Rome", paths: ["Italy", "Murzuq_LY", "Bayern_DE", "Atlantis_GR"] } },
  });
  const held = map.places.filter(({ owner }) => owner === "Rome").map(({ name }) => name);
  expect(held).toEqual(expect.arrayContaining(["Lazio", "Murzuq", "Bavaria"]));
  expect(held).not.toContain("Saxony");
  expect(map.unmatched).toEqual(["Atlantis_GR"]);
});

describe("what cannot be read is refused with what to send instead", () => {
  const huge = pngOf(1, 1, () => 0);
  huge.writeUInt32BE(9000, 16);
  huge.writeUInt32BE(9000, 20);
  test.each([
    ["a JPEG", Buffer.from([0xff, 0xd8, 0xff, 0xe0]), "original as a PNG"],
    ["Azgaar's save", "1.97.05|File can be loaded in azgaar.github.io/Fantasy-Map-Generator|2024", "JSON, Full"],
    ["a compressed file", gzipSync("x"), "Unpack it"],
    ["an SVG", "<svg></svg>", "as a PNG"],
    ["a picture that is too large", huge, "40 megapixels"],
    ["a file that is too large", Buffer.alloc(10 * 2 ** 20 + 1), "10 MB"],
    ["a blank picture", pngOf(50, 50, () => 0xffffff), "No places"],
    ["a photograph", pngOf(200, 200, (x, y) => (x * 7919 + y * 104_729) % 0xffffff), "flat colour"],
    ["half a PNG", pngOf(50, 50, (x) => x).subarray(0, 60), "damaged"],
    ["half a JSON file", '{"type":', "cut short"],
    ["other JSON", { a: 1 }, "not a map"],
    ["a broken TopoJSON", { type: "Topology" }, "damaged"],
    ["a sheet of something else", "troops,morale\n5,3", 'heading "name"'],
  ])("%s", async (_, content, words) => {
    await expect(read(content)).rejects.toMatchObject({ name: "Refusal", message: expect.stringContaining(words) });
  });
});

// Other people's files, which cannot be kept here.
describe.skipIf(!existsSync(process.env.REAL_MAPS ?? ""))("real files", () => {
  const real = (name) => read(readFileSync(`${process.env.REAL_MAPS}/${name}`));

  test("from Azgaar", async () => {
    const { places } = await real("azgaar-full.json");
    const owners = new Map(places.map(({ name, owner }) => [name, owner]));
    expect(places.filter(({ owner }) => owner)).toHaveLength(22);
    const beside = places
      .filter(({ owner }) => owner === "Conzia")
      .flatMap((place) => place.neighbours.map((name) => owners.get(name)));
    expect(new Set(beside)).toEqual(new Set(["Conzia", "Wickhampia", "Ormscast", null]));
  }, 30_000);

  test("from MapChart", async () => {
    const { colours, unmatched } = await real("mapchart-world.txt");
    expect([colours.length, unmatched]).toEqual([3, []]);
  }, 30_000);

  test("the Diplomacy board", async () => {
    const map = await real("painted-europe.png");
    const held = (nation) => map.places.filter(({ owner }) => owner === nation).length;
    expect(["Teal", "Red", "Purple"].map(held)).toEqual([6, 6, 6]);
    expect(held("Dark green")).toBeGreaterThan(5);
  }, 30_000);
});
