import type { Catalogue } from "../../engine/catalogue.ts";
import type { Command, Press } from "../framework/command.ts";
import { nationClaim, warAlly } from "../season/offers.ts";
import { armyAdd, armyDisband, armyEdit } from "./army.ts";
import { armyList, armyPages, armyShow } from "./army-views.ts";
import { calendarAdvance, calendarSet, calendarShow } from "./calendar.ts";
import { incomePress } from "./income.ts";
import { nationAdd, nationEdit, nationRetire } from "./nation.ts";
import { nationExport, nationImport } from "./nation-files.ts";
import { nationList, nationPages, nationShow } from "./nation-views.ts";
import { buyCommand, giveCommand } from "./trade.ts";
import { nationAdjust, nationReplenish } from "./troops.ts";
import { warDeclare, warPeace } from "./war.ts";
import { warList, warPages, warShow } from "./war-views.ts";

export const campaignCommands = (catalogue: Catalogue): Command[] => [
  nationAdd(catalogue),
  nationEdit(catalogue),
  nationAdjust(catalogue),
  nationReplenish(catalogue),
  nationShow,
  nationList,
  nationRetire,
  nationClaim,
  nationImport,
  nationExport,
  armyAdd(catalogue),
  armyEdit(catalogue),
  armyShow,
  armyList,
  armyDisband,
  buyCommand,
  giveCommand(catalogue),
  warDeclare,
  warPeace,
  warAlly,
  warList,
  warShow,
  calendarSet,
  calendarAdvance,
  calendarShow,
];

export const campaignPresses: Press[] = [...nationPages, ...armyPages, ...warPages, incomePress];
