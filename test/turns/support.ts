import { expect } from "vitest";
import { summaryOf } from "../log/forge.ts";
import { MOD, openTable } from "../support/table.ts";

export const [ANN, BOB, CAT, DAN] = [11, 12, 13, 14].map((last) => `1000000000000000${last}`);

/** A table that plays in turns. `nations` gives each one's options, and its `armies` theirs, by name. */
export async function openGame(nations, { length = "1 month", ...options } = {}) {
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
  await mod.must("calendar set", { date: "1 August 1914", "turn-length": length });
  for (const [name, { armies = {}, ...given }] of Object.entries(nations)) {
    await mod.must("nation add", { name, ...given });
    for (const [army, traits] of Object.entries(armies))
      await mod.must("army add", { nation: name, name: army, ...traits });
  }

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

export const TWO_NATIONS = {
  Germany: { troops: "900k", owner: ANN, armies: { "First Army": { holds: "400k" } } },
  France: { troops: "800k", owner: BOB, armies: { "Verdun Corps": { holds: "300k", entrenched: true } } },
};

/** Only this weather is ever rolled. */
export async function fixWeather({ mod }, row = "clear,100,0,yes,0,0,0,0") {
  const text = `weather,chance,land,gas,search,naval,air,bombing\n${row}\n`;
  await mod.must("setup table", { table: "wwi.weather", file: { name: "w.csv", read: async () => Buffer.from(text) } });
}
