import { z } from "zod";
import type { Game } from "../../campaign/game.ts";
import { directoryOf } from "../../campaign/naming.ts";
import { servingNations } from "../../campaign/nations.ts";
import { placesCalled, requireMap, sortedPlaces, standings } from "../../campaign/places.ts";
import { calendarOf } from "../../campaign/time/turns.ts";
import { writeDate } from "../../cards/date.ts";
import { textFile } from "../../cards/message.ts";
import { Refusal } from "../../engine/refusal.ts";
import { counted, quoted } from "../../engine/words.ts";
import { heartOf, homeOf, takenBetween } from "../../maps/scenes.ts";
import { attempt } from "../../reading/attempt.ts";
import { integer, text } from "../../reading/fields.ts";
import type { Suggestion } from "../../reading/lists.ts";
import { nameKey, notAmong } from "../../reading/names.ts";
import { writeCsv } from "../../reading/sheets/write.ts";
import { foldLog } from "../../store/games.ts";
import { suggestParties } from "../campaign/suggest.ts";
import { type Call, type Command, defineCommand } from "../framework/command.ts";
import { pictureOf } from "./picture.ts";
import { offerPlaces } from "./place.ts";

export const mapShow: Command = defineCommand({
  name: "map show",
  description: "The map, or a part of it",
  who: "anyone",
  costly: true,
  input: z.object({
    around: text("A place, a nation or an army", "Lorraine").optional(),
    turn: integer("As it stood when that turn ended", { min: 0, max: 1_000_000 }).optional(),
  }),
  suggest: {
    around(typed, call) {
      const isOnMap = ({ value }: Suggestion): boolean =>
        !(attempt(() => surroundings(call.game, value)) instanceof Refusal);
      return [...suggestParties(call.game, typed).filter(isOnMap).slice(0, 12), ...offerPlaces(typed, call)];
    },
  },
  async run({ around, turn }, call) {
    requireMap(call.game);
    const { game, start } = turn === undefined ? { game: call.game, start: undefined } : await turnOf(call, turn);
    const { name, focus } = around === undefined ? { name: "", focus: [] } : surroundings(game, around);
    const calendar = calendarOf(start ?? game);
    const when = calendar && `${start ? "End of turn" : "Turn"} ${calendar.turn}, ${writeDate(calendar.date)}`;
    const title = [name, when].filter(Boolean).join(" · ") || "The map";
    const files = await pictureOf(call.records, game, { title, focus, taken: start ? takenBetween(start, game) : [] });
    // With no card, the picture takes the whole width of a phone, and the command line saves it.
    return { text: title, files, data: { alt: files[0]?.alt } };
  },
});

/** The game at the start and at the end of a turn. The present turn has not ended, so it is shown as it stands. */
async function turnOf({ game, records }: Call, turn: number): Promise<{ game: Game; start: Game | undefined }> {
  const present = calendarOf(game)?.turn;
  if (turn === present) return { game, start: undefined };
  const last = game.calendars.findLastIndex(({ calendar }) => calendar.turn === turn);
  const [began, ended] = [game.calendars[last], game.calendars[last + 1]];
  if (!began || !ended) {
    throw new Refusal(
      present === undefined
        ? "This server has no turns yet."
        : `There has been no turn ${turn}. It is turn ${present}.`,
      "turn",
    );
  }
  const start = await foldLog(records, began.seq);
  const then = await foldLog(records, ended.seq, start);
  if (then.places.size === 0) throw new Refusal(`There was no map yet in turn ${turn}.`, "turn");
  return { game: then, start };
}

function surroundings(game: Game, typed: string): { name: string; focus: number[] } {
  const nation = directoryOf(game).called(typed);
  const home = nation ? homeOf(game, nation.id) : [];
  if (nation && home.length > 0) return { name: nation.name, focus: home };
  const places = placesCalled(game, typed);
  const [place] = places;
  if (place) return { name: (places.length > 1 && place.country) || place.name, focus: heartOf(game, places) };

  const armies = standings(game).filter(({ army }) =>
    [army.name, `${game.nations.get(army.nation)?.name} ${army.name}`].some(
      (name) => nameKey(name) === nameKey(typed.replace(/[/:]/g, " ")),
    ),
  );
  const focus = armies.flatMap((each) => each.place?.id ?? []);
  const known = armies[0]?.army ?? nation;
  if (known && focus.length > 0) return { name: known.name, focus };
  if (known) throw new Refusal(`${known.name} is nowhere on the map.`);
  const names = [...game.places.values(), ...servingNations(game), ...standings(game).map(({ army }) => army)].map(
    ({ name }) => name,
  );
  throw notAmong(names, typed, `There is no place, nation or army ${quoted(typed)}.`);
}

export const mapExport: Command = defineCommand({
  name: "map export",
  description: "The places as a spreadsheet",
  who: "anyone",
  private: true,
  costly: true,
  input: z.object({}),
  run(_, { game }) {
    requireMap(game);
    const places = sortedPlaces(game.places.values());
    const traits = [...new Set(places.flatMap((place) => Object.keys(place.traits)))].sort();
    const rows = places.map((place) => {
      const owner = game.nations.get(place.owner ?? 0);
      const neighbours = sortedPlaces(place.neighbours.flatMap((id) => game.places.get(id) ?? [])).map(
        ({ name }) => name,
      );
      const own = new Map(Object.entries(place.traits));
      return [
        place.name,
        owner?.retired === false ? owner.name : "",
        place.sea ? "yes" : "",
        neighbours.join("; "),
        ...traits.map((trait) => own.get(trait) ?? ""),
      ];
    });
    return {
      text: `${counted(places.length, "place")}. A moderator can edit this file and send it to /map load. To rename places, add a column "rename".`,
      // Without the mark, Excel misreads accents.
      files: [
        textFile("places.csv", `\ufeff${writeCsv([["name", "owner", "sea", "neighbours", ...traits], ...rows])}`),
      ],
      private: true,
      data: { places: places.length },
    };
  },
});
