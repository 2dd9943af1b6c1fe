import type { Catalogue } from "../../engine/catalogue.ts";
import { canBeOrdered } from "../../engine/ruleset.ts";
import type { Command, Press } from "../framework/command.ts";
import { turnDeadline } from "../season/deadline.ts";
import { hold, move, orderCommand, withdrawOrderPress } from "./order.ts";
import { approveDeclinePress, declineOrderPress, planPages, turnClose } from "./plan.ts";
import { reportPages, turnReport } from "./report.ts";
import { rollAllPress } from "./roll.ts";
import { donePress, orderPages, turnShow } from "./show.ts";

export function turnCommands({ games }: Catalogue): Command[] {
  const orders = games.flatMap((game) =>
    game.actions.filter((action) => canBeOrdered(game, action)).map((action) => orderCommand(game, action)),
  );
  return [move, hold, ...orders, turnShow, turnClose, turnDeadline, turnReport];
}

export const turnPresses: Press[] = [
  withdrawOrderPress,
  declineOrderPress,
  approveDeclinePress,
  donePress,
  rollAllPress,
  orderPages,
  planPages,
  reportPages,
];
