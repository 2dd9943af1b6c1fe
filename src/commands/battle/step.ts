import { ownersOf } from "../../campaign/muster.ts";
import { settle } from "../../campaign/settle.ts";
import { mention } from "../../cards/message.ts";
import { Refusal } from "../../engine/refusal.ts";
import { type BySide, bothSides, enemyOf, SIDES, type Side } from "../../engine/sides.ts";
import type { Choice } from "../../engine/table.ts";
import { quoted } from "../../engine/words.ts";
import { type History, isHidden, outcomeOf, replay, replayHistory } from "../../log/history.ts";
import { deriveSeed } from "../../rng/hash.ts";
import { rulesets } from "../../rulesets/index.ts";
import { append } from "../../store/chain.ts";
import { findDraft, putDraft } from "../../store/drafts.ts";
import type { Books } from "../../store/schema.ts";
import { markUnshown } from "../../store/unshown.ts";
import type { Call, Press, Reply } from "../command.ts";
import { findHistory, maySee, numberIn } from "../lookup.ts";
import { checkRate, record, refuseRepeat } from "../record.ts";
import { announce } from "./announce.ts";
import { playersOf } from "./begin.ts";

const MONTH = 30 * 86_400_000;

/** `step:<battle>:<step>:<answer>`. The step's number keeps a late press from answering a later question. */
export const step: Press = {
  verb: "step",
  async run([battleNumber, stepNumber, answer], call) {
    const number = numberIn(battleNumber);
    const step = numberIn(stepNumber);
    const awaitingStep = async (books: Books): Promise<History> => {
      const history = await findHistory(books, { number });
      if (!maySee(call, history)) throw new Refusal(`#${number} is hidden, so only a moderator can carry it on.`);
      // After the read: a repeat of this very press may be what has moved the battle on.
      await refuseRepeat(books, call.interaction);
      refuseStale(history, step);
      return history;
    };

    // Finding the question can mean replaying a long fight, so that is done before the chain is locked.
    const before = await awaitingStep(call.books);
    checkRate(call);
    const { battle, played: asking } = replayHistory(before, rulesets);
    const choice = asking.question?.options.find(({ id }) => id === answer);
    if (!choice) throw new Refusal("That is not one of the answers to this question.");
    const owners = await ownersOf(call.books, before.start.names, before.first.seq);
    const players = playersOf(battle, owners);
    const speaksFor = sidesOf(call, players, choice);

    const result = await record(call, async (chain, signature) => {
      const history = await awaitingStep(chain);
      const [side] = speaksFor;
      let agreed: string | undefined;
      if (choice.side === "both" && side && speaksFor.length === 1) {
        agreed = await agree(call, chain, `${number}:${step}:${choice.id}`, side);
        if (!agreed) return { awaiting: players[enemyOf(side)] };
      }

      const { secret } = chain.head;
      const seed = deriveSeed(secret, call.interaction);
      const played = replay(battle, [...history.steps.map(({ body }) => body), { seed, answer }]);
      const { rolls, outcome } = played;
      const hidden = isHidden(history);
      const ledger = outcome && !hidden ? await settle(chain, { number, battle, outcome, now: call.now }) : undefined;
      const body = { ...signature, secret, seed, step, answer, agreed, rolls, outcome, ledger };
      const entry = await append(chain, { kind: "step", body }, { battle: number, hidden });
      await markUnshown(chain, number);
      return { replayed: { history: { ...history, steps: [...history.steps, entry], latest: entry }, battle, played } };
    });
    if (result.replayed) return announce(result.replayed, bothSides(owners));
    return awaitingReply(call, number, choice, result.awaiting);
  },
};

function refuseStale(history: History, step: number): void {
  const { number, steps, voided } = history;
  if (voided) throw new Refusal(`#${number} is void, so nothing was rolled.`);
  if (step === steps.length && !outcomeOf(history)) return;
  const taken = steps[step]?.body;
  const why = taken ? `${mention(taken.by)} has already answered that, with ${quoted(taken.answer ?? "")}.` : "";
  const now = outcomeOf(history) ? `#${number} is over.` : `/log show code:${number} gives the current buttons.`;
  throw new Refusal(`${why} Nothing was rolled. ${now}`.trim());
}

/** The sides for which the caller may press this button: both for a moderator. Refuses anyone with none. */
function sidesOf(call: Call, players: BySide<string[]>, choice: Choice): Side[] {
  const sides = SIDES.filter((side) => call.moderator || players[side].includes(call.member));
  if (choice.side === "both" ? sides.length > 0 : sides.includes(choice.side)) return sides;
  const whose = choice.side === "both" ? "the two sides' players" : `the ${choice.side}'s player`;
  throw new Refusal(`${quoted(choice.label)} is for ${whose}, or a moderator. Nothing was rolled.`);
}

/** Gives the other side's player if they have pressed the same button, and otherwise notes that this side has. */
async function agree(call: Call, books: Books, answer: string, side: Side): Promise<string | undefined> {
  const theirs = await findDraft(books, `agree ${answer} ${enemyOf(side)}`, call.now);
  if (theirs) return theirs.member;
  const id = `agree ${answer} ${side}`;
  if (await findDraft(books, id, call.now)) {
    throw new Refusal("Your side has already agreed to that. It waits for the other side's player, or a moderator.");
  }
  await putDraft(books, { id, member: call.member, content: "", expires: call.now + MONTH }, call.now);
  return undefined;
}

function awaitingReply(call: Call, number: number, choice: Choice, others: string[]): Reply {
  const who = others.length > 0 ? "the other side or a moderator" : "a moderator";
  return {
    text: `#${number}: ${mention(call.member)} chose ${quoted(choice.label)}. It happens once ${who} presses it too.`,
    ping: { members: others },
  };
}
