import { signatureOf } from "../../battles/actor.ts";
import { append } from "../../campaign/chain.ts";
import { byAndWhen } from "../../cards/battle.ts";
import type { Line } from "../../cards/message.ts";
import { proofCode } from "../../log/code.ts";
import type { Call, Reply } from "../framework/command.ts";
import { record } from "../framework/record.ts";

export interface SettingChange {
  /** null goes back to the default. */
  value: string | null;
  says: Line;
  details?: Line[];
}

/** Records a new value for `key`, which `decide` works out from the present one. */
export function changeSetting(
  call: Call,
  key: string,
  decide: (present: string | undefined) => SettingChange,
): Promise<Reply> {
  return record(call, (chain) => {
    const present = chain.game.settings[key];
    const { value, says, details = [] } = decide(present);
    if (value === (present ?? null))
      return { text: "That is how it stands already, so nothing was changed.", private: true };
    const entry = append(chain, { kind: "setting", body: { ...signatureOf(call), key, value } });
    return {
      card: {
        title: "Set-up changed",
        tone: "good",
        lead: [says, ["By ", ...byAndWhen(entry)]],
        sections: [{ title: "What changed", lines: details }],
        footer: [`Battles and requests already begun keep their settings · Proof ${proofCode(entry.hash)}`],
      },
      announces: true,
      reconfigures: true,
      data: { key, value, code: proofCode(entry.hash) },
    };
  });
}
