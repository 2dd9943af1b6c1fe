import { describe, expect, test } from "vitest";
import { ANN, fileOf, MOD, openTable } from "../support/table.ts";
import { honeycomb, pngOf } from "./paint.ts";

const SHEET = `name,owner,sea,neighbours,note
Ash,Norvane,,Birch; Sound,
Birch,Norvane,,Cedar,hills
Cedar,Eskar,,,
Sound,,yes,Cedar,
`;

async function withMap(options = { file: fileOf(SHEET) }, label = "Load") {
  const table = await openTable();
  const mod = table.as(MOD);
  const load = async (given, button = "Load") => mod.press(await mod.run("map load", given), button);
  const loaded = await load(options, label);
  expect(loaded.refused, loaded.words).toBeUndefined();
  const places = async () =>
    Object.fromEntries((await mod.run("place list")).data.places.map((place) => [place.name, place]));
  return { table, mod, load, loaded, places };
}

describe("/map load", () => {
  test("shows the map and what looks wrong, and changes nothing until Load", async () => {
    const table = await openTable();
    const mod = table.as(MOD);
    const preview = await mod.run("map load", { file: fileOf(`${SHEET}Isle,,,,\n`) });
    expect(preview.words).toContain("4 places on land and 1 sea");
    expect(preview.words).toContain("New nations: Norvane and Eskar");
    expect(preview.words).toContain("Land with no neighbours: Isle");
    expect(preview.files[0].alt).toContain("Norvane holds 2 places");
    expect(await table.entries()).toEqual([]);

    await mod.press(preview, "Load");
    expect((await mod.run("place show", { name: "cedar" })).data.place).toMatchObject({
      owner: "Eskar",
      neighbours: ["Birch", "Sound"],
    });
    expect((await mod.press(preview, "Load")).refused).toBe(true);
  });

  test("is for moderators", async () => {
    expect((await (await openTable()).as(ANN).run("map load", { map: "countries" })).words).toContain("moderator");
  });

  test("can leave new owners out", async () => {
    const { mod, places } = await withMap({ file: fileOf(SHEET) }, "Load with no new nations");
    expect((await mod.run("nation list")).data.nations).toEqual([]);
    expect((await places()).Ash.owner).toBeNull();
  });

  test("names a neighbour that is no place", async () => {
    const reply = await (await openTable())
      .as(MOD)
      .run("map load", { file: fileOf(SHEET.replace("Birch; Sound", "Berch")) });
    expect(reply.words).toContain('"Ash" has the neighbour "Berch", which is no place. Did you mean "Birch"?');
  });

  test("reads back its own export as no change, and an edited one as just the edits", async () => {
    const { mod, load, places } = await withMap();
    const exported = Buffer.from((await mod.run("map export")).files[0].data).toString();
    expect((await mod.run("map load", { file: fileOf(exported) })).words).toContain("would change nothing");
    await load({ file: fileOf("name;rename;owner\nAsh;Birch;Eskar\nBirch;Ash;Norvane\n") });
    expect(await places()).toMatchObject({
      Birch: { owner: "Eskar", neighbours: ["Ash", "Sound"] },
      Ash: { owner: "Norvane", traits: { note: "hills" } },
    });
  });

  test("names the armies that a new map would strand, and asks again if there are more by then", async () => {
    const { mod, places } = await withMap();
    await mod.run("nation adjust", { name: "Norvane", troops: "+9000", reason: "levy" });
    await mod.run("army add", { nation: "Norvane", name: "First", holds: "1000", place: "Ash" });
    const preview = await mod.run("map load", { file: fileOf("name,neighbours\nFir,Gum\nGum,\n") });
    expect(preview.words).toContain("replaces the present map");
    expect(preview.words).toContain("Nowhere to stand: First");
    await mod.run("army add", { nation: "Norvane", name: "Second", holds: "1000", place: "Birch" });
    const again = await mod.press(preview, "Load");
    expect(again.words).toContain("Nowhere to stand: First and Second");
    await mod.press(again, "Load");
    expect(Object.values(await places()).map(({ id }) => id)).toEqual([5, 6]);
  });

  test("gives the world's land to the nations that are registered, and keeps its shapes under a MapChart save", async () => {
    const table = await openTable();
    const mod = table.as(MOD);
    await mod.run("nation add", { name: "France", troops: "1m", colour: "blue" });
    await mod.press(await mod.run("map load", { map: "provinces", only: "France; Belgium" }), "Load");
    const held = async (nation) => (await mod.run("place list", { nation })).data.places.map(({ name }) => name);
    expect((await mod.run("nation list")).data.nations).toMatchObject([{ name: "France", colour: "#3d7bd0" }]);
    expect(await held("France")).toContain("Lorraine");

    const save = JSON.stringify({ groups: { "#cc3333": { label: "Burgundy", paths: ["Belgium", "Spain"] } } });
    const preview = await mod.run("map load", { file: fileOf(save, "save.txt") });
    expect(preview.words).toContain("Not on the map: Spain");
    await mod.press(preview, "Load");
    expect(await held("Burgundy")).toEqual(["Flanders", "Wallonia"]);
    await mod.run("place edit", { name: "belgium; Franche Comte", owner: "none" });
    expect(await held("Burgundy")).toEqual([]);
    expect((await table.entries()).filter(({ body }) => body.includes("borders"))).toHaveLength(1);
    expect((await mod.run("nation show", { name: "France" })).files[0].alt).toContain("France holds 20 places");
  }, 60_000);
});

describe("/place edit", () => {
  test("mends a border from both sides", async () => {
    const { mod, places } = await withMap();
    await mod.run("place edit", { name: "Ash", link: "Cedar", unlink: "Sound" });
    expect(await places()).toMatchObject({
      Cedar: { neighbours: ["Ash", "Birch", "Sound"] },
      Sound: { neighbours: ["Cedar"] },
    });
  });

  test("takes the armies along in a rename and a merge, and the shape too", async () => {
    const { width, height, colourAt } = honeycomb(3, 2, 60, 2);
    const { mod, places } = await withMap({ file: fileOf(pngOf(width, height, colourAt), "map.png") });
    await mod.run("nation add", { name: "Norvane", troops: "9000" });
    await mod.run("place edit", { name: "1; 2; 3; 4; 5; 6", owner: "Norvane" });
    await mod.run("army add", { nation: "Norvane", name: "First", holds: "1000", place: "Place 2" });
    await mod.run("place edit", { name: "1", merge: "2" });
    await mod.run("place edit", { name: "3", merge: "1", rename: "North" });
    expect(Object.keys(await places())).toEqual(["North", "Place 4", "Place 5", "Place 6"]);
    const shown = await mod.run("place show", { name: "North" });
    expect(shown.data).toMatchObject({ armies: ["First"], place: { neighbours: ["Place 4", "Place 5", "Place 6"] } });
    expect(shown.files[0].alt).toContain("Norvane holds 4 places");
  });

  test.each([
    [{ name: "Ash", rename: "BIRCH" }, "cannot both be called"],
    [{ name: "Sound", owner: "Eskar" }, "Sound is a sea"],
    [{ name: "Ash; Birch", rename: "Wood" }, "for one place"],
    [{ name: "Ash", owner: "Norvane" }, "would change nothing"],
    [{ name: "Ashe" }, 'Did you mean "Ash"?'],
    [{ name: "Ash", rename: "A;B" }, "semicolon"],
  ])("refuses %o", async (options, words) => {
    const { mod } = await withMap();
    expect((await mod.run("place edit", options)).words).toContain(words);
  });
});

test("/map show takes a turn, for the map as it then stood", async () => {
  const { mod } = await withMap();
  await mod.run("calendar set", { date: "1914-08-01", turn: 1 });
  await mod.run("place edit", { name: "Cedar", owner: "Norvane" });
  await mod.run("calendar set", { date: "1914-09-01", turn: 2 });
  await mod.run("place edit", { name: "Ash; Birch; Cedar", owner: "Eskar" });
  expect((await mod.run("map show", { turn: 1 })).data.alt).toContain(
    "Norvane took Cedar from Eskar. In view, Norvane holds 3 places.",
  );
  expect((await mod.run("map show", { around: "Eskar" })).data.alt).toContain("Eskar holds 3 places");
  expect((await mod.run("map show", { turn: 3 })).words).toContain("There has been no turn 3");
});
