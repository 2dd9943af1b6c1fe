import { STARTERS } from "../../../src/rulesets/rulebook/starters.ts";
import { fileOf, MOD, openTable } from "../../support/table.ts";

export const starter = (name) => STARTERS.find(({ id }) => id === name).text;

export const FORCES = { attacker: "Kest: 1,000", defender: "Yarrow: 800" };

/** Its odds take no time, and the attacker always loses `toll`. */
export const tiny = (name = "Duel", toll = 1) =>
  `rulebook 1: ${name}\ninput edge: number 0 to 9, default 0\nif d6 + edge > 3\nattacker wins\notherwise\ndefender wins\nend\nattacker loses ${toll}\n`;

export const check = (member, text) => member.run("rulebook add", { file: fileOf(text, "rules.txt") });

export const add = async (member, text) => member.press(await check(member, text), "Add");

export async function tableWith(...texts) {
  const table = await openTable();
  const mod = table.as(MOD);
  for (const text of texts) {
    const reply = await add(mod, text);
    if (reply.refused) throw new Error(reply.words);
  }
  return { table, mod };
}
