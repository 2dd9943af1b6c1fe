import { z } from "zod";
import { onThread } from "../../battles/long/thread.ts";
import { withChange } from "../../campaign/apply/index.ts";
import type { Game } from "../../campaign/game.ts";
import type { Line } from "../../cards/message.ts";
import { type Catalogue, campaignRulesets } from "../../engine/catalogue.ts";
import { type Reading, Refusal } from "../../engine/refusal.ts";
import { counted, grouped, listed, quoted, shortened } from "../../engine/words.ts";
import type { Place } from "../../log/ledger.ts";
import { type Loading, loadingOf, type ReadMap } from "../../maps/loading.ts";
import { MAX_MAP_BYTES } from "../../maps/model.ts";
import { takenBetween } from "../../maps/scenes.ts";
import type { MapFile } from "../../maps/sources/file.ts";
import type { WorldChoice } from "../../maps/sources/world.ts";
import { oneOf, text } from "../../reading/fields.ts";
import { traitsIn } from "../../reading/turn-options.ts";
import { hash } from "../../rng/hash.ts";
import { enter } from "../campaign/enter.ts";
import { type Call, type Command, defineCommand, type Reply } from "../framework/command.ts";
import { readingButtons } from "../framework/drafts.ts";
import { upload } from "../framework/fields.ts";
import { checkRate } from "../framework/record.ts";
import { sheet } from "../framework/uploads.ts";
import { pictureOf, withMap, withPictures } from "./picture.ts";

const SECONDS = 60;
const MAX_NAMED = 8;

const SOURCES: Record<ReadMap["source"], string> = {
  sheet: "a sheet of places",
  countries: "the world's countries",
  provinces: "the world's provinces",
  painting: "a painted picture",
  mapchart: "a MapChart save",
  azgaar: "an Azgaar export",
  geojson: "GeoJSON",
};

/** Reads the built-in world, or a file, on a thread. `loadingOf` then says what it would change. */
export function openMap(server: string, source: WorldChoice | MapFile): Promise<ReadMap> {
  const refusal = `That map could not be read within ${SECONDS} seconds. Send a smaller one.`;
  return onThread(server, { task: "readMap", given: source }, { timeLimit: { seconds: SECONDS, refusal } });
}

export const partsOfWorld = (typed: string | undefined): string[] =>
  (typed ?? "")
    .split(/[;,]/)
    .map((part) => part.trim())
    .filter(Boolean);

export const mapLoad: Command = defineCommand({
  name: "map load",
  description: "Load the real world or your own map, after a preview",
  who: "moderator",
  private: true,
  costly: true,
  input: z.object({
    map: oneOf("The built-in world", ["countries", "provinces"]).optional(),
    only: text("Continents or countries of it", "Europe; Turkey", 1000).optional(),
    file: upload("A sheet, painted PNG, MapChart save, Azgaar JSON, GeoJSON or TopoJSON").optional(),
    sheet,
    property: text("Which property of a GeoJSON file is the name", "NAME").optional(),
  }),
  async run(input, call) {
    checkRate(call);
    const { file, sheet, property } = input;
    if (input.map && file)
      throw new Refusal(
        "Give a built-in map or a file, not both. A sheet or a MapChart save can be loaded over the map afterwards.",
      );
    const only = partsOfWorld(input.only);
    const present = [...call.game.places.values()].map(({ name }) => name);
    const source = file
      ? { bytes: await file.read(MAX_MAP_BYTES), present, only, sheet, property }
      : input.map && { map: input.map, only };
    if (!source)
      throw new Refusal("Choose map:countries or map:provinces for the real world, or attach your own map as file.");
    const map = await openMap(call.server, source);
    if (only.length > 0 && !(input.map || (map.source === "mapchart" && map.shapes))) {
      throw new Refusal("That chooses parts of the built-in world, so leave it out with this file.", "only");
    }

    requireSoundTraits(map, call.catalogue);

    const register = [true, false].find((choice) => call.accepted.some((said) => said.startsWith(`load ${choice} `)));
    const agreed = register === undefined ? undefined : loadingOf(call.game, map, register);
    if (register === undefined || !agreed || !call.accepted.includes(consent(call.game, agreed, register)))
      return preview(call, map, input);
    const reply = await enter(call, (game) => {
      const loading = loadingOf(game, map, register);
      if (!call.accepted.includes(consent(game, loading, register)))
        throw new Refusal("The map has just changed. Press Load again, to see what this would now do.");
      const { ledger, updates, strangers, stranded } = loading;
      const lines = [
        `${sizeOf(ledger.places ?? [])}${updates ? " changed" : ""}, from ${SOURCES[map.source]}`,
        ...(register ? named("New nations", strangers) : []),
        ...named(
          "Nowhere to stand until /army edit gives a place",
          stranded.map(({ name }) => name),
        ),
      ];
      return { ledger, title: updates ? "The map is updated" : "The map is loaded", lines, brief: true };
    });
    return withMap({ ...reply, data: { code: reply.data?.code, ...summaryOf(call.game, map, agreed) } }, call, () => ({
      title: "The map",
    }));
  },
});

/** A trait that its game cannot read would spoil every battle in that place. Other columns are only kept. */
function requireSoundTraits({ places }: ReadMap, catalogue: Catalogue): void {
  const known = traitsIn(campaignRulesets(catalogue));
  for (const { name, traits = {} } of places) {
    for (const [trait, value] of Object.entries(traits).filter(([, each]) => each !== "")) {
      const issues = (known.get(trait) ?? []).map((schema) => z.safeParse(schema, value).error?.issues[0]);
      if (issues.length > 0 && issues.every(Boolean))
        throw new Refusal(`${quoted(name)} has the ${trait} ${quoted(value)}. ${issues[0]?.message}`);
    }
  }
}

/** What a press of Load agrees to. If the game has changed in a way that matters, it is asked again. */
function consent(game: Game, { strangers, stranded, updates }: Loading, register: boolean): string {
  return `load ${register} ${hash(JSON.stringify([game.map.seq, updates, strangers, stranded.map(({ id }) => id)]))}`;
}

async function preview(call: Call, map: ReadMap, options: Record<string, unknown>): Promise<Reply> {
  const loading = loadingOf(call.game, map, true);
  const { ledger, updates, strangers, misnamed, stranded } = loading;
  const changed = ledger.places ?? [];
  const unmatched = named("Not on the map", map.unmatched ?? []);
  if (changed.length === 0)
    throw new Refusal(
      ["That file would change nothing.", ...unmatched, ...named("Cannot be a nation's name", misnamed)].join("\n"),
    );
  const after = withChange(call.game, ledger);
  const summary = summaryOf(after, map, loading);
  const replaces = !updates && call.game.places.size > 0;

  const choice = (label: string, register: boolean): Reading => ({
    label,
    options: {},
    accepts: consent(call.game, loading, register),
  });
  // Few servers play all the world's countries, but a file's owners were put there on purpose.
  const isWorld = map.source === "countries" || map.source === "provinces";
  const other = isWorld
    ? choice(`Load with ${counted(strangers.length, "new nation")}`, true)
    : choice("Load with no new nations", false);
  const readings = [choice("Load", !isWorld), ...(strangers.length > 0 ? [other] : [])];
  const buttons = await readingButtons(call, { invocation: { command: "map load", options }, readings }, call.draft);

  const added = changed.filter(({ id }) => !call.game.places.has(id));
  const known = traitsIn(campaignRulesets(call.catalogue));
  const traits = Object.keys(map.places[0]?.traits ?? {});
  const doubts: Line[] = [
    ...named("Land with no neighbours", summary.isolated),
    ...named("Used twice, and so numbered", map.repeated ?? []),
    ...unmatched,
    ...named("Cannot be a nation's name", misnamed),
    ...named(
      "Columns that are kept, but that no rule reads",
      traits.filter((trait) => !known.has(trait)),
    ),
    ...(map.source === "painting"
      ? ["A gap in an outline joins two places. Check that each has a colour and borders of its own."]
      : []),
  ];
  const lead = [
    [{ strong: updates ? `${sizeOf(changed)} would change` : sizeOf(changed) }, `, from ${SOURCES[map.source]}`],
    ...(replaces
      ? [`⚠️ This replaces the present map, with its owners and traits. Moves that have been ordered on it lapse.`]
      : []),
    ...named(
      "⚠️ Nowhere to stand",
      stranded.map(({ name }) => name),
    ),
    ...(updates
      ? named(
          "New places",
          added.map(({ name }) => name),
        )
      : []),
    ...named(isWorld ? "Not registered" : "New nations", strangers),
  ];
  const reply: Reply = {
    text: "Is this right? Nothing has been loaded yet.",
    card: {
      title: "Load this map?",
      tone: "waiting",
      lead,
      sections: doubts.length > 0 ? [{ title: "To check", lines: doubts }] : [],
      footer: ["Nothing changes until you press Load"],
    },
    buttons: buttons.map((button, index) =>
      index === 0 ? { ...button, style: replaces ? "danger" : "primary" } : button,
    ),
    private: true,
    refused: true,
    data: summary,
  };
  const unstored = updates ? undefined : { shapes: map.shapes };
  const subject = { title: "Preview", taken: updates ? takenBetween(call.game, after) : [] };
  return withPictures(reply, () => pictureOf(call.records, after, subject, unstored));
}

function summaryOf(after: Game, { source, repeated = [], unmatched = [] }: ReadMap, { strangers, stranded }: Loading) {
  const places = [...after.places.values()];
  const land = places.filter(({ sea }) => !sea);
  const isolated = land.filter(({ neighbours }) => neighbours.length === 0).map(({ name }) => name);
  return {
    source,
    land: land.length,
    seas: places.length - land.length,
    isolated,
    repeated,
    unmatched,
    unregistered: strangers,
    stranded: stranded.map(({ name }) => name),
  };
}

export function sizeOf(places: readonly Place[]): string {
  const seas = places.filter(({ sea }) => sea).length;
  const land = places.length - seas;
  return listed([
    ...(land > 0 || seas === 0 ? [`${counted(land, "place")}${seas > 0 ? " on land" : ""}`] : []),
    ...(seas > 0 ? [counted(seas, "sea")] : []),
  ]);
}

/** As many as fit a line or two, and how many more there are. */
export function named(label: string, names: readonly string[], most = MAX_NAMED): string[] {
  const more = names.length > most ? [`${grouped(names.length - most)} more`] : [];
  return names.length > 0
    ? [`${label}: ${listed([...names.slice(0, most).map((name) => shortened(name, 40)), ...more])}`]
    : [];
}
