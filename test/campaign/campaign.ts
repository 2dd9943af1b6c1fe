import { expect } from "vitest";
import { openTable } from "../support/table.ts";

export const HOUR = 3_600_000;

/** A table with these nations registered, and a moderator who expects not to be refused. */
export async function openCampaign(nations = {}, options = {}) {
  const table = await openTable(options);
  const mod = table.as();
  const run = async (command, given = {}) => {
    const reply = await mod.run(command, given);
    expect(reply.refused, reply.words).toBeUndefined();
    return reply;
  };
  const refusal = async (command, given = {}) => {
    const before = (await table.entries()).length;
    const reply = await mod.run(command, given);
    expect(reply.refused, reply.words).toBe(true);
    expect(await table.entries()).toHaveLength(before);
    return reply;
  };
  for (const [name, troops] of Object.entries(nations)) await run("nation add", { name, troops: String(troops) });
  return {
    table,
    mod,
    run,
    refusal,
    nation: async (name) => (await run("nation show", { name })).data.nation,
    fight: (attacker, defender, more = {}) => run("battle kalranian roll", { attacker, defender, ...more }),
    /** Neither side of an even fight this large can fall in the first assault. */
    skirmish: (attacker, defender, more = {}) => run("battle wardice fight", { attacker, defender, ...more }),
    /** No dice, so the losses are the same every time. */
    engage: (attacker, defender, more = {}) => run("battle 1965 engage", { attacker, defender, ...more }),
    wars: async () => (await run("war list")).data.wars,
  };
}

export const lossesOf = (reply) => reply.data.outcome.losses;
