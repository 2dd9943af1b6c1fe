import { onThread } from "../../battles/long/thread.ts";
import { frameOf } from "../../cards/battle.ts";
import { plainLine } from "../../cards/layout/plain.ts";
import { fileNameOf, ruleOf, toneOf } from "../../cards/result.ts";
import { battlePicture } from "../../charts/battle.ts";
import { proofCode } from "../../log/code.ts";
import { stakeholdersOf } from "../../log/history.ts";
import type { Press } from "../framework/command.ts";
import { pressedBattle } from "./working.ts";

/** `picture:<battle>:<entry>` */
export const picture: Press = {
  verb: "picture",
  costly: true,
  async run(args, call) {
    const { replayed, since } = await pressedBattle(call, args);
    const { history, battle, played } = replayed;
    const { heading, title, flags } = frameOf(replayed);
    const tookPart = stakeholdersOf(history).includes(history.first.body.by);
    const code = proofCode(history.latest.hash);
    const drawing = battlePicture({
      battle,
      played,
      heading,
      title,
      tone: history.voided ? "muted" : toneOf(played),
      // A picture travels without its message, so it carries every mark itself.
      marks: [...flags, ...(tookPart ? ["Rolled by someone who took part"] : []), ...since].map(plainLine),
      rule: ruleOf(battle),
      date: history.latest.body.at.slice(0, 10),
      code,
    });
    return {
      text: `${heading}, to save or post${since.length > 0 ? ". It has changed since that card, as the picture says" : ""}.`,
      files: [
        { name: `${fileNameOf(heading)}.png`, data: await onThread(call.server, { task: "picture", given: drawing }) },
      ],
      private: true,
      data: { battle: history.number, code },
    };
  },
};
