import type { Action, Ruleset } from "../engine/ruleset.ts";
import { games, plainDice } from "../rulesets/index.ts";
import { battleCommand, rollCommand } from "./battle/battle.ts";
import { next } from "./battle/next.ts";
import { oddsCommand } from "./battle/odds.ts";
import { requestCommand, rollRequest } from "./battle/request.ts";
import { step } from "./battle/step.ts";
import { campaignCommands, campaignPresses } from "./campaign/index.ts";
import type { Command, Press } from "./command.ts";
import { helpCommand } from "./help.ts";
import { amend, approve } from "./log/amend.ts";
import { exportLog } from "./log/export.ts";
import { list, listPage } from "./log/list.ts";
import { pending } from "./log/pending.ts";
import { reveal } from "./log/reveal.ts";
import { show, showPress } from "./log/show.ts";
import { stats } from "./log/stats.ts";
import { verifier } from "./log/verifier.ts";
import { verify } from "./log/verify.ts";
import { voidBattle } from "./log/void.ts";
import { paste, pasted, read } from "./notice.ts";
import { decline, withdraw } from "./petitions.ts";
import * as rules from "./setup/rules.ts";
import * as server from "./setup/server.ts";

function forEachAction(make: (ruleset: Ruleset, action: Action) => Command): Command[] {
  return games.flatMap((game) => game.actions.map((action) => make(game, action)));
}

const listed: Command[] = [
  ...forEachAction(battleCommand),
  ...forEachAction(requestCommand),
  paste,
  read,
  ...forEachAction(oddsCommand),
  ...plainDice.actions.map(rollCommand),
  verify,
  ...[list, show, pending, stats, exportLog, verifier, voidBattle, amend, reveal],
  ...campaignCommands,
  ...[server.show, server.role, server.rulesets, server.channel, rules.rule, rules.table],
];

export const commands: readonly Command[] = [...listed, helpCommand(listed)];

export const presses: readonly Press[] = [
  ...[step, next, rollRequest, approve, decline, withdraw, pasted, listPage, showPress],
  ...campaignPresses,
];
