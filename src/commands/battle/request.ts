import { z } from "zod";
import { requireModerator } from "../../battles/actor.ts";
import { agreementOn } from "../../battles/agreement.ts";
import { workOutOdds } from "../../battles/long/runs.ts";
import { ask, fielding, grant, ledgerMark, Outdated, type Request, type Seen } from "../../battles/requests.ts";
import { refuseReserved } from "../../battles/reserved.ts";
import { asRegistered } from "../../campaign/muster/identify.ts";
import { type Mustered, muster } from "../../campaign/muster/muster.ts";
import { spellOut } from "../../campaign/muster/spell-out.ts";
import { unregisteredMarks } from "../../cards/campaign.ts";
import { firstFew } from "../../cards/forces.ts";
import { mention, type Section } from "../../cards/message.ts";
import { oddsSections } from "../../cards/odds.ts";
import { closedRequestMessage, prospectSections, requestMessage, termsSections } from "../../cards/request.ts";
import { Refusal } from "../../engine/refusal.ts";
import type { Action, Battle, Options, Ruleset } from "../../engine/ruleset.ts";
import { bySide } from "../../engine/sides.ts";
import { proofCode } from "../../log/code.ts";
import { attempt, onlyRefusal } from "../../reading/attempt.ts";
import { blanksIn, requestInput } from "../../reading/challenge.ts";
import { setUpBattle } from "../../reading/input.ts";
import { type Call, type Command, defineCommand, numberIn, type Press, type Reply } from "../framework/command.ts";
import { checkRate, record } from "../framework/record.ts";
import { announce } from "./announce.ts";
import { title } from "./battle.ts";

/** Also the check that the rule accepts the input, so that nothing is requested that could not be rolled. */
export async function requestSections(call: Call, declared: Battle): Promise<Section[]> {
  if (blanksIn(declared).length > 0) return termsSections(asRegistered(call.game, declared));
  const mustered = muster(call.game, declared);
  const { battle } = mustered;
  return [
    ...prospectSections(battle),
    ...oddsSections(battle, await workOutOdds(battle, call.server)),
    campaignSection(mustered),
  ];
}

export function campaignSection({ unregistered, concerns, notes }: Mustered, more: string[] = []): Section {
  const lines = [...unregisteredMarks(unregistered), ...concerns.map((concern) => `⚠️ ${concern}`), ...notes, ...more];
  return { title: "Campaign", lines: firstFew(lines, 8) };
}

/** The ledger may have moved on until the request cannot be rolled, and it must still be seen to be declined. */
async function presentSections(call: Call, battle: Battle): Promise<Section[]> {
  const sections = await requestSections(call, battle).catch(onlyRefusal);
  if (!(sections instanceof Refusal)) return sections;
  return [...termsSections(battle), { title: "Campaign", lines: [`⚠️ ${sections.message}`] }];
}

/** A request's card, and the players whom it waits for. */
export async function requestReply(
  call: Call,
  request: Request,
  sections?: Section[],
): Promise<Reply & { awaited: string[] }> {
  const { battle, playing, latest } = request;
  const present = attempt(() => fielding(call.game, battle));
  const now = present instanceof Refusal ? { battle, holders: bySide(() => []) } : present;
  const agreement = agreementOn(request, now);
  const answers = { ...agreement, canChangeSide: playing.defender.length > 0, ledger: ledgerMark(request, now) };
  const { agreed = null, awaited } = agreement;
  return {
    ...requestMessage(request, battle, answers, sections ?? (await presentSections(call, battle))),
    data: { input: battle.input, code: proofCode(latest.hash), agreed, awaited, blanks: blanksIn(battle) },
    awaited,
  };
}

export function requestCommand(ruleset: Ruleset, action: Action): Command {
  return defineCommand({
    name: `request ${ruleset.id} ${action.id}`,
    description: action.description,
    who: "anyone",
    ruleset,
    input: z.object({ ...requestInput(action).shape, title }),
    // A nation that defends with no count is challenged to give its own.
    prepare: (options, call) => spellOut(call.game, { ruleset, action }, options, call, ["defender"]),
    async run({ title, ...input }, call) {
      checkRate(call);
      const battle = asRegistered(call.game, setUpBattle(ruleset, action, input, call.setup.settings), call);
      if (!call.moderator) refuseReserved(undefined, battle, fielding(call.game, battle), "asker");
      const sections = await requestSections(call, battle);
      const request = await record(call, (chain) => ask(chain, call, battle, title));
      const { awaited, ...card } = await requestReply(call, request, sections);
      const { attacker, defender } = request.playing;
      const told = new Set([...awaited, ...defender, ...(defender.includes(call.member) ? attacker : [])]);
      told.delete(call.member);
      return { ...card, ping: { members: [...told], roles: call.setup.roles }, announces: true };
    },
  });
}

/** Handles `verb:<request>[:<revision>[:<ledger>]]`. A press on an outdated card gets the present one. */
export function requestPress(
  verb: string,
  run: (seen: Seen, call: Call, fields: Options | undefined) => Promise<Reply>,
): Press {
  return {
    verb,
    async run([seq, revision = "0", ledger], call, fields) {
      try {
        return await run({ seq: numberIn(seq), revision: numberIn(revision), ledger }, call, fields);
      } catch (error) {
        if (!(error instanceof Outdated)) throw error;
        return { ...(await requestReply(call, error.request)), text: error.message, private: true, refused: true };
      }
    },
  };
}

export const rollRequest: Press = requestPress("roll", async (seen, call) => {
  requireModerator(call, "roll a request");
  const { request, agreement, ...taken } = await record(call, (chain) => grant(chain, call, seen));
  const { data, ...result } = announce(taken);
  const fate = `Rolled by ${mention(call.member)} as #${taken.replayed.history.number}`;
  return {
    ...closedRequestMessage(request, request.battle, fate, agreement.accepted),
    replaces: true,
    followUps: [result],
    data,
  };
});
