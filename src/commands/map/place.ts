import { z } from "zod";
import { withChange } from "../../campaign/apply/index.ts";
import type { Game } from "../../campaign/game.ts";
import { findNation, findServing } from "../../campaign/naming.ts";
import { nationNamed } from "../../campaign/nations.ts";
import { findPlace, findPlaces, placesOf, requireMap, sortedPlaces, standings } from "../../campaign/places.ts";
import { firstFew } from "../../cards/forces.ts";
import type { Line } from "../../cards/message.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import { groupsOf } from "../../engine/groups.ts";
import { Refusal } from "../../engine/refusal.ts";
import { counted, listed, oneLine, quoted } from "../../engine/words.ts";
import type { Place } from "../../log/ledger.ts";
import { editPlaces, type PlaceChange, type PlaceEdits } from "../../maps/editing.ts";
import { parsePlaceName } from "../../maps/model.ts";
import { field, flag, type Suggestion, text } from "../../reading/fields.ts";
import { writeBriefly } from "../../reading/holding.ts";
import { matching, nameKey } from "../../reading/names.ts";
import { traitLines } from "../campaign/army.ts";
import { enter } from "../campaign/enter.ts";
import { traitsField } from "../campaign/fields.ts";
import { offerNations } from "../campaign/suggest.ts";
import { type Call, type Command, defineCommand, type Press, type Reply } from "../framework/command.ts";
import { page, pageOf, turning } from "../framework/pages.ts";
import { named, sizeOf } from "./load.ts";
import { withMap } from "./picture.ts";

const PLACES_A_PAGE = 20;
const MAX_NEIGHBOURS = 30;
const MAX_SHOWN = 10;
/** The longest value that Discord lets a suggestion have. */
const MAX_SUGGESTION = 100;

/** For a list, the last name in it is completed. */
export function offerPlaces(typed: string, { game }: Call): Suggestion[] {
  const start = typed.lastIndexOf(";") + 1;
  const places = [...game.places.values()];
  const names = [...new Set([...places.map(({ name }) => name), ...places.flatMap(({ country }) => country ?? [])])];
  return matching(typed.slice(start), names)
    .map((name) => ({ value: start > 0 ? `${typed.slice(0, start)} ${name}` : name }))
    .filter(({ value }) => value.length <= MAX_SUGGESTION);
}

const placeNames = (description: string, example: string): z.ZodType<string> => text(description, example, 4000);
const ownerName = (game: Game, { owner }: Place): string | undefined => game.nations.get(owner ?? 0)?.name;
const standing = (game: Game, place: Place): string => (place.sea ? "sea" : (ownerName(game, place) ?? "no owner"));

function published(game: Game, place: Place): Record<string, unknown> {
  const { id, name, sea, traits } = place;
  return {
    id,
    name,
    sea,
    owner: ownerName(game, place) ?? null,
    neighbours: neighboursOf(game, place).map((other) => other.name),
    traits,
  };
}

function neighboursOf(game: Game, { neighbours }: Place): Place[] {
  return sortedPlaces(neighbours.flatMap((id) => game.places.get(id) ?? []));
}

function placeLines(game: Game, place: Place): Line[] {
  const [seas = [], land = []] = [true, false].map((sea) =>
    neighboursOf(game, place).filter((other) => other.sea === sea),
  );
  const withOwner = (other: Place): string =>
    other.owner === place.owner || place.sea ? other.name : `${other.name} (${standing(game, other)})`;
  return [
    [{ strong: place.sea ? "Sea" : place.owner === null ? "Land with no owner" : `Held by ${ownerName(game, place)}` }],
    ...named(place.sea ? "Coasts" : "Borders", land.map(withOwner), MAX_NEIGHBOURS),
    ...named(
      "Seas",
      seas.map(({ name }) => name),
      MAX_NEIGHBOURS,
    ),
    ...(place.neighbours.length === 0 ? ["No neighbours. A moderator can add one with /place edit link."] : []),
    ...traitLines(place.traits),
  ];
}

export const placeShow: Command = defineCommand({
  name: "place show",
  description: "A place's owner, neighbours, traits and armies",
  who: "anyone",
  costly: true,
  input: z.object({ name: text("The place", "Lorraine") }),
  suggest: { name: offerPlaces },
  run({ name }, call) {
    const { game } = call;
    const place = findPlace(game, name);
    const armies = standings(game).flatMap((each) => (each.place === place ? each.army : []));
    const lines = armies.map((army) => `${army.name} (${game.nations.get(army.nation)?.name}): ${writeBriefly(army)}`);
    const reply: Reply = {
      card: {
        title: place.name,
        tone: "neutral",
        lead: placeLines(game, place),
        sections:
          armies.length > 0
            ? [{ title: counted(armies.length, "army", "armies"), lines: firstFew(lines, MAX_SHOWN) }]
            : [],
      },
      data: { place: published(game, place), armies: armies.map((army) => army.name) },
    };
    return withMap(reply, call, () => ({ title: place.name, focus: [place.id] }));
  },
});

export const placeList: Command = defineCommand({
  name: "place list",
  description: "Every place, or one nation's",
  who: "anyone",
  input: z.object({ nation: text("Only this nation's", "Norvane").optional(), page }),
  suggest: { nation: offerNations },
  run: ({ nation, page }, { game }) =>
    listPlaces(game, page, nation === undefined ? undefined : findNation(game, nation).id),
});

export const placePages: Press[] = [
  turning("places", ({ game }, wanted) => listPlaces(game, wanted)),
  turning("land", ({ game }, wanted, nation) => listPlaces(game, wanted, nation)),
];

function listPlaces(game: Game, wanted: number, nation?: number): Reply {
  requireMap(game);
  const places = sortedPlaces(nation === undefined ? game.places.values() : placesOf(game, [nation]));
  const { start, end, footer, buttons } = pageOf(
    nation === undefined ? "places" : `land:${nation}`,
    wanted,
    places.length,
    PLACES_A_PAGE,
  );
  const lines = places
    .slice(start, end)
    .map((place) => (nation === undefined ? `${place.name}: ${standing(game, place)}` : place.name));
  const title = nation === undefined ? "Places" : `The land of ${game.nations.get(nation)?.name}`;
  return {
    card: { title, tone: "neutral", lead: [[{ strong: sizeOf(places) }], ...lines], footer },
    buttons,
    data: { places: places.map((place) => published(game, place)) },
  };
}

const edits = z.object({
  name: placeNames("The place, or several parted by semicolons", "Alsace; Lorraine"),
  rename: field(
    { type: "text", description: "Its new name", example: "Elsass" },
    (typed) => parsePlaceName(oneLine(typed)),
    z.string(),
  ).optional(),
  owner: text("The nation that holds it, or none", "Norvane").optional(),
  sea: flag("Whether it is a sea").optional(),
  link: placeNames("Places that it should border", "Rhineland").optional(),
  unlink: placeNames("Places that it should not border", "Rhineland").optional(),
  merge: placeNames("Places that become part of it", "Luxembourg").optional(),
});

export const placeEdit = (catalogue: Catalogue): Command =>
  defineCommand({
    name: "place edit",
    description: "Change a place's owner, name, borders or traits",
    who: "moderator",
    input: edits.extend({ traits: traitsField(catalogue) }),
    suggest: {
      name: offerPlaces,
      link: offerPlaces,
      unlink: offerPlaces,
      merge: offerPlaces,
      owner: (typed, call) => [...offerNations(typed, call), ...matching(typed, ["none"]).map((value) => ({ value }))],
    },
    run: (input, call) =>
      enter(call, (game) => {
        const places = findPlaces(game, input.name);
        const ledger = changeOf(game, places, input);
        if (ledger.places.length === 0)
          throw new Refusal("That would change nothing. Give a new name, owner, border or trait.");
        const after = withChange(game, ledger);
        const [before, another] = places;
        const place = after.places.get(before?.id ?? 0);
        const merged = named(
          "Merged into it",
          ledger.places.flatMap(({ name, removed }) => (removed ? name : [])),
        );
        if (before && place && !another) {
          const title = place.name === before.name ? `${place.name} is updated` : `${before.name} is now ${place.name}`;
          const was =
            place.owner === before.owner || before.sea
              ? []
              : [`It was ${before.owner === null ? "nobody" : ownerName(game, before)}'s.`];
          return { ledger, title, lines: [...placeLines(after, place), ...was, ...merged] };
        }
        const now = places.flatMap(({ id }) => after.places.get(id) ?? []);
        const lines = [...groupsOf(now, (each) => standing(after, each))].flatMap(([owner, own]) =>
          named(
            owner,
            own.map(({ name }) => name),
          ),
        );
        return { ledger, title: `${counted(places.length, "place")} are updated`, lines: firstFew(lines, MAX_SHOWN) };
      }),
  });

function changeOf(
  game: Game,
  places: readonly Place[],
  input: z.output<typeof edits> & Pick<PlaceEdits, "traits">,
): PlaceChange {
  const single = (["rename", "merge"] as const).find((option) => input[option] !== undefined);
  if (single && places.length > 1)
    throw new Refusal(`That is for one place, and ${quoted(input.name)} is ${places.length}.`, single);
  const [link = [], unlink = [], merge = []] = [input.link, input.unlink, input.merge].map((typed) =>
    typed === undefined ? [] : findPlaces(game, typed),
  );
  const both = link.filter((place) => unlink.includes(place));
  if (both.length > 0)
    throw new Refusal(`That both links and unlinks ${listed(both.map(({ name }) => name))}. Do one or the other.`);
  const isNobody = /^(none|nobody)$/.test(nameKey(input.owner ?? "")) && !nationNamed(game, input.owner ?? "");
  const owner = input.owner === undefined ? undefined : isNobody ? null : findServing(game, input.owner).id;

  const editor = editPlaces(game);
  for (const { id } of places) {
    for (const part of merge) if (part.id !== id) editor.merge(part.id, id);
    editor.edit(id, { name: input.rename, sea: input.sea, owner, traits: input.traits });
    for (const other of link) if (!merge.includes(other)) editor.link(id, other.id);
    for (const other of unlink) editor.unlink(id, other.id);
  }
  return editor.close();
}
