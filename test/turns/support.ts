import { expect } from "vitest";
import { append } from "../../src/campaign/chain.ts";
import { summaryOf } from "../log/forge.ts";
import { MOD, openTable } from "../support/table.ts";
import { standingIn } from "./position.ts";

export const [ANN, BOB, CAT, DAN] = [11, 12, 13, 14].map((last) => `1000000000000000${last}`);

/** A table that plays in turns. `nations` gives each one's options, and its `armies` theirs, by name. */
export async function openGame(
  nations,
  { length = "1 month", game = undefined, wars = [], places = undefined, ...options } = {},
) {
  const table = await openTable(options);
  const as = (member) => {
    const person = table.as(member);
    const must = async (command, given) => {
      const reply = await person.run(command, given);
      expect(reply.refused, reply.words).toBeUndefined();
      return reply;
    };
    return { ...person, must };
  };
  const mod = as(MOD);
  await mod.must("calendar set", { date: "1 August 1914", ...(length && { "turn-length": length }) });
  if (game) await mod.must("setup rule", { setting: "turn.game", value: game });
  for (const [name, { armies: _, ...given }] of Object.entries(nations))
    await mod.must("nation add", { name, ...given });
  if (places) await drawMap(table, places);
  for (const [nation, { armies = {} }] of Object.entries(nations)) {
    for (const [name, given] of Object.entries(armies)) await mod.must("army add", { nation, name, ...given });
  }
  for (const [attacker, defender] of wars) await mod.must("war declare", { attacker, defender });

  const exported = async (member = MOD) => {
    const [file] = (await as(member).must("log export")).files;
    return Buffer.from(file.data)
      .toString()
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  };
  return {
    table,
    as,
    mod,
    exported,
    /** Each land's owner and each army's place, by name. */
    async standing() {
      const { owners, armies } = standingIn(await table.game());
      return {
        ...owners,
        ...Object.fromEntries(Object.entries(armies).map(([name, army]) => [name, army ? army.place : null])),
      };
    },
    nation: async (name) => (await mod.must("nation show", { name })).data.nation,
    army: async (name) => (await mod.must("army show", { name })).data.army,
    /** Closes and rolls the turn, checks a player's export, and gives the reply with the turn's first steps. */
    async roll(plan?) {
      const from = (await table.entries()).length;
      const reply = await mod.press(plan ?? (await mod.must("turn close")), "Roll all");
      expect(reply.refused, reply.words).toBeUndefined();
      const log = await exported(ANN);
      expect(summaryOf(log).entries).toBe(log.length);
      const bodies = log.slice(from).flatMap(({ kind, body }) => (kind === "step" ? JSON.parse(body) : []));
      const battles = bodies.map(({ start, outcome }) => ({ ...start, outcome }));
      return { ...reply, report: reply.data.report, battles };
    },
  };
}

/** `places` list each border once. */
async function drawMap({ store, server }, places) {
  const names = Object.keys(places);
  await store.write(server, (log) => {
    const drawn = Object.entries(places).map(([name, { owner, sea = false, beside = [], traits = {} }], index) => ({
      ...{ id: index + 1, name, sea, traits },
      owner: [...log.game.nations.values()].find((nation) => nation.name === owner)?.id ?? null,
      neighbours: names.flatMap((other, id) =>
        beside.includes(other) || places[other].beside?.includes(name) ? id + 1 : [],
      ),
    }));
    append(log, {
      kind: "campaign",
      body: { by: MOD, at: "2026-01-01T12:00:00.000Z", interaction: "map", ledger: { places: drawn } },
    });
  });
}

/** Brook, Crag and Dale in a row, with the Sound along Brook and Dale. */
export const MAP = {
  Brook: { owner: "Ash" },
  Crag: { owner: "Elm", beside: ["Brook"] },
  Dale: { owner: "Elm", beside: ["Crag"] },
  Sound: { sea: true, beside: ["Brook", "Dale"] },
};

/** Ash's Lions in Brook face Elm's Bears in Crag, in a game that has no dice. The stronger wins if it has a fifth more. */
export function openFront({ lions = {}, bears = {}, ash = {}, elm = {}, ...options } = {}) {
  const nations = {
    Ash: {
      troops: "100k",
      tier: 3,
      owner: ANN,
      ...ash,
      armies: { Lions: { holds: "50k", place: "Brook", ...lions }, ...ash.armies },
    },
    Elm: {
      troops: "100k",
      tier: 3,
      owner: BOB,
      ...elm,
      armies: { Bears: { holds: "30k", place: "Crag", ...bears }, ...elm.armies },
    },
  };
  return openGame(nations, { game: "1965", wars: [["Ash", "Elm"]], places: MAP, ...options });
}

export const AT_WAR = { wars: [["Germany", "France"]] };

export const TWO_NATIONS = {
  Germany: { troops: "900k", owner: ANN, armies: { "First Army": { holds: "400k" } } },
  France: { troops: "800k", owner: BOB, armies: { "Verdun Corps": { holds: "300k", entrenched: true } } },
};

/** Only this weather is ever rolled. */
export async function fixWeather({ mod }, row = "clear,100,0,yes,0,0,0,0") {
  const text = `weather,chance,land,gas,search,naval,air,bombing\n${row}\n`;
  await mod.must("setup table", { table: "wwi.weather", file: { name: "w.csv", read: async () => Buffer.from(text) } });
}
