import { z } from "zod";
import { type Action, defineAction } from "../../engine/ruleset.ts";
import { nameOf, troopsOf } from "../../engine/sides.ts";
import { counted, grouped } from "../../engine/words.ts";
import { force, oneOf } from "../../reading/fields.ts";
import { BY_KIND, corpsOf, describePool, drawUpSheet, KINDS, levelField, sheetSettings } from "./armed-force.ts";
import { kindOnFile, withLevels } from "./campaign.ts";
import { idleLevel } from "./idle.ts";

export const sheet: Action = defineAction({
  id: "sheet",
  noun: "Sheet",
  description: "A force's level, HP, dice",
  input: z.object({
    force: force("Name and arms; allies after ;", "Armed Force", { notes: true, example: "Iron Host 2,500" }),
    kind: oneOf("Mortal unless you say", KINDS).optional(),
    level: levelField("Instead of level by size").optional(),
  }),
  settings: sheetSettings,
  examples: [
    { force: "Iron Host 2,500", kind: "mixed" },
    { force: "Old Guard 100", kind: "immortal", level: 250 },
  ],
  sides: ({ force }) => ({ attacker: force }),

  resolve({ force, kind = "mortal", level: givenLevel }, table) {
    const corps = corpsOf({ option: "force", force, level: givenLevel }, table);
    const sheet = drawUpSheet(corps, kind, table);
    table.note(() => {
      const { divisions, level, power, hp } = sheet;
      const { hpPerLevel, baseHp } = BY_KIND[kind];
      const extra = divisions === 1 ? power - level : 0;
      const each = (term: (level: string) => string): string =>
        corps.map((part) => `${term(grouped(part.level))} × ${grouped(part.divisions)}`).join(" + ");
      const how = corps.length > 1 ? ", power ÷ divisions" : givenLevel === undefined ? "" : ", as given";
      return [
        `${grouped(troopsOf(force))} ${kind} arms: ${counted(divisions, "division")}`,
        `Level ${grouped(level)}${how}`,
        `Power ${each((own) => own)}${extra > 0 ? ` + ${extra}` : ""} = ${grouped(power)}`,
        `HP ${each((own) => `(${own} × ${hpPerLevel} + ${baseHp})`)} = ${grouped(hp)}`,
      ].join("\n");
    });
    if (sheet.divisions > 1) table.note("The HP formula has the brackets that the source's examples need.", "ruling");
    return sheet;
  },

  report: ({ force }, { level, power, hp, hitBonus, attackRate, pool }) => ({
    verdict: `${nameOf(force)}: level ${grouped(level)}, power ${grouped(power)}, ${grouped(hp)} HP`,
    sides: { attacker: [`Rolls ${describePool(pool)}`, `Hit Bonus +${hitBonus}, or Attack Rate ${attackRate}`] },
  }),
  result: ({ level }) => `Level ${level}`,
  idle: ({ force, level }) => idleLevel("level", level, force),
  muster(typed, { attacker }) {
    const filed = typed.kind ? undefined : kindOnFile(typed.force, attacker);
    const input = { ...typed, force: withLevels(typed.force, typed.level, attacker) };
    return filed ? { input: { ...input, kind: filed.kind }, notes: [filed.note] } : { input, notes: [] };
  },
});
