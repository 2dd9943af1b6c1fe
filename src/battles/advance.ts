import { append } from "../campaign/chain.ts";
import type { Game } from "../campaign/game.ts";
import { fightConcerns } from "../campaign/muster/concerns.ts";
import { settle } from "../campaign/settle.ts";
import { mention } from "../cards/message.ts";
import { askFirst, Refusal } from "../engine/refusal.ts";
import type { Battle } from "../engine/ruleset.ts";
import { type BySide, bothSides, enemyOf, SIDES, type Side } from "../engine/sides.ts";
import type { Choice } from "../engine/table.ts";
import { quoted } from "../engine/words.ts";
import { LOCAL_SERVER } from "../log/entry.ts";
import { type History, isHidden, outcomeOf } from "../log/history.ts";
import { deriveSeed } from "../rng/seed.ts";
import { findDraft, putDraft } from "../store/drafts.ts";
import { battleOutline, refuseRepeat } from "../store/entries.ts";
import type { OpenLog } from "../store/games.ts";
import type { Records } from "../store/schema.ts";
import { type Actor, signatureOf } from "./actor.ts";
import type { Taken } from "./begin.ts";
import { findHistory, maySee } from "./find.ts";
import { runHistory, runSteps } from "./long/runs.ts";
import { choosesFor, type Participants, participantsOf } from "./stakes.ts";

const MONTH = 30 * 86_400_000;

/** An answer to the question that a battle asks at this step. */
export interface PressedAnswer {
  number: number;
  step: number;
  id: string | undefined;
}

interface Answering extends PressedAnswer {
  history: History;
  battle: Battle;
  choice: Choice;
  /** Who chooses for each side. */
  playing: BySide<string[]>;
  speaksFor: Side[];
}

export async function awaitingStep(records: Records, actor: Actor, { number, step }: PressedAnswer): Promise<History> {
  const history = await findHistory(records, { number });
  if (!maySee(actor, history)) throw new Refusal(`#${number} is hidden, so only a moderator can carry it on.`);
  // After the read: a repeat of this very press may be what has moved the battle on.
  await refuseRepeat(records, actor.interaction);
  refuseStale(history, step);
  return history;
}

/** Finding the question can mean replaying a long fight, so that is done before the press joins the server's queue. */
export async function prepareAnswer(
  game: Game,
  actor: Actor,
  history: History,
  answer: PressedAnswer,
): Promise<Answering> {
  const { battle, played } = await runHistory(history, actor.catalogue);
  const choice = played.question?.options.find(({ id }) => id === answer.id);
  if (!choice) throw new Refusal("That is not one of the answers to this question.");
  const participants = participantsOf(game, history, battle);
  const speaksFor = sidesFor(actor, participants, choice);
  if (choice.closed) throw new Refusal(`${choice.closed} Nothing was rolled.`);
  return { ...answer, history, battle, choice, playing: participants.playing, speaksFor };
}

/** Rolls and records the next step, unless the answer still needs the other side's players. */
export async function advance(
  log: OpenLog,
  actor: Actor,
  answering: Answering,
): Promise<Taken | { awaiting: string[] }> {
  const { number, step, battle, choice, playing, speaksFor } = answering;
  // A long fight is slow to read, so it is read again only if it has a later entry.
  const isCurrent = (await battleOutline(log.records, number)).at(-1)?.seq === answering.history.latest.seq;
  const history = isCurrent ? answering.history : await awaitingStep(log.records, actor, answering);
  if (!isHidden(history))
    askFirst(actor, fightConcerns(log.game, number), "Carry on anyway", "Nothing has been rolled.");
  // At a terminal the answer was typed out, which is no slip.
  const grave = choice.grave && log.game.server !== LOCAL_SERVER;
  askFirst(actor, grave ? [`#${number}: ${choice.label}? That cannot be taken back.`] : [], choice.label);
  const [side] = speaksFor;
  let agreed: string | undefined;
  if (choice.side === "both" && side && speaksFor.length === 1) {
    if (isHidden(history)) {
      throw new Refusal(
        `#${number} is hidden from the other side, who must agree to that. Use /log reveal, or leave it to a moderator who takes no part.`,
      );
    }
    agreed = await agree(actor, log, `${number}:${step}:${choice.id}`, side);
    if (!agreed) return { awaiting: playing[enemyOf(side)].filter((player) => player !== actor.member) };
  }

  const { secret } = log;
  const seed = deriveSeed(secret, actor.interaction);
  const answer = choice.id;
  const played = await runSteps(
    log.game.server,
    battle,
    [...history.steps.map(({ body }) => body), { seed, answer }],
    true,
  );
  const { rolls, outcome, written } = played;
  const hidden = isHidden(history);
  const ledger = outcome && !hidden ? settle(log.game, { number, battle, outcome, now: actor.now }) : undefined;
  const body = { ...signatureOf(actor), secret, seed, step, answer, agreed, rolls, outcome, ledger };
  const entry = append(log, { kind: "step", body }, { battle: number, hidden, dice: written?.rolls });

  const carriedOn = { ...history, steps: [...history.steps, entry], latest: entry };
  return { replayed: { history: carriedOn, battle, played }, owners: bothSides(playing) };
}

function refuseStale(history: History, step: number): void {
  const { number, steps, voided } = history;
  if (voided) throw new Refusal(`#${number} is void, so nothing was rolled.`);
  if (step === steps.length && !outcomeOf(history)) return;
  const taken = steps[step]?.body;
  const why = taken ? `${mention(taken.by)} has already answered that, with ${quoted(taken.answer ?? "")}.` : "";
  const now = outcomeOf(history) ? `#${number} is over.` : `/log show code:${number} gives the current buttons.`;
  throw new Refusal(`${why} Nothing was rolled. ${now}`.trim());
}

/** The sides for which the caller may press this button. Refuses anyone with none. */
function sidesFor(actor: Actor, participants: Participants, choice: Choice): Side[] {
  const sides = SIDES.filter((side) => choosesFor(participants, actor, side));
  if (choice.side === "both" ? sides.length > 0 : sides.includes(choice.side)) return sides;
  const whose = choice.side === "both" ? "the two sides' players" : `the ${choice.side}'s player`;
  const moderator = actor.moderator ? "a moderator who takes no part" : "a moderator";
  throw new Refusal(`${quoted(choice.label)} is for ${whose}, or ${moderator}. Nothing was rolled.`);
}

/** Gives the other side's player if they have pressed the same button, and otherwise notes that this side has. */
async function agree(
  actor: Actor,
  { records, also }: OpenLog,
  answer: string,
  side: Side,
): Promise<string | undefined> {
  const theirs = await findDraft(records, `agree ${answer} ${enemyOf(side)}`, actor.now);
  if (theirs && theirs.member !== actor.member) return theirs.member;
  const id = `agree ${answer} ${side}`;
  if (await findDraft(records, id, actor.now)) {
    throw new Refusal("Your side has already agreed to that. It waits for the other side's player, or a moderator.");
  }
  also.push((saving) =>
    putDraft(saving, { id, member: actor.member, content: "", expires: actor.now + MONTH }, actor.now),
  );
  return undefined;
}
