import { seasonNumber } from "../../campaign/game.ts";
import { nationNamed } from "../../campaign/nations.ts";
import { currentSettings } from "../framework/server-setup.ts";
// /season start: each tap runs the command again with one more option, until it has them all.

import { z } from "zod";
import { additionOf, isCalled, obstacleTo, serverCatalogue } from "../../battles/rulebooks.ts";
import { recounted } from "../../campaign/amounts.ts";
import { append } from "../../campaign/chain.ts";
import type { Game } from "../../campaign/game.ts";
import { directoryOf } from "../../campaign/naming.ts";
import { servingNations } from "../../campaign/nations.ts";
import { commitmentsOf } from "../../campaign/parts.ts";
import { enrol, parseNationName } from "../../campaign/register.ts";
import { moveCalendar } from "../../campaign/time/calendar.ts";
import { writeTurnLength } from "../../campaign/time/turn-length.ts";
import { calendarOf, guardCalendar } from "../../campaign/time/turns.ts";
import { unitKindsOf } from "../../campaign/traits.ts";
import { writeDate } from "../../cards/date.ts";
import { deadlineLine } from "../../cards/deadline.ts";
import type { Button, Line, Message } from "../../cards/message.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import { withRulebooks } from "../../engine/catalogue.ts";
import type { Holding } from "../../engine/holding.ts";
import { isEmpty, NO_HOLDING } from "../../engine/holding.ts";
import { Refusal, unknownButton } from "../../engine/refusal.ts";
import type { RulebookChange } from "../../engine/rulebook.ts";
import type { Ruleset } from "../../engine/ruleset.ts";
import { groundOf } from "../../engine/ruleset.ts";
import { listed, shortened } from "../../engine/words.ts";
import { proofCode } from "../../log/code.ts";
import type { Signature } from "../../log/events.ts";
import type { Calendar, LedgerChange } from "../../log/ledger.ts";
import type { Deadline } from "../../log/seasons.ts";
import { loadingOf } from "../../maps/loading.ts";
import { attempt } from "../../reading/attempt.ts";
import { field, oneOf, text } from "../../reading/fields.ts";
import { parseAmounts, writeHolding } from "../../reading/holding.ts";
import { declareBattle, optionsOf, readInput } from "../../reading/input.ts";
import { suggestWord } from "../../reading/lists.ts";
import { notAmong } from "../../reading/names.ts";
import { nextSignature } from "../../turns/sealing.ts";
import { gameDate, turnLength } from "../campaign/fields.ts";
import type { Call, Command, Press, Reply } from "../framework/command.ts";
import { defineCommand } from "../framework/command.ts";
import { loadDraft, saveDraft } from "../framework/drafts.ts";
import { fieldLabel, filledIn } from "../framework/form.ts";
import { record } from "../framework/record.ts";
import { runCommand } from "../framework/run.ts";
import { openMap, partsOfWorld } from "../map/load.ts";
import { withMap } from "../map/picture.ts";
import { authorOf } from "../turn/forces.ts";
import { deadlineFields, readDeadline } from "./deadline.ts";
import { type Answer, nextQuestion, type SeasonQuestion, wholeGames } from "./questions.ts";

const START = "start the season";
const AS_BUTTONS = 4;
const STARTING_TROOPS = 10_000;
const MAX_LISTED = 200;

const input = z.object({
  game: text("The game", "realms").optional(),
  map: oneOf("The map", ["countries", "provinces", "loaded", "none"]).optional(),
  only: text("Continents or countries of it", "Europe; Turkey", 1000).optional(),
  forces: oneOf("What fights on the map", ["reserves", "armies"]).optional(),
  nations: field(
    { type: "text", description: "countries, registered, open, or names parted by ;", example: "Norvane; Eskar" },
    (typed) => typed.trim().replace(/\s*\n\s*/g, "; "),
    z.string().min(1, "It is empty."),
  ).optional(),
  holds: text("What each nation starts with", "10,000 troops").optional(),
  date: gameDate.optional(),
  "turn-length": turnLength.optional(),
  deadline: text("The first deadline, or none", "Friday 20:00").optional(),
  ...deadlineFields,
});
type Input = z.output<typeof input>;

export const seasonStart: Command = defineCommand({
  name: "season start",
  description: "Set up a game in turns, a tap at a time",
  who: "moderator",
  private: true,
  input,
  suggest: {
    game: (typed, call) =>
      suggestWord(typed, Object.fromEntries(gamesFor(call.catalogue).map(({ id, description }) => [id, description]))),
  },
  run: goOn,
});

async function goOn(given: Input, call: Call): Promise<Reply> {
  refuseRunning(call.game);
  if (given.game) findGame(call.catalogue, given.game);
  const question = nextQuestion(call, given);
  const [only, another] = question?.answers ?? [];
  if (only && !another && !question?.typed && !("deadline" in only.options))
    return goOn(readInput(input, { ...given, ...only.options }), call);
  if (question) return questionReply(call, given, question);

  const season = await seasonOf(call, given);
  if (call.accepted.includes(START)) return begin(call, season);
  const review = {
    prompt: "Start this season? Nothing has changed yet.",
    answers: [],
    typed: { label: "Change troops or date", options: ["holds", "date"] },
  };
  const shown = { ...given, holds: writeHolding(season.holds), date: season.calendar.date };
  return questionReply(call, shown, review, linesOf(season));
}

function refuseRunning(game: Game): void {
  if (game.season.started) throw new Refusal(`Season ${seasonNumber(game)} is being played. /season end ends it.`);
}

/** With no answers, it is the last step. */
async function questionReply(
  call: Call,
  given: Input,
  { prompt, answers, typed }: SeasonQuestion,
  lines: Line[] = [],
): Promise<Reply> {
  const readings = answers.length > 0 ? answers : [{ label: "Start", options: {}, accepts: START }];
  const draft = await saveDraft(call, { invocation: { command: seasonStart.name, options: given }, readings });
  const buttons = readings.map(
    ({ label }, index): Button => ({
      id: `send:${draft}:${index}`,
      label,
      ...(index === 0 && { style: "primary" }),
      ...(index >= AS_BUTTONS && { menu: { title: "Others", detail: answers[index]?.detail } }),
    }),
  );
  const explained = answers.slice(0, AS_BUTTONS).filter(({ detail }) => detail);
  return {
    card: {
      title: "A new season",
      tone: "waiting",
      lead: [
        [{ strong: prompt }],
        ...lines,
        ...explained.map(({ label, detail }: Answer) => [{ strong: label }, ` · ${detail}`]),
      ],
    },
    buttons: [
      ...buttons,
      ...(typed ? [{ id: `season:${draft}:${typed.options.join()}`, label: typed.label }] : []),
      ...(given.game ? [{ id: "season", label: "Start again" }] : []),
    ],
    private: true,
    replaces: true,
    refused: true,
    data: { prompt, options: given },
  };
}

/** `season` begins again. `season:<draft>:<options>` opens a form for those options, and takes it back. */
export const seasonPress: Press = {
  verb: "season",
  async run([draft, names = ""], call, fields) {
    if (!draft) return runCommand(call, seasonStart, {});
    const { invocation } = await loadDraft(call, draft);
    if (!("command" in invocation)) throw unknownButton();
    if (fields) return runCommand(call, seasonStart, filledIn(invocation.options, fields));
    const asked = optionsOf(input).filter(({ name }) => names.split(",").includes(name));
    return {
      form: {
        id: `season:${draft}:${names}`,
        title: "A new season",
        fields: asked.map(({ name, description, example }, index) => ({
          name,
          label: fieldLabel({ name }),
          description: name === "nations" ? "One to a line" : description,
          hint: example,
          value: String(invocation.options[name] ?? ""),
          long: name === "nations",
          optional: index > 0,
        })),
      },
    };
  },
};

interface Season {
  ruleset: Ruleset;

  given: Input;
  listed: string[];
  holds: Holding;
  calendar: Calendar;
  deadline: Deadline | null;
}

function gamesFor(catalogue: Catalogue): Ruleset[] {
  return [
    ...catalogue.games,
    ...wholeGames(catalogue).filter(({ id }) => !catalogue.games.some((game) => game.id === id)),
  ];
}

function findGame(catalogue: Catalogue, typed: string): Ruleset {
  const games = gamesFor(catalogue);
  const found = games.find(({ id, name }) => isCalled(id, typed) || isCalled(name, typed));
  if (found) return found;
  throw notAmong(
    games.map(({ id }) => id),
    typed,
    "There is no such game.",
    "game",
  );
}

/** Reads and checks all the answers. */
async function seasonOf(call: Call, given: Input): Promise<Season> {
  const { game, map, nations = "", deadline = "none" } = given;
  const ruleset = findGame(call.catalogue, game ?? "");
  const addition = additionFor(ruleset, call.catalogue);
  const obstacle = addition && obstacleTo(addition, call.catalogue);
  if (obstacle) throw new Refusal(obstacle);
  const catalogue = addition ? withRulebooks(call.catalogue, [addition]) : call.catalogue;

  const hasMap = call.game.places.size > 0;
  if (hasMap !== (map === "loaded"))
    throw new Refusal(
      hasMap ? "This server has a map already. Choose loaded, or replace it with /map load." : "No map is loaded.",
      "map",
    );
  if (nations === "countries" && map !== "countries" && map !== "provinces")
    throw new Refusal("Only the built-in world has countries.", "nations");
  const listed = ["countries", "registered", "open"].includes(nations)
    ? []
    : nations
        .split(/[;；,]/)
        .filter((name) => name.trim() !== "")
        .map(parseNationName);
  if (listed.length > MAX_LISTED)
    throw new Refusal(`The limit is ${MAX_LISTED} here. /nation import takes more.`, "nations");

  const present = calendarOf(call.game);
  const date = given.date ?? present?.date ?? new Date(call.now).toISOString().slice(0, 10);
  const roll = { ...given, at: deadline, roll: true };
  return {
    ruleset,
    given,
    listed,
    holds: given.holds ? holdingIn(given.holds, catalogue) : usualHolding(ruleset),
    calendar: { date, turn: present?.turn ?? 1, length: given["turn-length"] },
    deadline: /^(none|off)$/i.test(deadline) ? null : await readDeadline(call, "deadline", roll),
  };
}

function additionFor({ id, rulebook }: Ruleset, catalogue: Catalogue): RulebookChange | undefined {
  return rulebook && !catalogue.games.some((game) => game.id === id) ? additionOf(rulebook.text, catalogue) : undefined;
}

function holdingIn(typed: string, catalogue: Catalogue): Holding {
  const amounts = attempt(() => recounted("A nation", NO_HOLDING, parseAmounts(typed, unitKindsOf(catalogue))));
  if (amounts instanceof Refusal) throw new Refusal(amounts.message, "holds");
  return amounts;
}

/** In a game of units, what the attacker of its example brings. */
function usualHolding(ruleset: Ruleset): Holding {
  const action = groundOf(ruleset);
  const [example] = action ? commitmentsOf(declareBattle(ruleset, action, action.examples[0]), null).attacker : [];
  return example?.brings.troops === 0 ? example.brings : { troops: STARTING_TROOPS, units: {} };
}

function linesOf({ ruleset, given, listed: names, holds, calendar, deadline }: Season): Line[] {
  const { map, only, forces, nations } = given;
  const where =
    map === "loaded"
      ? "the map that is loaded"
      : `${only ?? "the world"}${map === "provinces" ? ", in provinces" : ""}`;
  const who = { countries: "every country", registered: "those on file", open: "players name their own" }[
    nations ?? ""
  ];
  return [
    `Game: ${ruleset.name}`,
    map === "none" ? "No map" : `Map: ${where}, fought over with ${forces}`,
    `Nations: ${who ?? shortened(listed(names), 200)}`,
    `Each new one starts with ${writeHolding(holds)}`,
    `It is ${writeDate(calendar.date)}, and a turn lasts ${writeTurnLength(calendar.length ?? { months: 0, days: 0 })}`,
    deadline ? deadlineLine(deadline) : "A moderator closes and rolls each turn",
  ];
}

async function begin(call: Call, season: Season): Promise<Reply> {
  const { ruleset, given, holds, calendar, deadline } = season;
  const { map: source, only, nations, forces } = given;
  const isWorld = source === "countries" || source === "provinces";
  const map = isWorld ? await openMap(call.server, { map: source, only: partsOfWorld(only) }) : undefined;

  const entry = await record(call, (chain) => {
    refuseRunning(chain.game);
    guardCalendar(chain.game, call, calendar.turn);
    const signature = (): Signature => nextSignature(chain, authorOf(call));
    const change = (ledger: LedgerChange): unknown =>
      append(chain, { kind: "campaign", body: { ...signature(), ledger } });
    const set = (key: string, value: string | null): unknown =>
      (chain.game.settings[key] ?? null) !== value &&
      append(chain, { kind: "setting", body: { ...signature(), key, value } });

    const catalogue = serverCatalogue(call.builtIn, chain.game);
    const addition = additionFor(ruleset, catalogue);
    if (addition) append(chain, { kind: "rulebook", body: { ...signature(), ...addition } });
    set("rulesets", ruleset.id);
    set("turn.game", ruleset.id);
    set("turn.reserve", forces === "reserves" ? "fights" : null);

    if (map) change(loadingOf(chain.game, map, nations === "countries").ledger);
    const empty = servingNations(chain.game).flatMap((nation) => (isEmpty(nation) ? nation.name : []));
    const newcomers = [...empty, ...season.listed.filter((name) => !directoryOf(chain.game).called(name))];
    const traitsOf = (name: string): Record<string, string> => ({
      ...ruleset.turn?.startingTraits?.(name, currentSettings(call)),
      ...nationNamed(chain.game, name)?.traits,
    });
    const enrolments = newcomers.map((name) => ({ name, ...holds, traits: traitsOf(name) }));
    if (enrolments.length > 0) change(enrol(chain.game, enrolments, "add"));
    change(moveCalendar(chain.game, calendar));
    append(chain, { kind: "deadline", body: { ...signature(), deadline, zone: given.zone ?? chain.game.zone } });
    return append(chain, {
      kind: "season",
      body: { ...signature(), founding: nations === "open" ? holds : undefined },
    });
  });

  const title = `Season ${seasonNumber(call.game)} begins`;
  const code = proofCode(entry.hash);
  const announcement: Message = {
    text: [`${title}! To join, use `, { command: "nation claim" }, ", and then ", { command: "turn show" }],
    card: {
      title,
      tone: "good",
      lead: linesOf(season),
      sections: [{ title: "How to play", lines: joiningLines(call.game) }],
      footer: [`Proof ${code}`],
    },
    announces: true,
  };
  return {
    text: "The season has started. Approve each claim as it comes in.",
    buttons: [],
    private: true,
    replaces: true,
    announces: true,
    reconfigures: true,
    followUps: [await withMap(announcement, call, () => ({ title }))],
    data: { code, season: seasonNumber(call.game) },
  };
}

function joiningLines({ season }: Game): Line[] {
  return [
    [
      "1. ",
      { command: "nation claim" },
      season.founding ? " with a name of your choice" : " with a nation that is free",
      ". A moderator approves it.",
    ],
    ["2. ", { command: "turn show" }, " has your nation, and buttons for all that you do in a turn."],
  ];
}
