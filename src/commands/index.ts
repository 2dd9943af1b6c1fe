import { type Catalogue, perCatalogue } from "../engine/catalogue.ts";
import { forEachAction } from "../engine/ruleset.ts";
import { attack, attackPress, byHandPress } from "./attack/index.ts";
import { aimPress } from "./attack/order.ts";
import { battleCommand, rollCommand } from "./battle/battle.ts";
import { declinePress, withdrawPress } from "./battle/decline.ts";
import { next } from "./battle/next.ts";
import { oddsCommand } from "./battle/odds.ts";
import { picture } from "./battle/picture.ts";
import { requestCommand, rollRequest } from "./battle/request.ts";
import { responsePresses } from "./battle/respond.ts";
import { step } from "./battle/step.ts";
import { working } from "./battle/working.ts";
import { campaignCommands, campaignPresses } from "./campaign/index.ts";
import type { Command, Press } from "./framework/command.ts";
import { helpCommand } from "./help.ts";
import { amend, approve, voidCommand } from "./log/correction.ts";
import { exportLog } from "./log/export.ts";
import { list, listPage } from "./log/list.ts";
import { pending } from "./log/pending.ts";
import { reveal } from "./log/reveal.ts";
import { show, showPress } from "./log/show.ts";
import { stats } from "./log/stats.ts";
import { verifier, verify } from "./log/verify.ts";
import { mapCommands, mapPresses } from "./map/index.ts";
import { paste, pasted, read } from "./notice.ts";
import { rulebookCommands, rulebookPress } from "./rulebook/index.ts";
import { rulesPress } from "./rulebook/views.ts";
import { seasonCommands, seasonPresses } from "./season/index.ts";
import * as rules from "./setup/rules.ts";
import * as server from "./setup/server.ts";
import { turnCommands, turnPresses } from "./turn/index.ts";

export const commandsOf: (catalogue: Catalogue) => readonly Command[] = perCatalogue((catalogue) => {
  const { games, dice } = catalogue;
  const listed = [
    ...forEachAction(games, battleCommand),
    ...forEachAction(games, requestCommand),
    attack,
    paste,
    read,
    ...forEachAction(games, oddsCommand),
    ...forEachAction(dice, rollCommand),
    verify,
    ...[list(catalogue), show, pending, stats, exportLog, verifier, voidCommand, amend, reveal],
    ...seasonCommands,
    ...campaignCommands(catalogue),
    ...mapCommands(catalogue),
    ...turnCommands(catalogue),
    ...rulebookCommands(catalogue),
    ...[
      server.show,
      server.role,
      server.rulesets(games),
      server.channel,
      rules.rule(catalogue),
      rules.table(catalogue),
    ],
  ];
  return [...listed, helpCommand(listed, games)];
});

export const presses: readonly Press[] = [
  step,
  next,
  working,
  picture,
  rollRequest,
  ...responsePresses,
  approve,
  declinePress,
  withdrawPress,
  pasted,
  attackPress,
  byHandPress,
  aimPress,
  listPage,
  showPress,
  rulebookPress,
  rulesPress,
  ...campaignPresses,
  ...mapPresses,
  ...turnPresses,
  ...seasonPresses,
];
