import { findHistory, maySee } from "../../battles/find.ts";
import { runHistory } from "../../battles/long/runs.ts";
import type { Button } from "../../cards/message.ts";
import { reportOf } from "../../engine/play.ts";
import { Refusal } from "../../engine/refusal.ts";
import { partiesOf } from "../../engine/ruleset.ts";
import { bothSides } from "../../engine/sides.ts";
import { isHidden } from "../../log/history.ts";
import { optionsOf } from "../../reading/input.ts";
import { numberIn, type Press } from "../framework/command.ts";
import { saveDraft } from "../framework/drafts.ts";
import { draftForm } from "../framework/form.ts";

/** `next:<battle>` opens the form for the action that a result leads on to. From a player, that is a request. */
export const next: Press = {
  verb: "next",
  async run([number], call) {
    const history = await findHistory(call.records, { number: numberIn(number) });
    if (!maySee(call, history)) throw new Refusal(`#${history.number} is hidden, so only a moderator can carry it on.`);
    const { battle, played } = await runHistory(history, call.catalogue);
    const sequel = history.voided ? undefined : reportOf(battle, played).next;
    const action = battle.ruleset.actions.find(({ id }) => id === sequel?.action);
    if (!sequel || !action) throw new Refusal(`#${history.number} no longer leads on to anything.`);

    const command = `${call.moderator ? "battle" : "request"} ${battle.ruleset.id} ${action.id}`;
    const hidden = call.moderator && isHidden(history) ? { hidden: true } : {};
    // What no army gives is asked for.
    const parties = bothSides(partiesOf(battle)).filter((party) => Object.values(sequel.options).includes(party));
    const drawn = parties.every(({ army }) => army) ? [] : optionsOf(action.input).filter((option) => option.drawn);
    const options = {
      ...Object.fromEntries(drawn.map(({ name }) => [name, ""])),
      ...sequel.options,
      title: `After #${history.number}`,
      ...hidden,
    };
    const draft = await saveDraft(call, { invocation: { command, options } });
    // What the result has settled, such as the light, is not offered to be changed.
    const open = Object.entries(options).filter(([, value]) => value === "" || typeof value === "object");
    const form = draftForm(draft, sequel.label, action.input, Object.fromEntries(open));
    if (form.fields.length > 0) return { form };
    const buttons: Button[] = [
      { id: `send:${draft}`, label: call.moderator ? "Roll" : "Send the request", style: "primary" },
    ];
    return { text: `${sequel.label}, with all that is on the ledger?`, buttons, private: true };
  },
};
