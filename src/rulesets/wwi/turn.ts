import { z } from "zod";
import type { Muster } from "../../engine/campaign.ts";
import { countOf, type Units } from "../../engine/holding.ts";
import type { Mark } from "../../engine/marks.ts";
import { writeMark } from "../../engine/marks.ts";
import type { Input, Outcome } from "../../engine/ruleset.ts";
import { bySide, enemyOf, SIDES, type Side } from "../../engine/sides.ts";
import type { Memory, Situation, Strike, TurnRules } from "../../engine/turn.ts";
import { listed } from "../../engine/words.ts";
import { field } from "../../reading/fields.ts";
import { parseWord } from "../../reading/lists.ts";
import { nameKey } from "../../reading/names.ts";
import { AIRCRAFT } from "./air.ts";
import { modifierLookup, SURPRISE } from "./modifiers.ts";
import { CLASSES } from "./ships.ts";
import { MAX_UNITS } from "./units.ts";

const OBSERVERS = "observers";
const MAX_WEEKS = 52;

const weatherRolled = z.object({ weather: z.string() });
const airBattle = z.object({ observing: z.object({ attacker: z.boolean(), defender: z.boolean() }) });
const modifiers = z.array(z.union([z.string(), z.number()])).default([]);

const effects = z.object({ effects: z.record(z.string(), z.number().nullable()) });

const BOMBING_AIRCRAFT = ["zeppelins", "bombers"];
const GUNS = ["paris-guns", ...CLASSES];

const gasChoice = field(
  { type: "text", description: "Release gas", example: "yes", choices: ["yes", "no"] },
  // The option of a land battle names the side, and an order is always the attacker's.
  (typed) =>
    typed === "attacker" || z.stringbool().safeParse(typed.trim()).data ? "yes" : parseWord(typed, ["yes", "no"]),
  z.enum(["yes", "no"]),
);

export const turn: TurnRules = {
  sequence: ["weather", "air", "bomb", "search", "blockade", "naval", "land"],
  opening: "weather",
  reserved: ["weather", "meeting", "advantage", "light", "weeks"],
  ground: "land",
  choices: { gas: gasChoice.optional() },
  terms: (action, input, situation) => (action === "land" ? onLand(input, situation) : input),
  maxUnits: MAX_UNITS,
  navy: {
    ships: CLASSES,
    orders: ["search", "blockade", "naval"],
    search: (days, ordered) =>
      ordered.includes("blockade")
        ? { action: "blockade", options: {} }
        : { action: "search", options: { weeks: Math.min(MAX_WEEKS, Math.max(1, Math.floor(days / 7))) } },
  },
  raids: {
    air: { units: AIRCRAFT, strikes: () => [{ action: "air", units: bySide(() => AIRCRAFT) }] },
    bomb: { units: [...BOMBING_AIRCRAFT, ...GUNS], strikes: bombing },
  },
  meetings: {
    land(joint, input) {
      const users = SIDES.filter((side) => input[side].gas);
      return { ...joint, meeting: true, gas: users.length > 1 ? "both" : users[0] };
    },
    naval: (joint) => joint,
    air: (joint) => joint,
  },
  remembers: "air",
  recall(action, input, memory) {
    const weathered = withWeather(action, input, memory);
    return action === "land" ? SIDES.reduce((so, side) => withEarned(so, side, memory), weathered) : weathered;
  },
};

function isForbidden(activity: string, opening: Outcome | undefined): boolean {
  return effects.safeParse(opening).data?.effects[activity] === null;
}

/** A force has the same traits whether it attacks or defends, so a modifier that is not for its side is passed over. */
function onLand(input: Input, { choices, meeting, opening, setting }: Situation): Input {
  const applies = (name: string | number, side: Side): boolean => {
    if (typeof name === "number") return true;
    const holder = setting(modifierLookup).get(name)?.side;
    return holder === "either" || holder === (meeting ? "attacker" : side);
  };
  const kept = SIDES.map((side) => {
    const option = `${side}-modifiers`;
    const list = modifiers.parse(input[option]).filter((name) => applies(name, side));
    return [option, list.length > 0 ? list : undefined];
  });
  const users = SIDES.filter((side) => gasChoice.safeParse(choices[side].gas).data === "yes");
  const gas = isForbidden("gas", opening) ? undefined : users.length > 1 ? "both" : users[0];
  return { ...input, ...Object.fromEntries(kept), meeting, gas };
}

/** Aircraft must first get past the target's fighters, which is an air battle. Ships and guns fire from a distance. */
function bombing(ours: Units, theirs: Units, opening: Outcome | undefined): Strike[] {
  const sends = (kinds: readonly string[]): boolean => kinds.some((kind) => countOf(ours, kind) > 0);
  const isIntercepted = countOf(theirs, "fighters") > 0 && !isForbidden("air", opening);
  const fromTheAir: Strike = isIntercepted
    ? { action: "air", units: { attacker: ["fighters", ...BOMBING_AIRCRAFT], defender: ["fighters"] } }
    : { action: "bomb", units: { attacker: BOMBING_AIRCRAFT, defender: [] } };
  const fromAfar: Strike = { action: "bomb", units: { attacker: GUNS, defender: [] }, needsReach: true };
  return [...(sends(BOMBING_AIRCRAFT) ? [fromTheAir] : []), ...(sends(GUNS) ? [fromAfar] : [])];
}

function withWeather(action: string, input: Input, { opening }: Memory): Muster<Input> {
  if (!opening) return { input, notes: [] };
  const { weather } = weatherRolled.parse(opening.outcome);
  const stands = `This turn's weather is ${weather} (#${opening.number})`;
  const settled = { what: "weather", stands: weather, battle: opening.number };
  if (action === "weather") return { input, notes: [], marks: [{ code: "rolled-again", ...settled }] };
  if (input.weather === undefined || input.weather === weather)
    return { input: { ...input, weather }, notes: [`${stands}.`] };
  return unearned({ input, notes: [] }, { code: "overruled", ...settled, typed: String(input.weather) });
}

function withEarned(so: Muster<Input>, side: Side, { earlier, names, declaredWar }: Memory): Muster<Input> {
  const option = `${side}-modifiers`;
  const typed = modifiers.parse(so.input[option]);
  const among = (some: string[], others: string[]): boolean =>
    some.some((name) => others.some((other) => nameKey(other) === nameKey(name)));
  const flight = earlier.find((air) =>
    SIDES.some(
      (flyer) =>
        airBattle.parse(air.outcome).observing[flyer] &&
        among(air.names[flyer], names[side]) &&
        among(air.names[enemyOf(flyer)], names[enemyOf(side)]),
    ),
  );
  const who = listed(names[side]);
  let mustered = so;
  if (flight && !typed.includes(OBSERVERS)) {
    const notes = [...so.notes, `${who}: observers got through in #${flight.number}.`];
    mustered = { ...so, input: { ...so.input, [option]: [...typed, OBSERVERS] }, notes };
  }
  if (declaredWar[side] === undefined) return mustered;
  if (!flight && typed.includes(OBSERVERS))
    mustered = unearned(mustered, { code: "unearned", names: names[side], modifier: "observers" });
  if (!declaredWar[side] && typed.includes(SURPRISE))
    mustered = unearned(mustered, { code: "unearned", names: names[side], modifier: "surprise" });
  return mustered;
}

/** Asks first, and shows on the card. */
function unearned({ concerns = [], marks = [], ...so }: Muster<Input>, mark: Mark): Muster<Input> {
  return { ...so, concerns: [...concerns, writeMark(mark)], marks: [...marks, mark] };
}
