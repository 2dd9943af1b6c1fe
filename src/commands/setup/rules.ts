import { z } from "zod";
import { firstFew } from "../../cards/forces.ts";
import { textFile } from "../../cards/message.ts";
import type { Catalogue } from "../../engine/catalogue.ts";
import { Ambiguity, askFirst, Refusal } from "../../engine/refusal.ts";
import { settingsOf } from "../../engine/ruleset.ts";
import type { Setting } from "../../engine/settings.ts";
import { quoted, shortened } from "../../engine/words.ts";
import { flag, type Suggestion, text } from "../../reading/fields.ts";
import { suggestWord } from "../../reading/lists.ts";
import { notAmong } from "../../reading/names.ts";
import { lookupChanges } from "../../reading/sheets/lookup.ts";
import { turnSettings } from "../../turns/settings.ts";
import { type Call, type Command, defineCommand } from "../framework/command.ts";
import { type Upload, upload } from "../framework/fields.ts";
import { checkRate } from "../framework/record.ts";
import { CHECK_LETTERS, openUpload, sheet, tidyLookup } from "../framework/uploads.ts";
import { changeSetting } from "./change.ts";

export function findSetting(key: string, among: readonly Setting[]): Setting {
  const setting = among.find((candidate) => candidate.key === key.trim().toLowerCase());
  if (setting) return setting;
  const keys = among.map((candidate) => candidate.key);
  throw notAmong(keys, key, `There is no setting ${quoted(key)} here.`);
}

function suggestKeys(among: Setting[], always: Setting[] = []): (typed: string, call: Call) => Promise<Suggestion[]> {
  return async (typed, { setup }) => {
    const played = [...setup.games.flatMap(settingsOf), ...always].filter((setting) => among.includes(setting));
    return suggestWord(typed, Object.fromEntries(played.map(({ key, description }) => [key, description])));
  };
}

export function rule({ settings, games }: Catalogue): Command {
  const ofTurns = turnSettings(games);
  const rules = [...settings.filter(({ isTable }) => !isTable), ...ofTurns];
  return defineCommand({
    name: "setup rule",
    description: "Choose between readings of a rule",
    who: "manager",
    input: z.object({
      setting: text("The setting", rules[0]?.key ?? ""),
      value: text("Its new value, or default", "default"),
    }),
    suggest: {
      setting: suggestKeys(rules, ofTurns),
      value(typed, _, options) {
        const setting = rules.find(({ key }) => key === options.setting);
        return setting ? suggestWord(typed, { ...setting.choices, default: setting.default }) : [];
      },
    },
    run({ setting: key, value: typed }, call) {
      const setting = findSetting(key, rules);
      const value = typed.toLowerCase() === "default" ? setting.default : setting.tidy(typed);
      return changeSetting(call, setting.key, (present = setting.default) => ({
        value: value === setting.default ? null : value,
        says: [`${setting.key} is now `, { strong: value }],
        details: [`It was ${present}.`, `${setting.description}: ${setting.choices?.[value] ?? value}.`],
      }));
    },
  });
}

export function table({ settings }: Catalogue): Command {
  const tables = settings.filter(({ isTable }) => isTable);
  return defineCommand({
    name: "setup table",
    description: "Get a table as CSV, replace it with your own, or reset it",
    who: "manager",
    costly: true,
    input: z.object({
      table: text("The table", tables[0]?.key ?? ""),
      file: upload("Your CSV or .xlsx file; leave it out to get the present one").optional(),
      reset: flag("Go back to Umpire's table").optional(),
      sheet,
    }),
    suggest: { table: suggestKeys(tables) },
    async run({ table: key, file, reset, sheet }, call) {
      const setting = findSetting(key, tables);
      if (file && reset) throw new Refusal("Give a file or reset, not both.");
      if (!file && !reset) {
        const csv = call.setup.settings[setting.key] ?? setting.default;
        return {
          text: `${setting.key}: ${setting.description}. Change it in a spreadsheet, then send it back with /setup table and its file option.`,
          // Without the byte order mark, Excel misreads accented names.
          files: [textFile(`${setting.key}.csv`, `\ufeff${csv}`)],
          private: true,
          data: { key: setting.key, value: csv },
        };
      }
      const csv = file ? await readLookup(setting, file, sheet, call) : setting.default;
      return changeSetting(call, setting.key, (present = setting.default) => ({
        value: csv === setting.default ? null : csv,
        says: [
          { strong: setting.key },
          csv === setting.default ? " is Umpire's table again" : " is now this server's own table",
        ],
        details: firstFew(lookupChanges(present, csv), 15),
      }));
    },
  });
}

async function readLookup(setting: Setting, file: Upload, sheet: string | undefined, call: Call): Promise<string> {
  checkRate(call);
  try {
    const { text, unusualEncoding } = await openUpload(call.server, file, sheet);
    const csv = await tidyLookup(call.server, setting, text);
    // Only the lines with letters that could have been misread are worth showing.
    const doubtful = unusualEncoding ? csv.split("\n").filter((line) => /\P{ASCII}/u.test(line)) : [];
    const shown = doubtful.slice(0, 10).map((line) => shortened(line, 100));
    if (shown.length > 0) askFirst(call, [CHECK_LETTERS], "Use this table", ["", ...shown].join("\n"));
    return csv;
  } catch (error) {
    if (!(error instanceof Refusal) || error instanceof Ambiguity) throw error;
    throw new Refusal(`${error.message}\nThe table in use stays as it was.`);
  }
}
