import { advance, awaitingStep, prepareAnswer } from "../../battles/advance.ts";
import { battleMessage } from "../../cards/battle.ts";
import { mention } from "../../cards/message.ts";
import type { Choice } from "../../engine/table.ts";
import { quoted } from "../../engine/words.ts";
import { type Call, numberIn, type Press, type Reply } from "../framework/command.ts";
import { checkRate, record } from "../framework/record.ts";
import { announce } from "./announce.ts";

/** `step:<battle>:<step>:<answer>`. The step's number keeps a late press from answering a later question. */
export const step: Press = {
  verb: "step",
  async run([battleNumber, stepNumber, answer], call) {
    const pressed = { number: numberIn(battleNumber), step: numberIn(stepNumber), id: answer };
    const history = await awaitingStep(call.records, call, pressed);
    checkRate(call);
    const answering = await prepareAnswer(call.game, call, history, pressed);
    const result = await record(call, (chain) => advance(chain, call, answering));
    if ("awaiting" in result) return awaitingReply(call, pressed.number, answering.choice, result.awaiting);
    const reply = announce(result, answering.playing);
    if (!call.draft || reply.private) return reply;
    // The press came from a private question, so the card that offered the choice has not been replaced.
    const revises = { ...battleMessage(result.replayed), battle: pressed.number };
    return { ...reply, replaces: false, followUps: [], revises };
  },
};

function awaitingReply(call: Call, number: number, choice: Choice, others: string[]): Reply {
  const who = others.length > 0 ? "the other side or a moderator" : "a moderator";
  return {
    text: `#${number}: ${mention(call.member)} chose ${quoted(choice.label)}. It happens once ${who} presses it too.`,
    ping: { members: others },
  };
}
