import type { Catalogue } from "../../engine/catalogue.ts";
import { canBeOrdered } from "../../engine/turn.ts";
import type { Command, Press } from "../framework/command.ts";
import { planPages, turnClose } from "./close.ts";
import { orderCommand } from "./order.ts";
import { reportPages, rollAllPress, turnReport } from "./report.ts";
import { donePress, orderPages, turnShow } from "./show.ts";
export function turnCommands({ games }: Catalogue): Command[] {
  const orders = games.flatMap((game) =>
    game.actions.filter((action) => canBeOrdered(game, action)).map((action) => orderCommand(game, action)),
  );
  return [...orders, turnShow, turnClose, turnReport];
}

export const turnPresses: Press[] = [donePress, rollAllPress, orderPages, planPages, reportPages];
