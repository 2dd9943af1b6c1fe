import { z } from "zod";
import { Refusal } from "../../engine/refusal.ts";
import type { Setting } from "../../engine/settings.ts";
import type { Side } from "../../engine/sides.ts";
import type { Table } from "../../engine/table.ts";
import { quoted, signed } from "../../engine/words.ts";
import { field } from "../../reading/fields.ts";
import { parseWord, splitList, suggestList } from "../../reading/lists.ts";
import { didYouMean } from "../../reading/names.ts";
import { readCell, readWhole } from "../../reading/sheets/cells.ts";
import { lookupSetting } from "../../reading/sheets/lookup.ts";
import { type Row, readSheet } from "../../reading/sheets/sheet.ts";
import { parseName, rowsByName } from "./rows.ts";
import { MODIFIERS } from "./tables/modifiers.ts";

export const SURPRISE = "surprise";

const MAX_SHIFT = 20;
const MAX_LISTED = 20;
const HOLDERS = ["attacker", "defender", "either"] as const;

interface Modifier {
  shift: number;
  side: (typeof HOLDERS)[number];
  meaning: string;
}

/** A modifier that a side has, named unless it was typed as a number. */
export interface Shift {
  name?: string;
  shift: number;
}

export const modifierLookup: Setting<Map<string, Modifier>> = lookupSetting({
  key: "wwi.modifiers",
  description: "The named modifiers of land battles",
  csv: MODIFIERS,
  read(text) {
    const modifiers = rowsByName(readSheet(text, ["modifier", "shift"]).rows, "modifier", readModifier);
    // The campaign adds surprise by name, so it must always be there for an attacker.
    if ((modifiers.get(SURPRISE)?.side ?? "defender") === "defender") {
      throw new Refusal(
        `The table needs a "${SURPRISE}" that attackers may have. For no effect, give it a shift of 0.`,
      );
    }
    return modifiers;
  },
  write: (modifiers) => [
    ["modifier", "shift", "side", "meaning"],
    ...[...modifiers].map(([name, { shift, side, meaning }]) => [name, shift, side, meaning]),
  ],
});

/** Names are checked only when the battle is resolved, against the table then in force. */
export function modifierList(description: string, example: string): z.ZodType<(string | number)[]> {
  const meaningOf = ([name, { shift, meaning }]: [string, Modifier]): string[] => [
    name,
    `${signed(shift)} ${meaning}`.trim(),
  ];
  return field(
    {
      type: "text",
      description,
      example,
      suggest: (typed, setting) => suggestList(typed, Object.fromEntries([...setting(modifierLookup)].map(meaningOf))),
    },
    parseModifiers,
    z.array(z.union([z.string(), z.int().min(-MAX_SHIFT).max(MAX_SHIFT)])),
  );
}

export function shiftsOf(typed: readonly (string | number)[], side: Side, meeting: boolean, table: Table): Shift[] {
  const modifiers = table.setting(modifierLookup);
  const refusal = (name: string, reason: string): Refusal =>
    new Refusal(`${quoted(name)} ${reason}`.trim(), `${side}-modifiers`);
  return typed.map((name, index) => {
    if (typeof name === "number") return { shift: name };
    const modifier = modifiers.get(name);
    if (!modifier) throw refusal(name, `is not on the modifier table. ${didYouMean(name, [...modifiers.keys()])}`);
    if (typed.indexOf(name) < index) throw refusal(name, "is listed twice.");
    if (modifier.side !== "either" && modifier.side !== (meeting ? "attacker" : side)) {
      throw refusal(
        name,
        `is only for the ${modifier.side}${meeting ? ", and a meeting has none" : ""}. Leave it out.`,
      );
    }
    return { name, shift: modifier.shift };
  });
}

export function showShifts(shifts: readonly Shift[]): string {
  return shifts.map(({ name, shift }) => (name ? `${name} ${signed(shift)}` : signed(shift))).join(", ");
}

function parseModifiers(typed: string): (string | number)[] {
  const plain = typed.normalize("NFKC").replace(/[−–]/g, "-");
  if (/(^|[\s,;+-])\d+[.,]\d/.test(plain)) throw new Refusal("A shift is a whole number with its sign, such as +1.");
  const items = splitList(plain);
  if (items.length > MAX_LISTED) throw new Refusal(`The limit is ${MAX_LISTED} modifiers.`);
  return items.map((item) => {
    if (/\s[+-] ?\d/.test(item)) throw new Refusal("Put a comma between modifiers. A name brings its own shift.");
    if (!/^[+-]? ?\d+$/.test(item)) return parseName(item);
    const shift = Number(item.replace(" ", ""));
    if (Math.abs(shift) > MAX_SHIFT) throw new Refusal(`A shift must be from −${MAX_SHIFT} to +${MAX_SHIFT}.`);
    // JSON cannot record −0.
    return shift || 0;
  });
}

function readModifier(row: Row): Modifier {
  return {
    shift: readWhole(row.cell("shift"), { min: -MAX_SHIFT, max: MAX_SHIFT }),
    side: readCell(row.cell("side"), (text) => parseWord(text.replace(/^(both|any|)$/i, "either"), HOLDERS)),
    meaning: row.cell("meaning").text,
  };
}
